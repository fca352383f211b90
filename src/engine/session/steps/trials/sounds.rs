//! Which sound a move, a probe or a trial's end has.

use crate::engine::plan::{Effect, ProbeSignal};
use crate::engine::session::Trial;
use crate::engine::session::event::{Event, Outcome, SoundCause, Verdict};

/// That of the latest attempt. It gives way to that of an ending which the attempt brings.
pub fn of_attempt(trial: &Trial) -> Option<Event> {
    let ending = trial.due_outcome();
    if ending.is_some_and(|outcome| of_ending(trial, outcome).is_some()) {
        return None;
    }
    let sounds = &trial.shown.settings.sounds;
    match trial.last_attempt?.verdict() {
        Verdict::Legal => event(SoundCause::Legal, &sounds.legal),
        Verdict::Violation => event(SoundCause::Violation, &sounds.violation),
        Verdict::Cancelled => None,
    }
}

pub fn of_ending(trial: &Trial, outcome: Outcome) -> Option<Event> {
    // The session is paused when a trial is stopped, and shows no result for it.
    if outcome == Outcome::Stopped {
        return None;
    }
    let sounds = &trial.shown.settings.sounds;
    if trial.passes_with(outcome)? {
        event(SoundCause::Solved, &sounds.solved)
    } else {
        event(SoundCause::Failed, &sounds.failed)
    }
}

pub fn of_probe(trial: &Trial) -> Option<Event> {
    let is_tone = trial.probe_signal() == Some(ProbeSignal::Tone);
    event(SoundCause::Probe, &is_tone.then_some(Effect::BuiltIn))
}

fn event(cause: SoundCause, effect: &Option<Effect>) -> Option<Event> {
    let file = match effect.as_ref()? {
        Effect::BuiltIn => None,
        Effect::File(name) => Some(name.clone()),
    };
    Some(Event::Sound { cause, file })
}
