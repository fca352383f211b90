//! The events of a session. Every table, score, replay and resume is computed from them.

mod details;
mod equipment;
mod header;
mod keywords;
mod presentation;
mod region;
mod stretch;

use serde::{Deserialize, Serialize};

use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::Binding;
use crate::engine::tower::{Peg, State};

pub use details::*;
pub use equipment::*;
pub use header::{Header, PersonId};
pub use keywords::*;
pub use presentation::Presentation;
pub use region::{Bounds, Region, RegionChanges, Regions};
pub use stretch::{Position, Sample, Samples, Stretch};

/// The version of the format in which a session's folder is stored.
pub const DATA_FORMAT: u32 = 3;

// The beginnings of the `Fault` messages about the sound output. The scores look for them to tell
// whether a tone can have been heard, so they must not change.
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
    /// The participant ticked this statement before giving consent.
    ConsentItem {
        statement: String,
    },
    /// The participant has left a page.
    Page(PageView),
    /// A sound was asked for. `file` is `None` for a built-in sound.
    Sound {
        cause: SoundCause,
        file: Option<String>,
    },
    SoundOnset(SoundOnset),
    /// Says what timed the next event: a trial's start or resume, a probe, or the board's return.
    Onset {
        source: OnsetSource,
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
    /// The latest trial, which had ended as interrupted, is on the screen again and continues.
    TrialResume,
    /// A piece was lifted. Pick-ups and attempts are stored in the log's own columns, and not as
    /// JSON.
    #[serde(skip)]
    Pickup(Pickup),
    #[serde(skip)]
    Attempt(Attempt),
    Pointer(Stretch),
    Regions(RegionChanges),
    Hint,
    /// The participant was told whether their last legal move brought the goal closer.
    Feedback {
        closer: bool,
    },
    /// The points that the preceding events earned, and the running total including them.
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
    /// The board is on the screen again after an interruption.
    InterruptionEnd,
    /// A probe's signal was given. `wait_ms` is the wait that was drawn to come before it.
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
    /// The experimenter intervened. If that broke off a running trial, this event follows the
    /// trial's end.
    Intervention {
        action: Intervention,
        block: Option<String>,
    },
    /// A note that the experimenter wrote.
    Note {
        text: String,
    },
    FocusLost,
    FocusGained,
    /// The browser's tab was hidden. That pauses the session.
    Hidden,
    Visible,
    Pulse,
    /// A press of one of the keys in `keys.log`, or of the probe's key after the board has gone.
    Key {
        key: Binding,
    },
    Window(Window),
    Computer(Box<Computer>),
    /// The sizes at which the pieces are drawn, from this trial on.
    PieceSizes(PieceSizes),
    /// The program stalled, so the events that are logged at this time may be late by up to
    /// `by_ms`.
    LateTime {
        by_ms: Micros,
    },
    /// Something went wrong outside the task, such as a full disk or a lost trigger box.
    Fault {
        message: String,
    },
    Timing(FrameStats),
    /// The computer woke from sleep. The timestamp of this event, like that of `Resume`, is a fresh
    /// look at the wall clock, from which later timestamps count.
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
    #[error("this `{0}` cannot happen here, given the trial's settings and its earlier events")]
    NotAllowed(&'static str),
    #[error("disk {disk} cannot be picked up from {from} in {state}")]
    Pickup { disk: u8, from: Peg, state: State },
    #[error("by the rules, this attempt cannot lead from {before} to {after}")]
    Attempt { before: State, after: State },
    #[error("the trial cannot end as {outcome} in {state}")]
    Ending { outcome: Outcome, state: State },
}

impl Event {
    /// The event's name, as it is written in the log.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// Whether this event can happen only while a trial is running.
    pub fn needs_trial(&self) -> bool {
        match self {
            Event::Pickup(_) | Event::Attempt(_) | Event::Hint | Event::TrialEnd { .. } => true,
            Event::Pointer(_) | Event::Regions(_) => true,
            Event::Answer(answer) => answer.in_trial.is_some(),
            other => other.belongs_to_manipulation(),
        }
    }

    pub fn ends_session(&self) -> bool {
        matches!(self, Event::SessionEnd { .. })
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
