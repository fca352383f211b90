//! Each session's scores, and each of its trials drawn move by move.

use maud::{Markup, html};

use super::graph::Paths;
use super::problems::graphs;
use super::{chart, figure, number, session_name, table};
use crate::english::counted;
use crate::measure::{MoveScore, Scores, TrialScore};
use crate::protocol::{Mode, Task};
use crate::time::Micros;

/// Trials are drawn until they fill this much, so that a large study's page still opens at once.
const BUDGET_BYTES: usize = 5_000_000;

pub fn section(sessions: &[Scores]) -> Markup {
    let (mut drawn, mut size) = (Vec::new(), 0);
    for scores in sessions {
        let trials = session(scores, sessions.len() == 1);
        size += trials.0.len();
        if size > BUDGET_BYTES && !drawn.is_empty() {
            break;
        }
        drawn.push(trials);
    }
    let header = [
        "Session",
        "Study",
        "Group",
        "Origin",
        "Scored trials",
        "Solved",
        "Optimal",
        "Moves",
        "Violations",
    ];
    html! {
        h2 #sessions { "Sessions" }
        (table("sessions", &header, sessions.iter().map(scores_row)))
        @if drawn.len() < sessions.len() {
            p.note {
                "To keep this page small, trials are drawn for the first " (counted(drawn.len(), "session"))
                " of " (sessions.len()) ". For any other, run " code { "hanoi report" } " on its own folder."
            }
        }
        @for trials in drawn { (trials) }
    }
}

fn scores_row(scores: &Scores) -> impl Iterator<Item = String> {
    let header = &scores.header;
    let counts: [fn(&TrialScore) -> u32; 5] = [
        |_| 1,
        |trial| (trial.solved() == Some(true)).into(),
        |trial| (trial.optimal() == Some(true)).into(),
        |trial| trial.trial.moves,
        |trial| trial.trial.violations,
    ];
    let names = [
        session_name(scores),
        header.study.clone(),
        header.group.clone(),
        header.origin.to_string(),
    ];
    names
        .into_iter()
        .chain(counts.map(|count| scores.scored().map(count).sum::<u32>().to_string()))
}

fn session(scores: &Scores, is_open: bool) -> Markup {
    html! {
        details open[is_open] {
            summary { (session_name(scores)) ": " (counted(scores.trials.len(), "trial")) }
            @for score in &scores.trials { (trial(score)) }
        }
    }
}

fn trial(score: &TrialScore) -> Markup {
    let (shown, trial) = (score.shown(), &score.trial);
    let outcome = trial
        .outcome
        .map(|outcome| outcome.to_string().replace('_', " "))
        .unwrap_or_default();
    let made = format!(
        "{}, {}",
        counted(trial.moves as usize, "move"),
        counted(trial.violations as usize, "violation")
    );
    html! {
        h4 {
            "Trial " (shown.number) " in " (shown.block) ": " (Task::Fixed(shown.problem))
            @if shown.settings.mode != Mode::Play { " (" (shown.settings.mode) ")" }
        }
        p.note {
            "Outcome: " (outcome) "; " (made)
            @if shown.timed { ", " (number(score.duration().map(Micros::as_s), 1)) " s" } "."
        }
        @if !score.attempts.is_empty() && shown.settings.mode != Mode::Demo {
            div.row {
                (graphs(&Paths::new(shown.problem, score.attempts.iter()), ""))
                div { (distance(score)) (latencies(score)) }
            }
        }
    }
}

fn distance(score: &TrialScore) -> Markup {
    let point = |scored: &MoveScore| {
        (
            scored
                .times
                .map_or(scored.number as f64, |times| times.drop.as_s()),
            f64::from(scored.distance_after),
        )
    };
    let steps: Vec<_> = [(0.0, score.problem().minimum().into())]
        .into_iter()
        .chain(score.attempts.iter().map(point))
        .collect();
    let violations: Vec<_> = score
        .attempts
        .iter()
        .filter(|scored| scored.is_violation())
        .map(point)
        .collect();
    figure(
        chart::distance(
            if score.shown().timed {
                "Time (s)"
            } else {
                "Attempt"
            },
            &steps,
            &violations,
        ),
        if violations.is_empty() {
            ""
        } else {
            "A cross is a violation."
        },
    )
}

fn latencies(score: &TrialScore) -> Markup {
    let split = |scored: &MoveScore| {
        let times = scored.times?;
        let (span, movement) = (times.since_legal, times.movement().unwrap_or_default());
        Some((
            (span.elapsed - span.locked - span.paused - movement).as_s(),
            movement.as_s(),
        ))
    };
    let moves: Vec<_> = score.legal().filter_map(split).collect();
    let thinned = if moves.len() > chart::MAX_BARS {
        " Each bar is the slowest of the moves that it covers."
    } else {
        ""
    };
    html! {
        @if !score.shown().timed {
            p.note { "These moves were recorded without times." }
        } @else if !moves.is_empty() {
            @let is_split = moves.iter().any(|&(_, movement)| movement > 0.0);
            (figure(chart::latencies(&moves, is_split), format!("Without locked or paused time.{thinned}")))
        }
    }
}
