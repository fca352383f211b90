//! Each session's scores, and each of its trials drawn move by move.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

use maud::{Markup, PreEscaped, html};

use super::markup::{own_values, session_name, table};
use super::trial;
use crate::base::english::counted;
use crate::engine::measure::Scores;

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
                (trial::section(score))
            }
        }
    }
}
