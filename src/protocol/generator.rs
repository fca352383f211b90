//! Distinct random problems with exact minima. Released seeds depend on every draw made here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::keyword::keyword_enum;
use crate::puzzle::{Peg, Problem, State};
use crate::random::Random;

/// From here on, each minimum has more problems with flat goals than a session can hold. The fewest
/// are those of one move with eight disks.
const PLENTY_OF_DISKS: u8 = 8;
const PLENTY: usize = 19_674;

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
    pub start: Option<State>,
    pub minima: RangeInclusive<u32>,
    pub per_participant: bool,
    /// If no problem may come twice: how many such sets one participant needs.
    pub fresh_runs: Option<usize>,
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
    start: Option<State>,
    /// How many problems of each minimum there are at least, and how many a set has.
    supply: CountsByMinimum,
    pub(super) shares: CountsByMinimum,
    pub per_participant: bool,
    pub is_fresh: bool,
}

/// The minimum of the hardest problem with so many disks.
pub fn largest_minimum(disks: u8) -> u32 {
    (1 << disks) - 1
}

impl Generator {
    pub(super) fn new(set: ProblemSet) -> Result<Generator, TooFew> {
        let runs = set.fresh_runs.unwrap_or(1);
        let supply = set.supply(runs);
        let mut for_each_run = supply.clone();
        for count in for_each_run.values_mut() {
            *count /= runs;
        }
        let available = for_each_run.values().sum();
        if available < set.count {
            return Err(TooFew { available });
        }
        Ok(Generator {
            disks: set.disks,
            goal: set.goal,
            start: set.start,
            supply,
            shares: spread(set.count, for_each_run),
            per_participant: set.per_participant,
            is_fresh: set.fresh_runs.is_some(),
        })
    }

    /// Easiest first.
    pub fn problems(&self, random: &mut Random) -> Vec<Problem> {
        self.draw(random, BTreeSet::new())
    }

    /// The same, with none of the `taken`. `None` if too few others are left.
    pub fn problems_beside(
        &self,
        taken: &BTreeSet<Problem>,
        random: &mut Random,
    ) -> Option<Vec<Problem>> {
        let has_enough = |(&minimum, &wanted)| self.left_beside(taken, minimum) >= wanted;
        let can_be_drawn = self.shares.iter().all(has_enough);
        can_be_drawn.then(|| self.draw(random, taken.clone()))
    }

    /// How many problems with this minimum it can still draw.
    pub(super) fn left_beside(&self, taken: &BTreeSet<Problem>, minimum: u32) -> usize {
        let is_rival = |problem: &&Problem| self.fits(**problem) && problem.minimum() == minimum;
        let supply = self.supply.get(&minimum).copied().unwrap_or(0);
        supply.saturating_sub(taken.iter().filter(is_rival).count())
    }

    /// Whether the two could draw the same problem, if they share a minimum.
    pub(super) fn overlaps(&self, other: &Generator) -> bool {
        let have_other_starts = self.start.zip(other.start).is_some_and(|(a, b)| a != b);
        let have_other_goals =
            self.goal != other.goal && self.goal != GoalShape::Any && other.goal != GoalShape::Any;
        self.disks == other.disks && !have_other_starts && !have_other_goals
    }

    fn fits(&self, problem: Problem) -> bool {
        problem.disks() == self.disks
            && self.goal.fits(problem.goal())
            && self.start.is_none_or(|start| start == problem.start())
    }

    fn draw(&self, random: &mut Random, mut seen: BTreeSet<Problem>) -> Vec<Problem> {
        let mut wanted = self.shares.clone();
        let mut problems = Vec::new();
        // From one start there are few enough problems to shuffle them all.
        let mut from_start = self.start.map(|start| problems_from(start, self.goal));
        if let Some(all) = &mut from_start {
            random.shuffle(all);
        }
        while !wanted.is_empty() {
            let candidate = match &mut from_start {
                Some(all) => all.pop(),
                None => self.candidate(random),
            };
            if let Some(problem) = candidate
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

impl ProblemSet {
    /// How many of its kind there are at least, for each of its minima.
    fn supply(&self, runs: usize) -> CountsByMinimum {
        let mut supply = CountsByMinimum::new();
        match self.start {
            Some(start) => {
                for problem in problems_from(start, self.goal) {
                    *supply.entry(problem.minimum()).or_default() += 1;
                }
            }
            None => supply = count_problems(self.disks, self.goal),
        }
        supply.retain(|minimum, _| self.minima.contains(minimum));
        // With many disks those counts are only lower bounds. Where they fall short, every minimum
        // is known to have enough problems all the same. Where they suffice they stay, because
        // released seeds depend on how they spread the set.
        let has_plenty =
            self.disks >= PLENTY_OF_DISKS && self.goal != GoalShape::Tower && self.start.is_none();
        let falls_short = supply.values().sum::<usize>() < self.count * runs;
        if has_plenty && (falls_short || self.fresh_runs.is_some()) {
            let possible = 1..=largest_minimum(self.disks);
            let wanted = possible.filter(|minimum| self.minima.contains(minimum));
            supply = wanted.map(|minimum| (minimum, PLENTY)).collect();
        }
        supply
    }
}

fn problems_from(start: State, shape: GoalShape) -> Vec<Problem> {
    State::all(start.disks())
        .filter(|&goal| goal != start && shape.fits(goal))
        .filter_map(|goal| Problem::new(start, goal))
        .collect()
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
