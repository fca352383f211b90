//! A trial of a plan: its problem and its settings.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Pages, Settings};
use crate::engine::tower::Problem;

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

/// The extra facts about a trial that was recorded by another program or by hand, and imported.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub number: u32,
    pub timed: bool,
    /// The imported log leaves out attempts that broke a rule, so it is unknown whether any were
    /// made.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_violations: bool,
    /// Which try at the problem this trial was. `None` means the first try.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub try_number: Option<u32>,
}

/// A trial's problem, or the range of towers from which the participant chooses one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Fixed(Problem),
    /// The fewest and the most disks that the participant may choose.
    Choose(u8, u8),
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

    /// The most moves that the trial allows. The result is `None` if there is no limit, or if the
    /// limit depends on how many disks the participant chooses.
    pub fn move_limit(&self) -> Option<u32> {
        let easiest = self.settings.moves_allowed(self.easiest().minimum())?;
        let hardest = self.settings.moves_allowed(self.hardest().minimum())?;
        (easiest == hardest).then_some(hardest)
    }

    /// Every problem that this trial can turn out to be, once the participant has chosen the disks.
    pub fn problems(&self) -> Vec<Problem> {
        match self.task {
            Task::Fixed(problem) => vec![problem],
            Task::Choose(least, most) => (least..=most).map(|disks| self.chosen(disks)).collect(),
        }
    }

    pub fn easiest(&self) -> Problem {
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

    /// The problem that a participant gets who chooses this number of disks.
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
