//! The screens that a session can ask to have shown.

use super::event::{Presentation, Status};
use crate::base::time::Micros;
use crate::engine::plan::{Page, Question};

/// What the participant should be looking at. Each `until` is a time on the session's stopwatch,
/// which stops during pauses.
///
/// Code that draws or answers screens matches every variant, so that the compiler points out each
/// place that a new screen needs.
#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Question(Question),
    Page(ShownPage),
    /// The wait for the scanner's pulse.
    Scanner,
    /// The participant chooses a number of disks, from the first number to the second.
    Choose(u8, u8),
    /// A fixation cross. `next` is the trial that will follow it.
    Fixation {
        until: Micros,
        next: Box<Presentation>,
    },
    /// The board is being drawn for the first time. The trial starts when the session gets
    /// `Input::Shown`.
    Onset(Box<Presentation>),
    Board,
    /// A counting trial, which shows the start and the goal and asks how many moves lie between
    /// them.
    Count,
    /// The board is being drawn again after an interruption or a resume. The trial continues when
    /// the session gets `Input::Shown`.
    Return,
    /// The board as it was when the trial ended. Without an `until`, the screen stays until the
    /// participant continues.
    Result {
        until: Option<Micros>,
    },
    Blank {
        until: Micros,
    },
    /// The participant is asked whether to run through the block again.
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
    /// The page's position among the pages that are read together, from 0.
    pub index: usize,
    pub count: usize,
    /// The time on the session's stopwatch from which the participant may leave the page.
    pub free_from: Micros,
    /// Whether any of the pages that are read together has a recording.
    pub is_among_spoken: bool,
}

impl ShownPage {
    pub fn is_last(&self) -> bool {
        self.index + 1 == self.count
    }
}

impl Screen {
    /// The file name of the recording that belongs to this page or question.
    pub fn audio(&self) -> Option<&String> {
        match self {
            Screen::Page(shown) => shown.page.audio.as_ref(),
            Screen::Question(question) => question.audio.as_ref(),
            _ => None,
        }
    }

    /// Whether a trial is running on this screen, or is about to.
    pub fn is_trial(&self) -> bool {
        matches!(
            self,
            Screen::Onset(_) | Screen::Board | Screen::Count | Screen::Return
        )
    }
}

/// Something whose onset a session waits for, because a time is measured from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stimulus {
    /// The first frame of a trial, of its board's return, or of a probe's flash.
    Frame,
    /// A probe's tone, which the session has asked for.
    Tone,
}
