//! The JSON files that describe the columns of each kind of TSV file. BIDS calls them sidecars.

use serde_json::{Value, json};

use super::column_name;
use crate::base::keyword::in_words;
use crate::engine::measure::{ColumnInfo, ColumnType, DataTable, Layout};

pub fn events(layout: &Layout) -> Value {
    let mut sidecar = json!({
        "TaskName": "hanoi",
        "onset": { "Description": "The attempt's start, since the session's.", "Units": "s" },
        "duration": { "Description": "From pick-up to drop.", "Units": "s" },
        "trial_type": { "Description": "The attempt's outcome." },
    });
    for column in layout.columns(DataTable::Moves) {
        sidecar[column_name(&column)] = describe(&column);
    }
    sidecar
}

pub fn trials(layout: &Layout) -> Value {
    let mut sidecar = json!({ "TaskName": "hanoi" });
    for column in layout.columns(DataTable::Trials) {
        sidecar[column_name(&column)] = describe(&column);
    }
    sidecar
}

pub fn describe(column: &ColumnInfo) -> Value {
    let mut entry = json!({ "Description": column.definition });
    match column.kind {
        ColumnType::Milliseconds => entry["Units"] = column.unit().into(),
        ColumnType::Category(words) => {
            let levels = words.iter().map(|word| (*word, in_words(word)));
            entry["Levels"] = levels.collect();
        }
        _ => {}
    }
    entry
}
