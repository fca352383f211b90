//! The timers of a running trial.

use crate::base::time::Micros;
use crate::engine::session::context::Context;

/// Something that happens in a trial without any input. If two timers run out at once, the one that
/// is listed first here acts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    ProbeWindow,
    Preview,
    TimeLimit,
    Warning,
    NextProbe,
}

/// The timer that will run out next, with the time at which it will.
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
