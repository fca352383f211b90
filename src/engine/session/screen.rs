//! What a session asks to have shown.

use super::event::{Presentation, Status};
use crate::base::time::Micros;
use crate::engine::plan::{Page, Question};

/// What the participant should be looking at. An `until` is a reading of the session's watch.
///
/// Code that draws or answers screens lists them all, so that the compiler points out each place
/// that a new one needs.
#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Question(Question),
    Page(ShownPage),
    /// Waiting for the scanner's pulse.
    Scanner,
    /// The fewest and the most disks on offer.
    Choose(u8, u8),
    /// A cross, and what will follow it.
    Fixation {
        until: Micros,
        next: Box<Presentation>,
    },
    /// The board is being drawn for the first time. The trial starts when it is `Shown`.
    Onset(Box<Presentation>),
    Board,
    /// The start and the goal, and the question how many moves lie between them.
    Count,
    /// The board is being drawn again, after an interruption or a resume. Its trial goes on when
    /// it is `Shown`.
    Return,
    /// The board as the trial ended. Without an `until`, it waits for the participant.
    Result {
        until: Option<Micros>,
    },
    Blank {
        until: Micros,
    },
    /// Asking whether to run through the block again.
    Again,
    Rest {
        until: Micros,
    },
    Ended(Status),
}

/// A page with its placeholders filled, and its place among the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShownPage {
    pub page: Page,
    /// From 0.
    pub index: usize,
    pub count: usize,
    /// The reading of the session's watch from which it may be left.
    pub free_from: Micros,
    /// Any of these pages has a sound.
    pub is_among_spoken: bool,
}

impl ShownPage {
    pub fn is_last(&self) -> bool {
        self.index + 1 == self.count
    }
}

impl Screen {
    /// The name of its sound.
    pub fn audio(&self) -> Option<&String> {
        match self {
            Screen::Page(shown) => shown.page.audio.as_ref(),
            Screen::Question(question) => question.audio.as_ref(),
            _ => None,
        }
    }

    /// Whether a trial is running on it, or is about to.
    pub fn is_trial(&self) -> bool {
        matches!(
            self,
            Screen::Onset(_) | Screen::Board | Screen::Count | Screen::Return
        )
    }
}
