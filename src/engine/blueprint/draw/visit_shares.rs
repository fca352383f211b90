//! Divides the problems that can be generated among a study's visits.
//!
//! A visit may be run on a computer that knows nothing of the earlier visits, and a participant's
//! problems must not be predictable from their ID. So each visit draws from its own share of the
//! problems, and the shares are the same for every participant.

use std::collections::{BTreeMap, BTreeSet};

use super::problems::draw_problems;
use crate::base::random::Random;
use crate::engine::blueprint::{Group, StudyBlock};
use crate::engine::plan::SessionSeed;
use crate::engine::tower::Problem;

/// Says which visit each problem belongs to, for one group.
pub struct VisitShares {
    file_seed: u64,
    visits: u32,
    /// One complete set of problems is reserved for each block at each visit, so that no share can
    /// be too small. This maps each reserved problem to the visits and blocks that it is reserved
    /// for.
    reserved: BTreeMap<Problem, Vec<(u32, String)>>,
}

impl VisitShares {
    /// Divides the problems for a group. The result is `None` if no block of the group has to avoid
    /// the problems of another visit.
    pub fn of(group: &Group, visits: u32, file_seed: u64) -> Option<VisitShares> {
        if visits < 2 || !group.blocks.iter().any(StudyBlock::is_fresh) {
            return None;
        }
        let mut reserved = BTreeMap::<Problem, Vec<_>>::new();
        let mut taken: BTreeSet<Problem> = group.fixed_problems();
        for visit in 1..=visits {
            let drawn_anew = group.blocks_in(visit).filter(|block| block.is_drawn_anew());
            let blocks = drawn_anew.cloned().collect();
            let nobody = SessionSeed {
                seed: file_seed,
                participant: "",
                visit,
            };
            // This draw succeeds, because a study that could run out of problems within its planned
            // visits is refused when it is loaded.
            let blocks = draw_problems(blocks, taken.clone(), nobody, file_seed, None).ok()?;
            for block in &blocks {
                for problem in block.problems() {
                    taken.insert(problem);
                    let owners = reserved.entry(problem).or_default();
                    owners.push((visit, block.name.clone()));
                }
            }
        }
        Some(VisitShares {
            file_seed,
            visits,
            reserved,
        })
    }

    /// Whether a block may draw this problem at this visit. A visit beyond the planned ones may
    /// draw any problem that is not reserved.
    pub fn allows(&self, visit: u32, block: &str, problem: &Problem) -> bool {
        if let Some(owners) = self.reserved.get(problem) {
            return owners
                .iter()
                .any(|owner| owner.0 == visit && owner.1 == block);
        }
        let mut lot = Random::new(self.file_seed, &["visit", &problem.default_name()]);
        visit > self.visits || 1 + lot.below(self.visits as usize) as u32 == visit
    }
}
