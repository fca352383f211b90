//! Why the window, or a screen in it, cannot do its job.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use iced::advanced::graphics;

use super::widgets::fonts::FontError;
use crate::data::{self, MissingMedia};
use crate::desktop::host::StartError;
use crate::files::FileError;
use crate::player::host::SaveError;

/// A failure that can end the program.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Data(#[from] data::Error),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Media(#[from] MissingMedia),
    #[error(transparent)]
    Font(#[from] FontError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    NotSaved(SaveError),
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
    #[error("stopped by a signal{}", fate_of_work(.0))]
    Signalled(Box<ScreenResult>),
    #[error("the connection to the display was lost{}", fate_of_work(.0))]
    DisplayLost(Box<ScreenResult>),
}

/// The result of a screen's work, which is printed once the window has closed.
#[derive(Clone, Debug)]
pub enum WorkDone {
    Session { folder: PathBuf, can_resume: bool },
    Verdict(String),
}

/// What a screen leaves for the terminal as it closes: a result to print, an error, or nothing.
pub type ScreenResult = Option<Result<WorkDone, Error>>;

impl fmt::Display for WorkDone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            WorkDone::Session { folder, .. } => folder.display().fmt(f),
            WorkDone::Verdict(verdict) => verdict.fmt(f),
        }
    }
}

/// Says what became of the work of a screen that was cut short, as the end of a sentence.
fn fate_of_work(result: &ScreenResult) -> String {
    match result {
        None => String::new(),
        Some(Ok(WorkDone::Session { folder, can_resume })) => {
            let folder = folder.display();
            let mut text = format!(". The session's data is in {folder}");
            if *can_resume {
                text += &format!("\nTo go on with it: hanoi resume \"{folder}\"");
            }
            text
        }
        Some(Ok(WorkDone::Verdict(verdict))) => format!(": {verdict}"),
        Some(Err(cause)) => format!(": {cause}"),
    }
}

impl From<iced::Error> for Error {
    fn from(cause: iced::Error) -> Error {
        match cause {
            // iced's own message for this error leaves out the reason.
            iced::Error::GraphicsCreationFailed(graphics::Error::BackendError(reason)) => {
                Error::CannotDraw(reason)
            }
            other => Error::NoWindow(Arc::new(other)),
        }
    }
}

impl Error {
    /// Whether the user's call or file caused the error, and not the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::Data(cause) => cause.is_bad_input(),
            Error::Start(cause) => cause.is_bad_input(),
            Error::Font(FontError::Damaged(_)) | Error::NothingToReplay(_) => true,
            _ => false,
        }
    }
}
