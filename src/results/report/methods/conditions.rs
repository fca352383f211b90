//! Puts the limits and conditions of a set of trials into words, for the Methods.

use std::collections::BTreeMap;

use super::numbers::range;
use crate::base::english::series;
use crate::base::time::Micros;
use crate::engine::plan::{
    Feedback, Mode, MoveFeedback, MoveLimit, Offer, Pass, Pick, Settings, ShowGoal, Skin, TimeRange,
};
use crate::study::describe;

/// How to describe a numerical setting: the words before the number, a function that returns the
/// setting's values in a trial, and the words after the number.
type Amount = (&'static str, fn(&Settings) -> Vec<f64>, &'static str);

const AMOUNTS: &[Amount] = &[
    (
        "a time limit of",
        |trial| Vec::from_iter(trial.time_limit.map(Micros::as_s)),
        "s",
    ),
    (
        "a limit of",
        |trial| match trial.move_limit {
            Some(MoveLimit::Moves(moves)) => vec![moves.into()],
            _ => vec![],
        },
        "moves",
    ),
    (
        "a move limit of",
        |trial| match trial.move_limit {
            Some(MoveLimit::Factor(factor)) => vec![factor],
            _ => vec![],
        },
        "times the minimum",
    ),
    (
        "up to",
        |trial| only_if(trial.tries > 1 && trial.can_fail(), trial.tries.into()),
        "tries",
    ),
    (
        "a preview of",
        |trial| only_if(trial.preview > Micros::ZERO, trial.preview.as_s()),
        "s with the board locked",
    ),
    (
        "a lockout of",
        |trial| {
            let is_locked = trial.lockout > Micros::ZERO && trial.mode != Mode::Count;
            only_if(is_locked, trial.lockout.as_ms())
        },
        "ms after each move",
    ),
    (
        "a fixation cross for",
        |trial| ends_in_ms(trial.fixation),
        "ms",
    ),
    (
        "an inter-trial interval of",
        |trial| ends_in_ms(trial.blank),
        "ms",
    ),
];

