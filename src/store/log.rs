//! The rows of events.csv. Each record is one physical line, so a cut can tear only the last.

use std::str::FromStr;

use chrono::DateTime;
use serde_json::{Value, json};
use strum::VariantNames;

use super::file::whole_lines;
use crate::measure::{Cell, ColumnInfo, ColumnType, ColumnType::*};
use crate::puzzle::Peg;
use crate::session::event::{
    Attempt, DATA_FORMAT, Event, Method, Pickup, Reason, Record, StampSource, Verdict,
};
use crate::table::write::{self, BOM};
use crate::time::Micros;

#[rustfmt::skip]
const COLUMNS: [(&str, ColumnType, &str); 14] = [
    ("seq", Integer, "The event's number, from 1, with no gaps."),
    ("time_ms", Milliseconds, "Since the session's start, on a monotonic clock. It never decreases, and leaves out time asleep or before a resume."),
    ("timestamp", Timestamp, "The latest wall-clock anchor plus the monotonic time since. session_start, wake and resume each set an anchor."),
    ("event", Category(Event::VARIANTS), "What happened."),
    ("trial", Integer, "The trial that was running."),
    ("disk", Integer, "pickup and attempt: the disk."),
    ("from_peg", Category(Peg::NAMES), "pickup and attempt: where it began."),
    ("to_peg", Category(Peg::NAMES), "attempt: where the disk was put."),
    ("outcome", Category(Verdict::VARIANTS), "attempt: as in moves.csv."),
    ("reason", Category(Reason::VARIANTS), "attempt: as in moves.csv."),
    ("input", Category(Method::VARIANTS), "attempt: as in moves.csv."),
    ("stamp_source", Category(StampSource::VARIANTS), "pickup and attempt: what timed it."),
    ("state", Text, "attempt: the board afterwards."),
    ("detail", Text, "Everything else about the event, as JSON."),
];

pub fn columns() -> Vec<ColumnInfo> {
    COLUMNS
        .map(|(name, kind, definition)| ColumnInfo::new(name, kind, definition))
        .into()
}

pub(super) fn header() -> Vec<u8> {
    [BOM, &write::rows([COLUMNS.map(|(name, ..)| name)])].concat()
}

pub(super) fn encode(records: &[Record]) -> Vec<u8> {
    write::rows(records.iter().map(|record| {
        let name: &str = (&record.event).into();
        let mut row: Vec<Cell> = vec![
            record.seq.into(),
            record.time.into(),
            record.timestamp.into(),
            name.into(),
            record.trial.into(),
        ];
        row.extend(event_cells(&record.event));
        row.into_iter().map(|cell| cell.text())
    }))
}

fn event_cells(event: &Event) -> [Cell<'static>; 9] {
    let mut cells = [const { Cell::Empty }; 9];
    let [
        disk,
        from,
        to,
        outcome,
        reason,
        input,
        source,
        state,
        detail,
    ] = &mut cells;
    match event {
        Event::Pickup(pickup) => {
            (*disk, *from, *source) = (
                pickup.disk.into(),
                pickup.from.name().into(),
                Cell::word(pickup.source),
            );
        }
        Event::Attempt(attempt) => {
            (*disk, *from) = (attempt.disk.into(), attempt.from.name().into());
            (*to, *state) = (attempt.to.map(Peg::name).into(), attempt.state.into());
            (*outcome, *reason) = (
                Cell::word(Some(attempt.verdict())),
                Cell::word(attempt.reason),
            );
            (*input, *source) = (Cell::word(attempt.method), Cell::word(attempt.source));
        }
        _ => *detail = json!(event).get("detail").map(Value::to_string).into(),
    }
    cells
}

/// The whole lines, and the torn tail after them. A power cut can leave zeros in place of the last write.
pub(super) fn split_torn(bytes: &[u8]) -> (&[u8], &[u8]) {
    let whole = whole_lines(bytes);
    let last = whole_lines(&bytes[..whole.saturating_sub(1)]);
    bytes.split_at(if bytes[last..whole].contains(&0) {
        last
    } else {
        whole
    })
}

