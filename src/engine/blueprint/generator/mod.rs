//! Generates distinct random problems whose minimum numbers of moves are known exactly. Do not
//! change any draw made here: a stored seed must give the same problems in every release.

mod demands;
mod from_start;
mod kind;
mod matching;
mod pool;
mod scatter;
mod screened;
mod spread;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use demands::Demands;
pub use kind::{GoalShape, ProblemKind};
pub use matching::{Matching, is_on_target, total_prediction};
use pool::Pool;
use screened::Screened;
use spread::spread;

use crate::base::random::Random;
use crate::engine::tower::{Problem, Puzzle, State};

/// How many candidates in a row may be refused before a draw gives up. Even if only one candidate
/// in a hundred is allowed, so many tries almost certainly find one.
const MAX_REFUSALS: usize = 20_000;

/// Maps a minimum number of moves to a number of problems.
type CountsByMinimum = BTreeMap<u32, usize>;

/// The problems that a block asks for.
pub struct ProblemSet {
    pub count: usize,
    pub kind: ProblemKind,
    pub minima: RangeInclusive<u32>,
    pub demands: Demands,
    pub per_participant: bool,
    /// How many such sets one participant needs, if the block is `fresh` and so may repeat no
    /// problem.
    pub fresh_runs: Option<usize>,
    /// Whether the forms are to be matched on predicted difficulty, if the session file says so.
    pub match_difficulty: Option<bool>,
}

impl ProblemSet {
    fn runs(&self) -> usize {
        self.fresh_runs.unwrap_or(1)
    }

    fn matching(&self) -> Matching {
        match self.match_difficulty {
            _ if self.kind.rules.puzzle() == Puzzle::Hanoi => Matching::Off,
            Some(false) => Matching::Off,
            Some(true) => Matching::EveryForm,
            None if self.per_participant || !self.demands.is_empty() => Matching::EveryForm,
            None if self.fresh_runs.is_some() => Matching::LaterForms,
            None => Matching::Off,
        }
    }
}

/// The reason why no generator could be made: fewer problems of the kind exist than were asked for.
pub struct TooFew {
    pub available: usize,
    /// The minimum number of moves of the hardest problem that was found.
    pub largest: u32,
    /// How many goals were searched, if the puzzle is too large to search them all.
    pub sampled_goals: Option<usize>,
    /// How many problems were held against the demands, if there was no time for all.
    pub examined: Option<usize>,
}

/// Draws sets of problems. A generator is only made once it is known that enough problems exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generator {
    kind: ProblemKind,
    pub demands: Demands,
    method: Method,
    /// A lower bound on how many problems exist for each minimum.
    supply: CountsByMinimum,
    pub set_counts: CountsByMinimum,
    pub per_participant: bool,
    pub is_fresh: bool,
    /// The name that seeds the draws in place of the block's name, if the session file gives one.
    pub drawn_as: Option<String>,
    pub matching: Matching,
    /// The total prediction that a matched form is to have, in thousandths.
    pub target: Option<u32>,
}

