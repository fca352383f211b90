//! What a participant is told during a trial and after it.

use crate::engine::language::{Phrase, Words, markdown};
use crate::engine::plan::{
    Binding, Control, Feedback, Mode, MoveFeedback, NamedKey, Pass, Probe, ProbeSignal, Settings,
};
use crate::engine::session::Trial;
use crate::engine::session::event::{Outcome, Reason};
use crate::player::Styling;

/// What the participant is told about a broken rule, until they lift the next piece.
pub fn feedback(trial: &Trial) -> Option<Phrase> {
    let level = trial.shown.settings.feedback;
    if level == Feedback::None || trial.held.is_some() {
        return None;
    }
    let rule = match trial.last_attempt?.reason? {
        Reason::CoveredDisk => Phrase::CoveredDisk,
        Reason::LargerOnSmaller => Phrase::LargerOnSmaller,
        Reason::PegFull => Phrase::PegFull,
        Reason::NotCued => return Some(Phrase::NotCued),
        Reason::SamePeg
        | Reason::OffPeg
        | Reason::EmptyPeg
        | Reason::Locked
        | Reason::Interrupted => return None,
    };
    Some(if level == Feedback::Brief {
        Phrase::NotAllowed
    } else {
        rule
    })
}

/// The sentences that tell a trial's result. There are none while the trial is running, or after
/// the experimenter has ended it.
pub fn result(trial: &Trial, words: &Words) -> Option<String> {
    let settings = &trial.shown.settings;
    let outcome = trial.outcome?;
    let mut sentences = vec![match outcome {
        Outcome::Solved if settings.mode != Mode::Play => return Some(words.get(Phrase::Done)),
        Outcome::Solved if settings.show_moves => {
            words.fill(Phrase::Solved, &[("n", &trial.counter())])
        }
        Outcome::Solved => words.get(Phrase::SolvedUncounted),
        Outcome::Answered if settings.move_feedback == MoveFeedback::None => {
            words.get(Phrase::Done)
        }
        Outcome::Answered if trial.passed() == Some(true) => words.get(Phrase::CountRight),
        Outcome::Answered => words.get(Phrase::CountWrong),
        Outcome::MoveLimit => words.get(Phrase::MoveLimit),
        Outcome::GaveUp => words.get(Phrase::GaveUp),
        Outcome::TimeLimit | Outcome::Unfinished | Outcome::Interrupted => {
            words.get(Phrase::TimeLimit)
        }
        Outcome::Skipped | Outcome::Stopped => return None,
    }];
    if outcome == Outcome::Solved
        && let Some(judgement) = judgement(trial)
    {
        sentences.push(words.get(judgement));
    }
    if trial.has_another_try() {
        sentences.push(words.get(Phrase::TryAgain));
    }
    Some(sentences.join(" "))
}

/// What the participant is told about the length of their solution, if anything.
fn judgement(trial: &Trial) -> Option<Phrase> {
    let settings = &trial.shown.settings;
    let must_be_optimal = settings.pass == Pass::Optimal;
    let minimum = trial.shown.problem.minimum();
    if trial.moves > minimum {
        return must_be_optimal.then_some(Phrase::NotOptimal);
    }
    // A study that hides the minimum does not want it given away here.
    let may_tell = settings.show_minimum || must_be_optimal;
    // Counted violations put the counter above the minimum, and praise would contradict it.
    (may_tell && trial.counter() == minimum).then_some(Phrase::Optimal)
}

pub fn how_to_move(settings: &Settings, styling: &Styling) -> String {
    let words = &styling.words;
    if settings.mode == Mode::Demo {
        return words.get(Phrase::HowDemo);
    }
    let mut ways = Vec::new();
    if settings.allows(Control::Drag) {
        ways.push(words.get(Phrase::HowDrag));
    }
    if settings.allows(Control::Click) {
        ways.push(words.get(Phrase::HowClick));
    }
    if settings.allows(Control::Keys) {
        ways.extend(how_to_use_keys(settings, styling));
    }
    ways.extend(
        settings
            .probe
            .as_ref()
            .map(|probe| how_to_respond(probe, words)),
    );
    // A study may have set some of these phrases to an empty text.
    ways.retain(|way| !way.is_empty());
    ways.join("  ·  ")
}

/// Lists the pegs' keys. The phrase has three placeholders, and the middle one takes the keys of
/// all the inner pegs.
fn how_to_use_keys(settings: &Settings, styling: &Styling) -> Option<String> {
    let in_use = styling.keys.pegs.iter().take(settings.rules().pegs().len());
    let mut keys: Vec<String> = in_use.copied().map(key_label).collect();
    // In right-to-left text the keys are still listed as the pegs stand, from the left.
    if styling.is_right_to_left {
        keys.reverse();
    }
    let [first, inner @ .., last] = &keys[..] else {
        return None;
    };
    let words = &styling.words;
    let inner = inner.join(&words.get(Phrase::Comma));
    Some(words.fill(Phrase::HowKeys, &[("a", first), ("b", &inner), ("c", last)]))
}

fn how_to_respond(probe: &Probe, words: &Words) -> String {
    let phrase = match probe.signal {
        ProbeSignal::Tone => Phrase::HowProbeTone,
        ProbeSignal::Flash => Phrase::HowProbeFlash,
    };
    let key = match probe.key {
        Binding::Named(NamedKey::Space) => words.get(Phrase::Space),
        other => key_label(other),
    };
    words.fill(phrase, &[("key", &key)])
}

/// A key's name as it is printed on the keyboard, escaped for Markdown.
pub fn key_label(key: Binding) -> String {
    markdown::escape(&key.to_string().to_uppercase())
}