/// The line of the file that holds a record.
pub(super) fn line_of(seq: u64) -> u64 {
    seq + 1
}

/// Reads whole lines. The error names the first one that is damaged.
pub(super) fn decode(bytes: &[u8]) -> Result<Vec<Record>, String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes);
    let (mut row, mut records) = (csv::StringRecord::new(), Vec::new());
    for seq in 0.. {
        let at_line = |cause: String| format!("line {}: {cause}", line_of(seq));
        if !reader
            .read_record(&mut row)
            .map_err(|_| at_line("this is not UTF-8 text".into()))?
        {
            break;
        }
        if seq > 0 {
            records.push(record(&row, seq).map_err(at_line)?);
        } else if !row.iter().eq(COLUMNS.map(|(name, ..)| name)) {
            return Err(at_line(
                "this is not the log's header. Was it saved again from a spreadsheet?".into(),
            ));
        }
    }
    Ok(records)
}

struct Cells<'a>(&'a csv::StringRecord);

impl Cells<'_> {
    fn read<T>(&self, column: usize, parse: impl Fn(&str) -> Option<T>) -> Result<T, String> {
        let text = &self.0[column];
        parse(text).ok_or_else(|| {
            format!(
                "`{}` cannot be `{:.60}`",
                COLUMNS[column].0,
                text.escape_debug().to_string()
            )
        })
    }

    fn required<T: FromStr>(&self, column: usize) -> Result<T, String> {
        self.read(column, |text| text.parse().ok())
    }

    fn optional<T: FromStr>(&self, column: usize) -> Result<Option<T>, String> {
        (!self.0[column].is_empty())
            .then(|| self.required(column))
            .transpose()
    }
}

fn record(row: &csv::StringRecord, seq: u64) -> Result<Record, String> {
    if row.len() != COLUMNS.len() {
        return Err(format!(
            "there are {} cells, and should be {}",
            row.len(),
            COLUMNS.len()
        ));
    }
    let cells = Cells(row);
    if cells.required::<u64>(0)? != seq {
        return Err(format!(
            "`seq` is {}, and should be {seq}: a row is missing or repeated",
            &row[0]
        ));
    }
    let event = match &row[3] {
        "pickup" => Event::Pickup(Pickup {
            disk: cells.required(5)?,
            from: cells.required(6)?,
            source: cells.optional(11)?,
        }),
        "attempt" => {
            let attempt = Attempt {
                disk: cells.optional(5)?,
                from: cells.required(6)?,
                to: cells.optional(7)?,
                reason: cells.optional(9)?,
                method: cells.optional(10)?,
                source: cells.optional(11)?,
                state: cells.required(12)?,
            };
            cells.read(8, |text| {
                (text.parse() == Ok(attempt.verdict())).then_some(Event::Attempt(attempt))
            })?
        }
        name => detailed(name, &row[13])?,
    };
    Ok(Record {
        seq,
        time: cells.read(1, Micros::parse)?,
        timestamp: cells.read(2, |text| DateTime::parse_from_rfc3339(text).ok())?,
        trial: cells.optional(4)?,
        event,
    })
}

fn detailed(name: &str, detail: &str) -> Result<Event, String> {
    let unreadable = |cause| format!("the event `{name:.40}` cannot be read: {cause}");
    let detail: Value = if detail.is_empty() {
        Value::Null
    } else {
        serde_json::from_str(detail).map_err(unreadable)?
    };
    if name == "session_start" {
        check_format(&detail)?;
    }
    serde_json::from_value(json!({ "event": name, "detail": detail })).map_err(unreadable)
}

/// Refuses what a later release wrote, before anything else is made of it.
pub(super) fn check_format(described: &Value) -> Result<(), String> {
    match described["format"].as_u64() {
        Some(format) if format > DATA_FORMAT.into() => Err(format!(
            "this is data format {format}, from a newer Hanoi Lab. Version {} reads up to format {DATA_FORMAT}: \
             please upgrade",
            crate::VERSION
        )),
        _ => Ok(()),
    }
}
