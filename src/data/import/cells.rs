//! Reads the values in the cells of an imported table.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

use super::fault::{BadTime, Cause, Fault};
use super::record::Label;
use crate::base::number::DecimalMark;
use crate::base::text;
use crate::base::time::Micros;
use crate::engine::blueprint;
use crate::engine::plan::MAX_MOVES;
use crate::engine::tower::{Capacities, Peg, PegCount, Puzzle, State};
use crate::files::table::{self, TableCell, TableRow};

/// R and pandas write these for a missing value. They count as an empty cell, except in
/// `COLUMNS_OF_TEXT`.
const MISSING_VALUES: [&str; 4] = ["NA", "NaN", "nan", "n/a"];
const COLUMNS_OF_TEXT: [&str; 7] = [
    "participant_id",
    "sub",
    "visit",
    "trial",
    "group",
    "problem",
    "block",
];

const PLACES: [(&str, Peg); 5] = [
    ("left", Peg::A),
    ("middle", Peg::B),
    ("centre", Peg::B),
    ("center", Peg::B),
    ("right", Peg::C),
];

/// The longest time that a cell may hold, which is about eleven days.
const MAX_TIME_MS: f64 = 1e9;

/// Returns the row's cell in a column, unless the cell is empty or marks a missing value.
pub fn filled<'a>(row: &'a TableRow, column: &str) -> Option<&'a TableCell> {
    let has_value = |cell: &&TableCell| !is_missing(cell) || COLUMNS_OF_TEXT.contains(&column);
    row.cell(column).filter(has_value)
}

pub fn is_missing(cell: &TableCell) -> bool {
    MISSING_VALUES.contains(&cell.text.as_str())
}

/// Reads the row's cell in a column with `read`. Returns `None` if the cell is empty.
pub fn optional<T>(
    row: &TableRow,
    column: &'static str,
    read: impl Fn(&TableCell) -> Result<T, Cause>,
) -> Result<Option<T>, Fault> {
    let Some(cell) = filled(row, column) else {
        return Ok(None);
    };
    match read(cell) {
        Ok(value) => Ok(Some(value)),
        Err(cause) => Err(Fault::in_cell(row.number, column, cause)),
    }
}

/// Reads the row's cell in a column with `read`. An empty cell is a fault.
pub fn required<T>(
    row: &TableRow,
    column: &'static str,
    read: impl Fn(&TableCell) -> Result<T, Cause>,
) -> Result<T, Fault> {
    optional(row, column, read)?.ok_or_else(|| Fault::in_cell(row.number, column, Cause::Empty))
}

/// Reads a value that must be the same in every row that gives it. People often write such a value
/// in the first row only.
pub fn shared<T: PartialEq + Display>(
    rows: &[TableRow],
    column: &'static str,
    read: impl Fn(&TableCell) -> Result<T, Cause>,
) -> Result<Option<T>, Fault> {
    let mut found = None;
    for row in rows {
        let Some(value) = optional(row, column, &read)? else {
            continue;
        };
        match &found {
            None => found = Some(value),
            Some(first) if *first == value => {}
            Some(first) => {
                let cause = Cause::changes(first, value);
                return Err(Fault::in_cell(row.number, column, cause));
            }
        }
    }
    Ok(found)
}

/// Reads text in one Unicode form. An accent can be stored in two ways, and those must not count as
/// two names.
pub fn text(cell: &TableCell) -> Result<String, Cause> {
    Ok(cell.text.nfc().collect())
}

pub fn participant_id(cell: &TableCell) -> Result<String, Cause> {
    blueprint::participant_id(&cell.text).map_err(Cause::NotAnId)
}

/// Reads the name of a block.
pub fn name(cell: &TableCell) -> Result<String, Cause> {
    text::name(&text(cell)?).map_err(Cause::NotAName)
}

pub fn label(cell: &TableCell) -> Result<Label, Cause> {
    Ok(match whole_number(cell) {
        Ok(number) => Label::Number(number),
        Err(_) => Label::Text(cell.text.clone()),
    })
}

pub fn flag(cell: &TableCell) -> Result<bool, Cause> {
    let text = without_zero_decimal(&cell.text);
    table::parse_flag(text).ok_or_else(|| Cause::NotAFlag(cell.text.clone()))
}

