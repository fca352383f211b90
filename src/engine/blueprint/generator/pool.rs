//! Draws problems of a puzzle whose minima are found only by searching. Each goal costs one search,
//! so a large puzzle uses a fixed sample of its goals. Among the problems with those goals, all
//! that have the same minimum are equally likely.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Candidate, CountsByMinimum, ProblemKind};
use crate::base::random::Random;
use crate::engine::tower::{Rules, Search, State};

/// The goals to draw from, each with the number of starts at each distance from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    rules: Rules,
    goals: Arc<[(State, CountsByMinimum)]>,
    is_a_sample: bool,
}

impl Pool {
    pub fn of(kind: ProblemKind) -> Pool {
        let rules = kind.rules;
        let (goals, is_a_sample) = kind.goals_to_search();
        let counted = |goal| (goal, Search::towards(rules, goal).counts());
        Pool {
            rules,
            goals: goals.into_iter().map(counted).collect(),
            is_a_sample,
        }
    }

    /// How many goals the pool has, if they are only a sample. `None` means that it has every goal.
    pub fn sample_size(&self) -> Option<usize> {
        self.is_a_sample.then_some(self.goals.len())
    }

    pub fn supply(&self) -> CountsByMinimum {
        let mut supply = CountsByMinimum::new();
        for (&minimum, count) in self.goals.iter().flat_map(|(_, counts)| counts) {
            *supply.entry(minimum).or_default() += count;
        }
        supply
    }

    /// Draws a problem with this minimum. `supply` is how many of those the pool has.
    pub fn candidate(&self, minimum: u32, supply: usize, random: &mut Random) -> Option<Candidate> {
        let mut place = random.below(supply);
        for &(goal, ref counts) in self.goals.iter() {
            let starts = counts.get(&minimum).copied().unwrap_or(0);
            if place < starts {
                let start = Search::towards(self.rules, goal).board_at(minimum, place)?;
                return Some(Candidate {
                    start,
                    goal,
                    minimum,
                });
            }
            place -= starts;
        }
        None
    }
}
