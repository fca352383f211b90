//! The measures of one session. A measure is `None`, and not zero, if there is no trial to compute
//! it from.

mod columns;
mod manipulations;

use std::collections::BTreeMap;

pub use columns::{COLUMNS, SESSION, WHO, count_accuracy_column};

use super::cell::ratio;
use super::{MoveScore, Scores, TrialScore};
use crate::base::time::Micros;
use crate::engine::plan::Mode;
use crate::engine::session::event::{Outcome, Presentation};
use crate::engine::session::{ProblemTotals, Tally};

impl Scores {
    /// The trials that enter the session's scores.
    pub fn scored(&self) -> impl Iterator<Item = &TrialScore> {
        self.trials.iter().filter(|trial| trial.is_scored())
    }

    /// Splits the scores into parts, such as blocks, that each have only some of the trials.
    /// `parts_of` says which parts a trial belongs to. A trial that was skipped before it began is
    /// known only by its block, so `block_of` says which block a part is, if any.
    pub fn into_parts<Part: Ord>(
        mut self,
        parts_of: impl Fn(&Presentation) -> Vec<Part>,
        block_of: impl Fn(&Part) -> Option<&String>,
    ) -> BTreeMap<Part, Scores> {
        let trials = std::mem::take(&mut self.trials);
        self.answers.clear();
        self.pages.clear();
        let mut parts = BTreeMap::new();
        for trial in trials {
            for part in parts_of(trial.shown()) {
                let scores = parts.entry(part).or_insert_with(|| self.clone());
                scores.trials.push(trial.clone());
            }
        }
        for (part, scores) in &mut parts {
            let is_own = |block: &String| block_of(part) == Some(block);
            scores.skipped_unseen.retain(is_own);
        }
        parts
    }

    /// The solved trials whose number of moves can be compared with their minimum.
    fn with_excess_moves(&self) -> impl Iterator<Item = &TrialScore> {
        self.scored()
            .filter(|score| score.trial.excess_moves().is_some())
    }

    /// The follow trials that are not practice and ran their course.
    fn motor_baseline(&self) -> impl Iterator<Item = &TrialScore> {
        self.trials.iter().filter(|score| {
            let shown = score.shown();
            shown.settings.mode == Mode::Follow
                && !shown.practice
                && score.trial.outcome.is_some_and(Outcome::ran_its_course)
        })
    }

    pub fn tally(&self) -> Tally {
        Tally::of(self.trials.iter().map(|score| &score.trial))
    }

    pub fn totals(&self) -> ProblemTotals {
        self.tally().totals()
    }

    /// Returns `count`, or `None` if no trial was scored.
    fn if_scored(&self, count: usize) -> Option<usize> {
        self.scored().next().map(|_| count)
    }

    pub fn moves(&self) -> Option<u32> {
        total(self.scored().map(|score| score.trial.moves))
    }

    fn excess_moves(&self) -> Option<u32> {
        total(self.scored().filter_map(|score| score.trial.excess_moves()))
    }

    fn moves_over_minimum(&self) -> Option<f64> {
        let made = total(self.with_excess_moves().map(|score| score.trial.moves))?;
        let fewest = total(
            self.with_excess_moves()
                .map(|score| score.problem().minimum()),
        )?;
        ratio(made, fewest)
    }

    pub fn violations(&self) -> Option<u32> {
        let counts: Option<Vec<u32>> = self.scored().map(TrialScore::violations).collect();
        total(counts?.into_iter())
    }

    fn violations_per_trial(&self) -> Option<f64> {
        ratio(self.violations()?, self.scored().count() as f64)
    }

    fn hints(&self) -> Option<u32> {
        total(self.scored().map(|score| score.trial.hints))
    }

    /// The mean of a time, over the scored trials that have it.
    fn mean_time(&self, time: impl Fn(&TrialScore) -> Option<Micros>) -> Option<Micros> {
        Micros::mean(self.scored().filter_map(time))
    }

    fn time_per_move(&self) -> Option<Micros> {
        Micros::mean(self.scored().flat_map(TrialScore::free_latencies))
    }

    fn motor_time_per_move(&self) -> Option<Micros> {
        Micros::mean(self.motor_baseline().flat_map(TrialScore::free_latencies))
    }

    fn net_thinking(&self) -> Option<Micros> {
        Some(self.time_per_move()? - self.motor_time_per_move()?)
    }

    fn net_first_move(&self) -> Option<Micros> {
        let planning = self.mean_time(TrialScore::free_first_move)?;
        let reactions = self
            .motor_baseline()
            .filter_map(TrialScore::free_first_move);
        Some(planning - Micros::mean(reactions)?)
    }

    /// How many attempts were implausibly fast, in any trial but demos.
    pub fn too_fast(&self) -> Option<usize> {
        self.trials
            .iter()
            .filter(|trial| trial.shown().settings.mode != Mode::Demo)
            .flat_map(|trial| &trial.attempts)
            .filter_map(MoveScore::is_too_fast)
            .map(usize::from)
            .reduce(usize::saturating_add)
    }

    /// Counts the skipped trials that have a row, and those that were skipped before they began.
    pub fn skipped_trials(&self) -> usize {
        let is_skipped = |score: &&TrialScore| score.trial.outcome == Some(Outcome::Skipped);
        self.trials.iter().filter(is_skipped).count() + self.skipped_unseen.len()
    }

    pub fn focus_losses(&self) -> u32 {
        self.trials.iter().map(|trial| trial.focus_losses).sum()
    }

    fn quizzes_failed(&self) -> Option<u32> {
        total(self.quizzes.iter().map(|(_, passed)| u32::from(!passed)))
    }
}

/// The sum of some counts. `None` if there are no counts.
fn total(counts: impl Iterator<Item = u32>) -> Option<u32> {
    counts.reduce(u32::saturating_add)
}
