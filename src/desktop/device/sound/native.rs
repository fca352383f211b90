//! The sound output on Windows and macOS.

use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink};

use super::OutputError;

/// The size of the output buffer, which holds about 20 ms at the usual sample rates.
const BUFFER_FRAMES: u32 = 1024;

/// An error from the operating system's sound interface.
#[derive(Debug, thiserror::Error)]
pub enum SystemError {
    #[error(transparent)]
    Open(#[from] DeviceSinkError),
    #[error(transparent)]
    Stream(#[from] cpal::Error),
}

/// An open stream to the default device. It closes when it is dropped.
pub struct Output {
    sink: MixerDeviceSink,
}

impl Output {
    pub fn open(
        on_loss: impl Fn(OutputError) + Clone + Send + 'static,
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
        let mut sink = DeviceSinkBuilder::from_default_device()
            .map_err(SystemError::Open)?
            .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(on_error)
            .open_sink_or_fallback()
            .map_err(SystemError::Open)?;
        sink.log_on_drop(false);
        Ok(Output { sink })
    }

    pub fn mixer(&self) -> &Mixer {
        self.sink.mixer()
    }
}
