//! Problems that are drawn for one participant, and parallel forms that repeat none.

use std::collections::BTreeSet;

use crate::base::random::Random;
use crate::engine::plan::{Block, SessionSeed};
use crate::engine::tower::Problem;
use crate::study::StudyBlock;
use crate::study::generator::Generator;

/// Too few problems are left that a participant has not had.
#[derive(Clone, Debug, thiserror::Error)]
#[error("too few problems are left that {participant} has not had, for the block `{block}`")]
pub struct NoneLeft {
    pub participant: String,
    pub block: String,
}

/// Says whether the block with this name may draw a problem at the present visit.
pub type ShareTest<'a> = &'a dyn Fn(&str, &Problem) -> bool;

/// Gives each generated block the problems of this session. A plan keeps no generator, because it
/// holds the problems themselves.
///
/// `taken` are those that fresh blocks avoid, beside each other's. `file_seed` gives the problems
/// that everybody shares. Each block keeps to its part of `shares` as long as that has enough.
pub fn draw_problems(
    mut blocks: Vec<StudyBlock>,
    mut taken: BTreeSet<Problem>,
    seed: SessionSeed,
    file_seed: u64,
    is_in_share: Option<ShareTest>,
) -> Result<Vec<Block>, NoneLeft> {
    // Fresh blocks come last, since only they give way. Among them the name decides, so that
    // counterbalancing changes nobody's problems.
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
            block.set_problems(problems.ok_or_else(|| NoneLeft {
                participant: seed.participant.to_owned(),
                block: block.name.clone(),
            })?);
        }
        taken.extend(block.problems());
    }
    Ok(blocks.into_iter().map(|block| block.plan).collect())
}
