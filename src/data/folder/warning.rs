//! Warnings about a stored session that can still be used.

use super::file_names::SEAL;

pub(super) const HOLDS_NO_DATA: &str = "it was cut before its first event, and holds no data";

/// Something odd about one session that can still be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Warning {
    #[error("{HOLDS_NO_DATA}")]
    Empty,
    #[error("a torn last row of {bytes} bytes is set aside")]
    TornRow { bytes: usize },
    #[error("this copy is cut short, because the session went on in {place}")]
    WentOnElsewhere { place: String },
    #[error("the session is still running")]
    StillRunning,
    #[error(
        "the log has no session_end: the session was cut, and `hanoi resume` can go on with it"
    )]
    Cut,
    #[error("the log is shorter than when it was sealed: look for a whole copy")]
    ShorterThanSealed,
    #[error("the log was saved again, but its text is unchanged")]
    Resaved,
    #[error("there is no {SEAL} to check the log against")]
    Unsealed,
}
