//! The Sessions section: a table of each session's scores, followed by each session's trials.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

use maud::{Markup, PreEscaped, html};

use super::markup::{session_name, study_values, table};
use super::trial;
use crate::base::english::counted;
use crate::engine::measure::Scores;

/// Sessions are drawn until their HTML reaches this size, so that the report of a large study still
/// opens quickly.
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

/// Draws each session as soon as it has been scored, while the searches for its problems' shortest
/// paths are still cached.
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

    /// Returns the session's HTML, or `None` once enough sessions have been drawn to fill the page.
    pub fn draw(&self, scores: &Scores) -> Option<String> {
        if self.bytes.load(Ordering::Relaxed) > BUDGET_BYTES {
            return None;
        }
        let html = session(scores, self.is_only_session).into_string();
        self.bytes.fetch_add(html.len(), Ordering::Relaxed);
        Some(html)
    }
}

/// Renders the section. `early` has the HTML of each session that [`EarlyDrawing`] has already
/// drawn.
pub fn section(sessions: &[&Scores], early: &[Option<String>]) -> Markup {
    let drawn = draw_within_budget(sessions, early);
    html! {
        h2 #sessions { "Sessions" }
        (table("sessions", &HEADER, sessions.iter().copied().map(scores_row)))
        @if drawn.len() < sessions.len() {
            p.note {
                "To keep this page small, the trials are drawn for only the first " (drawn.len())
                " of the " (sessions.len()) " sessions. To see the trials of another session, run "
                code { "hanoi report" }
                " on that session's folder."
            }
        }
        @for session in drawn {
            (session)
        }
    }
}

/// Returns a session's values for the columns in [`HEADER`].
fn scores_row(scores: &Scores) -> [String; 9] {
    let solved = scores.totals().solved;
    let optimal = scores.totals().optimal;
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

/// Returns the HTML of as many sessions as fit in [`BUDGET_BYTES`]. The first session is always
/// included, whatever its size.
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
            (study_values(&scores.study_values))
            @for score in &scores.trials {
                (trial::section(score))
            }
        }
    }
}
