//! Reads a table of trials: a CSV file or a workbook with one trial in each row.

use std::sync::Arc;

use super::{CHOOSE_DISKS, DISKS, KEYS, NOTE, START, WrittenTrial, known_keys};
use crate::base::number::DecimalMark;
use crate::engine::plan::{Settings, TAG_PREFIX};
use crate::files::table::{self, Expected};
use crate::study::MAX_TRIALS;
use crate::study::fault::TablePlace;
use crate::study::reader::{Entries, Entry, Node, Place, Section, Value};
use crate::study::source::Source;

/// The column that sets `appearance.skin`. A cell cannot hold the whole table `appearance`.
const SKIN_COLUMN: &str = "skin";

/// Reads the table of trials that a block's `key` names. Each row is read as if it were a trial in
/// the session file.
pub fn read_table(block: Entries, key: &str, file: &str, source: &mut Source) -> Vec<WrittenTrial> {
    let Some(bytes) = block.read(key, |_| source.attach(file, table::MAX_BYTES)) else {
        return vec![];
    };
    let about_file = |message: &str| format!("`{key}` {file}: {message}");
    let known = known_keys();
    let columns = [&known[..], &[SKIN_COLUMN]].concat();
    let expected = Expected {
        known: &columns,
        essential: &[DISKS.name, START.name, CHOOSE_DISKS.name],
        ignored: &[NOTE.name],
        decimal_columns: &keys_with_decimals(),
        prefix: Some(TAG_PREFIX),
        max_rows: MAX_TRIALS,
        ..Expected::PLAIN
    };
    let table = match table::parse(&bytes, &expected) {
        Ok(table) => table,
        Err(cause) => {
            block.fault(key, about_file(&cause.to_string()));
            return vec![];
        }
    };
    for fault in &table.unknown {
        let message = format!("{fault} (name a column `note` to have it ignored)");
        block.fault(key, about_file(&message));
    }
    for note in &table.warnings {
        block.warn(key, about_file(note));
    }
    if table.rows().next().is_none() {
        block.fault(key, about_file("there are no rows under its header"));
    }
    let file: Arc<str> = file.into();
    let read_row = |row| {
        let node = row_as_node(row, &file, table.decimal_mark);
        WrittenTrial::read(block.open(&node, &known)?, source)
    };
    table.rows().filter_map(read_row).collect()
}

fn keys_with_decimals() -> Vec<&'static str> {
    KEYS.iter()
        .chain(Settings::KEYS)
        .filter(|key| key.accepts().has_decimals())
        .map(|key| key.name())
        .collect()
}

fn row_as_node(row: table::TableRow, file: &Arc<str>, mark: DecimalMark) -> Node {
    let place = |column| {
        Place::Table(TablePlace {
            file: file.clone(),
            row: row.number,
            column,
        })
    };
    let entry = |key: &str, column, value| Entry {
        key: key.to_owned(),
        key_place: place(column),
        node: Node {
            value,
            place: place(column),
        },
    };
    let mut entries = Vec::new();
    for (column, cell) in row.cells {
        let own = entry(column, Some(column), Value::Cell(cell, mark));
        entries.push(match column {
            SKIN_COLUMN => entry("appearance", Some(column), Value::Table(vec![own])),
            _ => own,
        });
    }
    if !row.prefixed.is_empty() {
        let tag = |(name, cell): (String, _)| entry(&name, None, Value::Cell(cell, mark));
        let tags = row.prefixed.into_iter().map(tag).collect();
        entries.push(entry("tags", None, Value::Table(tags)));
    }
    Node {
        value: Value::Table(entries),
        place: place(None),
    }
}
