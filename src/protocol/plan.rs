//! What one participant will do, with every setting resolved. It is stored, so a resume needs no session file.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::generate::Generator;
use super::{Form, Question, Settings, Setup};
use crate::keyword::keyword_enum;
use crate::puzzle::Problem;
use crate::random::Random;
use crate::time::Micros;

keyword_enum! { Order { Fixed, Random } }

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub consent: Option<String>,
    pub fields: Vec<Question>,
    pub blocks: Vec<Block>,
    pub setup: Setup,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub name: String,
    pub practice: bool,
    pub instructions: Option<String>,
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
    #[serde(skip)]
    pub generator: Option<Generator>,
    pub trials: Vec<TrialPlan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repeat {
    Times(u32),
    Ask,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialPlan {
    pub name: Option<String>,
    pub task: Task,
    pub exempt: bool,
    pub instructions: Option<String>,
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imported: Option<Imported>,
}

/// What a trial that was recorded elsewhere brings with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub number: u32,
    pub timed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Fixed(Problem),
    /// The fewest and the most disks that the participant may choose.
    Choose(u8, u8),
}

/// Everything that an order may depend on.
#[derive(Clone, Copy)]
pub struct SessionSeed<'a> {
    pub seed: u64,
    pub participant: &'a str,
    pub visit: u32,
}

impl SessionSeed<'_> {
    pub fn random_for(self, purpose: &[&str]) -> Random {
        Random::new(
            self.seed,
            &[&[self.participant, &self.visit.to_string()], purpose].concat(),
        )
    }
}

impl Plan {
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.fields
            .iter()
            .chain(self.blocks.iter().flat_map(|block| &block.questions))
    }
}

/// Everything that a study itself puts in front of a participant, for checking that it can be drawn.
pub fn wording<'a>(
    consent: &'a Option<String>,
    fields: &'a [Question],
    blocks: &'a [Block],
) -> Vec<String> {
    let questions = fields
        .iter()
        .chain(blocks.iter().flat_map(|block| &block.questions));
    let asked = questions.flat_map(|question| {
        let ends = if let Form::Rating {
            labels: Some(labels),
            ..
        } = &question.form
        {
            &labels[..]
        } else {
            &[]
        };
        [
            std::slice::from_ref(&question.prompt),
            ends,
            &question.options(),
        ]
        .concat()
    });
    let of_trials = blocks
        .iter()
        .flat_map(|block| &block.trials)
        .map(|trial| &trial.instructions);
    let told = blocks
        .iter()
        .map(|block| &block.instructions)
        .chain(of_trials)
        .chain([consent]);
    told.flatten().cloned().chain(asked).collect()
}

impl Block {
    /// The trials once each, in order.
    pub fn plain(name: &str, trials: Vec<TrialPlan>) -> Block {
        Block {
            name: name.to_owned(),
            practice: false,
            instructions: None,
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

    /// Indices into `trials`, shuffled afresh for each pass through a random block.
    pub fn order(&self, session_seed: SessionSeed, repetition: u32) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.trials.len()).collect();
        if self.order == Order::Random {
            session_seed
                .random_for(&["trials", &self.name, &repetition.to_string()])
                .shuffle(&mut order);
        }
        order
    }
}

impl Repeat {
    pub fn times(self) -> Option<u32> {
        if let Repeat::Times(times) = self {
            Some(times)
        } else {
            None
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
        let [easiest, hardest] = [self.task.easiest(), self.task.hardest()]
            .map(|problem| self.settings.moves_allowed(problem.minimum()));
        hardest.filter(|_| easiest == hardest)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Task::Fixed(problem) => {
                write!(
                    f,
                    "{} to {}, minimum {}",
                    problem.start(),
                    problem.goal(),
                    problem.minimum()
                )
            }
            Task::Choose(least, most) => write!(f, "a choice of {least} to {most} disks"),
        }
    }
}

impl Task {
    pub fn fixed(self) -> Option<Problem> {
        if let Task::Fixed(problem) = self {
            Some(problem)
        } else {
            None
        }
    }

    fn easiest(self) -> Problem {
        match self {
            Task::Fixed(problem) => problem,
            Task::Choose(least, _) => Problem::classic(least),
        }
    }

    pub fn hardest(self) -> Problem {
        match self {
            Task::Fixed(problem) => problem,
            Task::Choose(_, most) => Problem::classic(most),
        }
    }
}
