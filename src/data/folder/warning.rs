//! Warnings about a stored session that can still be used.

use crate::data::error::HOLDS_NO_DATA;
use crate::data::file_names::SEAL;

/// Something that may be wrong with a stored session, but does not keep it from being used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Warning {
    #[error("{HOLDS_NO_DATA}")]
    Empty,
    #[error("the log's last row is incomplete, so its {bytes} bytes are ignored")]
    IncompleteRow { bytes: usize },
    #[error("this copy is incomplete, because the session continued in {place}")]
    ContinuedElsewhere { place: String },
    #[error("the session is still running")]
    StillRunning,
    #[error("the program stopped before the session ended, so the log has no session_end")]
    Cut,
    #[error("the session has not ended, and may still be running in a browser")]
    MayBeRunning,
    #[error("the participant closed the page or lost their connection before the session ended")]
    LeftInBrowser,
    #[error("the log is shorter than when the session ended: look for a complete copy")]
    ShorterThanSealed,
    #[error("the log was saved again by another program, but its text is unchanged")]
    Resaved,
    #[error("there is no {SEAL} to check the log against")]
    Unsealed,
}
