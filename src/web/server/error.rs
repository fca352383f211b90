//! Why a study cannot be served, and what the researcher is told while it is.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use crate::base::english::series;
use crate::data;
use crate::data::receive::ReceiveError;
use crate::engine::session::event::Status;

/// A failure to start a server.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StartError {
    #[error("this study cannot run in a browser, because it uses {}", series(.0, "and"))]
    NeedsLab(Vec<&'static str>),
    #[error(transparent)]
    Data(#[from] data::Error),
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        address: SocketAddr,
        cause: Arc<io::Error>,
    },
}

impl StartError {
    /// Whether the error comes from the user's command or files, and not from the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            StartError::NeedsLab(_) => true,
            StartError::Data(cause) => cause.is_bad_input(),
            StartError::Listen { .. } => false,
        }
    }
}

/// Something that has happened in a server. None names an ID, because a terminal's output is often
/// kept, and a withdrawal could not delete it there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Notice {
    #[error("a session has begun")]
    Began,
    #[error("a session has ended as {0}")]
    Ended(Status),
    #[error("some rows of session {session:.8} were refused: {cause}")]
    Refused { session: String, cause: String },
    #[error("somebody could not be given a session: {0}")]
    CannotEnrol(String),
    #[error("browsers are keeping their rows until this is mended: {0}")]
    CannotStore(String),
    #[error("somebody was turned away, because the study has its `max_participants`")]
    Full,
}

impl Notice {
    pub fn is_trouble(&self) -> bool {
        !matches!(self, Notice::Began | Notice::Ended(_))
    }
}

/// Why a request cannot be answered now. The page will send it again.
#[derive(Debug, thiserror::Error)]
pub enum Unanswered {
    #[error("there are too many requests")]
    Busy,
    #[error(transparent)]
    Data(#[from] data::Error),
    #[error(transparent)]
    Receive(#[from] ReceiveError),
}

impl From<crate::files::FileError> for Unanswered {
    fn from(cause: crate::files::FileError) -> Unanswered {
        Unanswered::Data(cause.into())
    }
}
