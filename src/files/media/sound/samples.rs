//! Decodes a sound into samples, one packet at a time.

use std::io::ErrorKind;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use symphonia::core::audio::GenericAudioBufferRef;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as ReadError;
use symphonia::core::formats::{FormatReader, TrackType};

use super::container::Container;
use crate::files::media::Error;

/// The sample rates that are accepted, in hertz. A rate outside this range means a damaged file.
const RATES: RangeInclusive<u32> = 1_000..=768_000;
/// A limit above the number of silent frames that any encoder adds at the end of a sound.
const MAX_PADDING_FRAMES: u64 = 10_000;
const JOINED: Error = Error::OtherSoundFormat("several files joined end to end");

/// A sound's samples, each from -1 to 1. In a stereo sound, left and right samples alternate.
pub struct Samples {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    channels: NonZero<u16>,
    rate: NonZero<u32>,
    rest_of_packet: std::vec::IntoIter<f32>,
}

impl Samples {
    pub(super) fn open(container: &Container) -> Result<Samples, Error> {
        let unstated = || Error::damaged("it does not state its format");
        let reader = container.reader().map_err(explain)?;
        let track = reader
            .default_track(TrackType::Audio)
            .ok_or(Error::NotASound)?;
        let format = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let format = format.ok_or_else(unstated)?;
        let channels = format.channels.as_ref().ok_or_else(unstated)?.count();
        if channels > 2 {
            return Err(Error::TooManyChannels(channels));
        }
        let rate = format.sample_rate.ok_or_else(unstated)?;
        if !RATES.contains(&rate) {
            return Err(Error::Damaged(format!(
                "it states an impossible sample rate of {rate} Hz"
            )));
        }
        // Gapless decoding leaves out the silence that an encoder adds, which would delay the
        // sound.
        let options = AudioDecoderOptions::default().gapless(true);
        let decoder = symphonia::default::get_codecs().make_audio_decoder(format, &options);
        Ok(Samples {
            decoder: decoder.map_err(explain)?,
            reader,
            channels: NonZero::new(channels as u16).ok_or_else(unstated)?,
            rate: NonZero::new(rate).ok_or_else(unstated)?,
            rest_of_packet: Vec::new().into_iter(),
        })
    }

    /// The number of channels, which is one or two.
    pub fn channels(&self) -> NonZero<u16> {
        self.channels
    }

    /// The sample rate in hertz.
    pub fn rate(&self) -> NonZero<u32> {
        self.rate
    }

    /// The length that the file's header states. Some MP3 files state none.
    pub(super) fn declared_length(&self) -> Option<Duration> {
        let frames = self.reader.default_track(TrackType::Audio)?.num_frames?;
        Some(self.length_of(frames))
    }

    /// Adds up the lengths of the sound's packets. This is much faster than decoding them, but
    /// finds little damage.
    pub(super) fn length_without_decoding(mut self) -> Result<Duration, Error> {
        let mut frames = 0;
        let mut padding = 0;
        while let Some(packet) = self.reader.next_packet().map_err(explain)? {
            frames += packet.dur.get();
            padding += packet.trim_end.get();
        }
        // When MP3 files have been joined, Symphonia treats everything after the first file as
        // padding.
        if padding > MAX_PADDING_FRAMES {
            return Err(JOINED);
        }
        Ok(self.length_of(frames))
    }

    pub(super) fn length_by_decoding(mut self) -> Result<Duration, Error> {
        let mut frames = 0;
        while let Some(decoded) = self.decode_packet()? {
            frames += decoded.frames() as u64;
        }
        Ok(self.length_of(frames))
    }

    fn length_of(&self, frames: u64) -> Duration {
        Duration::from_secs(frames) / self.rate.get()
    }

    fn decode_packet(&mut self) -> Result<Option<GenericAudioBufferRef<'_>>, Error> {
        let Some(packet) = self.reader.next_packet().map_err(explain)? else {
            return Ok(None);
        };
        self.decoder.decode(&packet).map(Some).map_err(explain)
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        loop {
            if let Some(sample) = self.rest_of_packet.next() {
                return Some(sample);
            }
            // No error is expected here, because `Sound::decode` has already decoded the same
            // bytes.
            let decoded = self.decode_packet().unwrap_or(None)?;
            self.rest_of_packet = interleaved(decoded).into_iter();
        }
    }
}

fn interleaved(decoded: GenericAudioBufferRef) -> Vec<f32> {
    let mut samples = Vec::new();
    decoded.copy_to_vec_interleaved(&mut samples);
    // A WAV of floating-point samples can hold values out of range, and even NaN.
    let within_range = |&sample: &f32| match sample.is_nan() {
        true => 0.0,
        false => sample.clamp(-1.0, 1.0),
    };
    samples.iter().map(within_range).collect()
}

fn explain(cause: ReadError) -> Error {
    match cause {
        ReadError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Error::CutOff,
        ReadError::ResetRequired => JOINED,
        ReadError::Unsupported(_) => Error::NotASound,
        cause => Error::damaged(cause),
    }
}
