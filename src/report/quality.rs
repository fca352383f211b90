//! What an analyst should look into before trusting a session's numbers.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::parts::{session_name, table};
use crate::english::counted;
use crate::measure::{Scores, TOO_FAST};
use crate::session::event::{StampSource, Status};
use crate::store::Remarks;
use crate::time::Micros;

/// One frame of a 60 Hz display.
const SLOW_FRAME: Micros = Micros(16_700);

pub fn section(sessions: &[Scores], remarks: &Remarks) -> Markup {
    let mut rows = Vec::new();
    for scores in sessions {
        let concerns = concerns(scores).join("; ");
        if !concerns.is_empty() {
            rows.push([session_name(scores), concerns]);
        }
    }
    html! {
        h2 #quality { "Data quality" }
        @if rows.is_empty() {
            p {
                "No session was interrupted or resumed, lost focus, failed a check, or had "
                "implausible latencies or coarse timing."
            }
        } @else {
            (table("quality", &["Session", "To look into"], rows))
        }
        ul {
            @for fault in &remarks.faults {
                li {
                    strong { "Could not be used: " }
                    (fault.to_string())
                }
            }
            @for note in &remarks.notes {
                li { "Note: " (note.to_string()) }
            }
        }
    }
}

fn concerns(scores: &Scores) -> Vec<String> {
    let mut concerns = Vec::new();
    if scores.status() == Status::Interrupted {
        concerns.push("interrupted".to_owned());
    }
    for (what, count) in [
        ("resumed", scores.resumes),
        ("the computer slept", scores.suspends),
        ("lost focus", scores.focus_losses()),
    ] {
        if count > 0 {
            concerns.push(format!("{what} {}", counted(count as usize, "time")));
        }
    }
    for (block, _) in scores.quizzes.iter().filter(|(_, passed)| !passed) {
        concerns.push(format!("failed the quiz of {block}"));
    }
    let outside_quizzes = scores
        .answers
        .iter()
        .filter(|answer| answer.quiz_try.is_none());
    let wrong: BTreeSet<&str> = outside_quizzes
        .filter(|answer| answer.is_correct == Some(false))
        .map(|answer| answer.question.as_str())
        .collect();
    for question in wrong {
        concerns.push(format!("a wrong answer to {question}"));
    }
    let too_fast = scores.too_fast().unwrap_or(0);
    if too_fast > 0 {
        let attempts = counted(too_fast, "attempt");
        concerns.push(format!("{attempts} under {} ms", TOO_FAST.as_ms()));
    }
    for cause in causes_of_coarse_timing(scores) {
        concerns.push(format!("coarse timing: {cause}"));
    }
    concerns.extend_from_slice(&scores.faults);
    concerns
}

fn causes_of_coarse_timing(scores: &Scores) -> Vec<String> {
    let attempts = || scores.trials.iter().flat_map(|trial| &trial.attempts);
    let timed_by = |source: StampSource| {
        attempts()
            .filter(|scored| scored.attempt.source == Some(source))
            .count()
    };
    let mut causes = Vec::new();
    // A slow window matters only to the input that it timed.
    if let Some(timing) = scores.timing
        && timed_by(StampSource::Window) > 0
    {
        if let Some(frame) = timing.frame_median_ms
            && frame > SLOW_FRAME
        {
            causes.push(format!("a frame took {frame} ms"));
        }
        if let Some(longest) = timing.longest_stall_ms {
            let stalls = counted(timing.stalls as usize, "stall");
            causes.push(format!("{stalls}, the longest {longest} ms"));
        }
    }
    let by_server = timed_by(StampSource::X11Server);
    let is_over_a_quarter = by_server * 4 > attempts().count();
    if is_over_a_quarter {
        let coarse = counted(by_server, "attempt");
        causes.push(format!("{coarse} timed to the millisecond only"));
    }
    causes
}
