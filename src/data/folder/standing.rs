//! Finds out whether a stored session is complete, running, unfinished or continued elsewhere.

use std::path::Path;

use super::lock::is_running;
use super::stored::Stored;
use super::{browser, continuation};
use crate::data::file_names::SEAL;
use crate::engine::session::event::Status;

/// How far a stored session has got.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    Complete,
    #[strum(to_string = "running in another window")]
    Running,
    #[strum(to_string = "running in a browser")]
    Online,
    #[strum(to_string = "continued in another folder")]
    Moved,
    Unfinished,
}

impl Standing {
    pub(in crate::data) fn of(folder: &Path) -> Standing {
        if folder.join(SEAL).exists() {
            return Standing::Complete;
        }
        let ending = match Stored::open(folder) {
            Ok(Some(stored)) => stored.scores.ending,
            // A session that cannot be read counts as unfinished. An attempt to resume it says what
            // is wrong.
            Ok(None) | Err(_) => None,
        };
        if ending == Some(Status::Completed) {
            Standing::Complete
        } else if is_running(folder) {
            Standing::Running
        } else if ending.is_none() && browser::is_recent(folder) {
            Standing::Online
        } else if ending.is_none() && continuation::continued_in(folder).is_some() {
            Standing::Moved
        } else {
            Standing::Unfinished
        }
    }
}
