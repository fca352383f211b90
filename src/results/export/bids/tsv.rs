//! Tables as the tab-separated text that BIDS asks for.

use super::column_name;
use crate::base::time::Micros;
use crate::engine::measure::{Cell, DataTable, Layout, MoveScore, Scores};

/// The columns that come before ours in events.tsv.
const EVENT_COLUMNS: [&str; 3] = ["onset", "duration", "trial_type"];

/// A session's events.tsv.
pub fn events(scores: &Scores, layout: &Layout) -> String {
    let columns = layout.columns(DataTable::Moves);
    let our_names = columns.iter().map(column_name);
    let mut text = line(EVENT_COLUMNS.into_iter().chain(our_names));

    let attempts = scores.trials.iter().flat_map(|trial| &trial.attempts);
    for (scored, row) in attempts.zip(scores.rows(DataTable::Moves, layout)) {
        let our_cells = row.iter().map(unguarded);
        text += &line(event_cells(scored).into_iter().chain(our_cells));
    }
    text
}

/// A session's beh.tsv.
pub fn trials(scores: &Scores, layout: &Layout) -> String {
    let columns = layout.columns(DataTable::Trials);
    let mut text = line(columns.iter().map(column_name));
    for row in scores.rows(DataTable::Trials, layout) {
        text += &line(row.iter().map(unguarded));
    }
    text
}

/// One row, with its line break.
pub fn line(cells: impl IntoIterator<Item: AsRef<str>>) -> String {
    let fields: Vec<String> = cells.into_iter().map(|cell| field(cell.as_ref())).collect();
    fields.join("\t") + "\n"
}

fn field(cell: &str) -> String {
    let text = cell.replace(['\t', '\n', '\r'], " ");
    if text.is_empty() {
        "n/a".to_owned()
    } else if text.contains('"') {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// The cells under [`EVENT_COLUMNS`].
fn event_cells(scored: &MoveScore) -> [String; 3] {
    let trial_type = scored.attempt.verdict().to_string();
    let Some(times) = scored.times else {
        return [String::new(), String::new(), trial_type];
    };
    let duration = times.pickup.map(|pickup| times.drop - pickup);
    let onset = times.session - duration.unwrap_or(Micros::ZERO);
    [
        seconds(onset),
        duration.map(seconds).unwrap_or_default(),
        trial_type,
    ]
}

fn seconds(time: Micros) -> String {
    format!("{:.6}", time.as_s())
}

/// BIDS is read by programs, which would keep the guard against spreadsheets as part of the value.
fn unguarded(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => text.to_string(),
        other => other.text(),
    }
}
