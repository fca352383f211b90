//! The Sessions section: a table of each session's scores, followed by each session's trials.

use std::collections::BTreeMap;
use std::sync::Mutex;

use maud::{Markup, PreEscaped, html};

use super::markup::{folded_if_long, session_name, study_values, table};
use super::trial;
use crate::base::english::counted;
use crate::base::sync::lock;
use crate::data::Member;
use crate::engine::measure::Scores;
use crate::engine::session::event::PersonId;
use crate::results::analysis::session::SessionResult;

/// Sessions are drawn until their HTML reaches this size, so that the report of a large study still
/// opens quickly.
const BUDGET_BYTES: usize = 5_000_000;

const HEADER: [&str; 9] = [
    "Session",
    "Study",
    "Group",
    "Origin",
    "Problems",
    "Solved",
    "In the fewest moves",
    "Moves",
    "Violations",
];

/// Draws each session as soon as it has been scored, while its moves are still in memory.
pub struct Drawings<'a> {
    is_only_session: bool,
    /// How many bytes have been drawn for each visit of each participant.
    bytes: Mutex<BTreeMap<(PersonId<'a>, u32), usize>>,
}

impl<'a> Drawings<'a> {
    pub fn new(session_count: usize) -> Drawings<'a> {
        Drawings {
            is_only_session: session_count == 1,
            bytes: Mutex::default(),
        }
    }

    /// Returns the session's HTML, or `None` if the sessions before it already fill the page. Those
    /// after it do not count, so the page is the same in whatever order the cores get to them.
    pub fn draw(&self, member: &'a Member, scores: &Scores) -> Option<String> {
        let place = (member.person(), member.visit);
        let before: usize = lock(&self.bytes)
            .range(..place)
            .map(|(_, bytes)| bytes)
            .sum();
        if before > BUDGET_BYTES {
            return None;
        }
        let html = session(scores, self.is_only_session).into_string();
        *lock(&self.bytes).entry(place).or_default() += html.len();
        Some(html)
    }
}

/// Renders the section, from each session and any HTML that [`Drawings`] gave for it.
pub fn section(sessions: &[(&SessionResult, Option<&str>)]) -> Markup {
    let drawn = within_budget(sessions.iter().map_while(|&(_, html)| html));
    let rows = sessions.iter().map(|(session, _)| scores_row(session));
    html! {
        h2 #sessions { "Sessions" }
        (folded_if_long("Show each session's scores", sessions.len(), table("sessions", &HEADER, rows)))
        @if drawn.len() < sessions.len() {
            p.note {
                "To keep this page small, the trials are drawn for only the first " (drawn.len())
                " of the " (sessions.len()) " sessions. To see the trials of another session, run "
                code { "hanoi report" }
                " on that session's folder."
            }
        }
        @for session in drawn {
            (PreEscaped(session))
        }
    }
}

/// Returns a session's values for the columns in [`HEADER`].
fn scores_row(session: &SessionResult) -> [String; 9] {
    let text = |total: Option<u32>| total.map(|total| total.to_string()).unwrap_or_default();
    [
        session_name(&session.header, session.is_superseded),
        session.header.study.clone(),
        session.header.group.clone(),
        session.header.origin.to_string(),
        session.totals.problems.to_string(),
        session.totals.solved.to_string(),
        session.totals.optimal.to_string(),
        text(session.moves),
        text(session.violations),
    ]
}

/// Returns the HTML of as many sessions as fit in [`BUDGET_BYTES`]. The first session is always
/// included, whatever its size.
fn within_budget<'a>(drawings: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut drawn = Vec::new();
    let mut bytes = 0;
    for html in drawings {
        bytes += html.len();
        if bytes > BUDGET_BYTES && !drawn.is_empty() {
            break;
        }
        drawn.push(html);
    }
    drawn
}

fn session(scores: &Scores, is_open: bool) -> Markup {
    let name = session_name(&scores.header, scores.is_superseded);
    html! {
        details open[is_open] {
            summary { (name) ": " (counted(scores.trials.len(), "trial")) }
            (study_values(&scores.study_values))
            @for score in &scores.trials {
                (trial::section(score))
            }
        }
    }
}
