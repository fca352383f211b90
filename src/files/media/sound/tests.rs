//! Tests of decoding sounds of each format, both intact and damaged.

use super::*;
use crate::testing::{damaged, for_all};

/// The two test files each hold half a second of a 440 Hz tone at half of full volume. The MP3 has
/// an ID3 tag.
const OGG: &[u8] = include_bytes!("../../../../tests/media/tone.ogg");
const MP3: &[u8] = include_bytes!("../../../../tests/media/tone.mp3");

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
const GSM: u16 = 0x31;

/// Builds a WAV file in which every sample is the same.
fn wav(encoding: u16, channels: u16, rate: u32, sample: &[u8], frames: usize) -> Vec<u8> {
    let frame_length = channels * sample.len() as u16;
    let data = sample.repeat(frames * usize::from(channels));
    let parts = [
        &b"RIFF"[..],
        &(36 + data.len() as u32).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &encoding.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame_length)).to_le_bytes(),
        &frame_length.to_le_bytes(),
        &(8 * sample.len() as u16).to_le_bytes(),
        b"data",
        &(data.len() as u32).to_le_bytes(),
        &data,
    ];
    parts.concat()
}

fn short_wav(frames: usize) -> Vec<u8> {
    wav(INTEGERS, 1, 8000, &[0, 0x40], frames)
}

fn decode(bytes: &[u8]) -> Result<Sound, Error> {
    Sound::decode(bytes.into())
}

fn refusal(bytes: &[u8]) -> String {
    decode(bytes).unwrap_err().to_string()
}

#[test]
fn each_kind_of_wav_is_read() {
    let halves: [(u16, &[u8]); 4] = [
        (INTEGERS, &[0xC0]),
        (INTEGERS, &[0, 0x40]),
        (INTEGERS, &[0, 0, 0x40]),
        (FLOATS, &0.5_f32.to_le_bytes()),
    ];
    for (encoding, half) in halves {
        for (channels, rate) in [(1, 11_025), (2, 96_000)] {
            let frames = rate as usize / 5;
            let sound = decode(&wav(encoding, channels, rate, half, frames)).unwrap();
            assert_eq!(sound.length(), Duration::from_millis(200));
            let samples: Vec<f32> = sound.samples().unwrap().collect();
            assert_eq!(samples, vec![0.5; frames * usize::from(channels)]);
        }
    }
}

#[test]
fn ogg_and_mp3_start_without_the_encoders_silence() {
    for bytes in [OGG, MP3] {
        let sound = decode(bytes).unwrap();
        assert!((500..520).contains(&sound.length().as_millis()));
        let start = sound.samples().unwrap().take(200);
        assert!((0.4..0.6).contains(&start.fold(0.0, f32::max)));
    }
}

#[test]
fn a_wav_of_unknown_length_is_read_to_its_end() {
    for unknown in [0, 0x7FFF_F000, u32::MAX] {
        let mut bytes = short_wav(800);
        bytes[4..8].copy_from_slice(&unknown.to_le_bytes());
        bytes[40..44].copy_from_slice(&unknown.to_le_bytes());
        let length = decode(&bytes).unwrap().length();
        assert_eq!(length, Duration::from_millis(100));
    }
}

#[test]
fn a_malformed_tag_does_not_keep_an_mp3_from_playing() {
    let with_unknown_flags = b"ID3\x03\0\0\0\0\0\x0CTIT2\0\0\0\x02\x1F\x1F\x09a";
    let tagged = [with_unknown_flags, MP3].concat();
    assert_eq!(
        decode(&tagged).unwrap().length(),
        decode(MP3).unwrap().length()
    );
}

#[test]
fn a_file_that_is_cut_off_is_damaged() {
    let cut_off = "is damaged: it is cut off before its end";
    for bytes in [&short_wav(100), OGG] {
        for length in 12..bytes.len() {
            assert_eq!(refusal(&bytes[..length]), cut_off);
        }
    }
    assert_eq!(refusal(&MP3[..MP3.len() / 2]), cut_off);
}

#[test]
fn a_changed_byte_in_an_ogg_is_noticed() {
    let mut bytes = OGG.to_vec();
    bytes[OGG.len() - 100] ^= 1;
    assert!(refusal(&bytes).contains("checksum"));
}

#[test]
fn what_cannot_be_played_is_refused_with_the_reason() {
    let opus = [&b"OggS"[..], &[0; 24], b"OpusHead"].concat();
    let too_long = wav(INTEGERS, 1, 1000, &[0], 1_800_001);
    let cases: [(&[u8], &str); 9] = [
        (b"", "is not a WAV, Ogg Vorbis or MP3 sound"),
        (
            &wav(GSM, 1, 8000, &[0], 9),
            "is not a WAV, Ogg Vorbis or MP3 sound, or is a compressed",
        ),
        (&opus, "is Ogg Opus, which cannot be played. Save it as"),
        (b"\0\0\0\x20ftypM4A ", "is M4A or MP4, which"),
        (&MP3.repeat(2), "is several files joined end to end"),
        (&short_wav(0), "has no sound in it"),
        (&too_long, "lasts longer than the limit of 30 minutes"),
        (&wav(INTEGERS, 6, 8000, &[0], 9), "has 6 channels"),
        (&wav(INTEGERS, 1, 0, &[0], 9), "is damaged"),
    ];
    for (bytes, reason) in cases {
        let refusal = refusal(bytes);
        assert!(refusal.starts_with(reason), "{refusal}");
    }
}

#[test]
fn a_damaged_sound_is_played_or_refused() {
    let floats = wav(FLOATS, 2, 8000, &0.5_f32.to_le_bytes(), 9);
    for clean in [short_wav(20), floats, OGG.to_vec(), MP3.to_vec()] {
        for_all(300, damaged(clean), |bytes| match decode(&bytes) {
            Ok(sound) => assert!(sound.samples().unwrap().all(|sample| sample.abs() <= 1.0)),
            Err(error) => assert!(!error.to_string().contains("cannot be decoded")),
        });
    }
}
