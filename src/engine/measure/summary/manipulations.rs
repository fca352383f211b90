//! A session's measures of its manipulations. Each measure is `None` if its manipulation is not
//! used.

use crate::base::time::Micros;
use crate::engine::measure::cell::ratio;
use crate::engine::measure::{ProbeOutcome, Scores, TrialScore};
use crate::engine::session::event::Outcome;

impl Scores {
    fn scored_counts(&self) -> impl Iterator<Item = &TrialScore> {
        self.trials.iter().filter(|trial| trial.is_scored_count())
    }

    pub fn points(&self) -> Option<i64> {
        let trials = self.trials.iter().filter(|score| {
            !score.shown().practice && score.trial.outcome.is_some_and(Outcome::keeps_points)
        });
        trials
            .filter_map(TrialScore::points)
            .reduce(i64::saturating_add)
    }

    pub(super) fn interruptions(&self) -> Option<usize> {
        self.scored()
            .filter(|score| score.shown().settings.interrupt.is_some())
            .map(|score| usize::from(score.interruption_onset().is_some()))
            .reduce(usize::saturating_add)
    }

    pub(super) fn mean_free_think_time(&self) -> Option<Micros> {
        Micros::mean(self.scored().flat_map(TrialScore::free_think_times))
    }

    pub(super) fn resumption_cost(&self) -> Option<Micros> {
        Some(self.mean_time(TrialScore::resumption)? - self.mean_free_think_time()?)
    }

    pub(super) fn probes_with(&self, outcome: ProbeOutcome) -> Option<usize> {
        let counts = self.scored().filter_map(|trial| trial.probes_with(outcome));
        counts.reduce(usize::saturating_add)
    }

    pub(super) fn probe_hit_rate(&self) -> Option<f64> {
        let probes = self.scored().flat_map(TrialScore::whole_probes);
        share(probes.map(|probe| probe.is_hit()))
    }

    pub(super) fn mean_probe_latency(&self) -> Option<Micros> {
        Micros::mean(self.scored().flat_map(TrialScore::probe_latencies))
    }

    pub(super) fn count_trials(&self) -> Option<usize> {
        Some(self.scored_counts().count()).filter(|&count| count > 0)
    }

    pub(super) fn count_accuracy(&self) -> Option<f64> {
        share(self.scored_counts().filter_map(TrialScore::count_correct))
    }

    pub(in crate::engine::measure) fn count_accuracy_at(&self, minimum: u32) -> Option<f64> {
        let alike = self
            .scored_counts()
            .filter(|trial| trial.problem().minimum() == minimum);
        share(alike.filter_map(TrialScore::count_correct))
    }

    pub(super) fn mean_count_time(&self) -> Option<Micros> {
        Micros::mean(self.scored_counts().filter_map(TrialScore::count_time))
    }
}

/// The share of the flags that are true. `None` if there are no flags.
fn share(flags: impl Iterator<Item = bool>) -> Option<f64> {
    let flags: Vec<bool> = flags.collect();
    let true_ones = flags.iter().filter(|&&flag| flag).count();
    ratio(true_ones as f64, flags.len() as f64)
}
