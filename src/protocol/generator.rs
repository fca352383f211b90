//! Distinct random problems with exact minima. Released seeds depend on every draw made here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::keyword::keyword_enum;
use crate::puzzle::{Peg, Problem, State};
use crate::random::Random;

/// From here on, each minimum has more problems with flat goals than a session can hold. The fewest
/// are the 19,674 of one move with eight disks.
const PLENTY_OF_DISKS: u8 = 8;

/// How many pairs of a start and a goal can be measured without a wait.
const MAX_PAIRS_COUNTED: usize = 5_000_000;

keyword_enum! {
    /// Whether a goal has all its disks on one peg.
    GoalShape { Tower, Flat, Any }
}

/// A number of problems for each minimum.
type CountsByMinimum = BTreeMap<u32, usize>;

/// The problems that a block asks for.
pub struct ProblemSet {
    pub count: usize,
    pub disks: u8,
    pub goal: GoalShape,
    pub minima: RangeInclusive<u32>,
}

/// Fewer problems of the kind exist than were asked for.
pub struct TooFew {
    pub available: usize,
}

/// Draws a set of problems that is known to exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    disks: u8,
    goal: GoalShape,
    shares: CountsByMinimum,
    pub per_participant: bool,
}

/// The minimum of the hardest problem with so many disks.
pub fn largest_minimum(disks: u8) -> u32 {
    (1 << disks) - 1
}

impl Generator {
    pub(super) fn new(set: ProblemSet, per_participant: bool) -> Result<Generator, TooFew> {
        let mut supply = count_problems(set.disks, set.goal);
        supply.retain(|minimum, _| set.minima.contains(minimum));
        // With many disks those counts are only lower bounds. Where they fall short, every minimum
        // is known to have enough problems all the same. Where they suffice they stay, because
        // released seeds depend on how they spread the set.
        let has_plenty = set.disks >= PLENTY_OF_DISKS && set.goal != GoalShape::Tower;
        if has_plenty && supply.values().sum::<usize>() < set.count {
            let possible = 1..=largest_minimum(set.disks);
            let wanted = possible.filter(|minimum| set.minima.contains(minimum));
            supply = wanted.map(|minimum| (minimum, set.count)).collect();
        }
        let available = supply.values().sum();
        if available < set.count {
            return Err(TooFew { available });
        }
        Ok(Generator {
            disks: set.disks,
            goal: set.goal,
            shares: spread(set.count, supply),
            per_participant,
        })
    }

    /// Easiest first.
    pub fn problems(&self, random: &mut Random) -> Vec<Problem> {
        let mut wanted = self.shares.clone();
        let mut seen = BTreeSet::new();
        let mut problems = Vec::new();
        while !wanted.is_empty() {
            if let Some(problem) = self.candidate(random)
                && let Some(left) = wanted.get_mut(&problem.minimum())
                && seen.insert(problem)
            {
                problems.push(problem);
                *left -= 1;
                if *left == 0 {
                    wanted.remove(&problem.minimum());
                }
            }
        }
        problems.sort_by_key(|problem| problem.minimum());
        problems
    }

    /// Only the smaller disks are scattered, or short problems would hardly ever come up.
    fn candidate(&self, random: &mut Random) -> Option<Problem> {
        let goal = if self.goal == GoalShape::Tower {
            State::tower(self.disks, *random.pick(&Peg::ALL))
        } else {
            State::from_fn(self.disks, |_| *random.pick(&Peg::ALL))
        };
        let scattered = 1 + random.below(self.disks.into());
        let start = State::from_fn(self.disks, |disk| {
            if usize::from(disk) <= scattered {
                *random.pick(&Peg::ALL)
            } else {
                goal.pegs()[usize::from(disk) - 1]
            }
        });
        if !self.goal.fits(goal) {
            return None;
        }
        Problem::new(start, goal)
    }
}

impl GoalShape {
    fn fits(self, goal: State) -> bool {
        match self {
            GoalShape::Tower => goal.is_tower(),
            GoalShape::Flat => !goal.is_tower(),
            GoalShape::Any => true,
        }
    }
}

/// Counting every pair is slow past seven disks, so there a sample of goals gives a lower bound.
fn count_problems(disks: u8, shape: GoalShape) -> CountsByMinimum {
    let goals: Vec<State> = State::all(disks).filter(|&goal| shape.fits(goal)).collect();
    let starts: Vec<State> = State::all(disks).collect();
    let max_goals = MAX_PAIRS_COUNTED / starts.len();
    let stride = goals.len().div_ceil(max_goals).max(1);
    let mut counts = vec![0; 1 << disks];
    for &goal in goals.iter().step_by(stride) {
        for moves in starts.iter().filter_map(|start| start.distance(goal)) {
            counts[moves as usize] += 1;
        }
    }
    (0..)
        .zip(counts)
        .filter(|&(minimum, count)| minimum > 0 && count > 0)
        .collect()
}

/// Shares `count` out as evenly over the minima as their `supply` allows.
fn spread(mut count: usize, mut supply: CountsByMinimum) -> CountsByMinimum {
    let mut shares = CountsByMinimum::new();
    while count > 0 {
        supply.retain(|_, left| *left > 0);
        let open: Vec<u32> = supply.keys().copied().collect();
        let taken = count.min(open.len());
        for turn in 0..taken {
            // A lone problem comes from the middle. More are spaced out from end to end.
            let index = match taken {
                1 => open.len() / 2,
                _ => turn * (open.len() - 1) / (taken - 1),
            };
            *shares.entry(open[index]).or_default() += 1;
            supply.entry(open[index]).and_modify(|left| *left -= 1);
        }
        count -= taken;
    }
    shares
}
