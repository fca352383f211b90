//! What one participant will do, with every setting resolved. It is stored, so a resume needs no
//! session file.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::generator::Generator;
use super::sections::block::USUAL_QUIZ_TRIES;
use super::{Pages, Question, Settings, Setup, Style};
use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;
use crate::engine::tower::Problem;

/// One participant's whole session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub consent: Option<Pages>,
    #[serde(default)]
    pub consent_items: Vec<String>,
    pub fields: Vec<Question>,
    pub blocks: Vec<Block>,
    #[serde(default)]
    pub debrief: Pages,
    pub setup: Setup,
    /// Of the screens that belong to no block.
    #[serde(default)]
    pub style: Style,
}

/// A run of trials, with what comes before and after it. `sections/block.rs` explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub name: String,
    pub practice: bool,
    #[serde(skip)]
    pub visits: Option<Vec<u32>>,
    pub instructions: Option<Pages>,
    #[serde(default)]
    pub quiz: Vec<Question>,
    #[serde(default)]
    pub quiz_tries: u32,
    pub order: Order,
    pub repeat: Repeat,
    pub until_passes: Option<u32>,
    pub stop_after_failures: Option<u32>,
    #[serde(rename = "time_limit_ms")]
    pub time_limit: Option<Micros>,
    #[serde(rename = "rest_ms")]
    pub rest: Micros,
    pub wait_for_scanner: bool,
    pub questions: Vec<Question>,
    /// Of its own pages and questions.
    #[serde(default)]
    pub style: Style,
    #[serde(skip)]
    pub generator: Option<Generator>,
    pub trials: Vec<TrialPlan>,
}

keyword_enum! {
    /// How a block's trials are ordered.
    Order { Fixed, Random }
}

/// How often a block's trials are run through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repeat {
    Times(u32),
    /// For as long as the participant wishes.
    Ask,
}

/// One problem of a block, and how it is run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialPlan {
    pub name: Option<String>,
    pub task: Task,
    pub exempt: bool,
    pub instructions: Option<Pages>,
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imported: Option<Imported>,
}

/// What a trial that was recorded elsewhere brings with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub number: u32,
    pub timed: bool,
    /// Its log has no attempts that broke a rule, whether or not any were made.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_violations: bool,
    /// `None` is the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub try_number: Option<u32>,
}

/// A trial's problem, or the participant's choice of one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Fixed(Problem),
    /// The fewest and the most disks that the participant may choose.
    Choose(u8, u8),
}

impl Block {
    /// The trials once each, in order.
    pub fn plain(name: &str, trials: Vec<TrialPlan>) -> Block {
        Block {
            name: name.to_owned(),
            practice: false,
            visits: None,
            instructions: None,
            quiz: vec![],
            quiz_tries: USUAL_QUIZ_TRIES,
            style: Style::default(),
            order: Order::Fixed,
            repeat: Repeat::Times(1),
            until_passes: None,
            stop_after_failures: None,
            time_limit: None,
            rest: Micros::ZERO,
            wait_for_scanner: false,
            questions: vec![],
            generator: None,
            trials,
        }
    }

    pub fn runs_in(&self, visit: u32) -> bool {
        let visits = self.visits.as_ref();
        visits.is_none_or(|visits| visits.contains(&visit))
    }

    pub(super) fn last_visit(&self) -> Option<u32> {
        self.visits.as_ref()?.last().copied()
    }
}

impl Repeat {
    pub fn times(self) -> Option<u32> {
        match self {
            Repeat::Times(times) => Some(times),
            Repeat::Ask => None,
        }
    }
}

impl TrialPlan {
    pub fn new(task: Task) -> TrialPlan {
        TrialPlan {
            name: None,
            task,
            exempt: false,
            instructions: None,
            settings: Settings::default(),
            imported: None,
        }
    }

    /// `None` also where it depends on the disks that the participant chooses.
    pub fn move_limit(&self) -> Option<u32> {
        let easiest = self.settings.moves_allowed(self.easiest().minimum())?;
        let hardest = self.settings.moves_allowed(self.hardest().minimum())?;
        (easiest == hardest).then_some(hardest)
    }

    /// Each that it can turn out to be.
    pub fn problems(&self) -> Vec<Problem> {
        match self.task {
            Task::Fixed(problem) => vec![problem],
            Task::Choose(least, most) => (least..=most).map(|disks| self.chosen(disks)).collect(),
        }
    }

    pub(super) fn easiest(&self) -> Problem {
        match self.task {
            Task::Fixed(problem) => problem,
            Task::Choose(least, _) => self.chosen(least),
        }
    }

    pub fn hardest(&self) -> Problem {
        match self.task {
            Task::Fixed(problem) => problem,
            Task::Choose(_, most) => self.chosen(most),
        }
    }

    /// The problem of a participant who chooses so many disks.
    pub fn chosen(&self, disks: u8) -> Problem {
        Problem::tower(self.settings.pegs, disks)
    }
}

impl Task {
    pub fn fixed(self) -> Option<Problem> {
        match self {
            Task::Fixed(problem) => Some(problem),
            Task::Choose(..) => None,
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Task::Fixed(problem) => write!(f, "{problem}, minimum {}", problem.minimum()),
            Task::Choose(least, most) => write!(f, "a choice of {least} to {most} disks"),
        }
    }
}
