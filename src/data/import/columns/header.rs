//! The columns that a table may have, and how those that it has are to be read.

use std::path::Path;
use std::sync::Arc;

use crate::base::number::DecimalMark;
use crate::base::time::Micros;
use crate::data::import::ANY_LOG;
use crate::data::import::cells::{self, filled, optional, shared};
use crate::data::import::fault::{Cause, Fault};
use crate::data::import::findings::Findings;
use crate::data::import::record::Source;
use crate::engine::plan::TAG_PREFIX;
use crate::engine::tower::Capacities;
use crate::files::table::{Cell, Expected, Row, Table};

const COLUMNS: &[&str] = &[
    // Required.
    "participant_id",
    "trial",
    "start",
    "goal",
    // The two pegs, or else the board.
    "from_peg",
    "to_peg",
    "state_after",
    // Optional.
    "drop_ms",
    "drop_s",
    "pickup_ms",
    "pickup_s",
    "trial_start_ms",
    "trial_start_s",
    "visit",
    "group",
    "block",
    "practice",
    "try_number",
    "problem",
    "move_limit",
    "time_limit_s",
    "outcome",
    "puzzle",
    "pegs",
    "capacities",
];

pub const EXPECTED: Expected = Expected {
    known: COLUMNS,
    essential: &["from_peg", "to_peg", "state_after"],
    decimal_columns: &[
        "drop_ms",
        "drop_s",
        "pickup_ms",
        "pickup_s",
        "trial_start_ms",
        "trial_start_s",
        "time_limit_s",
    ],
    prefix: Some(TAG_PREFIX),
    time_columns: &["drop_s", "pickup_s", "trial_start_s", "time_limit_s"],
    ..ANY_LOG
};

/// Where a table has both columns of a pair, the second is left out.
const ALTERNATIVES: [(&str, &str); 4] = [
    ("from_peg", "state_after"),
    ("drop_ms", "drop_s"),
    ("pickup_ms", "pickup_s"),
    ("trial_start_ms", "trial_start_s"),
];

/// How one table's rows are read.
pub struct Reading {
    pub source: Arc<Source>,
    pub start_column: &'static str,
    /// Columns that it has, but that are left out.
    pub unread: Vec<&'static str>,
    pub mark: DecimalMark,
    /// For London's trials that do not say.
    pub capacities: Option<Capacities>,
}

impl Reading {
    /// `None` if its header will not do.
    pub fn of(
        file: &Path,
        table: &Table,
        capacities: Option<Capacities>,
        findings: &mut Findings,
    ) -> Option<Reading> {
        let has = |column| table.columns.contains(&column);
        let has_boards = has("state_after") && !has("from_peg") && !has("to_peg");
        let faults = header_faults(table, has_boards);
        if !faults.is_empty() {
            for cause in faults {
                findings.refuse(file, Fault::of_file(cause));
            }
            return None;
        }

        let mut unread = Vec::new();
        for (read, other) in ALTERNATIVES {
            if has(read) && has(other) {
                findings.note(
                    file,
                    format!("left out the column `{other}`, since there is `{read}`"),
                );
                unread.push(other);
            }
        }
        for (column, content) in columns_of_something_else(table) {
            findings.note(
                file,
                format!("left out the column `{column}`, which has no {content}"),
            );
            unread.push(column);
        }
        let in_either_unit = |milliseconds, seconds| {
            if has(seconds) && !has(milliseconds) {
                seconds
            } else {
                milliseconds
            }
        };
        let source = Source {
            file: file.to_owned(),
            board_column: "state_after",
            drop_column: in_either_unit("drop_ms", "drop_s"),
            pickup_column: in_either_unit("pickup_ms", "pickup_s"),
            has_only_boards: has_boards,
        };
        Some(Reading {
            source: Arc::new(source),
            start_column: in_either_unit("trial_start_ms", "trial_start_s"),
            unread,
            mark: table.decimal_mark,
            capacities,
        })
    }

    pub fn time(&self, row: &Row, column: &'static str) -> Result<Option<Micros>, Fault> {
        optional(row, column, |cell| self.in_unit_of(column, cell))
    }

    /// A time that belongs to all of a trial's rows.
    pub fn shared_time(&self, rows: &[Row], column: &'static str) -> Result<Option<Micros>, Fault> {
        shared(rows, column, |cell| self.in_unit_of(column, cell))
    }

    /// A column's name ends in its unit.
    fn in_unit_of(&self, column: &str, cell: &Cell) -> Result<Micros, Cause> {
        if column.ends_with("_ms") {
            cells::milliseconds(cell, self.mark)
        } else {
            cells::seconds(cell, self.mark)
        }
    }
}

fn header_faults(table: &Table, has_boards: bool) -> Vec<Cause> {
    let required = if has_boards {
        &COLUMNS[..4]
    } else {
        &COLUMNS[..6]
    };
    let missing = required
        .iter()
        .filter(|column| !table.columns.contains(column));
    let faults: Vec<Cause> = missing.map(|column| Cause::MissingColumn(column)).collect();
    let has_pebls_times = table
        .unknown
        .iter()
        .any(|complaint| complaint.contains("`trialtime`"));
    if !faults.is_empty() && has_pebls_times {
        vec![Cause::IsPebl]
    } else if faults.is_empty() && table.rows().next().is_none() {
        vec![Cause::NoRows]
    } else {
        faults
    }
}

/// Those whose name may mean anything, if they have cells and none holds what we mean by it. Each
/// comes with what that is.
fn columns_of_something_else(table: &Table) -> Vec<(&'static str, &'static str)> {
    let is_other = |column, is_ours: fn(&Cell) -> bool| {
        let judge = |row: Row| filled(&row, column).map(is_ours);
        let mut verdicts = table.rows().filter_map(judge).peekable();
        table.columns.contains(&column) && verdicts.peek().is_some() && !verdicts.any(|is_so| is_so)
    };
    let mut columns = Vec::new();
    if is_other("practice", |cell| cells::flag(cell).is_ok()) {
        columns.push(("practice", "yes or no"));
    }
    if is_other("try_number", |cell| cells::whole_number(cell).is_ok()) {
        columns.push(("try_number", "number from 1"));
    }
    columns
}
