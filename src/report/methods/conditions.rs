//! The limits and manipulations of some trials, in words.

use super::variants::range;
use crate::english::series;
use crate::protocol::{Mode, MoveFeedback, MoveLimit, Offer, Pass, Settings, ShowGoal, Skin};
use crate::time::Micros;

/// A setting that has an amount: the words before it, its value in a trial, and the words after.
type Amount = (&'static str, fn(&Settings) -> Option<f64>, &'static str);

const AMOUNTS: &[Amount] = &[
    (
        "a time limit of",
        |own| own.time_limit.map(Micros::as_s),
        "s",
    ),
    (
        "a limit of",
        |own| match own.move_limit? {
            MoveLimit::Moves(moves) => Some(moves.into()),
            MoveLimit::Factor(_) => None,
        },
        "moves",
    ),
    (
        "a move limit of",
        |own| match own.move_limit? {
            MoveLimit::Factor(factor) => Some(factor),
            MoveLimit::Moves(_) => None,
        },
        "times the minimum",
    ),
    (
        "up to",
        |own| (own.tries > 1 && own.can_fail()).then_some(own.tries.into()),
        "tries",
    ),
    (
        "a preview of",
        |own| if_any(own.preview).map(Micros::as_s),
        "s with the board locked",
    ),
    (
        "a lockout of",
        |own| {
            let lockout = if_any(own.lockout).filter(|_| own.mode != Mode::Count);
            lockout.map(Micros::as_ms)
        },
        "ms after each move",
    ),
];

/// A setting that a trial has or has not.
type Feature = (&'static str, fn(&Settings) -> bool);

const FEATURES: &[Feature] = &[
    ("the solution shown step by step", |own| {
        own.mode == Mode::Demo
    }),
    ("cued moves to follow", |own| own.mode == Mode::Follow),
    ("the fewest moves to be counted and not made", |own| {
        own.mode == Mode::Count
    }),
    ("violations counted as moves", |own| {
        own.violations_count && own.mode.has_own_moves()
    }),
    ("a pass only in the fewest moves", |own| {
        own.pass == Pass::Optimal && own.mode == Mode::Play
    }),
    ("the minimum shown", |own| {
        own.show_minimum && own.mode == Mode::Play
    }),
    ("the goal not shown throughout", |own| {
        own.show_goal != ShowGoal::Throughout(true)
    }),
    ("hints on request", |own| own.offers(Offer::Hint)),
    ("the option to give up", |own| own.offers(Offer::GiveUp)),
    ("the option to reset the board", |own| own.reset),
    ("the solution shown after a failure", |own| {
        own.demo_after_failure && own.can_fail()
    }),
    ("feedback on each move", |own| {
        own.move_feedback == MoveFeedback::Always && own.mode != Mode::Count
    }),
    ("feedback on each answer", |own| {
        own.move_feedback == MoveFeedback::Always && own.mode == Mode::Count
    }),
    ("feedback on request", |own| {
        own.move_feedback == MoveFeedback::OnRequest
    }),
    ("points", |own| own.points.is_some()),
    ("a subgoal", |own| own.subgoal.is_some()),
    ("an interruption", |own| {
        own.interrupt
            .as_ref()
            .is_some_and(|it| it.warning == Micros::ZERO)
    }),
    ("an interruption after a warning", |own| {
        own.interrupt
            .as_ref()
            .is_some_and(|it| it.warning > Micros::ZERO)
    }),
    ("a second task", |own| own.probe.is_some()),
    ("questions afterwards", |own| {
        !own.trial_questions.is_empty()
    }),
    ("disks with the smaller ones drawn wider", |own| {
        own.skin() == Skin::Reversed
    }),
    ("items on plates in place of disks", |own| {
        own.skin() == Skin::Plates
    }),
    ("pictures as pieces", |own| own.skin() == Skin::Pictures),
    ("no limit of time or moves", |own| {
        own.mode == Mode::Play && own.time_limit.is_none() && own.move_limit.is_none()
    }),
];

/// What these trials had, as a series. `None` if there is nothing to say.
pub fn of(settings: &[&Settings], is_imported: bool) -> Option<String> {
    let mut parts = Vec::new();
    let mut add = |phrase: String, count: usize| match count {
        0 => {}
        _ if count == settings.len() => parts.push(phrase),
        _ => parts.push(format!("{phrase} (in {count} of {})", settings.len())),
    };
    for (before, amount, after) in AMOUNTS {
        let amounts: Vec<f64> = settings.iter().filter_map(|own| amount(own)).collect();
        let count = amounts.len();
        add(
            format!("{before} {} {after}", range(amounts).unwrap_or_default()),
            count,
        );
    }
    // An import has our defaults, which say nothing of how it was run.
    if !is_imported {
        for (phrase, is_so) in FEATURES.iter().copied() {
            add(
                phrase.to_owned(),
                settings.iter().filter(|own| is_so(own)).count(),
            );
        }
    }
    (!parts.is_empty()).then(|| series(&parts, "and"))
}

fn if_any(time: Micros) -> Option<Micros> {
    (time > Micros::ZERO).then_some(time)
}
