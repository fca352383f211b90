//! Divides the problems that can be generated among a study's visits.
//!
//! A visit may be run on a computer that knows nothing of the earlier ones, and a participant's
//! problems must not follow from their ID. So each visit draws from a share of its own, which is
//! the same for everybody.

use std::collections::{BTreeMap, BTreeSet};

use super::problems::draw_problems;
use crate::base::random::Random;
use crate::engine::plan::SessionSeed;
use crate::engine::tower::Problem;
use crate::study::{Group, StudyBlock};

/// Which visit each problem belongs to, in one group.
pub struct VisitShares {
    file_seed: u64,
    visits: u32,
    /// One whole set is kept for each block at each visit, so that none can run short. These are
    /// the visits and the blocks that each such problem is kept for.
    reserved: BTreeMap<Problem, Vec<(u32, String)>>,
}

impl VisitShares {
    /// `None` if no block of the group has to avoid the problems of another visit.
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
            // A session file that could run out within its planned visits has been refused.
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

    /// Whether this block may draw the problem at this visit. An unplanned visit may draw any that
    /// is not reserved.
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
