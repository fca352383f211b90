//! From records to the log's bytes.

use serde_json::{Value, json};

use super::column::{self, LogColumn};
use crate::base::csv_text::{self, BOM};
use crate::engine::measure::Cell;
use crate::engine::session::event::{Event, Record};
use crate::engine::tower::Peg;

pub fn header() -> Vec<u8> {
    [BOM, &csv_text::rows([column::NAMES])].concat()
}

pub fn encode(records: &[Record]) -> Vec<u8> {
    csv_text::rows(records.iter().map(row))
}

fn row(record: &Record) -> Vec<String> {
    let mut row = vec![String::new(); column::ALL.len()];
    let mut set = |column: LogColumn, cell: Cell| row[column as usize] = cell.text();
    set(LogColumn::Seq, record.seq.into());
    set(LogColumn::TimeMs, record.time.into());
    set(LogColumn::Timestamp, record.timestamp.into());
    set(LogColumn::Event, record.event.name().into());
    set(LogColumn::Trial, record.trial.into());
    match &record.event {
        Event::Pickup(pickup) => {
            set(LogColumn::Disk, pickup.disk.into());
            set(LogColumn::FromPeg, pickup.from.name().into());
            set(LogColumn::StampSource, Cell::word(pickup.source));
        }
        Event::Attempt(attempt) => {
            set(LogColumn::Disk, attempt.disk.into());
            set(LogColumn::FromPeg, attempt.from.map(Peg::name).into());
            set(LogColumn::ToPeg, attempt.to.map(Peg::name).into());
            set(LogColumn::Outcome, Cell::word(Some(attempt.verdict())));
            set(LogColumn::Reason, Cell::word(attempt.reason));
            set(LogColumn::Input, Cell::word(attempt.method));
            set(LogColumn::StampSource, Cell::word(attempt.source));
            set(LogColumn::State, attempt.state.into());
        }
        other => {
            let detail = json!(other).get("detail").map(Value::to_string);
            set(LogColumn::Detail, detail.into());
        }
    }
    row
}
