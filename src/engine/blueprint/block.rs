//! A block as a study has it, before any participant's problems are drawn.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::generator::{Generator, Matching};
use crate::engine::plan::{Block, Task};
use crate::engine::tower::Problem;

/// A block of a study. It dereferences to the block that goes into a participant's plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyBlock {
    /// The block as it goes into a plan. If its problems are drawn anew for each participant or
    /// visit, the problems here only stand in for those.
    pub plan: Block,
    /// The visits that the block runs in, in ascending order. `None` means every visit.
    pub visits: Option<Vec<u32>>,
    /// Draws the block's problems, if the session file does not list them.
    pub generator: Option<Generator>,
    /// How many of the trials each participant gets, if not all.
    pub sample: Option<usize>,
}

impl Deref for StudyBlock {
    type Target = Block;

    fn deref(&self) -> &Block {
        &self.plan
    }
}

impl StudyBlock {
    pub fn runs_in(&self, visit: u32) -> bool {
        let visits = self.visits.as_ref();
        visits.is_none_or(|visits| visits.contains(&visit))
    }

    /// How many of a study's first `visits` visits the block runs in.
    pub fn runs_among(&self, visits: u32) -> usize {
        (1..=visits).filter(|&visit| self.runs_in(visit)).count()
    }

    pub fn first_visit(&self) -> u32 {
        let first = self.visits.as_ref().and_then(|visits| visits.first());
        first.copied().unwrap_or(1)
    }

    pub fn last_visit(&self) -> Option<u32> {
        self.visits.as_ref()?.last().copied()
    }

    /// Whether the block avoids every problem that the participant has in another block or visit.
    pub fn is_fresh(&self) -> bool {
        let generator = self.generator.as_ref();
        generator.is_some_and(|generator| generator.is_fresh)
    }

    pub fn is_per_participant(&self) -> bool {
        let generator = self.generator.as_ref();
        generator.is_some_and(|generator| generator.per_participant)
    }

    /// Whether the block's problems are generated anew for each participant or visit.
    pub fn is_drawn_anew(&self) -> bool {
        self.is_fresh() || self.is_per_participant()
    }

    /// Whether the block's form at this visit avoids recolourings and aims at the block's target.
    pub fn is_matched_in(&self, visit: u32) -> bool {
        match self.matching() {
            Matching::EveryForm => true,
            Matching::LaterForms => visit != self.first_visit(),
            Matching::Off => false,
        }
    }

    pub fn matching(&self) -> Matching {
        let generator = self.generator.as_ref();
        generator.map_or(Matching::Off, |generator| generator.matching)
    }

    /// Whether both blocks generate the same kind and number of problems.
    pub fn is_like(&self, other: &StudyBlock) -> bool {
        let both = self.generator.as_ref().zip(other.generator.as_ref());
        both.is_some_and(|(own, other)| own.is_like(other))
    }

    /// The total prediction that the block's forms are matched on, in thousandths.
    pub fn target(&self) -> Option<u32> {
        self.generator.as_ref()?.target
    }

    /// Whether the block's forms are matched but may miss their target. Only `fresh` forms can, because
    /// only they use problems up.
    pub fn can_miss_its_target(&self) -> bool {
        self.is_fresh() && self.target().is_some()
    }

    /// The name that seeds the drawing of the block's problems: `drawn_as`, or else its own name.
    pub fn drawn_as(&self) -> &str {
        let generator = self.generator.as_ref();
        let earlier_name = generator.and_then(|generator| generator.drawn_as.as_ref());
        earlier_name.unwrap_or(&self.name)
    }

    pub fn set_problems(&mut self, problems: Vec<Problem>) {
        for (trial, problem) in self.plan.trials.iter_mut().zip(problems) {
            trial.task = Task::Fixed(problem);
        }
    }
}
