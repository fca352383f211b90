//! What happens in a session. Every table, score, replay and resume is computed from these.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::keyword::keyword_enum;
use crate::protocol::{Binding, Question, SessionSeed, Settings, TimeRange};
use crate::puzzle::{Peg, Problem, State};
use crate::time::{Micros, Timestamp};

/// The version of what a session folder holds.
pub const DATA_FORMAT: u32 = 2;

keyword_enum! {
    /// Whose moves a session holds.
    Origin { Participant, Pilot, Simulated, Imported }
}

keyword_enum! {
    /// How a trial ended. `Unfinished` is by its block's time limit, or where a record stops.
    /// `Skipped` is by the experimenter. `Answered` is a counting trial, right or wrong.
    Outcome { Solved, TimeLimit, MoveLimit, GaveUp, Interrupted, Unfinished, Skipped, Answered }
}

keyword_enum! {
    /// How the experimenter changes the course of a paused session.
    Intervention { SkipTrial, RepeatTrial, SkipBlock, EndSession }
}

keyword_enum! {
    /// What an attempt came to.
    Verdict { Legal, Violation, Cancelled }
}

keyword_enum! {
    /// Why an attempt moved no disk. The first two are violations.
    Reason { LargerOnSmaller, CoveredDisk, SamePeg, OffPeg, EmptyPeg, Locked, NotCued, Interrupted }
}

keyword_enum! {
    /// How an attempt was made.
    Method { Drag, Click, Keys, Touch }
}

keyword_enum! {
    /// How a session ended.
    Status { Completed, Interrupted }
}

keyword_enum! {
    /// Why a block ended.
    BlockEnding { Finished, Criterion, Failures, TimeLimit }
}

keyword_enum! {
    /// What timed an input: the window's thread, a thread that does nothing but wait for the system,
    /// or the X server's or the compositor's own clock.
    StampSource { Window, X11, X11Server, Wayland, WaylandCompositor, Windows }
}

keyword_enum! {
    /// What puts the window on the screen.
    DisplayServer { X11, Wayland, Windows, Macos }
}

keyword_enum! {
    /// What a page is a part of. `Retry` is the instructions again, after a wrong answer in a quiz.
    PageKind { Consent, Instructions, Retry, TrialInstructions, Debrief, Interruption }
}

keyword_enum! {
    /// How a page was left: by a button, by its own time limit, or as its block or session ended.
    PageExit { Continue, Back, TimeLimit, Ended }
}

keyword_enum! {
    /// Why a sound is played. The first three are a page's or a question's own.
    SoundCause { Shown, Replay, Unpause, Solved, Failed, Violation, Legal, Probe }
}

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
    /// A skip or a repeat follows the end of the trial that it broke off.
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

/// Who was run. With this in the log, the tables need no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub program: String,
    pub session_id: Uuid,
    pub participant_id: String,
    pub study: String,
    pub visit: u32,
    pub group: String,
    pub origin: Origin,
    pub seed: u64,
    pub latin_row: Option<usize>,
    pub session_file_sha256: Option<String>,
    pub questions: Vec<Question>,
    #[serde(default)]
    pub trial_questions: Vec<Question>,
    /// The levels of each tag.
    #[serde(default)]
    pub tags: BTreeMap<String, BTreeSet<String>>,
    #[serde(default)]
    pub has_own_pages: bool,
    #[serde(default)]
    pub has_probes: bool,
    /// Those of its counting trials.
    #[serde(default)]
    pub count_minima: BTreeSet<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub experimenter: Option<String>,
}

/// One stay on one page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageView {
    pub kind: PageKind,
    pub block: Option<String>,
    /// The trial that it comes before, or interrupts.
    pub trial: Option<u32>,
    /// From 1.
    pub page: usize,
    /// Without pauses.
    pub shown_ms: Micros,
    pub exit: PageExit,
}

/// All that was answered on one page. Data format 1 has only the name and the value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub name: String,
    /// Empty if it was skipped, or has parts.
    pub value: String,
    /// For each item, or each choice of a `multiple`.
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
    /// Its interruption's time ran out first, and it is empty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    /// Without pauses.
    pub latency_ms: Option<Micros>,
}

/// One try of a problem, as it is put before the participant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    pub number: u32,
    pub block: String,
    pub practice: bool,
    pub name: String,
    #[serde(flatten)]
    pub problem: Problem,
    pub repetition: u32,
    pub try_number: u32,
    pub resumed: bool,
    pub exempt: bool,
    /// False for moves that were imported without times.
    pub timed: bool,
    /// The running total of points at its start.
    #[serde(default)]
    pub earlier_points: i64,
    /// With a value drawn from each range but the probe's.
    pub settings: Settings,
}

