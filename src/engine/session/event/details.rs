//! What the larger events carry.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{DisplayServer, Method, Origin, PageExit, PageKind, Reason, StampSource, Verdict};
use crate::base::time::Micros;
use crate::engine::plan::{Question, SessionSeed};
use crate::engine::tower::{Peg, Puzzle, State};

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
    /// Those of its trials. It is empty in data format 1, which has only Hanoi.
    #[serde(default)]
    pub puzzles: BTreeSet<Puzzle>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub experimenter: Option<String>,
    /// The seed was drawn for this session alone, from too many for anybody to try them all.
    #[serde(default)]
    pub has_secret_seed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub station: Option<String>,
    /// The first session of the same participant and visit, if this one was started knowing of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Uuid>,
    /// How many sessions had been withdrawn that may have had this ID, when the participant was
    /// first run. It keeps their code in a de-identified data set apart from an earlier holder's.
    #[serde(default)]
    pub withdrawn_before: usize,
    /// It is the built-in session, which belongs to no researcher's study.
    #[serde(default)]
    pub is_free_play: bool,
    /// Each group of its session file, with that group's earlier names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub groups: BTreeMap<String, Vec<String>>,
}

/// Tells people apart: an ID is one person's only within a study and a cohort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PersonId<'a> {
    pub study: &'a str,
    pub id: &'a str,
    pub cohort: Origin,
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
    /// Only an import can fail to say.
    pub from: Option<Peg>,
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
    pub monitor_width_px: Option<u32>,
    pub monitor_height_px: Option<u32>,
}

/// How large a trial's disks or balls are drawn: the least and the most, in the monitor's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceSizes {
    pub width_px: [u32; 2],
    pub height_px: [u32; 2],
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

impl Computer {
    /// What is not known of one of them is no difference.
    pub fn differs_from(&self, other: &Computer) -> bool {
        let mut monitors = [self.monitor, other.monitor].into_iter();
        let are_monitors_known = monitors.all(|monitor| monitor != Monitor::default());
        let is_other_system =
            self.system != other.system || self.display_server != other.display_server;
        let is_other_monitor = are_monitors_known && self.monitor != other.monitor;
        *self != Computer::default() && (is_other_system || is_other_monitor)
    }
}

impl Header {
    pub fn person(&self) -> PersonId<'_> {
        PersonId {
            study: &self.study,
            id: &self.participant_id,
            cohort: self.origin.cohort(),
        }
    }

    /// Whether somebody is taking part in a study, and so must see nothing of the researcher's.
    pub fn is_blinded(&self) -> bool {
        self.origin == Origin::Participant && !self.is_free_play
    }

    pub fn session_seed(&self) -> SessionSeed<'_> {
        SessionSeed {
            seed: self.seed,
            participant: &self.participant_id,
            visit: self.visit,
        }
    }
}

impl Monitor {
    /// By the diagonal, because a monitor on its side swaps only one pair of sizes.
    pub fn millimetres_per_pixel(&self) -> Option<f64> {
        let diagonal =
            |width: Option<u32>, height: Option<u32>| Some(f64::from(width?).hypot(height?.into()));
        let millimetres = diagonal(self.monitor_width_mm, self.monitor_height_mm)?;
        Some(millimetres / diagonal(self.monitor_width_px, self.monitor_height_px)?)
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

impl Attempt {
    /// Some disk was put back where it came from, on this board.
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
