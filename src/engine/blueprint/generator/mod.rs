//! Generates distinct random problems whose minimum numbers of moves are known exactly. Do not
//! change any draw made here: a stored seed must give the same problems in every release.

mod from_start;
mod pool;
mod scatter;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use pool::Pool;

use crate::base::keyword::keyword_enum;
use crate::base::random::Random;
use crate::engine::tower::{Problem, Rules, State};

keyword_enum! {
    /// The shape that a generated goal must have. A tower has all its pieces on one peg, and a flat
    /// goal does not.
    GoalShape { Tower, Flat, Any }
}

/// How many candidates in a row may be refused before a draw gives up. Even if only one candidate
/// in a hundred is allowed, so many tries almost certainly find one.
const MAX_REFUSALS: usize = 20_000;

/// Maps a minimum number of moves to a number of problems.
type CountsByMinimum = BTreeMap<u32, usize>;

/// What the problems of a set have in common.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProblemKind {
    pub rules: Rules,
    pub pieces: u8,
    pub goal: GoalShape,
    pub start: Option<State>,
}

/// The problems that a block asks for.
pub struct ProblemSet {
    pub count: usize,
    pub kind: ProblemKind,
    pub minima: RangeInclusive<u32>,
    pub per_participant: bool,
    /// How many such sets one participant needs, if the block is `fresh` and so may repeat no
    /// problem.
    pub fresh_runs: Option<usize>,
}

/// The reason why no generator could be made: fewer problems of the kind exist than were asked for.
pub struct TooFew {
    pub available: usize,
    /// The minimum number of moves of the hardest problem of the kind.
    pub largest: u32,
    /// How many goals were searched, if the puzzle is too large to search them all.
    pub sampled_goals: Option<usize>,
}

/// Draws sets of problems. A generator is only made once it is known that enough problems exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generator {
    kind: ProblemKind,
    method: Method,
    /// A lower bound on how many problems exist for each minimum.
    supply: CountsByMinimum,
    pub set_counts: CountsByMinimum,
    pub per_participant: bool,
    pub is_fresh: bool,
    /// The name that seeds the draws in place of the block's name, if the session file gives one.
    pub drawn_as: Option<String>,
}

/// How the generator finds candidate problems. Each method has its own module.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Method {
    FromStart(State),
    Scatter,
    Pool(Pool),
}

/// A start and a goal that may become a problem, with the fewest moves between them.
struct Candidate {
    start: State,
    goal: State,
    minimum: u32,
}

impl Generator {
    /// The purpose that selects a block's own stream of random numbers from a seed.
    pub fn purpose(block_name: &str) -> [&str; 2] {
        ["problems", block_name]
    }

    /// Makes a generator if enough problems exist. The caller must have checked that the set's
    /// start and number of pieces fit its rules.
    pub fn new(set: ProblemSet) -> Result<Generator, TooFew> {
        let kind = set.kind;
        let runs = set.fresh_runs.unwrap_or(1);
        let method = match kind.start {
            Some(start) => Method::FromStart(start),
            None if kind.rules.is_classic() => Method::Scatter,
            None => Method::Pool(Pool::of(kind)),
        };
        let mut supply = match &method {
            Method::FromStart(start) => from_start::supply(kind, *start),
            Method::Scatter => scatter::supply(&set),
            Method::Pool(pool) => pool.supply(),
        };
        let largest = supply.keys().copied().max().unwrap_or(0);
        supply.retain(|minimum, _| set.minima.contains(minimum));

        let mut for_each_run = supply.clone();
        for count in for_each_run.values_mut() {
            *count /= runs;
        }
        let available = for_each_run.values().sum();
        if available < set.count {
            let sampled_goals = match &method {
                Method::Pool(pool) => pool.sample_size(),
                Method::FromStart(_) | Method::Scatter => None,
            };
            return Err(TooFew {
                available,
                largest,
                sampled_goals,
            });
        }
        Ok(Generator {
            kind,
            method,
            supply,
            set_counts: spread(set.count, for_each_run),
            per_participant: set.per_participant,
            is_fresh: set.fresh_runs.is_some(),
            drawn_as: None,
        })
    }

    /// Draws a set of problems, and lists the easiest first.
    pub fn problems(&self, random: &mut Random) -> Vec<Problem> {
        let drawn = self.draw(random, |_| true, usize::MAX);
        drawn.expect("a generator is made only for a set that exists")
    }

    /// Draws a set with none of the problems in `taken`. The result is `None` if too few others are
    /// left.
    pub fn problems_except(
        &self,
        taken: &BTreeSet<Problem>,
        random: &mut Random,
    ) -> Option<Vec<Problem>> {
        let has_enough = |(&minimum, &wanted)| self.count_left_except(taken, minimum) >= wanted;
        if !self.set_counts.iter().all(has_enough) {
            return None;
        }
        self.draw(random, |problem| !taken.contains(problem), usize::MAX)
    }

