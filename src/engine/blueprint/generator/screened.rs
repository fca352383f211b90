//! Draws problems that must meet demands. No formula counts those, so the possible problems are
//! examined one by one, in an order that depends on no file's seed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Candidate, CountsByMinimum, ProblemKind, ProblemSet, from_start};
use crate::base::random::Random;
use crate::engine::tower::Problem;

/// How many boards can be visited, in searches and along shortest paths, without a long wait.
const BOARDS_VISITED: u64 = 1 << 21;
/// So many problems are examined even if each needs a search of the largest puzzle.
const FEWEST_SEARCHES: u64 = 20;
/// A problem's shortest paths share most of their boards, so more than this many add little work.
const PATHS_COUNTED: u64 = 64;
/// How many problems of each minimum are enough to draw from. London with three balls has fewer.
const ENOUGH_OF_A_MINIMUM: usize = 300;
/// A large set needs a choice of this many times as many problems as one participant gets.
const CHOICE_FACTOR: usize = 4;

/// The problems that have been found to meet the demands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Screened {
    by_minimum: Arc<BTreeMap<u32, Vec<Problem>>>,
    /// How many problems were examined, if there was no time for all.
    pub examined: Option<usize>,
}

impl Screened {
    pub fn of(set: &ProblemSet) -> Screened {
        let ProblemKind { rules, pieces, .. } = set.kind;
        // With one start, each problem has its own goal, and so its own search.
        let has_own_search = set.kind.start.is_some() && !rules.is_classic();
        let search_cost = (rules.numbers(pieces) as u64).min(BOARDS_VISITED / FEWEST_SEARCHES);
        let searched = u64::from(has_own_search) * search_cost;
        let enough = ENOUGH_OF_A_MINIMUM.max(CHOICE_FACTOR * set.count * set.runs());
        let (candidates, mut is_a_sample) = candidates(set.kind);
        let mut by_minimum = BTreeMap::<u32, Vec<Problem>>::new();
        let (mut examined, mut visited) = (0, 0);
        for found in candidates.filter(|found| set.minima.contains(&found.minimum)) {
            let kept = by_minimum.entry(found.minimum).or_default();
            if kept.len() == enough {
                continue;
            }
            if visited > BOARDS_VISITED {
                is_a_sample = true;
                break;
            }
            let Ok(problem) = Problem::new(rules, found.start, found.goal) else {
                continue;
            };
            let structure = problem.structure();
            kept.extend(
                set.demands
                    .are_met_with(problem, structure)
                    .then_some(problem),
            );
            let paths = structure.shortest_paths.min(PATHS_COUNTED);
            visited += searched + paths * u64::from(found.minimum);
            examined += 1;
        }
        by_minimum.retain(|_, kept| !kept.is_empty());
        Screened {
            by_minimum: Arc::new(by_minimum),
            examined: is_a_sample.then_some(examined),
        }
    }

    pub fn supply(&self) -> CountsByMinimum {
        self.count_each(Vec::len)
    }

    /// The supply if all recolourings of a problem count as one.
    pub fn supply_without_recolourings(&self) -> CountsByMinimum {
        self.count_each(|kept| {
            let standards = kept.iter().map(|problem| problem.in_standard_colours());
            BTreeSet::from_iter(standards).len()
        })
    }

    fn count_each(&self, count: fn(&Vec<Problem>) -> usize) -> CountsByMinimum {
        let each = self.by_minimum.iter();
        each.map(|(&minimum, kept)| (minimum, count(kept)))
            .collect()
    }

    /// Forgets the problems of the minima that no set has, because a package carries the rest.
    pub fn keep_only(&mut self, set_counts: &CountsByMinimum) {
        Arc::make_mut(&mut self.by_minimum).retain(|minimum, _| set_counts.contains_key(minimum));
    }

    pub fn with_minimum(&self, minimum: u32) -> &[Problem] {
        self.by_minimum.get(&minimum).map_or(&[], Vec::as_slice)
    }

    pub fn candidate(&self, minimum: u32, random: &mut Random) -> Candidate {
        let problem = random.pick(self.with_minimum(minimum));
        Candidate {
            start: problem.start(),
            goal: problem.goal(),
            minimum,
        }
    }
}

/// The problems of a kind in shuffled order, and whether they are only a sample.
fn candidates(kind: ProblemKind) -> (Box<dyn Iterator<Item = Candidate>>, bool) {
    let mut random = Random::new(0, &["screening"]);
    if let Some(start) = kind.start {
        let mut goals = from_start::shuffled(kind, start, &mut random);
        let all = std::iter::from_fn(move || from_start::next(start, &mut goals));
        return (Box::new(all), false);
    }
    let (goals, is_a_sample) = kind.goals_to_search();
    let goals = Vec::from_iter(
        goals
            .iter()
            .map(|&goal| (goal, kind.rules.distances_to(goal))),
    );
    let starts = Vec::from_iter(kind.rules.states(kind.pieces));
    let mut pairs = Vec::from_iter(0..(goals.len() * starts.len()) as u32);
    random.shuffle(&mut pairs);
    let candidate = move |pair: u32| {
        let (goal, distances) = &goals[pair as usize / starts.len()];
        let start = starts[pair as usize % starts.len()];
        Some(Candidate {
            start,
            goal: *goal,
            minimum: distances.of(start)?,
        })
    };
    (
        Box::new(pairs.into_iter().filter_map(candidate)),
        is_a_sample,
    )
}
