//! What an analyst should look into before trusting a session's numbers.

use maud::{Markup, html};

use super::{session_name, table};
use crate::english::counted;
use crate::measure::{Scores, TOO_FAST};
use crate::session::event::{StampSource, Status};
use crate::store::Remarks;
use crate::time::Micros;

/// One frame of a 60 Hz display.
const SLOW_FRAME: Micros = Micros(16_700);

pub fn section(sessions: &[Scores], remarks: &Remarks) -> Markup {
    let flagged = sessions
        .iter()
        .map(|scores| [session_name(scores), concerns(scores).join("; ")]);
    let rows: Vec<[String; 2]> = flagged
        .filter(|[_, concerns]| !concerns.is_empty())
        .collect();
    html! {
        h2 #quality { "Data quality" }
        @if rows.is_empty() {
            p { "No session was interrupted or resumed, lost focus, or had implausible latencies or coarse timing." }
        } @else {
            (table("quality", &["Session", "To look into"], rows))
        }
        ul {
            @for fault in &remarks.faults { li { strong { "Could not be used: " } (fault) } }
            @for note in &remarks.notes { li { "Note: " (note) } }
        }
    }
}

fn concerns(scores: &Scores) -> Vec<String> {
    let times = |count: u32, what: &str| {
        (count > 0).then(|| format!("{what} {}", counted(count as usize, "time")))
    };
    let attempts = || scores.trials.iter().flat_map(|trial| &trial.attempts);
    // A slow window matters only to the input that it timed.
    let by_window = attempts().any(|scored| scored.attempt.source == Some(StampSource::Window));
    let timing = scores.timing.filter(|_| by_window).unwrap_or_default();
    let by_server = attempts()
        .filter(|scored| scored.attempt.source == Some(StampSource::X11Server))
        .count();
    let concerns = [
        (scores.status() == Status::Interrupted).then(|| "interrupted".to_owned()),
        times(scores.resumes, "resumed"),
        times(scores.suspends, "the computer slept"),
        times(scores.focus_losses(), "lost focus"),
        scores.too_fast().filter(|&count| count > 0).map(|count| {
            format!(
                "{} under {} ms",
                counted(count, "attempt"),
                TOO_FAST.as_ms()
            )
        }),
        timing
            .frame_median_ms
            .filter(|&frame| frame > SLOW_FRAME)
            .map(|frame| format!("coarse timing: a frame took {frame} ms")),
        timing.longest_stall_ms.map(|stall| {
            format!(
                "coarse timing: {}, the longest {stall} ms",
                counted(timing.stalls as usize, "stall")
            )
        }),
        (by_server * 4 > attempts().count()).then(|| {
            format!(
                "coarse timing: {} timed to the millisecond only",
                counted(by_server, "attempt")
            )
        }),
    ];
    concerns
        .into_iter()
        .flatten()
        .chain(scores.faults.iter().cloned())
        .collect()
}
