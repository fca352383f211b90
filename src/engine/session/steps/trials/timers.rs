//! What happens by itself in a running trial, and when.

use crate::base::time::Micros;
use crate::engine::session::context::Context;

/// Of two that are due at once, the one that is listed first happens first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    ProbeWindow,
    Preview,
    TimeLimit,
    Warning,
    NextProbe,
}

/// The next to run out, with its time.
pub fn next(context: &Context) -> Option<(Micros, Timer)> {
    let trial = context.running_trial()?;
    let unlocks_at = |is_awaited: bool| trial.clock.unlocks_at().filter(|_| is_awaited);
    let seed = context.header.session_seed();
    let timers = [
        (trial.probes.missed_at(), Timer::ProbeWindow),
        (unlocks_at(trial.goal.goes_after_preview()), Timer::Preview),
        (trial.deadline(), Timer::TimeLimit),
        (unlocks_at(trial.is_interruption_coming()), Timer::Warning),
        (trial.next_probe_at(seed), Timer::NextProbe),
    ];
    let running = timers
        .into_iter()
        .filter_map(|(time, timer)| Some((time?, timer)));
    running.min()
}