/// Lists the conditions of these trials in one phrase, or returns `None` if there is nothing to
/// say.
pub fn of(settings: &[&Settings], is_imported: bool) -> Option<String> {
    let mut phrases = amounts(settings);
    // An imported trial has this program's default settings, which say nothing about how it was
    // really run.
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

/// Returns a phrase for each numerical setting that is in use, with the number of trials that have
/// the setting.
fn amounts(settings: &[&Settings]) -> Vec<(String, usize)> {
    let mut phrases = Vec::new();
    for (before, amount, after) in AMOUNTS {
        let mut by_trial: Vec<Vec<f64>> = settings.iter().map(|trial| amount(trial)).collect();
        by_trial.retain(|values| !values.is_empty());
        if let Some(range) = range(by_trial.concat()) {
            phrases.push((format!("{before} {range} {after}"), by_trial.len()));
        }
    }
    phrases
}

/// Returns a phrase for each setting in use that is not just a number, with the number of trials
/// that have the setting.
fn features(settings: &[&Settings]) -> Vec<(String, usize)> {
    let mut phrases: Vec<(String, usize)> = Vec::new();
    for phrase in settings.iter().flat_map(|trial| features_of(trial)) {
        match phrases.iter_mut().find(|(known, _)| *known == phrase) {
            Some((_, count)) => *count += 1,
            None => phrases.push((phrase, 1)),
        }
    }
    phrases.extend(interruptions(settings));
    // This phrase comes last, so that its "no" cannot be read as applying to the other phrases.
    let is_unlimited = |trial: &&Settings| trial.time_limit.is_none() && trial.move_limit.is_none();
    if settings.iter().all(is_unlimited) && settings.iter().any(|trial| trial.mode == Mode::Play) {
        phrases.push(("no per-trial limit on time or moves".into(), settings.len()));
    }
    phrases
}

fn features_of(trial: &Settings) -> Vec<String> {
    let is_play = trial.mode == Mode::Play;
    let is_count = trial.mode == Mode::Count;
    let moves = trial.mode.has_own_moves();
    let is_always_judged = trial.move_feedback == MoveFeedback::Always;
    let features = [
        (
            trial.mode == Mode::Demo,
            "a step-by-step demonstration of the solution",
        ),
        (
            trial.mode == Mode::Follow,
            "cues that showed each move to make",
        ),
        (
            is_count,
            "the task of stating the minimum number of moves without moving",
        ),
        (
            moves && trial.violations_count,
            "the rule that a violation counted as a move",
        ),
        (
            moves && trial.feedback == Feedback::None,
            "no message after a violation",
        ),
        (
            moves && trial.feedback == Feedback::Brief,
            "a message after each violation (which did not name the rule)",
        ),
        (
            moves && trial.pick == Pick::Peg,
            "the rule that a press anywhere on a peg lifted its top piece",
        ),
        (
            is_play && trial.pass == Pass::Optimal,
            "the rule that only a solution in the fewest moves passed",
        ),
        (
            is_play && trial.show_minimum,
            "the minimum number of moves on display",
        ),
        (
            trial.show_goal == ShowGoal::Throughout(false),
            "no picture of the goal",
        ),
        (
            trial.show_goal == ShowGoal::IN_PREVIEW,
            "a picture of the goal only in the preview",
        ),
        (
            trial.show_goal == ShowGoal::ON_REQUEST,
            "a picture of the goal only on request",
        ),
        (trial.offers(Offer::Hint), "hints on request"),
        (trial.offers(Offer::GiveUp), "the option to give up"),
        (trial.offers(Offer::Reset), "the option to reset the board"),
        (
            trial.demo_after_failure && trial.can_fail(),
            "a demonstration of the solution after a failure",
        ),
        (is_always_judged && !is_count, "feedback on each move"),
        (is_always_judged && is_count, "feedback on each answer"),
        (trial.offers(Offer::Feedback), "feedback on request"),
        (trial.subgoal.is_some(), "a subgoal"),
        (
            trial.skin() == Skin::Reversed,
            "disks with the smaller ones drawn wider",
        ),
        (
            trial.skin() == Skin::Plates,
            "items on plates in place of disks",
        ),
        (trial.skin() == Skin::Pictures, "pictures as pieces"),
        (trial.record_pointer, "a recording of the pointer's path"),
        (
            trial.large_goal,
            "a picture of the goal as large as the board",
        ),
        (trial.show_progress, "the number of the problem on display"),
    ];
    let present = features.into_iter().filter(|(is_so, _)| *is_so);
    let mut phrases: Vec<String> = present.map(|(_, phrase)| phrase.to_owned()).collect();
    phrases.extend(describe::balls(trial));
    phrases.extend(trial.points.as_ref().map(describe::points));
    phrases.extend(trial.probe.as_ref().map(describe::second_task));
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

/// Returns a phrase for each kind of interruption, with the number of trials that had it.
/// Interruptions that differ only in which move they follow count as one kind.
fn interruptions(settings: &[&Settings]) -> Vec<(String, usize)> {
    let mut moves_by_kind = BTreeMap::<_, Vec<[u32; 2]>>::new();
    for interrupt in settings.iter().filter_map(|trial| trial.interrupt.as_ref()) {
        let kind = (interrupt.every, describe::interruption_details(interrupt));
        let moves = interrupt.after_move.unwrap_or_default();
        moves_by_kind.entry(kind).or_default().push(moves.into());
    }
    let phrase = |((every, details), moves): ((_, String), Vec<[u32; 2]>)| {
        let after = range(moves.concat())?;
        let phrase = describe::interruption(every, &after, &details);
        Some((phrase, moves.len()))
    };
    moves_by_kind.into_iter().filter_map(phrase).collect()
}
