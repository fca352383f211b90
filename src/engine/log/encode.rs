//! Writes records as the rows of a log.

use serde_json::{Value, json};

use super::column::{self, LogColumn};
use crate::base::csv_text::{self, BOM};
use crate::base::time::rfc3339;
use crate::engine::session::event::{Event, Record};

pub fn header() -> Vec<u8> {
    [BOM, &csv_text::rows([column::NAMES])].concat()
}

pub fn encode(records: &[Record]) -> Vec<u8> {
    csv_text::rows(records.iter().map(row))
}

/// Writes records as rows of events.csv, and returns the rows as text.
pub fn encode_text(records: &[Record]) -> String {
    String::from_utf8_lossy(&encode(records)).into_owned()
}

fn row(record: &Record) -> Vec<String> {
    let mut row = vec![String::new(); column::ALL.len()];
    let mut set = |column: LogColumn, text: String| row[column as usize] = text;
    set(LogColumn::Seq, record.seq.to_string());
    set(LogColumn::TimeMs, record.time.to_string());
    set(LogColumn::Timestamp, rfc3339(record.timestamp));
    set(LogColumn::Event, record.event.name().to_owned());
    set(LogColumn::Trial, or_empty(record.trial));
    match &record.event {
        Event::Pickup(pickup) => {
            set(LogColumn::Disk, pickup.disk.to_string());
            set(LogColumn::FromPeg, pickup.from.to_string());
            set(LogColumn::StampSource, or_empty(pickup.source));
        }
        Event::Attempt(attempt) => {
            set(LogColumn::Disk, or_empty(attempt.disk));
            set(LogColumn::FromPeg, or_empty(attempt.from));
            set(LogColumn::ToPeg, or_empty(attempt.to));
            set(LogColumn::Outcome, attempt.verdict().to_string());
            set(LogColumn::Reason, or_empty(attempt.reason));
            set(LogColumn::Input, or_empty(attempt.method));
            set(LogColumn::StampSource, or_empty(attempt.source));
            set(LogColumn::State, attempt.state.to_string());
        }
        // A detail is a JSON object, which no spreadsheet takes for a formula.
        other => set(LogColumn::Detail, or_empty(json!(other).get("detail"))),
    }
    row
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Whether `lines` are just what this release or an earlier one writes for the records that were read
/// from them. An earlier release leaves out the keys that have been added since, such as new settings.
pub fn is_as_written(records: &[Record], lines: &str) -> bool {
    if encode(records) == lines.as_bytes() {
        return true;
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(lines.as_bytes());
    let as_earlier = |(record, sent): (&Record, csv::StringRecord)| {
        let mut row = row(record);
        let detail = LogColumn::Detail as usize;
        if let (Ok(mut own), Ok(sent)) = (row[detail].parse(), sent[detail].parse()) {
            keep_keys_of(&sent, &mut own);
            row[detail] = own.to_string();
        }
        row
    };
    let pairs = records.iter().zip(reader.records().flatten());
    csv_text::rows(pairs.map(as_earlier)) == lines.as_bytes()
}

fn keep_keys_of(model: &Value, value: &mut Value) {
    match value {
        Value::Object(entries) => entries.retain(|key, own| {
            let found = model.get(key);
            found.inspect(|model| keep_keys_of(model, own)).is_some()
        }),
        Value::Array(items) => {
            for (index, own) in items.iter_mut().enumerate() {
                keep_keys_of(&model[index], own);
            }
        }
        _ => {}
    }
}
