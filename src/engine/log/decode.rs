//! Reads the rows of a log as records.

use std::num::NonZeroU32;
use std::str::FromStr;
use std::sync::Arc;

use chrono::DateTime;
use csv::StringRecord;
use serde_json::{Value, json};

use super::column::{self, LogColumn};
use crate::VERSION;
use crate::base::text::whole_lines;
use crate::base::time::Micros;
use crate::engine::session::event::{Attempt, DATA_FORMAT, Event, ImpossibleEvent, Pickup, Record};

/// A fault in a log, with the number of the line that has it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct LogFault {
    line: u64,
    kind: LogFaultKind,
}

/// What is wrong with a line of a log.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LogFaultKind {
    #[error("this file is not the log of a session")]
    NotALog,
    #[error("this is not UTF-8 text")]
    NotText,
    #[error("this is not the log's header. Was it saved again from a spreadsheet?")]
    WrongHeader,
    #[error("this row has {0} cells, but every row of a log has {due}", due = column::ALL.len())]
    CellCount(usize),
    #[error("`{column}` cannot be `{:.60}`", text.escape_debug().to_string())]
    Cell { column: LogColumn, text: String },
    #[error("`seq` is {found}, and should be {due}: a row is missing or repeated")]
    Seq { found: String, due: u64 },
    #[error("the event `{name:.40}` cannot be read: {cause}")]
    Detail {
        name: String,
        cause: Arc<serde_json::Error>,
    },
    #[error("the first event is not session_start")]
    NoStart,
    #[error(transparent)]
    Newer(#[from] NewerFormat),
    #[error(transparent)]
    ImpossibleEvent(#[from] ImpossibleEvent),
}

/// The error for data that a later release of the program wrote, in a format that this release
/// cannot read.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "this is data format {0}, from a newer Hanoi Lab. Version {VERSION} reads up to format \
     {DATA_FORMAT}: please upgrade"
)]
pub struct NewerFormat(u64);

impl LogFault {
    /// A fault in the line of the record with the number `seq`. The header counts as record 0.
    pub fn at(seq: u64, kind: impl Into<LogFaultKind>) -> LogFault {
        LogFault {
            line: seq + 1,
            kind: kind.into(),
        }
    }
}

/// Splits a log into its complete lines and the incomplete rest that a crash may have left. A power
/// cut can leave zeros in place of the last write, so a last line with zeros counts as incomplete
/// too.
pub fn split_torn(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end = whole_lines(bytes);
    let last_line_start = whole_lines(&bytes[..end.saturating_sub(1)]);
    if bytes[last_line_start..end].contains(&0) {
        bytes.split_at(last_line_start)
    } else {
        bytes.split_at(end)
    }
}

/// Reads the number that the first of some rows begins with.
pub fn first_number(rows: &str) -> Option<u64> {
    let number: NonZeroU32 = rows.split_once(',')?.0.parse().ok()?;
    Some(number.get().into())
}

/// Reads a log that consists of complete lines, beginning with its header.
pub fn decode(bytes: &[u8]) -> Result<Vec<Record>, LogFault> {
    decode_from(0, bytes)
}

/// Reads some complete lines of a log, of which the first is the record with the number `first`.
/// The header counts as record 0.
pub fn decode_from(first: u64, bytes: &[u8]) -> Result<Vec<Record>, LogFault> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes);
    let mut cells = StringRecord::new();
    let mut records = Vec::new();
    for seq in first.. {
        match reader.read_record(&mut cells) {
            Ok(true) => {}
            Ok(false) => break,
            // The bytes are in memory and rows may have any length, so invalid UTF-8 is the only
            // possible error.
            Err(_) => return Err(LogFault::at(seq, LogFaultKind::NotText)),
        }
        if seq > 0 {
            let record = Line(&cells).record(seq);
            records.push(record.map_err(|kind| LogFault::at(seq, kind))?);
        } else if cells != *column::NAMES {
            return Err(LogFault::at(seq, LogFaultKind::WrongHeader));
        }
    }
    Ok(records)
}

