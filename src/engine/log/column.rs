//! The columns of events.csv.

use strum::{VariantArray, VariantNames};

use crate::engine::column_info::ColumnInfo;
use crate::engine::column_info::ColumnType::{Category, Integer, Milliseconds, Text, Timestamp};
use crate::engine::session::event::{Event, Method, Reason, StampSource, Verdict};
use crate::engine::tower::Peg;

/// A column of the log. The columns have this order in every data format.
#[derive(
    Clone, Copy, Debug, PartialEq, strum::Display, strum::IntoStaticStr, VariantArray, VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum LogColumn {
    Seq,
    TimeMs,
    Timestamp,
    Event,
    Trial,
    Disk,
    FromPeg,
    ToPeg,
    Outcome,
    Reason,
    Input,
    StampSource,
    State,
    Detail,
}

pub const ALL: &[LogColumn] = <LogColumn as VariantArray>::VARIANTS;
pub const NAMES: &[&str] = <LogColumn as VariantNames>::VARIANTS;

/// The log's entries in the codebook.
pub fn columns() -> Vec<ColumnInfo> {
    ALL.iter().map(|&column| info(column)).collect()
}

fn info(column: LogColumn) -> ColumnInfo {
    const AS_IN_MOVES: &str = "attempt: as in moves.csv.";
    let (kind, definition) = match column {
        LogColumn::Seq => (Integer, "The event's number, from 1, with no gaps."),
        LogColumn::TimeMs => (
            Milliseconds,
            "Since the session's start, on a monotonic clock. It never decreases, and leaves out \
             time asleep or before a resume.",
        ),
        LogColumn::Timestamp => (
            Timestamp,
            "The latest wall-clock anchor plus the monotonic time since. session_start, wake and \
             resume each set an anchor.",
        ),
        LogColumn::Event => (Category(Event::VARIANTS), "What happened."),
        LogColumn::Trial => (Integer, "The trial that was running."),
        LogColumn::Disk => (Integer, "pickup and attempt: the disk."),
        LogColumn::FromPeg => (Category(Peg::NAMES), "pickup and attempt: where it began."),
        LogColumn::ToPeg => (Category(Peg::NAMES), "attempt: where the disk was put."),
        LogColumn::Outcome => (Category(Verdict::VARIANTS), AS_IN_MOVES),
        LogColumn::Reason => (Category(Reason::VARIANTS), AS_IN_MOVES),
        LogColumn::Input => (Category(Method::VARIANTS), AS_IN_MOVES),
        LogColumn::StampSource => (
            Category(StampSource::VARIANTS),
            "pickup and attempt: what timed it.",
        ),
        LogColumn::State => (Text, "attempt: the board afterwards."),
        LogColumn::Detail => (Text, "Everything else about the event, as JSON."),
    };
    ColumnInfo::new(column.into(), kind, definition)
}