    /// Draws a set of problems that pass `is_allowed`. Those cannot be counted in advance, so the
    /// result is `None` if a long search finds too few.
    pub fn problems_among(
        &self,
        is_allowed: impl Fn(&Problem) -> bool,
        random: &mut Random,
    ) -> Option<Vec<Problem>> {
        self.draw(random, is_allowed, MAX_REFUSALS)
    }

    /// How many problems with this minimum the generator can draw that are not in `taken`.
    pub fn count_left_except(&self, taken: &BTreeSet<Problem>, minimum: u32) -> usize {
        let could_be_drawn =
            |problem: &&Problem| self.kind.has(**problem) && problem.minimum() == minimum;
        let supply = self.supply.get(&minimum).copied().unwrap_or(0);
        supply.saturating_sub(taken.iter().filter(could_be_drawn).count())
    }

    /// Whether the two generators could draw the same problem, provided that both want its minimum.
    pub fn overlaps(&self, other: &Generator) -> bool {
        self.kind.overlaps(other.kind)
    }

    /// Draws a set, easiest first. The draw gives up after `max_refusals` candidates in a row that
    /// had a wanted minimum, but were not allowed or had been drawn already.
    fn draw(
        &self,
        random: &mut Random,
        is_allowed: impl Fn(&Problem) -> bool,
        max_refusals: usize,
    ) -> Option<Vec<Problem>> {
        let kind = self.kind;
        let mut shuffled = match self.method {
            Method::FromStart(start) => from_start::shuffled(kind, start, random),
            Method::Scatter | Method::Pool(_) => vec![],
        };
        let mut wanted = self.set_counts.clone();
        let mut seen = BTreeSet::new();
        let mut drawn = Vec::new();
        let mut refusals = 0;
        while let Some(&lowest) = wanted.keys().next() {
            let candidate = match &self.method {
                Method::FromStart(start) => Some(from_start::next(*start, &mut shuffled)?),
                Method::Scatter => scatter::candidate(kind, random),
                Method::Pool(pool) => pool.candidate(lowest, random),
            };
            if let Some(found) = candidate
                && let Some(left) = wanted.get_mut(&found.minimum)
                && let Ok(problem) = Problem::new(kind.rules, found.start, found.goal)
            {
                if !is_allowed(&problem) || !seen.insert(problem) {
                    refusals += 1;
                    if refusals == max_refusals {
                        return None;
                    }
                    continue;
                }
                refusals = 0;
                drawn.push((found.minimum, problem));
                *left -= 1;
                if *left == 0 {
                    wanted.remove(&found.minimum);
                }
            }
        }
        drawn.sort_by_key(|&(minimum, _)| minimum);
        Some(drawn.into_iter().map(|(_, problem)| problem).collect())
    }
}

impl ProblemKind {
    /// Every board that has the shape which the goal must have.
    fn goals(self) -> impl Iterator<Item = State> {
        let boards = self.rules.states(self.pieces);
        boards.filter(move |&board| self.goal.fits(board))
    }

    fn has(self, problem: Problem) -> bool {
        problem.rules() == self.rules
            && problem.pieces() == self.pieces
            && self.goal.fits(problem.goal())
            && self.start.is_none_or(|start| start == problem.start())
    }

    fn overlaps(self, other: ProblemKind) -> bool {
        let is_same_puzzle = self.rules == other.rules && self.pieces == other.pieces;
        let have_other_starts = self.start.zip(other.start).is_some_and(|(a, b)| a != b);
        let have_other_goals =
            self.goal != other.goal && self.goal != GoalShape::Any && other.goal != GoalShape::Any;
        is_same_puzzle && !have_other_starts && !have_other_goals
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

/// Divides `count` problems among the minima, as evenly as the `supply` of each minimum allows.
fn spread(mut count: usize, mut supply: CountsByMinimum) -> CountsByMinimum {
    let mut set_counts = CountsByMinimum::new();
    while count > 0 {
        supply.retain(|_, left| *left > 0);
        let open: Vec<u32> = supply.keys().copied().collect();
        let taken = count.min(open.len());
        for turn in 0..taken {
            // A single problem gets the middle minimum. Several are spaced evenly from the lowest
            // minimum to the highest.
            let index = match taken {
                1 => open.len() / 2,
                _ => turn * (open.len() - 1) / (taken - 1),
            };
            *set_counts.entry(open[index]).or_default() += 1;
            supply.entry(open[index]).and_modify(|left| *left -= 1);
        }
        count -= taken;
    }
    set_counts
}
