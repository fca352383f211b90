//! What a session asks to have shown.

use super::event::{Presentation, Status};
use crate::protocol::Question;
use crate::time::Micros;

/// What the participant should be looking at. An `until` is a reading of the session's watch.
///
/// Code that draws or answers screens lists them all, so that the compiler points out each place
/// that a new one needs.
#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Question(Question),
    Instructions(String),
    /// Waiting for the scanner's pulse.
    Scanner,
    /// The fewest and the most disks on offer.
    Choose(u8, u8),
    /// The board is being drawn for the first time. The trial starts when it is `Shown`.
    Onset(Box<Presentation>),
    Board,
    /// The board as the trial ended. Without an `until`, it waits for the participant.
    Result {
        until: Option<Micros>,
    },
    /// Asking whether to run through the block again.
    Again,
    Rest {
        until: Micros,
    },
    Ended(Status),
}

impl Screen {
    /// Whether a trial is running on it, or is about to.
    pub fn is_trial(&self) -> bool {
        matches!(self, Screen::Onset(_) | Screen::Board)
    }
}
