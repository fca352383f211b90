//! What happens in a session. Every table, score, replay and resume is computed from these.

mod details;
mod keywords;
mod presentation;

use serde::{Deserialize, Serialize};

use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::Binding;
use crate::engine::tower::{Peg, State};

pub use details::*;
pub use keywords::*;
pub use presentation::Presentation;

/// The version of what a session folder holds.
pub const DATA_FORMAT: u32 = 3;

// How the messages of the faults begin that tell whether a tone can have been heard.
pub const SOUND_LOST: &str = "the sound output was lost";
pub const SOUND_RESTORED: &str = "the sound output works again";
pub const RESUMED_WITHOUT_SOUND: &str = "resumed without sound";

/// One row of the log: an event, with its number and its time.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub seq: u64,
    pub time: Micros,
    pub timestamp: Timestamp,
    pub trial: Option<u32>,
    pub event: Event,
}

/// Something that happened in a session.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames,
)]
#[serde(tag = "event", content = "detail", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    SessionStart(Box<Header>),
    Consent,
    /// It was ticked before consent was given.
    ConsentItem {
        statement: String,
    },
    /// A page has been left.
    Page(PageView),
    /// A built-in sound has no file.
    Sound {
        cause: SoundCause,
        file: Option<String>,
    },
    Answer(Box<Answer>),
    QuizEnd {
        block: String,
        passed: bool,
        tries: u32,
    },
    BlockStart {
        block: String,
    },
    Fixation,
    TrialStart(Box<Presentation>),
    /// The latest trial, which ended as interrupted, is on the screen again and goes on.
    TrialResume,
    /// This and `Attempt` are stored in columns of their own.
    #[serde(skip)]
    Pickup(Pickup),
    #[serde(skip)]
    Attempt(Attempt),
    Hint,
    /// On the last legal move.
    Feedback {
        closer: bool,
    },
    /// What the events just before have earned, and the running total with that.
    Points {
        points: i64,
        total: i64,
    },
    SubgoalReached,
    Reset,
    GoalShown,
    GoalHidden,
    InterruptionWarning,
    InterruptionStart,
    /// The board has reached the screen again.
    InterruptionEnd,
    /// `wait_ms` is what was drawn to come before it.
    Probe {
        wait_ms: Micros,
    },
    ProbeResponse {
        hit: bool,
        stamp_source: Option<StampSource>,
    },
    ProbeMiss,
    Count {
        moves: u32,
    },
    TrialEnd {
        outcome: Outcome,
    },
    BlankStart,
    BlankEnd,
    Again {
        yes: bool,
    },
    BlockEnd {
        block: String,
        ending: BlockEnding,
    },
    RestStart,
    RestEnd,
    Pause,
    Unpause,
    /// A stop, a skip or a repeat follows the end of the trial that it broke off.
    Intervention {
        action: Intervention,
        block: Option<String>,
    },
    /// The experimenter wrote it.
    Note {
        text: String,
    },
    FocusLost,
    FocusGained,
    Pulse,
    /// One of `keys.log`, or a probe's key after its board has gone.
    Key {
        key: Binding,
    },
    Window(Window),
    Computer(Box<Computer>),
    /// They hold from this trial on.
    PieceSizes(PieceSizes),
    /// The program stalled, so what is logged at this time may be off by up to so much.
    LateTime {
        by_ms: Micros,
    },
    /// Something went wrong outside the task, such as a full disk or a lost trigger box.
    Fault {
        message: String,
    },
    Timing(FrameStats),
    /// This and `Resume` carry a new wall-clock anchor in their timestamp.
    Wake {
        gap_ms: Micros,
    },
    Resume {
        gap_ms: Micros,
        program: String,
    },
    SessionEnd {
        status: Status,
    },
}

/// Why a logged event cannot have happened.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ImpossibleEvent {
    #[error("this `{0}` is out of order")]
    OutOfOrder(&'static str),
    #[error("the trial's settings and its course so far do not call for this `{0}`")]
    Uncalled(&'static str),
    #[error("disk {disk} cannot be picked up from {from} in {state}")]
    Pickup { disk: u8, from: Peg, state: State },
    #[error("by the rules, this attempt cannot lead from {before} to {after}")]
    Attempt { before: State, after: State },
    #[error("the trial cannot end as {outcome} in {state}")]
    Ending { outcome: Outcome, state: State },
}

impl Event {
    /// As the log writes it.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// Whether it can happen only while a trial is running.
    pub fn needs_trial(&self) -> bool {
        match self {
            Event::Pickup(_) | Event::Attempt(_) | Event::Hint | Event::TrialEnd { .. } => true,
            Event::Answer(answer) => answer.in_trial.is_some(),
            other => other.belongs_to_manipulation(),
        }
    }

    pub fn takes_board_away(&self) -> bool {
        matches!(
            self,
            Event::Pause | Event::InterruptionStart | Event::TrialEnd { .. }
        )
    }

    pub fn belongs_to_manipulation(&self) -> bool {
        matches!(
            self,
            Event::Feedback { .. }
                | Event::Points { .. }
                | Event::SubgoalReached
                | Event::Reset
                | Event::GoalShown
                | Event::GoalHidden
                | Event::InterruptionWarning
                | Event::InterruptionStart
                | Event::InterruptionEnd
                | Event::Probe { .. }
                | Event::ProbeResponse { .. }
                | Event::ProbeMiss
                | Event::Count { .. }
        )
    }
}