/// Refuses a data format that is newer than this release. Call this before reading anything else of
/// the data.
pub fn check_format(format: &Value) -> Result<(), NewerFormat> {
    match format.as_u64() {
        Some(format) if format > DATA_FORMAT.into() => Err(NewerFormat(format)),
        _ => Ok(()),
    }
}

/// The cells of one line of a log.
struct Line<'a>(&'a StringRecord);

impl Line<'_> {
    fn record(&self, seq: u64) -> Result<Record, LogFaultKind> {
        if self.0.len() != column::ALL.len() {
            return Err(LogFaultKind::CellCount(self.0.len()));
        }
        if self.required::<u64>(LogColumn::Seq)? != seq {
            let found = self.text(LogColumn::Seq).to_owned();
            return Err(LogFaultKind::Seq { found, due: seq });
        }
        let event = match self.text(LogColumn::Event) {
            "pickup" => Event::Pickup(self.pickup()?),
            "attempt" => Event::Attempt(self.attempt()?),
            name => self.event_from_detail(name)?,
        };
        let parse_timestamp = |text: &str| DateTime::parse_from_rfc3339(text).ok();
        Ok(Record {
            seq,
            time: self.parse(LogColumn::TimeMs, Micros::parse)?,
            timestamp: self.parse(LogColumn::Timestamp, parse_timestamp)?,
            trial: self.optional(LogColumn::Trial)?,
            event,
        })
    }

    fn pickup(&self) -> Result<Pickup, LogFaultKind> {
        Ok(Pickup {
            disk: self.required(LogColumn::Disk)?,
            from: self.required(LogColumn::FromPeg)?,
            source: self.optional(LogColumn::StampSource)?,
        })
    }

    fn attempt(&self) -> Result<Attempt, LogFaultKind> {
        let attempt = Attempt {
            disk: self.optional(LogColumn::Disk)?,
            from: self.optional(LogColumn::FromPeg)?,
            to: self.optional(LogColumn::ToPeg)?,
            reason: self.optional(LogColumn::Reason)?,
            method: self.optional(LogColumn::Input)?,
            source: self.optional(LogColumn::StampSource)?,
            state: self.required(LogColumn::State)?,
        };
        if attempt.verdict() != self.required(LogColumn::Outcome)? {
            return Err(self.fault_in(LogColumn::Outcome));
        }
        Ok(attempt)
    }

    fn event_from_detail(&self, name: &str) -> Result<Event, LogFaultKind> {
        let unreadable = |cause| LogFaultKind::Detail {
            name: name.to_owned(),
            cause: Arc::new(cause),
        };
        let detail = match self.text(LogColumn::Detail) {
            "" => Value::Null,
            text => serde_json::from_str(text).map_err(unreadable)?,
        };
        if name == "session_start" {
            check_format(&detail["format"])?;
        }
        serde_json::from_value(json!({ "event": name, "detail": detail })).map_err(unreadable)
    }

    fn text(&self, column: LogColumn) -> &str {
        &self.0[column as usize]
    }

    fn parse<T>(
        &self,
        column: LogColumn,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, LogFaultKind> {
        parse(self.text(column)).ok_or_else(|| self.fault_in(column))
    }

    fn required<T: FromStr>(&self, column: LogColumn) -> Result<T, LogFaultKind> {
        self.parse(column, |text| text.parse().ok())
    }

    fn optional<T: FromStr>(&self, column: LogColumn) -> Result<Option<T>, LogFaultKind> {
        if self.text(column).is_empty() {
            return Ok(None);
        }
        self.required(column).map(Some)
    }

    fn fault_in(&self, column: LogColumn) -> LogFaultKind {
        let text = self.text(column).to_owned();
        LogFaultKind::Cell { column, text }
    }
}
