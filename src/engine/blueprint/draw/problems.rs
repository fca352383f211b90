//! Draws the problems that differ between participants or visits, such as parallel forms that
//! repeat no problem.

use std::collections::BTreeSet;

use super::visit_shares::VisitShares;
use crate::base::random::Random;
use crate::engine::blueprint::generator::Generator;
use crate::engine::blueprint::{Forms, Group, StudyBlock};
use crate::engine::plan::SessionSeed;
use crate::engine::tower::Problem;

/// A `fresh` block cannot be filled, because the participant has already had too many of its
/// problems.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the block `{block}` needs problems that {participant} has not had, and too few are left")]
pub struct OutOfProblems {
    pub participant: String,
    pub block: String,
}

/// What decides one session's problems, apart from its blocks.
pub struct ProblemDraw<'a> {
    pub seed: SessionSeed<'a>,
    /// The seed of the problems that all participants share.
    pub file_seed: u64,
    /// A block draws only from its visit's share, unless too few of those problems are left.
    pub shares: Option<&'a VisitShares>,
    /// The problems that the participant has elsewhere. `fresh` blocks avoid them, and matched forms
    /// avoid their recolourings.
    pub taken: BTreeSet<Problem>,
}

impl ProblemDraw<'_> {
    /// Gives this session's problems to each block that is drawn anew.
    pub fn fill(&mut self, blocks: &mut [StudyBlock]) -> Result<(), OutOfProblems> {
        // Fresh blocks are drawn last, because only they avoid the problems of other blocks. The name
        // decides the order among them, so that counterbalancing does not change anybody's problems.
        let mut in_turn = Vec::from_iter(blocks.iter_mut().filter(|block| block.is_drawn_anew()));
        in_turn.sort_by_key(|block| (block.is_fresh(), block.drawn_as().to_owned()));
        let shared_forms = in_turn.iter().filter_map(|block| self.shared_form(block));
        let mut had = BTreeSet::from_iter(shared_forms.flatten().chain(&self.taken).copied());
        for block in in_turn {
            let problems = self.form(block, &had).ok_or_else(|| OutOfProblems {
                participant: self.seed.participant.to_owned(),
                block: block.name.clone(),
            })?;
            self.taken.extend(&problems);
            had.extend(&problems);
            block.set_problems(problems);
        }
        Ok(())
    }

    /// The form that everybody gets in this block at this visit, if the participant has none of it.
    fn shared_form(&self, block: &StudyBlock) -> Option<&Vec<Problem>> {
        let form = self.shares?.form(self.seed.visit, &block.name)?;
        let is_unused = form.iter().all(|problem| !self.taken.contains(problem));
        (is_unused && !block.is_per_participant()).then_some(form)
    }

    fn form(&self, block: &StudyBlock, had: &BTreeSet<Problem>) -> Option<Vec<Problem>> {
        if let Some(form) = self.shared_form(block) {
            return Some(form.clone());
        }
        let generator = block.generator.as_ref()?;
        let purpose = Generator::purpose(block.drawn_as());
        let stream = || {
            if generator.per_participant {
                self.seed.random_for(&purpose)
            } else {
                Random::new(self.file_seed, &purpose)
            }
        };
        let nothing = BTreeSet::new();
        let avoided = if generator.is_fresh {
            &self.taken
        } else {
            &nothing
        };
        let had = block.is_matched_in(self.seed.visit).then_some(had);
        let within_share = self.shares.and_then(|shares| {
            let is_allowed = |problem: &Problem| {
                !avoided.contains(problem) && shares.allows(self.seed.visit, &block.name, problem)
            };
            generator.problems_among(is_allowed, had, &mut stream())
        });
        within_share.or_else(|| generator.problems_except(avoided, had, &mut stream()))
    }
}

/// Draws a group's forms for its first `visits` visits, with the file's seed in place of anybody's.
/// Where a block is not drawn for each participant, these are the forms that everybody gets.
pub fn example_forms(group: &Group, visits: u32, file_seed: u64) -> Result<Forms, OutOfProblems> {
    let mut draw = ProblemDraw {
        seed: SessionSeed {
            seed: file_seed,
            participant: "",
            visit: 1,
        },
        file_seed,
        shares: None,
        taken: group.fixed_problems(),
    };
    let mut forms = Forms::new();
    for visit in 1..=visits {
        draw.seed.visit = visit;
        let drawn_anew = group.blocks_in(visit).filter(|block| block.is_drawn_anew());
        let mut blocks = Vec::from_iter(drawn_anew.cloned());
        draw.fill(&mut blocks)?;
        for block in blocks {
            forms.insert((visit, block.name.clone()), block.problems().collect());
        }
    }
    Ok(forms)
}
