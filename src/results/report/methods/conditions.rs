//! The limits and conditions of some trials, in words.

use super::manipulations;
use super::variants::range;
use crate::base::english::series;
use crate::base::time::Micros;
use crate::engine::plan::{
    Feedback, Mode, MoveFeedback, MoveLimit, Offer, Pass, Pick, Settings, ShowGoal, Skin, TimeRange,
};

/// A setting that has an amount: the words before it, its values in a trial, and the words after.
type Amount = (&'static str, fn(&Settings) -> Vec<f64>, &'static str);

const AMOUNTS: &[Amount] = &[
    (
        "a time limit of",
        |own| Vec::from_iter(own.time_limit.map(Micros::as_s)),
        "s",
    ),
    (
        "a limit of",
        |own| match own.move_limit {
            Some(MoveLimit::Moves(moves)) => vec![moves.into()],
            _ => vec![],
        },
        "moves",
    ),
    (
        "a move limit of",
        |own| match own.move_limit {
            Some(MoveLimit::Factor(factor)) => vec![factor],
            _ => vec![],
        },
        "times the minimum",
    ),
    (
        "up to",
        |own| only_if(own.tries > 1 && own.can_fail(), own.tries.into()),
        "tries",
    ),
    (
        "a preview of",
        |own| only_if(own.preview > Micros::ZERO, own.preview.as_s()),
        "s with the board locked",
    ),
    (
        "a lockout of",
        |own| {
            let is_locked = own.lockout > Micros::ZERO && own.mode != Mode::Count;
            only_if(is_locked, own.lockout.as_ms())
        },
        "ms after each move",
    ),
    ("a fixation cross for", |own| ends_in_ms(own.fixation), "ms"),
    (
        "an inter-trial interval of",
        |own| ends_in_ms(own.blank),
        "ms",
    ),
];

/// What these trials had, as a series. `None` if there is nothing to say.
pub fn of(settings: &[&Settings], is_imported: bool) -> Option<String> {
    let mut phrases = amounts(settings);
    // An import has our defaults, which say nothing of how it was run.
    if !is_imported {
        phrases.extend(features(settings));
    }
    let with_count = |(phrase, count): (String, usize)| {
        if count == settings.len() {
            phrase
        } else {
            format!("{phrase} (in {count} of {} trials)", settings.len())
        }
    };
    let parts: Vec<String> = phrases.into_iter().map(with_count).collect();
    (!parts.is_empty()).then(|| series(&parts, "and"))
}

/// Each phrase with the number of trials that it is true of.
fn amounts(settings: &[&Settings]) -> Vec<(String, usize)> {
    let mut phrases = Vec::new();
    for (before, amount, after) in AMOUNTS {
        let mut by_trial: Vec<Vec<f64>> = settings.iter().map(|own| amount(own)).collect();
        by_trial.retain(|values| !values.is_empty());
        if let Some(range) = range(by_trial.concat()) {
            phrases.push((format!("{before} {range} {after}"), by_trial.len()));
        }
    }
    phrases
}

/// The same for all that has no amount.
fn features(settings: &[&Settings]) -> Vec<(String, usize)> {
    let mut phrases: Vec<(String, usize)> = Vec::new();
    let is_unlimited = |own: &&Settings| own.time_limit.is_none() && own.move_limit.is_none();
    if settings.iter().all(is_unlimited) && settings.iter().any(|own| own.mode == Mode::Play) {
        phrases.push(("no per-trial limit on time or moves".into(), settings.len()));
    }
    for phrase in settings.iter().flat_map(|own| features_of(own)) {
        match phrases.iter_mut().find(|(known, _)| *known == phrase) {
            Some((_, count)) => *count += 1,
            None => phrases.push((phrase, 1)),
        }
    }
    phrases.extend(manipulations::interruptions(settings));
    phrases
}

fn features_of(own: &Settings) -> Vec<String> {
    let is_play = own.mode == Mode::Play;
    let is_count = own.mode == Mode::Count;
    let moves = own.mode.has_own_moves();
    let is_always_judged = own.move_feedback == MoveFeedback::Always;
    let features = [
        (
            own.mode == Mode::Demo,
            "a step-by-step demonstration of the solution",
        ),
        (own.mode == Mode::Follow, "cued moves to follow"),
        (
            is_count,
            "the task of stating the minimum number of moves without moving",
        ),
        (moves && own.violations_count, "violations counted as moves"),
        (
            moves && own.feedback == Feedback::None,
            "no message after a violation",
        ),
        (
            moves && own.feedback == Feedback::Brief,
            "a message after each violation (which did not name the rule)",
        ),
        (
            moves && own.pick == Pick::Peg,
            "a press anywhere on a peg lifting its top piece",
        ),
        (
            is_play && own.pass == Pass::Optimal,
            "a pass only for a solution in the fewest moves",
        ),
        (
            is_play && own.show_minimum,
            "the minimum number of moves on display",
        ),
        (
            own.show_goal == ShowGoal::Throughout(false),
            "no picture of the goal",
        ),
        (
            own.show_goal == ShowGoal::IN_PREVIEW,
            "a picture of the goal only in the preview",
        ),
        (
            own.show_goal == ShowGoal::ON_REQUEST,
            "a picture of the goal only on request",
        ),
        (own.offers(Offer::Hint), "hints on request"),
        (own.offers(Offer::GiveUp), "the option to give up"),
        (own.offers(Offer::Reset), "the option to reset the board"),
        (
            own.demo_after_failure && own.can_fail(),
            "a demonstration of the solution after a failure",
        ),
        (is_always_judged && !is_count, "feedback on each move"),
        (is_always_judged && is_count, "feedback on each answer"),
        (own.offers(Offer::Feedback), "feedback on request"),
        (own.subgoal.is_some(), "a subgoal"),
        (
            !own.trial_questions.is_empty(),
            "questions after each trial",
        ),
        (
            own.skin() == Skin::Reversed,
            "disks with the smaller ones drawn wider",
        ),
        (
            own.skin() == Skin::Plates,
            "items on plates in place of disks",
        ),
        (own.skin() == Skin::Pictures, "pictures as pieces"),
    ];
    let present = features.into_iter().filter(|(is_so, _)| *is_so);
    let mut phrases: Vec<String> = present.map(|(_, phrase)| phrase.to_owned()).collect();
    phrases.extend(own.points.as_ref().map(manipulations::points));
    phrases.extend(own.probe.as_ref().map(manipulations::second_task));
    phrases
}

fn only_if(is_set: bool, value: f64) -> Vec<f64> {
    Vec::from_iter(is_set.then_some(value))
}

fn ends_in_ms(time: TimeRange) -> Vec<f64> {
    if time == TimeRange::ZERO {
        return vec![];
    }
    vec![time.least.as_ms(), time.most.as_ms()]
}
