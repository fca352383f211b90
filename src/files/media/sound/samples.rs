//! Decodes a sound, a packet at a time.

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

/// In hertz. Nothing records outside this.
const RATES: RangeInclusive<u32> = 1_000..=768_000;
/// More than any encoder adds at the end.
const MAX_PADDING_FRAMES: u64 = 10_000;
const JOINED: Error = Error::OtherSoundFormat("several files joined end to end");

/// A sound's samples, from -1 to 1, with the channels taking turns.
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
            return Err(Error::Damaged(format!("it claims a rate of {rate} Hz")));
        }
        // Gapless decoding leaves out the silence that an encoder adds, which would delay the sound.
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

    /// One or two.
    pub fn channels(&self) -> NonZero<u16> {
        self.channels
    }

    /// In hertz.
    pub fn rate(&self) -> NonZero<u32> {
        self.rate
    }

    /// Not every MP3 has one.
    pub(super) fn declared_length(&self) -> Option<Duration> {
        let frames = self.reader.default_track(TrackType::Audio)?.num_frames?;
        Some(self.length_of(frames))
    }

    /// It is quick, but finds little damage.
    pub(super) fn length_without_decoding(mut self) -> Result<Duration, Error> {
        let mut frames = 0;
        let mut padding = 0;
        while let Some(packet) = self.reader.next_packet().map_err(explain)? {
            frames += packet.dur.get();
            padding += packet.trim_end.get();
        }
        // The reader takes all that follows the first file's stated length for padding.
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
            // These bytes have been decoded once already, with no error.
            let decoded = self.decode_packet().unwrap_or(None)?;
            self.rest_of_packet = interleaved(decoded).into_iter();
        }
    }
}

fn interleaved(decoded: GenericAudioBufferRef) -> Vec<f32> {
    let mut samples = Vec::new();
    decoded.copy_to_vec_interleaved(&mut samples);
    // A WAV of floating-point numbers can hold anything.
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