/// A disk is lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pickup {
    pub disk: u8,
    pub from: Peg,
    pub source: Option<StampSource>,
}

/// A try at moving a disk, legal or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub disk: Option<u8>,
    pub from: Peg,
    pub to: Option<Peg>,
    /// Why no disk moved. A legal move has none.
    pub reason: Option<Reason>,
    pub method: Option<Method>,
    pub source: Option<StampSource>,
    /// The board afterwards.
    pub state: State,
}

/// The window's size, and the display's scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub width: f32,
    pub height: f32,
    pub scale: f32,
}

/// What a session runs on, as far as the system tells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Computer {
    /// With its version.
    pub system: Option<String>,
    pub display_server: Option<DisplayServer>,
    #[serde(flatten)]
    pub monitor: Monitor,
}

/// The monitor that shows the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Monitor {
    pub refresh_hz: Option<f64>,
    pub monitor_width_mm: Option<u32>,
    pub monitor_height_mm: Option<u32>,
}

/// How well the window kept up between a start or a resume and the next end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FrameStats {
    pub frames: u64,
    pub frame_median_ms: Option<Micros>,
    pub frame_max_ms: Option<Micros>,
    pub stalls: u64,
    pub longest_stall_ms: Option<Micros>,
}

/// Why a logged event cannot have happened.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Impossible {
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

impl Header {
    pub fn session_seed(&self) -> SessionSeed<'_> {
        SessionSeed {
            seed: self.seed,
            participant: &self.participant_id,
            visit: self.visit,
        }
    }
}

impl Answer {
    /// The trial that its question followed or interrupted.
    pub fn trial(&self) -> Option<u32> {
        self.after_trial.or(self.in_trial)
    }

    /// A text for each part of its question, as far as there are any.
    pub fn given(&self) -> &[String] {
        if self.parts.is_empty() {
            std::slice::from_ref(&self.value)
        } else {
            &self.parts
        }
    }
}

impl SoundCause {
    /// Whether it belongs to a screen, and so stops with that.
    pub fn is_speech(self) -> bool {
        matches!(
            self,
            SoundCause::Shown | SoundCause::Replay | SoundCause::Unpause
        )
    }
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
            other => other.is_of_manipulation(),
        }
    }

    pub fn takes_board_away(&self) -> bool {
        matches!(
            self,
            Event::Pause | Event::InterruptionStart | Event::TrialEnd { .. }
        )
    }

    pub fn is_of_manipulation(&self) -> bool {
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

impl Presentation {
    /// Gives each range its value for this trial. Released seeds depend on these draws.
    pub(super) fn draw_ranges(&mut self, seed: SessionSeed) {
        let number = self.number.to_string();
        let draw = |range: TimeRange, name| range.drawn(&mut seed.random_for(&[name, &number]));
        let settings = &mut self.settings;
        settings.fixation = draw(settings.fixation, "fixation");
        settings.blank = draw(settings.blank, "blank");
        settings.advance = settings.advance.map(|range| draw(range, "advance"));
        let Some(interrupt) = &mut settings.interrupt else {
            return;
        };
        interrupt.duration = interrupt.duration.map(|range| draw(range, "interruption"));
        if let Some((least, most)) = interrupt.after_move {
            let mut random = seed.random_for(&["after_move", &number]);
            let choices = most.saturating_sub(least) as usize + 1;
            let drawn = least + random.below(choices) as u32;
            interrupt.after_move = Some((drawn, drawn));
        }
    }

    /// The legal move that an interruption follows.
    pub fn interruption_move(&self) -> Option<u32> {
        let (drawn, _) = self.settings.interrupt.as_ref()?.after_move?;
        Some(drawn)
    }
}

impl Origin {
    /// Sessions with one ID are one person's only within a cohort. Imported moves are real
    /// participants' too.
    pub fn cohort(self) -> Origin {
        if self == Origin::Imported {
            Origin::Participant
        } else {
            self
        }
    }
}

impl Outcome {
    /// Whether the trial's points stay in the running total. Those of one that was broken off go,
    /// because its problem may come again.
    pub fn keeps_points(self) -> bool {
        !matches!(self, Outcome::Interrupted | Outcome::Skipped)
    }

    /// Whether the trial ran its course.
    pub fn counts(self) -> bool {
        !matches!(
            self,
            Outcome::Interrupted | Outcome::Unfinished | Outcome::Skipped
        )
    }
}

impl Attempt {
    pub fn verdict(&self) -> Verdict {
        match self.reason {
            None => Verdict::Legal,
            Some(Reason::LargerOnSmaller | Reason::CoveredDisk) => Verdict::Violation,
            Some(_) => Verdict::Cancelled,
        }
    }
}
