//! Writes tables as the tab-separated text that BIDS requires.

use super::column_name;
use crate::base::time::Micros;
use crate::engine::measure::{Cell, DataTable, Layout, MoveScore, Scores};

/// The columns that BIDS defines for events.tsv. They come before the columns of moves.csv.
const EVENT_COLUMNS: [&str; 3] = ["onset", "duration", "trial_type"];

/// Returns the text of a session's events.tsv, which has a row for each attempt.
pub fn events(scores: &Scores, layout: &Layout) -> String {
    let columns = layout.columns(DataTable::Moves);
    let our_names = columns.iter().map(column_name);
    let mut text = line(EVENT_COLUMNS.into_iter().chain(our_names));

    let attempts = scores.trials.iter().flat_map(|trial| &trial.attempts);
    for (scored, row) in attempts.zip(scores.rows(DataTable::Moves, layout)) {
        let our_cells = row.iter().map(raw_text);
        text += &line(event_cells(scored).into_iter().chain(our_cells));
    }
    text
}

/// Returns the text of a session's beh.tsv, which has a row for each trial.
pub fn trials(scores: &Scores, layout: &Layout) -> String {
    let columns = layout.columns(DataTable::Trials);
    let mut text = line(columns.iter().map(column_name));
    for row in scores.rows(DataTable::Trials, layout) {
        text += &line(row.iter().map(raw_text));
    }
    text
}

/// Formats one row of a TSV file, with its line break.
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

/// Returns an attempt's values for the [`EVENT_COLUMNS`].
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

/// Returns a cell's text without the apostrophe that stops a spreadsheet from running it as a
/// formula. BIDS files are read by programs, which would take the apostrophe for part of the value.
fn raw_text(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => text.to_string(),
        other => other.text(),
    }
}
