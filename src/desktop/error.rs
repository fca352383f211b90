//! Why the window, or a screen in it, cannot do its job.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use iced::advanced::graphics;

use super::widgets::fonts::FontError;
use crate::data::{self, MissingMedia};
use crate::desktop::running::StartError;
use crate::files::FileError;

/// A failure that can end the program.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] data::Error),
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
        cause: Arc<dyn std::error::Error + Send + Sync>,
    },
    #[cfg(target_os = "linux")]
    #[error(
        "this command needs a display, and WAYLAND_DISPLAY is {0}, which does not answer. \
         Unset it to use X11"
    )]
    SilentCompositor(String),
    #[error("cannot open a window: {0}")]
    NoWindow(Arc<iced::Error>),
    #[error("cannot draw on this display: {0}")]
    CannotDraw(String),
    #[error("the window stopped: {0}")]
    Panicked(String),
    #[error("stopped by a signal{}", aftermath(.0))]
    Signalled(Box<Aftermath>),
    #[error("the connection to the display was lost{}", aftermath(.0))]
    DisplayLost(Box<Aftermath>),
}

/// What a screen has to show for its work, once it has closed.
#[derive(Clone, Debug)]
pub enum Parting {
    Session { folder: PathBuf, can_resume: bool },
    Verdict(String),
}

/// What became of the work of a screen that was cut short.
type Aftermath = Option<Result<Parting, Error>>;

impl fmt::Display for Parting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Parting::Session { folder, .. } => folder.display().fmt(f),
            Parting::Verdict(verdict) => verdict.fmt(f),
        }
    }
}

fn aftermath(aftermath: &Aftermath) -> String {
    match aftermath {
        None => String::new(),
        Some(Ok(Parting::Session { folder, can_resume })) => {
            let folder = folder.display();
            let mut text = format!(". The session's data is in {folder}");
            if *can_resume {
                text += &format!("\nTo go on with it: hanoi resume \"{folder}\"");
            }
            text
        }
        Some(Ok(Parting::Verdict(verdict))) => format!(": {verdict}"),
        Some(Err(cause)) => format!(": {cause}"),
    }
}

impl From<iced::Error> for Error {
    fn from(cause: iced::Error) -> Error {
        match cause {
            // iced's own words for this leave the reason out.
            iced::Error::GraphicsCreationFailed(graphics::Error::BackendError(reason)) => {
                Error::CannotDraw(reason)
            }
            other => Error::NoWindow(Arc::new(other)),
        }
    }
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
