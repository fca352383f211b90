//! Each session's scores, and each of its trials drawn move by move.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use maud::{Markup, PreEscaped, html};

use super::chart::{self, Latency, Point};
use super::graph::Paths;
use super::parts::{figure, session_name, table};
use crate::base::english::{counted, sentence};
use crate::base::time::Micros;
use crate::engine::measure::{MoveScore, ProbeOutcome, Scores, TrialScore};
use crate::engine::plan::{Mode, Skin, Task};
use crate::engine::session::event::Event;

/// Trials are drawn until they fill this much, so that a large study's page still opens at once.
const BUDGET_BYTES: usize = 5_000_000;

const HEADER: [&str; 9] = [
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

/// Draws sessions as they are scored, while the searches of their problems are still at hand.
pub struct EarlyDrawing {
    is_only_session: bool,
    bytes: AtomicUsize,
}

impl EarlyDrawing {
    pub fn new(session_count: usize) -> EarlyDrawing {
        EarlyDrawing {
            is_only_session: session_count == 1,
            bytes: AtomicUsize::new(0),
        }
    }

    /// `None` once enough has been drawn to fill the page.
    pub fn draw(&self, scores: &Scores) -> Option<String> {
        if self.bytes.load(Ordering::Relaxed) > BUDGET_BYTES {
            return None;
        }
        let html = session(scores, self.is_only_session).into_string();
        self.bytes.fetch_add(html.len(), Ordering::Relaxed);
        Some(html)
    }
}

/// `early` has each session's drawing, if one has been made.
pub fn section(sessions: &[&Scores], early: &[Option<String>]) -> Markup {
    let drawn = draw_within_budget(sessions, early);
    html! {
        h2 #sessions { "Sessions" }
        (table("sessions", &HEADER, sessions.iter().copied().map(scores_row)))
        @if drawn.len() < sessions.len() {
            p.note {
                "To keep this page small, trials are drawn for the first "
                (counted(drawn.len(), "session")) " of " (sessions.len()) ". For any other, run "
                code { "hanoi report" }
                " on its own folder."
            }
        }
        @for session in drawn {
            (session)
        }
    }
}

/// The cells under [`HEADER`].
fn scores_row(scores: &Scores) -> [String; 9] {
    let solved = scores.scored().filter(|score| score.is_solved()).count();
    let optimal = scores.scored().filter(|score| score.is_optimal()).count();
    let text = |total: Option<u32>| total.map(|total| total.to_string()).unwrap_or_default();
    [
        session_name(scores),
        scores.header.study.clone(),
        scores.header.group.clone(),
        scores.header.origin.to_string(),
        scores.scored().count().to_string(),
        solved.to_string(),
        optimal.to_string(),
        text(scores.moves()),
        text(scores.violations()),
    ]
}

/// The first session is drawn whatever its size.
fn draw_within_budget<'a>(
    sessions: &[&Scores],
    early: &'a [Option<String>],
) -> Vec<PreEscaped<Cow<'a, str>>> {
    let mut drawn = Vec::new();
    let mut bytes = 0;
    for (scores, html) in sessions.iter().zip(early) {
        let html = match html {
            Some(html) => Cow::from(html),
            None => Cow::from(session(scores, false).into_string()),
        };
        bytes += html.len();
        if bytes > BUDGET_BYTES && !drawn.is_empty() {
            break;
        }
        drawn.push(PreEscaped(html));
    }
    drawn
}

fn session(scores: &Scores, is_open: bool) -> Markup {
    html! {
        details open[is_open] {
            summary { (session_name(scores)) ": " (counted(scores.trials.len(), "trial")) }
            (own_values(&scores.own_values))
            @for score in &scores.trials {
                (trial(score))
            }
        }
    }
}

/// A session's answers, or a trial's tags and answers.
fn own_values(values: &BTreeMap<String, String>) -> Markup {
    let given = values.iter().filter(|(_, value)| !value.is_empty());
    let pairs: Vec<String> = given
        .map(|(name, value)| format!("{name}: {value}"))
        .collect();
    html! {
        @if !pairs.is_empty() {
            p.note { (pairs.join("; ")) }
        }
    }
}

