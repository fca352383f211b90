//! Decodes a sound, a packet at a time.

use std::io::ErrorKind;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use symphonia::core::audio::{AudioBufferRef, SampleBuffer};
use symphonia::core::codecs::{Decoder, DecoderOptions};
use symphonia::core::errors::Error as ReadError;
use symphonia::core::formats::{FormatReader, Packet};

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
    decoder: Box<dyn Decoder>,
    channels: NonZero<u16>,
    rate: NonZero<u32>,
    rest_of_packet: std::vec::IntoIter<f32>,
}

impl Samples {
    pub(super) fn open(container: &Container) -> Result<Samples, Error> {
        let unstated = || Error::damaged("it does not state its format");
        let reader = container.reader().map_err(damaged)?;
        let format = &reader.default_track().ok_or_else(unstated)?.codec_params;
        let channels = format.channels.ok_or_else(unstated)?.count();
        if channels > 2 {
            return Err(Error::TooManyChannels(channels));
        }
        let rate = format.sample_rate.ok_or_else(unstated)?;
        if !RATES.contains(&rate) {
            return Err(Error::Damaged(format!("it claims a rate of {rate} Hz")));
        }
        let decoder = symphonia::default::get_codecs().make(format, &DecoderOptions::default());
        Ok(Samples {
            decoder: decoder.map_err(damaged)?,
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
        let frames = self.decoder.codec_params().n_frames?;
        Some(self.length_of(frames))
    }

    /// It is quick, but finds little damage.
    pub(super) fn length_without_decoding(mut self) -> Result<Duration, Error> {
        let mut frames = 0;
        let mut padding = 0;
        while let Some(packet) = self.next_packet()? {
            frames += packet.dur();
            padding += u64::from(packet.trim_end());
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

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        match self.reader.next_packet() {
            Ok(packet) => Ok(Some(packet)),
            // This is how a reader tells of the proper end too.
            Err(ReadError::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => Ok(None),
            Err(cause) => Err(damaged(cause)),
        }
    }

    fn decode_packet(&mut self) -> Result<Option<AudioBufferRef<'_>>, Error> {
        let Some(packet) = self.next_packet()? else {
            return Ok(None);
        };
        self.decoder.decode(&packet).map(Some).map_err(damaged)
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

fn interleaved(decoded: AudioBufferRef) -> Vec<f32> {
    if decoded.frames() == 0 {
        return Vec::new();
    }
    let mut buffer = SampleBuffer::<f32>::new(decoded.frames() as u64, *decoded.spec());
    buffer.copy_interleaved_ref(decoded);
    // A WAV of floating-point numbers can hold anything.
    let within_range = |&sample: &f32| match sample.is_nan() {
        true => 0.0,
        false => sample.clamp(-1.0, 1.0),
    };
    buffer.samples().iter().map(within_range).collect()
}

fn damaged(cause: ReadError) -> Error {
    match cause {
        ReadError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Error::CutOff,
        ReadError::ResetRequired => JOINED,
        cause => Error::damaged(cause),
    }
}
