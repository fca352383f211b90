//! Problems that are drawn for one participant, and parallel forms that repeat none.

use std::collections::BTreeSet;

use super::generator::Generator;
use super::visit_shares::VisitShares;
use super::{Block, SessionSeed, Task, TrialPlan};
use crate::base::random::Random;
use crate::engine::tower::Problem;

/// Too few problems are left that a participant has not had.
#[derive(Clone, Debug, thiserror::Error)]
#[error("too few problems are left that {participant} has not had, for the block `{block}`")]
pub struct NoneLeft {
    pub participant: String,
    pub block: String,
}

/// A fresh block that might run out within the planned visits.
#[derive(Debug, thiserror::Error)]
#[error(
    "`fresh` needs up to {needed} problems with a minimum of {minimum} across the blocks and \
     visits, but only {left} are left: widen `minimum_moves`, or ask for fewer"
)]
pub struct Shortage {
    minimum: u32,
    needed: usize,
    left: usize,
}

/// Gives each generated block the problems of this session. A plan keeps no generator, because it
/// holds the problems themselves.
///
/// `taken` are those that fresh blocks avoid, beside each other's. `file_seed` gives the problems
/// that everybody shares. Each block keeps to its part of `shares` as long as that has enough.
pub fn draw_problems(
    blocks: &mut [Block],
    mut taken: BTreeSet<Problem>,
    seed: SessionSeed,
    file_seed: u64,
    shares: Option<&VisitShares>,
) -> Result<(), NoneLeft> {
    // Fresh blocks come last, since only they give way. Among them the name decides, so that
    // counterbalancing changes nobody's problems.
    let mut in_turn: Vec<&mut Block> = blocks.iter_mut().collect();
    in_turn.sort_by_key(|block| (block.is_fresh(), block.drawn_as().to_owned()));
    let nothing = BTreeSet::new();
    for block in in_turn {
        let is_drawn_anew = block.is_drawn_anew();
        let drawn_as = block.drawn_as().to_owned();
        let Some(generator) = block.generator.take() else {
            continue;
        };
        if is_drawn_anew {
            let purpose = Generator::purpose(&drawn_as);
            let stream = || {
                if generator.per_participant {
                    seed.random_for(&purpose)
                } else {
                    Random::new(file_seed, &purpose)
                }
            };
            let avoided = if generator.is_fresh { &taken } else { &nothing };
            let within_share = shares.and_then(|shares| {
                let is_allowed = |problem: &Problem| {
                    !avoided.contains(problem) && shares.allows(seed.visit, &block.name, problem)
                };
                generator.problems_among(is_allowed, &mut stream())
            });
            let problems =
                within_share.or_else(|| generator.problems_beside(avoided, &mut stream()));
            block.set_problems(problems.ok_or_else(|| NoneLeft {
                participant: seed.participant.to_owned(),
                block: block.name.clone(),
            })?);
        }
        taken.extend(block.problems());
    }
    Ok(())
}

/// The problems of those blocks that are the same for everybody, at any visit.
pub fn settled_problems(blocks: &[Block]) -> BTreeSet<Problem> {
    let settled = blocks.iter().filter(|block| !block.is_drawn_anew());
    settled.flat_map(Block::problems).collect()
}

/// Takes the worst case, in which every other block draws from this one's problems.
pub fn shortage(block: &Block, all: &[Block], visits: u32) -> Option<Shortage> {
    let generator = block.generator.as_ref().filter(|_| block.is_fresh())?;
    let settled = settled_problems(all);
    generator.shares.keys().find_map(|&minimum| {
        let need_of = |rival: &Block| {
            let other = rival.generator.as_ref()?;
            let share = other.shares.get(&minimum)?;
            let runs = (1..=visits).filter(|&visit| rival.runs_in(visit)).count();
            (rival.is_drawn_anew() && generator.overlaps(other)).then_some(share * runs)
        };
        let needed = all.iter().filter_map(need_of).sum();
        let left = generator.left_beside(&settled, minimum);
        (left < needed).then_some(Shortage {
            minimum,
            needed,
            left,
        })
    })
}

impl Block {
    pub fn is_fresh(&self) -> bool {
        let generator = self.generator.as_ref();
        generator.is_some_and(|generator| generator.is_fresh)
    }

    /// The name that its generated problems are drawn by.
    pub(super) fn drawn_as(&self) -> &str {
        let earlier_name = self
            .generator
            .as_ref()
            .and_then(|own| own.drawn_as.as_ref());
        earlier_name.unwrap_or(&self.name)
    }

    /// Every problem that it may present.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.trials.iter().flat_map(TrialPlan::problems)
    }

    /// Whether its problems depend on the participant or on the visit.
    pub fn is_drawn_anew(&self) -> bool {
        let generator = self.generator.as_ref();
        generator.is_some_and(|generator| generator.is_fresh || generator.per_participant)
    }

    fn set_problems(&mut self, problems: Vec<Problem>) {
        for (trial, problem) in self.trials.iter_mut().zip(problems) {
            trial.task = Task::Fixed(problem);
        }
    }
}
