//! A value together with the place where it was written. TOML values and the cells of a table of
//! trials both take this form, so the same checks apply to both.

use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantNames;

use super::Place;
use crate::base::number::DecimalMark;
use crate::base::text;
use crate::files::table::{self, TableCell};

pub(super) const BACKSLASH_ADVICE: &str =
    "In a path, write / for \\, or put the path in 'single quotes'";

/// The separators that a cell may have between the two ends of a range.
const RANGE_SIGNS: [&str; 5] = ["-", "–", " to ", ", ", ";"];

/// A value as it was written, and the place where it was written.
pub struct Node {
    pub value: Value,
    pub place: Place,
}

/// A written value, before it is checked against the format of its key.
pub enum Value {
    Text(String),
    Integer(i64),
    Number(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// A cell of a table of trials. A cell has no type of its own, and is read as whatever type its
    /// column needs.
    Cell(TableCell, DecimalMark),
    Other,
}

/// One key of a table, with its value.
pub struct Entry {
    pub key: String,
    pub key_place: Place,
    pub node: Node,
}

/// The result of reading a value. An error is the end of a sentence that begins with the key's
/// name, such as "must be true or false".
pub type Parsed<T> = Result<T, String>;

impl Entry {
    /// Finds the value of `key`: this entry's own value if the entry has that key, or else the
    /// first such value in the tables nested in it.
    pub(super) fn find(&self, key: &str) -> Option<&Node> {
        if self.key == key {
            return Some(&self.node);
        }
        self.node.items().iter().find_map(|item| match &item.value {
            Value::Table(entries) => entries.iter().find_map(|entry| entry.find(key)),
            _ => None,
        })
    }
}

impl Node {
    pub fn text(&self) -> Parsed<String> {
        match &self.value {
            Value::Text(text) | Value::Cell(TableCell { text, .. }, _) => Ok(text.clone()),
            _ => Err("must be text in \"quotes\"".into()),
        }
    }

    /// Reads a name: one short line of text that is fit for a cell of the data. A whole number is
    /// accepted as its digits.
    pub fn name(&self) -> Parsed<String> {
        match self.value {
            Value::Integer(number) => Ok(number.to_string()),
            _ => text::name(&self.text()?),
        }
    }

    /// Reads the name of a file or a folder.
    pub fn path(&self) -> Parsed<String> {
        let path = self.text()?;
        if path.contains(char::is_control) {
            return Err(format!(
                "has a backslash that was read as a control character. {BACKSLASH_ADVICE}"
            ));
        }
        Ok(path)
    }