fn trial(score: &TrialScore) -> Markup {
    let shown = score.shown();
    let outcome = match score.trial.outcome {
        Some(outcome) => outcome.to_string().replace('_', " "),
        None => String::new(),
    };
    let moves = counted(score.trial.moves as usize, "move");
    let violations = match score.violations() {
        Some(count) => counted(count as usize, "violation"),
        None => "violations not recorded".to_owned(),
    };
    html! {
        h4 {
            "Trial " (shown.number) " in " (shown.block) ": " (Task::Fixed(shown.problem))
            @if shown.settings.skin() != Skin::Disks {
                ", skin " (shown.settings.skin())
            }
            @if shown.settings.mode != Mode::Play {
                " (" (shown.settings.mode) ")"
            }
        }
        p.note {
            "Outcome: " (outcome) "; " (moves) ", " (violations)
            @if let Some(duration) = score.duration() {
                (format!(", {:.1} s", duration.as_s()))
            }
            "."
        }
        (manipulations(score))
        (own_values(&score.own_values))
        @if !score.attempts.is_empty() && shown.settings.mode != Mode::Demo {
            div.row {
                (Paths::new(shown.problem, score.attempts.iter()).figures(""))
                div {
                    (distance_figure(score))
                    (latency_figure(score))
                }
            }
        }
    }
}

/// What came of the trial's manipulations, if it has any.
fn manipulations(score: &TrialScore) -> Markup {
    let requests = score.requests();
    let times = |count: u32| counted(count as usize, "time");
    let subgoal = |is_reached| if is_reached { "reached" } else { "not reached" };
    let probes = |outcome, noun| Some(counted(score.probes_with(outcome)?, noun));
    let facts = [
        score.trial.count.map(|moves| format!("answered {moves}")),
        score.points().map(|points| format!("points: {points}")),
        score
            .feedback_requests()
            .map(|count| format!("asked for feedback {}", times(count))),
        score
            .subgoal_reached()
            .map(|is_reached| format!("subgoal {}", subgoal(is_reached))),
        requests
            .resets
            .map(|count| format!("reset {}", times(count))),
        requests
            .goal_looks
            .map(|count| format!("looked at the goal {}", times(count))),
        score
            .time_interrupted()
            .map(|time| format!("interrupted for {:.1} s", time.as_s())),
        score
            .resumption()
            .map(|time| format!("resumed in {:.1} s", time.as_s())),
        probes(ProbeOutcome::Hit, "probe hit"),
        score
            .probes_with(ProbeOutcome::Miss)
            .map(|count| format!("{count} missed")),
        probes(ProbeOutcome::FalseAlarm, "false alarm"),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    html! {
        @if !facts.is_empty() {
            p.note { (sentence(&facts.join("; "))) "." }
        }
    }
}

fn distance_figure(score: &TrialScore) -> Markup {
    let onset = (0.0, f64::from(score.problem().minimum()));
    let mut steps = vec![onset];
    let mut violations = Vec::new();
    for scored in &score.attempts {
        let point = distance_point(scored);
        steps.push(point);
        if scored.is_violation() {
            violations.push(point);
        }
    }
    let resets = score
        .happenings
        .iter()
        .filter(|own| own.event == Event::Reset);
    steps.extend(resets.map(|reset| (reset.time.as_s(), onset.1)));
    steps.sort_by(|one, other| one.0.total_cmp(&other.0));
    let is_timed = score.shown().timed;
    let x_title = if is_timed { "Time (s)" } else { "Attempt" };
    let caption = if violations.is_empty() {
        ""
    } else {
        "A cross is a violation."
    };
    figure(chart::distance(x_title, &steps, &violations), caption)
}

/// The distance after an attempt, against its time or else its number.
fn distance_point(scored: &MoveScore) -> Point {
    let x = match scored.times {
        Some(times) => times.drop.as_s(),
        None => scored.number as f64,
    };
    (x, f64::from(scored.distance_after))
}

fn latency_figure(score: &TrialScore) -> Markup {
    if !score.shown().timed {
        return html! { p.note { "These moves were recorded without times." } };
    }
    let moves: Vec<Latency> = score.legal().filter_map(latency).collect();
    if moves.is_empty() {
        return html! {};
    }
    let mut caption = "Without locked, paused or interrupted time.".to_owned();
    if moves.len() > chart::MAX_BARS {
        caption += " Each bar is the slowest of the moves that it covers.";
    }
    figure(chart::latencies(&moves), caption)
}

fn latency(scored: &MoveScore) -> Option<Latency> {
    let times = scored.times?;
    let span = times.since_legal;
    let movement = times.movement().unwrap_or(Micros::ZERO);
    let think = span.in_view() - span.locked - movement;
    Some(Latency {
        think: think.as_s(),
        movement: movement.as_s(),
    })
}