/// How the generator finds candidate problems. Each method has its own module.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Method {
    FromStart(State),
    Scatter,
    Pool(Pool),
    Screened(Screened),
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
    pub fn new(set: &ProblemSet) -> Result<Generator, TooFew> {
        let kind = set.kind;
        let mut method = match kind.start {
            _ if !set.demands.is_empty() => Method::Screened(Screened::of(set)),
            Some(start) => Method::FromStart(start),
            None if kind.rules.is_classic() => Method::Scatter,
            None => Method::Pool(Pool::of(kind)),
        };
        let mut supply = match &method {
            Method::FromStart(start) => from_start::supply(kind, *start),
            Method::Scatter => scatter::supply(set),
            Method::Pool(pool) => pool.supply(),
            Method::Screened(screened) => screened.supply(),
        };
        let largest = supply.keys().copied().max().unwrap_or(0);
        supply.retain(|minimum, _| set.minima.contains(minimum));

        let set_counts = match &mut method {
            Method::Screened(screened) => spread(set, &screened.supply_without_recolourings())
                .or_else(|_| spread(set, &supply))
                .inspect(|set_counts| screened.keep_only(set_counts)),
            Method::FromStart(_) | Method::Scatter | Method::Pool(_) => spread(set, &supply),
        };
        let set_counts = set_counts.map_err(|available| TooFew {
            available,
            largest,
            sampled_goals: match &method {
                Method::Pool(pool) => pool.sample_size(),
                Method::FromStart(_) | Method::Scatter | Method::Screened(_) => None,
            },
            examined: method.screened().and_then(|screened| screened.examined),
        })?;
        Ok(Generator {
            kind,
            method,
            supply,
            set_counts,
            per_participant: set.per_participant,
            is_fresh: set.fresh_runs.is_some(),
            drawn_as: None,
            matching: set.matching(),
            target: None,
            demands: set.demands.clone(),
        })
    }

    /// Draws the set that a study lists. One that meets demands has no recolourings.
    pub fn problems(&self, random: &mut Random) -> Vec<Problem> {
        let nothing = BTreeSet::new();
        let is_improved = self.matching != Matching::Off && !self.demands.is_empty();
        let drawn = self.form(
            random,
            |_| true,
            usize::MAX,
            is_improved.then_some(&nothing),
        );
        drawn.expect("a generator is made only for a set that exists")
    }

    /// Draws a set with none of the problems in `taken`. The result is `None` if too few others are
    /// left. If `had` gives the participant's other problems, the set is improved as a matched form.
    pub fn problems_except(
        &self,
        taken: &BTreeSet<Problem>,
        had: Option<&BTreeSet<Problem>>,
        random: &mut Random,
    ) -> Option<Vec<Problem>> {
        let has_enough = |(&minimum, &wanted)| self.count_left_except(taken, minimum) >= wanted;
        if !self.set_counts.iter().all(has_enough) {
            return None;
        }
        self.form(random, |problem| !taken.contains(problem), usize::MAX, had)
    }

    /// Draws a set of problems that pass `is_allowed`. Those cannot be counted in advance, so the
    /// result is `None` if a long search finds too few. `had` is as for `problems_except`.
    pub fn problems_among(
        &self,
        is_allowed: impl Fn(&Problem) -> bool,
        had: Option<&BTreeSet<Problem>>,
        random: &mut Random,
    ) -> Option<Vec<Problem>> {
        self.form(random, is_allowed, MAX_REFUSALS, had)
    }

    /// How many problems with this minimum the generator can draw that are not in `taken`.
    pub fn count_left_except(&self, taken: &BTreeSet<Problem>, minimum: u32) -> usize {
        let could_be_drawn = |problem: &&Problem| self.could_draw(**problem, minimum);
        let supply = self.supply.get(&minimum).copied().unwrap_or(0);
        supply.saturating_sub(taken.iter().filter(could_be_drawn).count())
    }

    /// An upper bound on how many of this generator's problems with this minimum `other` can draw.
    pub fn shared_with(&self, other: &Generator, minimum: u32) -> usize {
        let count = |screened: &Screened, judge: &Generator| {
            let problems = screened.with_minimum(minimum).iter();
            problems
                .filter(|&&problem| judge.could_draw(problem, minimum))
                .count()
        };
        match (self.method.screened(), other.method.screened()) {
            (Some(screened), _) => count(screened, other),
            (None, Some(screened)) => count(screened, self),
            (None, None) if self.kind.overlaps(other.kind) => usize::MAX,
            (None, None) => 0,
        }
    }

    /// Whether the two generators ask for the same kind and number of problems.
    pub fn is_like(&self, other: &Generator) -> bool {
        (self.kind, &self.demands, &self.set_counts)
            == (other.kind, &other.demands, &other.set_counts)
    }

    fn could_draw(&self, problem: Problem, minimum: u32) -> bool {
        self.kind.has(problem) && problem.minimum() == minimum && self.demands.are_met_by(problem)
    }

    /// Draws a set and improves it if `had` is given. The easiest problem comes first: by prediction
    /// if that is demanded, and otherwise by minimum.
    fn form(
        &self,
        random: &mut Random,
        is_allowed: impl Fn(&Problem) -> bool,
        max_refusals: usize,
        had: Option<&BTreeSet<Problem>>,
    ) -> Option<Vec<Problem>> {
        let mut draw = || self.draw(random, &is_allowed, max_refusals);
        let mut problems = draw()?;
        if let Some(had) = had {
            problems = matching::improve(problems, had, self.target, draw);
        }
        if self.demands.predicted_optimal.is_some() {
            problems.sort_by_cached_key(|&problem| Reverse(total_prediction([problem])));
        }
        Some(problems)
    }

    /// Draws a set, sorted by minimum. The draw gives up after `max_refusals` candidates in a row that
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
            Method::Scatter | Method::Pool(_) | Method::Screened(_) => vec![],
        };
        let mut wanted = self.set_counts.clone();
        let mut seen = BTreeSet::new();
        let mut drawn = Vec::new();
        let mut refusals = 0;
        while let Some(&lowest) = wanted.keys().next() {
            let candidate = match &self.method {
                Method::FromStart(start) => Some(from_start::next(*start, &mut shuffled)?),
                Method::Scatter => scatter::candidate(kind, random),
                Method::Pool(pool) => pool.candidate(lowest, self.supply[&lowest], random),
                Method::Screened(screened) => Some(screened.candidate(lowest, random)),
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

impl Method {
    fn screened(&self) -> Option<&Screened> {
        match self {
            Method::Screened(screened) => Some(screened),
            Method::FromStart(_) | Method::Scatter | Method::Pool(_) => None,
        }
    }
}
