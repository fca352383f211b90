//! What an analyst should look into before trusting a session's numbers.

use maud::{Markup, html};

use super::parts::{session_name, table};
use crate::measure::Scores;
use crate::store::Remarks;

pub fn section(sessions: &[Scores], remarks: &Remarks) -> Markup {
    let mut rows = Vec::new();
    for scores in sessions {
        let mut concerns = scores.concerns();
        concerns.extend(scores.notes.iter().map(|note| format!("note: {note}")));
        let concerns = concerns.join("; ");
        if !concerns.is_empty() {
            rows.push([session_name(scores), concerns]);
        }
    }
    html! {
        h2 #quality { "Data quality" }
        @if rows.is_empty() {
            p {
                "No session was interrupted or resumed, lost focus, failed a check, or had "
                "implausible latencies, late times or coarse timing."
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