/// Reads a peg that is given by its letter, its number or its place, such as `left`.
pub fn peg(cell: &TableCell) -> Result<Peg, Cause> {
    let by_letter = || {
        letters_for_numbers(without_zero_decimal(&cell.text))
            .parse()
            .ok()
    };
    let peg = peg_by_place(cell).or_else(by_letter);
    peg.ok_or_else(|| Cause::NotAPeg(cell.text.clone()))
}

pub fn peg_by_place(cell: &TableCell) -> Option<Peg> {
    let is_word = |(word, _): &(&str, Peg)| cell.text.eq_ignore_ascii_case(word);
    PLACES.into_iter().find(is_word).map(|(_, peg)| peg)
}

/// Reads a board. A board of Hanoi may have the pegs' numbers in place of their letters.
pub fn state(cell: &TableCell) -> Result<State, Cause> {
    Ok(letters_for_numbers(without_zero_decimal(&cell.text)).parse()?)
}

/// Replaces the peg numbers 1 to 5 with the letters A to E. A board of London stays as it is.
pub fn letters_for_numbers(text: &str) -> String {
    let is_london = text.contains(['/', '|']);
    let letter = |character: char| match character {
        '1'..='5' if !is_london => char::from(character as u8 - b'1' + b'A'),
        other => other,
    };
    text.chars().map(letter).collect()
}

/// Removes a final `.0` or `,0`. In a column that has an empty cell, pandas writes 3 as 3.0.
pub fn without_zero_decimal(text: &str) -> &str {
    let whole = text.strip_suffix(".0").or(text.strip_suffix(",0"));
    whole.unwrap_or(text)
}

pub fn puzzle(cell: &TableCell) -> Result<Puzzle, Cause> {
    let puzzle = cell.text.to_lowercase().parse().ok();
    puzzle.ok_or_else(|| Cause::NotAPuzzle(cell.text.clone()))
}

pub fn peg_count(cell: &TableCell) -> Result<PegCount, Cause> {
    Ok(whole_number(cell)?.to_string().parse()?)
}

pub fn capacities(cell: &TableCell) -> Result<Capacities, Cause> {
    Ok(cell.text.parse()?)
}

/// Reads a whole number from 1, which may be written as `3.0` or `3,0`.
pub fn whole_number(cell: &TableCell) -> Result<u32, Cause> {
    let written = match cell.stored {
        Some(number) => number.to_string(),
        None => cell.text.clone(),
    };
    match without_zero_decimal(&written).parse() {
        Ok(number @ 1..=MAX_MOVES) => Ok(number),
        _ => Err(Cause::NotAWholeNumber(written)),
    }
}

pub fn milliseconds(cell: &TableCell, mark: DecimalMark) -> Result<Micros, Cause> {
    time(cell.number(mark).map_err(BadTime::NotANumber)?, cell)
}

/// Reads a time that is written as a number of seconds, as `mm:ss` or as `h:mm:ss`. The seconds may
/// have decimals.
pub fn seconds(cell: &TableCell, mark: DecimalMark) -> Result<Micros, Cause> {
    let seconds = if cell.text.contains(':') {
        seconds_on_a_clock(&cell.text).ok_or_else(|| BadTime::NotATime(cell.text.clone()))?
    } else {
        cell.number(mark).map_err(BadTime::NotANumber)?
    };
    time(1000.0 * seconds, cell)
}

fn seconds_on_a_clock(text: &str) -> Option<f64> {
    let whole = |part: &str| part.parse::<u16>().ok().map(f64::from);
    let parts: Vec<&str> = text.split(':').collect();
    let (minutes, seconds) = match parts[..] {
        [minutes, seconds] => (whole(minutes)?, seconds),
        [hours, minutes, seconds] => (60.0 * whole(hours)? + whole(minutes)?, seconds),
        _ => return None,
    };
    // The seconds on a clock are below 60, so a comma can only be a decimal mark.
    let seconds: f64 = seconds.replace(',', ".").parse().ok()?;
    (0.0..60.0)
        .contains(&seconds)
        .then_some(60.0 * minutes + seconds)
}

fn time(milliseconds: f64, cell: &TableCell) -> Result<Micros, Cause> {
    if !(0.0..=MAX_TIME_MS).contains(&milliseconds) {
        return Err(BadTime::NotATime(cell.text.clone()).into());
    }
    Ok(Micros::from_ms(milliseconds))
}
