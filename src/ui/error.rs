//! Why the window, or a screen in it, cannot do its job.

use std::path::PathBuf;
use std::sync::Arc;

use super::widgets::fonts::FontError;
use crate::drive::StartError;
use crate::files::FileError;
use crate::store::{self, MissingMedia};

/// A failure that can end the program.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Media(#[from] MissingMedia),
    #[error(transparent)]
    Font(#[from] FontError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0} has no trial to replay")]
    NothingToReplay(PathBuf),
    #[cfg(target_os = "linux")]
    #[error("this command needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set")]
    NoDisplay,
    #[cfg(target_os = "linux")]
    #[error("this command needs a display, and DISPLAY is {name}, which does not answer ({cause})")]
    SilentDisplay {
        name: String,
        cause: Arc<x11rb::errors::ConnectError>,
    },
    #[error("cannot open a window: {0}")]
    NoWindow(Arc<iced::Error>),
    #[error("the window stopped: {0}")]
    Panicked(String),
    #[error("stopped by a signal")]
    Signalled,
    /// With what became of the screen's work, such as where the data is.
    #[error("stopped by a signal: {0}")]
    SignalledAfter(String),
}

impl Error {
    /// Whether the user's call or file is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::Store(cause) => cause.is_bad_input(),
            Error::Start(cause) => cause.is_bad_input(),
            Error::Font(FontError::Damaged(_)) | Error::NothingToReplay(_) => true,
            _ => false,
        }
    }
}
