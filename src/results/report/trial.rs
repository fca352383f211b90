//! One trial in the Sessions section: its outcome, its path and its charts.

use maud::{Markup, html};

use super::board;
use super::chart::{self, DataPoint, Latency};
use super::graph::Paths;
use super::markup::{figure, study_values};
use crate::base::english::{counted, sentence};
use crate::base::keyword::in_words;
use crate::base::time::Micros;
use crate::engine::measure::{MoveScore, ProbeOutcome, TrialScore};
use crate::engine::plan::{Mode, Skin, Task};
use crate::engine::session::event::Event;

pub fn section(score: &TrialScore) -> Markup {
    let shown = score.shown();
    let outcome = score.trial.outcome.map(in_words).unwrap_or_default();
    let moves = counted(score.trial.moves as usize, "move");
    let violations = match score.violations() {
        Some(count) => counted(count as usize, "violation"),
        None => "violations not recorded".to_owned(),
    };
    html! {
        h4 {
            (board::problem(shown.problem))
            "Trial " (shown.number) " in block " (shown.block) ": " (Task::Fixed(shown.problem))
            @if shown.settings.skin() != Skin::Disks {
                ", with the skin “" (shown.settings.skin()) "”"
            }
            @if shown.settings.mode != Mode::Play {
                " (" (shown.settings.mode) " mode)"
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
        (study_values(&score.study_values))
        @if !score.attempts.is_empty() && shown.settings.mode != Mode::Demo {
            div.row {
                (Paths::of(shown.problem, &score.attempts).figures(""))
                div {
                    (distance_figure(score))
                    (latency_figure(score))
                }
            }
        }
    }
}

/// Renders the results of the trial's manipulations, such as points and probes, if it has any.
fn manipulations(score: &TrialScore) -> Markup {
    let requests = score.requests();
    let times = |count: u32| counted(count as usize, "time");
    let subgoal = |is_reached| if is_reached { "reached" } else { "not reached" };
    let probes = |outcome, noun| Some(counted(score.probes_with(outcome)?, noun));
    let facts = [
        score
            .trial
            .count
            .map(|moves| format!("stated a minimum of {moves}")),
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
        probes(ProbeOutcome::Miss, "missed probe"),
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
        .manipulation_events
        .iter()
        .filter(|happening| happening.event == Event::Reset);
    steps.extend(resets.map(|reset| (reset.time.as_s(), onset.1)));
    steps.sort_by(|one, other| one.0.total_cmp(&other.0));
    let is_timed = score.shown().timed;
    let x_title = if is_timed { "Time (s)" } else { "Attempt" };
    let caption = if violations.is_empty() {
        ""
    } else {
        "A cross marks an attempt that broke a rule."
    };
    figure(chart::distance(x_title, &steps, &violations), caption)
}

/// Returns an attempt's point in the chart of distance from the goal. Its x is the attempt's time,
/// or the attempt's number if the trial has no times.
fn distance_point(scored: &MoveScore) -> DataPoint {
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
    let mut caption = "The time taken for each move, not counting any time during which the board \
                       was locked or the trial was paused or interrupted."
        .to_owned();
    if moves.len() > chart::MAX_BARS {
        caption += " Each bar covers several moves, and shows the slowest of them.";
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