    pub fn flag(&self) -> Parsed<bool> {
        match &self.value {
            Value::Flag(flag) => Ok(*flag),
            Value::Cell(TableCell { text, .. }, _) => {
                table::parse_flag(text).ok_or_else(|| format!("must be yes or no, not `{text}`"))
            }
            _ => Err("must be true or false, without quotes".into()),
        }
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Parsed<f64> {
        let wanted = format!("must be a number from {} to {}", range.start(), range.end());
        let number = match &self.value {
            Value::Integer(number) => *number as f64,
            Value::Number(number) => *number,
            Value::Cell(cell, mark) => cell
                .number(*mark)
                .map_err(|cause| format!("{wanted}: {cause}"))?,
            Value::Text(_) => return Err(format!("{wanted}, without quotes")),
            _ => return Err(wanted),
        };
        if range.contains(&number) {
            Ok(number)
        } else {
            Err(format!("{wanted}, not {number}"))
        }
    }

    pub fn whole(&self, range: RangeInclusive<u32>) -> Parsed<u32> {
        let number = self.integer(f64::from(*range.start())..=f64::from(*range.end()))?;
        Ok(number as u32)
    }

    /// Reads a whole number that may be negative.
    pub fn integer(&self, range: RangeInclusive<f64>) -> Parsed<i64> {
        let number = self.number(range)?;
        if number.fract() == 0.0 {
            Ok(number as i64)
        } else {
            Err(format!("must be a whole number, not {number}"))
        }
    }

    pub fn one_of(&self, words: &[&str]) -> Parsed<String> {
        let wanted = format!("must be one of {}", words.join(", "));
        let Ok(text) = self.text() else {
            return Err(wanted);
        };
        let word = text.trim().to_lowercase();
        if words.contains(&word.as_str()) {
            Ok(word)
        } else {
            Err(format!("{wanted}, not `{word}`"))
        }
    }

    /// Whether the value is this word, ignoring letter case.
    pub fn is_word(&self, word: &str) -> bool {
        self.one_of(&[word]).is_ok()
    }

    pub fn keyword<T: FromStr + VariantNames>(&self) -> Parsed<T> {
        let word = self.one_of(T::VARIANTS)?;
        word.parse().map_err(|_| "is not known".to_owned())
    }

    /// Whether the value is `false` or `"none"`, either of which removes a value that a wider level
    /// set.
    pub fn is_off(&self) -> bool {
        match &self.value {
            Value::Flag(flag) => !flag,
            Value::Text(text) => text.eq_ignore_ascii_case("none"),
            Value::Cell(TableCell { text, .. }, _) => {
                // A cell with 0 means the number zero here, although 0 means "no" in a yes-or-no
                // column.
                let is_no = text != "0" && table::parse_flag(text) == Some(false);
                is_no || text.eq_ignore_ascii_case("none")
            }
            _ => false,
        }
    }

    /// Reads a list that must not be empty. A single value counts as a list of one, and a cell may
    /// separate its values with any punctuation.
    pub fn list<T>(&self, read: impl Fn(&Node) -> Parsed<T>) -> Parsed<Vec<T>> {
        let items: Vec<T> = match &self.value {
            Value::List(items) => items.iter().map(read).collect::<Parsed<_>>()?,
            Value::Cell(cell, mark) if !is_one_number(cell) => {
                let parts = self.parts_of(cell, *mark);
                parts.iter().map(read).collect::<Parsed<_>>()?
            }
            _ => vec![read(self)?],
        };
        if items.is_empty() {
            return Err("must not be empty".into());
        }
        Ok(items)
    }

    fn parts_of(&self, cell: &TableCell, mark: DecimalMark) -> Vec<Node> {
        cell.text
            .split(|character: char| !character.is_alphanumeric())
            .filter(|part| !part.is_empty())
            .map(|part| Node {
                value: Value::Cell(TableCell::from_text(part), mark),
                place: self.place.clone(),
            })
            .collect()
    }

    /// Reads the ends of a range from a list, a single number, or a cell such as `0.5-1.5`. Unlike
    /// `list`, this keeps decimal marks within a cell's numbers.
    pub fn ends<T>(&self, read: impl Fn(&Node) -> Parsed<T>) -> Parsed<Vec<T>> {
        let Value::Cell(cell, mark) = &self.value else {
            return self.list(read);
        };
        let bare = cell.text.trim_matches(['[', ']']);
        let mut splits = RANGE_SIGNS.iter().filter_map(|sign| bare.split_once(sign));
        let Some((least, most)) = splits.next().filter(|_| !is_one_number(cell)) else {
            return Ok(vec![read(self)?]);
        };
        let read_end = |end: &str| {
            read(&Node {
                value: Value::Cell(TableCell::from_text(end.trim()), *mark),
                place: self.place.clone(),
            })
        };
        Ok(vec![read_end(least)?, read_end(most)?])
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Whether the value is a table that has this key.
    pub fn has(&self, key: &str) -> bool {
        matches!(&self.value, Value::Table(entries) if entries.iter().any(|entry| entry.key == key))
    }

    /// The items of a list. Any other value counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Reads a range written as `[least, most]`, or one number that is both ends.
    pub fn bounds(&self, within: RangeInclusive<u32>) -> Parsed<(u32, u32)> {
        self.range(|end| end.whole(within.clone()))
    }

    /// Does what `bounds` does for any kind of number.
    pub fn range<T: Copy + PartialOrd>(&self, read: impl Fn(&Node) -> Parsed<T>) -> Parsed<(T, T)> {
        match self.list(read)?[..] {
            [only] => Ok((only, only)),
            [least, most] if least <= most => Ok((least, most)),
            _ => Err("must be [least, most]".into()),
        }
    }
}

fn is_one_number(cell: &TableCell) -> bool {
    cell.stored.is_some() || cell.text.parse::<f64>().is_ok()
}
