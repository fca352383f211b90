//! Builds up a trial's probes from its records, and computes their measures.

use super::TrialScore;
use crate::base::time::Micros;
use crate::engine::measure::late::{LateTimes, if_reliable};
use crate::engine::measure::probes::{ProbeOutcome, ProbeScore, Response, Signal};
use crate::engine::plan::ProbeSignal;
use crate::engine::session::event::{Event, Record};

impl TrialScore {
    /// How many of the trial's probes had this outcome. `None` in a trial without probes.
    pub fn probes_with(&self, outcome: ProbeOutcome) -> Option<usize> {
        let alike = self
            .probes
            .iter()
            .filter(|probe| probe.outcome == Some(outcome));
        self.shown().settings.probe.as_ref().map(|_| alike.count())
    }

    /// The probes whose response window was not cut short. Rates and latencies are computed only
    /// from these. A probe whose window was cut short can be a quick hit but never a miss, and so
    /// would favour a condition with short trials.
    pub fn whole_probes(&self) -> impl Iterator<Item = &ProbeScore> {
        self.probes
            .iter()
            .filter(|probe| probe.is_window_whole == Some(true))
    }

    pub fn probe_latencies(&self) -> impl Iterator<Item = Micros> {
        self.whole_probes()
            .filter_map(|probe| if_reliable(probe.latency()?, probe.lateness))
    }

    /// Removes the hit or the miss that this record has just given to a tone. This is called when
    /// there was no sound output, so that the tone cannot have been heard.
    pub(in crate::engine::measure) fn unscore_silent_tone(&mut self, record: &Record) {
        let gives_outcome = matches!(
            record.event,
            Event::ProbeMiss | Event::ProbeResponse { hit: true, .. }
        );
        if gives_outcome
            && self.trial.probe_signal() == Some(ProbeSignal::Tone)
            && let Some(tone) = self.probes.iter_mut().rfind(|probe| probe.signal.is_some())
        {
            tone.outcome = None;
            tone.is_window_whole = Some(false);
        }
    }

    /// The index of the latest signal, as long as its response window can still be cut short.
    pub(super) fn undecided_probe(&self) -> Option<usize> {
        let latest = self.probes.iter().rposition(|probe| probe.signal.is_some());
        latest.filter(|&index| self.probes[index].is_window_whole.is_none())
    }

    /// Updates the trial's probes with a record that the trial has accepted.
    pub(super) fn update_probes(&mut self, record: &Record, late_times: &LateTimes) {
        if let Some(index) = self.undecided_probe() {
            self.probes[index].follow(record, late_times);
        }
        let mut new = ProbeScore::at(record.time, &self.trial);
        match record.event {
            Event::Probe { wait_ms } => new.signal = self.signal(record.time, wait_ms),
            Event::ProbeResponse { hit: false, .. } => {
                new.response = response_in(record);
                new.outcome = Some(ProbeOutcome::FalseAlarm);
            }
            _ => return,
        }
        new.lateness = late_times.at(record.time);
        self.probes.push(new);
    }

    fn signal(&self, onset: Micros, wait: Micros) -> Option<Signal> {
        Some(Signal {
            number: self.trial.probes.count(),
            kind: self.trial.probe_signal()?,
            onset,
            window_end: self.trial.probes.missed_at()?,
            wait,
        })
    }
}

impl ProbeScore {
    /// Updates this probe with a record that was logged after its signal.
    fn follow(&mut self, record: &Record, late_times: &LateTimes) {
        let Some(signal) = self.signal else { return };
        if self.outcome.is_none() {
            self.lateness = late_times.since(signal.onset);
        }
        match record.event {
            Event::ProbeResponse { hit: true, .. } => {
                self.response = response_in(record);
                self.outcome = Some(ProbeOutcome::Hit);
            }
            Event::ProbeMiss => self.outcome = Some(ProbeOutcome::Miss),
            _ => {}
        }
        if self.outcome.is_some() && record.time >= signal.window_end {
            self.is_window_whole = Some(true);
        } else if record.event.takes_board_away() {
            self.is_window_whole = Some(false);
        }
    }
}

fn response_in(record: &Record) -> Option<Response> {
    let Event::ProbeResponse { stamp_source, .. } = record.event else {
        return None;
    };
    Some(Response {
        time: record.time,
        source: stamp_source,
    })
}
