//! The values in the cells of an imported table.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

use super::fault::{Cause, Fault};
use crate::protocol::MAX_MOVES;
use crate::store;
use crate::table::{Cell, DecimalMark, Row};
use crate::time::Micros;
use crate::tower::{Capacities, Peg, PegCount, State};

/// What R and pandas write for a missing value, and the columns in which that means empty.
const MISSING_VALUES: [&str; 4] = ["NA", "NaN", "nan", "n/a"];
const COLUMNS_WITH_MISSING_VALUES: [&str; 4] = ["drop_ms", "move_limit", "pegs", "capacities"];

/// About eleven days.
const MAX_TIME_MS: f64 = 1e9;

/// What `read` makes of the row's cell in that column, unless it is empty.
pub fn optional<T>(
    row: &Row,
    column: &'static str,
    read: impl Fn(&Cell) -> Result<T, Cause>,
) -> Result<Option<T>, Fault> {
    let Some(cell) = row.cell(column) else {
        return Ok(None);
    };
    if COLUMNS_WITH_MISSING_VALUES.contains(&column) && MISSING_VALUES.contains(&cell.text.as_str())
    {
        return Ok(None);
    }
    match read(cell) {
        Ok(value) => Ok(Some(value)),
        Err(cause) => Err(Fault::in_cell(row.number, column, cause)),
    }
}

/// What `read` makes of the row's cell in that column, which must be filled.
pub fn required<T>(
    row: &Row,
    column: &'static str,
    read: impl Fn(&Cell) -> Result<T, Cause>,
) -> Result<T, Fault> {
    optional(row, column, read)?.ok_or_else(|| Fault::in_cell(row.number, column, Cause::Empty))
}

/// A value that belongs to all the rows. People often write it in the first only.
pub fn shared<T: PartialEq + Display>(
    rows: &[&Row],
    column: &'static str,
    read: fn(&Cell) -> Result<T, Cause>,
) -> Result<Option<T>, Fault> {
    let mut found = None;
    for row in rows {
        let Some(value) = optional(row, column, read)? else {
            continue;
        };
        match &found {
            None => found = Some(value),
            Some(first) if *first == value => {}
            Some(first) => {
                let cause = Cause::Changes {
                    first: first.to_string(),
                    other: value.to_string(),
                };
                return Err(Fault::in_cell(row.number, column, cause));
            }
        }
    }
    Ok(found)
}

/// An accent can be stored in two ways, which must not make two groups.
pub fn text(cell: &Cell) -> Result<String, Cause> {
    Ok(cell.text.nfc().collect())
}

pub fn participant_id(cell: &Cell) -> Result<String, Cause> {
    store::name::participant_id(&cell.text).map_err(Cause::NotAnId)
}

pub fn peg(cell: &Cell) -> Result<Peg, Cause> {
    Ok(text(cell)?.parse()?)
}

pub fn state(cell: &Cell) -> Result<State, Cause> {
    Ok(text(cell)?.parse()?)
}

pub fn peg_count(cell: &Cell) -> Result<PegCount, Cause> {
    Ok(whole_number(cell)?.to_string().parse()?)
}

pub fn capacities(cell: &Cell) -> Result<Capacities, Cause> {
    Ok(cell.text.parse()?)
}

/// A number from 1, which may be written as `3.0` or `3,0`.
pub fn whole_number(cell: &Cell) -> Result<u32, Cause> {
    let written = match cell.stored {
        Some(number) => number.to_string(),
        None => cell.text.clone(),
    };
    let digits = written
        .strip_suffix(".0")
        .or(written.strip_suffix(",0"))
        .unwrap_or(&written);
    match digits.parse() {
        Ok(number @ 1..=MAX_MOVES) => Ok(number),
        _ => Err(Cause::NotAWholeNumber(written)),
    }
}

/// Milliseconds since the trial began.
pub fn time(cell: &Cell, mark: DecimalMark) -> Result<Micros, Cause> {
    let milliseconds = cell.number(mark).map_err(Cause::NotANumber)?;
    if !(0.0..=MAX_TIME_MS).contains(&milliseconds) {
        return Err(Cause::NotATime(cell.text.clone()));
    }
    Ok(Micros::from_ms(milliseconds))
}
