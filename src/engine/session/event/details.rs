//! The data that the larger events carry.

use serde::{Deserialize, Serialize};

use super::{Method, PageExit, PageKind, Reason, SoundCause, StampSource, Verdict};
use crate::base::time::Micros;
use crate::engine::tower::{Peg, State};

/// One visit to one page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageView {
    pub kind: PageKind,
    pub block: Option<String>,
    /// The trial that the page comes before, or interrupts.
    pub trial: Option<u32>,
    /// The page's position among the pages that are read together, from 1.
    pub page: usize,
    /// How long the page was shown, excluding pauses.
    pub shown_ms: Micros,
    pub exit: PageExit,
}

/// The answer to one question, with all its parts. In data format 1 it has only the name and the
/// value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub name: String,
    /// The answer to a question of one part. It is empty if the question was skipped, or has
    /// several parts.
    pub value: String,
    /// The answer to each item of the question, or to each choice of a `multiple` question.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_trial: Option<u32>,
    /// The trial that the question has interrupted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_trial: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiz_try: Option<u32>,
    /// Whether the interruption's time ran out before the question was answered. The answer is then
    /// empty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    /// The time from the question's appearance to the answer, excluding pauses.
    pub latency_ms: Option<Micros>,
}

/// The lifting of a piece from a peg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pickup {
    pub disk: u8,
    pub from: Peg,
    pub source: Option<StampSource>,
}

/// One attempted move, whether legal or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub disk: Option<u8>,
    /// The peg where the attempt began. It can be `None` only in an imported session.
    pub from: Option<Peg>,
    pub to: Option<Peg>,
    /// Why no piece moved. `None` for a legal move.
    pub reason: Option<Reason>,
    pub method: Option<Method>,
    pub source: Option<StampSource>,
    /// The board after the attempt.
    pub state: State,
}

/// The sound output's account of when a sound plays. The output may give it before that time or
/// after it, so the time of its own row says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundOnset {
    pub cause: SoundCause,
    /// The number of the `sound` event that asked for the sound.
    pub sound_seq: u64,
    /// When the sound begins, on the session's clock.
    pub onset_ms: Micros,
}

impl Answer {
    /// The trial that the question followed or interrupted.
    pub fn trial(&self) -> Option<u32> {
        self.after_trial.or(self.in_trial)
    }

    /// The text that was given for each part of the question.
    pub fn given(&self) -> &[String] {
        if self.parts.is_empty() {
            std::slice::from_ref(&self.value)
        } else {
            &self.parts
        }
    }
}

impl Attempt {
    /// An attempt of which it is known only that the board stayed as it was.
    pub fn unplaced(state: State) -> Attempt {
        Attempt {
            disk: None,
            from: None,
            to: None,
            reason: Some(Reason::SamePeg),
            method: None,
            source: None,
            state,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.reason {
            None => Verdict::Legal,
            Some(reason) if reason.is_violation() => Verdict::Violation,
            Some(_) => Verdict::Cancelled,
        }
    }
}
