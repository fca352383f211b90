//! Counts a session's problems, and how many of them were solved. The debrief, the summary and the
//! report all count in this way.

use std::collections::BTreeMap;

use super::Trial;
use crate::engine::tower::Problem;

/// The result of each problem so far. Tries at a problem count once, and a problem that is
/// presented again counts anew.
#[derive(Default)]
pub struct Tally {
    /// The number of the latest first try at each problem.
    first_tries: BTreeMap<Problem, u32>,
    /// The results, by the number of the problem's first try. That try may itself be unscored.
    results: BTreeMap<u32, ProblemResult>,
}

/// What came of all the scored tries at one problem.
#[derive(Clone, Copy)]
pub struct ProblemResult {
    /// The number of the first trial that was a scored try at the problem.
    pub first_scored_trial: u32,
    pub is_solved: bool,
    /// Whether some try took the fewest moves. `None` if that cannot be said of any try.
    pub optimal: Option<bool>,
}

/// How many problems were scored, solved, and solved in the fewest moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ProblemTotals {
    pub problems: usize,
    pub solved: usize,
    pub optimal: usize,
    /// How many of the problems could have counted as optimal.
    pub comparable: usize,
}

impl Tally {
    pub fn of<'a>(trials: impl Iterator<Item = &'a Trial>) -> Tally {
        let mut tally = Tally::default();
        for trial in trials {
            tally.add(trial);
        }
        tally
    }

    /// Adds the session's next trial. A trial that was resumed may be added again.
    pub fn add(&mut self, trial: &Trial) {
        let shown = &trial.shown;
        let first_try = self
            .first_tries
            .entry(shown.problem)
            .or_insert(shown.number);
        if shown.try_number == 1 {
            *first_try = shown.number;
        }
        if !trial.is_scored() {
            return;
        }
        let result = self.results.entry(*first_try).or_insert(ProblemResult {
            first_scored_trial: shown.number,
            is_solved: false,
            optimal: None,
        });
        result.is_solved |= trial.solved() == Some(true);
        result.optimal = result.optimal.max(trial.optimal());
    }

    pub fn results(&self) -> impl Iterator<Item = ProblemResult> {
        self.results.values().copied()
    }

    pub fn totals(&self) -> ProblemTotals {
        let count = |is_so: fn(&ProblemResult) -> bool| self.results().filter(is_so).count();
        ProblemTotals {
            problems: self.results.len(),
            solved: count(|result| result.is_solved),
            optimal: count(|result| result.optimal == Some(true)),
            comparable: count(|result| result.optimal.is_some()),
        }
    }
}

impl ProblemTotals {
    pub fn optimal_share(self) -> Option<f64> {
        (self.comparable > 0).then(|| self.optimal as f64 / self.comparable as f64)
    }
}
