//! The sound output on Windows and macOS.

use std::num::NonZero;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, OutputCallbackInfo, Stream};

use super::OutputError;
use super::feed::{Cue, Feed};

/// An error from the operating system's sound interface.
#[derive(Debug, thiserror::Error)]
pub enum SystemError {
    #[error("the computer has no loudspeakers or headphones")]
    NoDevice,
    #[error(transparent)]
    Stream(#[from] cpal::Error),
}

/// An open stream to the default device. It closes when it is dropped.
pub struct Output {
    _stream: Stream,
}

impl Output {
    pub fn open(
        cues: Receiver<Cue>,
        on_loss: impl Fn(OutputError) + Send + 'static,
    ) -> Result<Output, OutputError> {
        let on_error = move |cause: cpal::Error| {
            let plays_on = matches!(
                cause.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            );
            if !plays_on {
                on_loss(SystemError::Stream(cause).into());
            }
        };
        let _stream = start_stream(cues, on_error)?;
        Ok(Output { _stream })
    }
}

/// Both systems mix in floating point, and convert to whatever the device needs.
fn start_stream(
    cues: Receiver<Cue>,
    on_error: impl FnMut(cpal::Error) + Send + 'static,
) -> Result<Stream, SystemError> {
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or(SystemError::NoDevice)?;
    let config = device.default_output_config()?.config();
    let format = NonZero::new(config.channels).zip(NonZero::new(config.sample_rate));
    let (channels, rate) = format.ok_or(SystemError::NoDevice)?;
    let mut feed = Feed::new(cues, channels, rate);
    let fill = move |block: &mut [f32], info: &OutputCallbackInfo| {
        let times = info.timestamp();
        let onset = Instant::now() + times.playback.saturating_duration_since(times.callback);
        for receipt in feed.fill(block) {
            receipt.sign(onset.into());
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok(stream)
}
