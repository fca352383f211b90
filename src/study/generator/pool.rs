//! Problems of a puzzle that has to be searched. Each goal costs a search, so a large puzzle has a
//! fixed sample of goals. Every problem with one of those goals is as likely as any other of its
//! minimum.

use std::sync::Arc;

use super::{Candidate, CountsByMinimum, ProblemKind};
use crate::base::random::Random;
use crate::engine::tower::{Rules, Search, State};

/// How many boards can be searched without a wait.
const BOARDS_SEARCHED: usize = 1 << 20;

/// Some goals, and how many starts each has at each distance.
#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    rules: Rules,
    goals: Arc<[(State, CountsByMinimum)]>,
    is_a_sample: bool,
}

impl Pool {
    pub fn of(kind: ProblemKind) -> Pool {
        let rules = kind.rules;
        // There is always room for every tower of Hanoi.
        let room = (BOARDS_SEARCHED / rules.numbers(kind.pieces)).max(rules.pegs().len());
        let mut goals: Vec<State> = kind.goals().collect();
        let is_a_sample = goals.len() > room;
        if is_a_sample {
            Random::new(0, &["goals"]).shuffle(&mut goals);
            goals.truncate(room);
        }
        let counted = |goal| (goal, Search::towards(rules, goal).counts());
        Pool {
            rules,
            goals: goals.into_iter().map(counted).collect(),
            is_a_sample,
        }
    }

    /// `None` if it has every goal.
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

    pub fn candidate(&self, minimum: u32, random: &mut Random) -> Option<Candidate> {
        let starts = |counts: &CountsByMinimum| counts.get(&minimum).copied().unwrap_or(0);
        let total = self.goals.iter().map(|(_, counts)| starts(counts)).sum();
        let mut place = random.below(total);
        for &(goal, ref counts) in self.goals.iter() {
            if place < starts(counts) {
                let start = Search::towards(self.rules, goal).board_at(minimum, place)?;
                return Some(Candidate {
                    start,
                    goal,
                    minimum,
                });
            }
            place -= starts(counts);
        }
        None
    }
}
