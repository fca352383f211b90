//! A block of a plan: its trials, and the pages and questions around them.

use serde::{Deserialize, Serialize};

use super::{Pages, Question, SessionSeed, Style, TrialPlan};
use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;
use crate::engine::tower::Problem;

pub const DEFAULT_QUIZ_TRIES: u32 = 3;

/// A run of trials, with the pages and questions before and after it. The help of the keys in
/// `study/sections/block` explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub name: String,
    pub practice: bool,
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
    /// How the block's own pages and questions look.
    #[serde(default)]
    pub style: Style,
    pub trials: Vec<TrialPlan>,
    /// How many trials the list had, if these are a sample of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sampled_from: Option<usize>,
    /// Whether the problems are one of several forms that are matched on predicted difficulty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_matched: bool,
}

keyword_enum! {
    /// How a block's trials are ordered.
    Order { Fixed, Random }
}

/// How many times the participant goes through a block's trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repeat {
    Times(u32),
    /// The trials are repeated for as long as the participant wishes.
    Ask,
}

impl Block {
    /// Makes a block that runs each trial once, in order, and has no pages or questions.
    pub fn plain(name: &str, trials: Vec<TrialPlan>) -> Block {
        Block {
            name: name.to_owned(),
            practice: false,
            instructions: None,
            quiz: vec![],
            quiz_tries: DEFAULT_QUIZ_TRIES,
            style: Style::default(),
            order: Order::Fixed,
            repeat: Repeat::Times(1),
            until_passes: None,
            stop_after_failures: None,
            time_limit: None,
            rest: Micros::ZERO,
            wait_for_scanner: false,
            questions: vec![],
            trials,
            sampled_from: None,
            is_matched: false,
        }
    }

    /// Each trial may set its own puzzle and skin. The block's pages introduce the first trial, so
    /// they take over its puzzle and skin.
    pub fn take_style_of_first_trial(&mut self) {
        if let Some(first) = self.trials.first() {
            self.style.take_puzzle_and_skin_of(&first.settings);
        }
    }

    /// Every problem that the block may present.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.trials.iter().flat_map(TrialPlan::problems)
    }

    /// The order of the trials in one repetition, as indices into `trials`. A random order is drawn
    /// anew for each repetition.
    pub fn trial_order(&self, seed: SessionSeed, repetition: u32) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.trials.len()).collect();
        if self.order == Order::Random {
            let purpose = ["trials", &self.name, &repetition.to_string()];
            seed.random_for(&purpose).shuffle(&mut order);
        }
        order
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
