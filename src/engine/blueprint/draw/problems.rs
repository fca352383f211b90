//! Draws the problems that differ between participants or visits, such as parallel forms that
//! repeat no problem.

use std::collections::BTreeSet;

use crate::base::random::Random;
use crate::engine::blueprint::StudyBlock;
use crate::engine::blueprint::generator::Generator;
use crate::engine::plan::{Block, SessionSeed};
use crate::engine::tower::Problem;

/// A `fresh` block cannot be filled, because the participant has already had too many of its
/// problems.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the block `{block}` needs problems that {participant} has not had, and too few are left")]
pub struct OutOfProblems {
    pub participant: String,
    pub block: String,
}

/// Says whether the block with this name may draw a problem at the present visit.
pub type ShareTest<'a> = &'a dyn Fn(&str, &Problem) -> bool;

/// Draws this session's problems for each generated block, and returns the blocks as they go into a
/// plan.
///
/// `fresh` blocks avoid the problems in `taken`, and those of the other blocks. `file_seed` draws
/// the problems that all participants share. A block draws only problems that pass `is_in_share`,
/// unless too few of those are left.
pub fn draw_problems(
    mut blocks: Vec<StudyBlock>,
    mut taken: BTreeSet<Problem>,
    seed: SessionSeed,
    file_seed: u64,
    is_in_share: Option<ShareTest>,
) -> Result<Vec<Block>, OutOfProblems> {
    // Fresh blocks are drawn last, because only they avoid the problems of other blocks. The name
    // decides the order among them, so that counterbalancing does not change anybody's problems.
    let mut in_turn: Vec<&mut StudyBlock> = blocks.iter_mut().collect();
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
            let within_share = is_in_share.and_then(|is_in_share| {
                let is_allowed = |problem: &Problem| {
                    !avoided.contains(problem) && is_in_share(&block.name, problem)
                };
                generator.problems_among(is_allowed, &mut stream())
            });
            let problems =
                within_share.or_else(|| generator.problems_except(avoided, &mut stream()));
            block.set_problems(problems.ok_or_else(|| OutOfProblems {
                participant: seed.participant.to_owned(),
                block: block.name.clone(),
            })?);
        }
        taken.extend(block.problems());
    }
    Ok(blocks.into_iter().map(|block| block.plan).collect())
}
