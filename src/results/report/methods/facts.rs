//! What the Methods need of one session, beyond its results.

use std::collections::{BTreeMap, BTreeSet};

use super::design::Design;
use crate::base::time::Micros;
use crate::engine::measure::{Apparatus, Scores};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Method, OnsetSource, StampSource};

/// How a session was designed, what it ran on, and how its input was timed.
pub struct SessionFacts {
    /// `None` if the session's plan cannot be read.
    pub(super) design: Option<Design>,
    pub(super) apparatus: Apparatus,
    pub(super) apparatus_used: Vec<Apparatus>,
    pub(super) resumes: u32,
    pub(super) resumed_by: BTreeSet<String>,
    pub(super) times_hidden: u32,
    /// How many attempts of scored trials were made in each way.
    pub(super) methods: BTreeMap<Method, usize>,
    /// How many attempts each source timed.
    pub(super) sources: BTreeMap<StampSource, usize>,
    /// How many trials' onsets each source timed.
    pub(super) onset_sources: BTreeMap<OnsetSource, usize>,
    /// How many of the tones that were hit had their onset from the sound output, and how many did
    /// not.
    pub(super) tones: BTreeMap<bool, usize>,
    /// How many attempts were watched for stalls.
    pub(super) watched_attempts: usize,
    /// The most by which each attempt that a stall touched may be late.
    pub(super) lateness: Vec<Micros>,
}

impl SessionFacts {
    pub fn of(scores: &Scores, plan: Option<&Plan>) -> SessionFacts {
        let attempts = || scores.trials.iter().flat_map(|trial| &trial.attempts);
        let scored_attempts = scores.scored().flat_map(|trial| &trial.attempts);
        let watched = attempts().filter_map(|scored| scored.lateness);
        let probes = scores.trials.iter().flat_map(|trial| &trial.probes);
        let was_played = scores.header.delivered_by().is_some();
        let tones = probes.filter(|probe| was_played && probe.is_tone() && probe.is_hit());
        SessionFacts {
            onset_sources: counts(scores.trials.iter().filter_map(|trial| trial.onset_source)),
            tones: counts(tones.map(|tone| tone.onset_source.is_some())),
            design: plan.map(|plan| Design::of(plan, &scores.header)),
            apparatus: scores.apparatus.clone(),
            apparatus_used: scores.apparatus_used.clone(),
            resumes: scores.resumes,
            resumed_by: scores.resumed_by.clone(),
            times_hidden: scores.times_hidden,
            methods: counts(scored_attempts.filter_map(|scored| scored.attempt.method)),
            sources: counts(attempts().filter_map(|scored| scored.attempt.source)),
            watched_attempts: watched.clone().count(),
            lateness: watched.filter(|&by| by > Micros::ZERO).collect(),
        }
    }
}

fn counts<Value: Ord>(values: impl Iterator<Item = Value>) -> BTreeMap<Value, usize> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts
}
