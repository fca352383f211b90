//! A session's totals, beside those of the participant's earlier visits.

use super::table::{TextTable, or_dash, row};
use crate::results::analysis::measures::{COUNT_TIME, PLANNING_TIME, TIME_PER_MOVE};
use crate::results::analysis::session::SessionResult;

/// The most earlier visits that fit beside the sheet's own.
const MAX_EARLIER_VISITS: usize = 4;

/// A row of the totals: its title, and how to get a session's cell.
type Total = (&'static str, fn(&SessionResult) -> Option<String>);

const TOTALS: [Total; 10] = [
    ("Solved in the fewest moves", |session| {
        out_of(session.totals.optimal, session.totals.comparable)
    }),
    ("Solved", |session| {
        out_of(session.totals.solved, session.totals.problems)
    }),
    ("Moves", |session| Some(session.moves?.to_string())),
    ("Excess moves, in solved trials", |session| {
        let excess = session.scored().filter_map(|trial| trial.excess_moves);
        Some(excess.reduce(u32::saturating_add)?.to_string())
    }),
    ("Violations", |session| {
        Some(session.violations?.to_string())
    }),
    ("Median planning time", |session| {
        seconds(PLANNING_TIME.score_of(session.scored()))
    }),
    ("Median time per move", |session| {
        seconds(TIME_PER_MOVE.score_of(session.scored()))
    }),
    ("Correct counts", |session| {
        let correct = session
            .scored_counts()
            .filter(|trial| trial.count_correct == Some(true));
        out_of(correct.count(), session.scored_counts().count())
    }),
    ("Median time to answer", |session| {
        seconds(COUNT_TIME.score_of(session.scored_counts()))
    }),
    ("Points", |session| Some(session.points?.to_string())),
];

/// `usable` has the sessions that the study's results use.
pub fn table(session: &SessionResult, usable: &[&SessionResult]) -> TextTable {
    let is_earlier = |other: &&SessionResult| {
        other.header.person() == session.header.person()
            && other.header.visit < session.header.visit
    };
    let mut visits = Vec::from_iter(usable.iter().copied().filter(is_earlier));
    // The first visit is the baseline, so it stays when there is no room for all.
    if visits.len() > MAX_EARLIER_VISITS {
        visits.drain(1..=visits.len() - MAX_EARLIER_VISITS);
    }
    visits.push(session);

    let title = |visit: &&SessionResult| {
        let remark = if visit.is_cut_short() {
            " (incomplete)"
        } else {
            ""
        };
        format!("Visit {}{remark}", visit.header.visit)
    };
    let mut table = vec![row("Totals", visits.iter().map(title))];
    for (title, cell_of) in TOTALS {
        let cells = Vec::from_iter(visits.iter().map(|visit| cell_of(visit)));
        if cells.iter().any(Option::is_some) {
            table.push(row(title, cells.into_iter().map(or_dash)));
        }
    }
    table
}

fn out_of(count: usize, total: usize) -> Option<String> {
    (total > 0).then(|| {
        format!(
            "{count} of {total} ({:.0}%)",
            100.0 * count as f64 / total as f64
        )
    })
}

fn seconds(time: Option<f64>) -> Option<String> {
    Some(format!("{:.2} s", time?))
}
