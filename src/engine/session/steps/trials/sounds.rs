//! Chooses the sound for a move, a probe or a trial's end.

use crate::engine::plan::{Effect, ProbeSignal};
use crate::engine::session::Trial;
use crate::engine::session::event::{Event, Outcome, SoundCause, Verdict};

/// The sound for the latest attempt. `None` if the attempt ends the trial and that ending has a
/// sound of its own.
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
    // A trial is stopped only during a pause, and no result is shown for it, so it has no sound.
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
