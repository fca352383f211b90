//! The columns that a table may have, and the choice of which of them to read.

use std::path::Path;
use std::sync::Arc;

use crate::base::number::DecimalMark;
use crate::base::time::Micros;
use crate::data::import::cells::{self, optional, shared};
use crate::data::import::fault::{Cause, Fault};
use crate::data::import::messages::Messages;
use crate::data::import::record::SourceFile;
use crate::data::import::tables::ANY_LOG;
use crate::engine::plan::TAG_PREFIX;
use crate::engine::tower::Capacities;
use crate::files::table::{Expected, Table, TableCell, TableRow};

const COLUMNS: &[&str] = &[
    // These columns are required.
    "participant_id",
    "trial",
    "start",
    "goal",
    // A move needs either the two pegs or the board after it.
    "from_peg",
    "to_peg",
    "state_after",
    // These columns are optional.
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

/// Which columns of one table are read, and how.
pub struct TableLayout {
    pub source: Arc<SourceFile>,
    pub start_column: &'static str,
    /// The columns that the table has, but that are left out.
    pub unread: Vec<&'static str>,
    pub mark: DecimalMark,
    /// The pegs' capacities for the trials of London that state none.
    pub capacities: Option<Capacities>,
}

impl TableLayout {
    /// Works out the layout from the table's header. Returns `None` if the header has a fault.
    pub fn of(
        file: &Path,
        table: &Table,
        capacities: Option<Capacities>,
        messages: &mut Messages,
    ) -> Option<TableLayout> {
        let has = |column| table.columns.contains(&column);
        let faults = header_faults(table);
        if !faults.is_empty() {
            for cause in faults {
                messages.refuse(file, Fault::of_file(cause));
            }
            return None;
        }

        let mut unread = Vec::new();
        for (read, other) in ALTERNATIVES {
            if has(read) && has(other) {
                messages.note(
                    file,
                    format!("left out the column `{other}`, since there is `{read}`"),
                );
                unread.push(other);
            }
        }
        let in_either_unit = |milliseconds, seconds| {
            if has(seconds) && !has(milliseconds) {
                seconds
            } else {
                milliseconds
            }
        };
        let source = SourceFile {
            file: file.to_owned(),
            board_column: "state_after",
            drop_column: in_either_unit("drop_ms", "drop_s"),
            pickup_column: in_either_unit("pickup_ms", "pickup_s"),
            has_only_boards: has_only_boards(has),
        };
        Some(TableLayout {
            source: Arc::new(source),
            start_column: in_either_unit("trial_start_ms", "trial_start_s"),
            unread,
            mark: table.decimal_mark,
            capacities,
        })
    }

    pub fn time(&self, row: &TableRow, column: &'static str) -> Result<Option<Micros>, Fault> {
        optional(row, column, |cell| self.in_unit_of(column, cell))
    }

    /// Reads a time that must be the same in every row of a trial that gives it.
    pub fn shared_time(
        &self,
        rows: &[TableRow],
        column: &'static str,
    ) -> Result<Option<Micros>, Fault> {
        shared(rows, column, |cell| self.in_unit_of(column, cell))
    }

    /// Reads a time in the unit that its column's name ends with.
    fn in_unit_of(&self, column: &str, cell: &TableCell) -> Result<Micros, Cause> {
        if column.ends_with("_ms") {
            cells::milliseconds(cell, self.mark)
        } else {
            cells::seconds(cell, self.mark)
        }
    }
}

/// Lists the columns that a table needs and lacks. `has` tells which columns it has.
pub fn missing_columns(has: impl Fn(&'static str) -> bool) -> Vec<&'static str> {
    let required = if has_only_boards(&has) {
        &COLUMNS[..4]
    } else {
        &COLUMNS[..6]
    };
    required
        .iter()
        .copied()
        .filter(|&name| !has(name))
        .collect()
}

/// Whether a table gives each move as the board after it, and not as two pegs.
fn has_only_boards(has: impl Fn(&'static str) -> bool) -> bool {
    has("state_after") && !has("from_peg") && !has("to_peg")
}

fn header_faults(table: &Table) -> Vec<Cause> {
    let missing = missing_columns(|column| table.columns.contains(&column));
    let faults = Vec::from_iter(missing.into_iter().map(Cause::MissingColumn));
    let has_pebls_times = table
        .unknown
        .iter()
        .any(|unknown| unknown.contains("`trialtime`"));
    if !faults.is_empty() && has_pebls_times {
        vec![Cause::IsPebl]
    } else if faults.is_empty() && table.rows().next().is_none() {
        vec![Cause::NoRows]
    } else {
        faults
    }
}
