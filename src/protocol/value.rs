//! Values with the place they came from. TOML and table cells share this form, and so share their checks.

use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fault::{Faults, Place, line_around};
use crate::english::suggestion;
use crate::table::{self, Cell, DecimalMark};
use crate::time::Micros;

pub struct Node {
    pub value: Value,
    pub place: Place,
}

pub enum Value {
    Text(String),
    Integer(i64),
    Number(f64),
    Flag(bool),
    List(Vec<Node>),
    /// Each key with its own place.
    Table(Vec<(String, Place, Node)>),
    /// A cell's type is whatever its column needs.
    Cell(Cell, DecimalMark),
    Other,
}

/// The error completes a sentence that begins with the key.
pub type Reading<T> = Result<T, String>;

/// `None` if the text is not TOML: what was recovered from it would only give misleading faults.
pub fn parse_toml(text: &str, faults: &Faults) -> Option<Node> {
    if text.contains('\0') {
        faults.add(&Place::Span(0..0), table::text::NOT_TEXT);
        return None;
    }
    let (root, errors) = DeTable::parse_recoverable(text);
    let mut lines_seen = Vec::new();
    for error in errors.iter().take(200) {
        let span = error.span().unwrap_or_default();
        let line = line_around(text, span.start);
        if !lines_seen.contains(&line.start) {
            lines_seen.push(line.start);
            faults.add(&Place::Span(span), explain(error.message(), &text[line]));
        }
    }
    errors.is_empty().then(|| Node {
        value: from_table(root.into_inner()),
        place: Place::Span(0..0),
    })
}

const BACKSLASH_ADVICE: &str = "In a path, write / for \\, or put the path in 'single quotes'";

fn explain(message: &str, line: &str) -> String {
    if line.contains(['“', '”', '„', '‘', '’', '«', '»']) {
        format!(
            "{message}. This line has curly quotes, as a word processor makes them: use straight ones (\")"
        )
    } else if message.contains("escape") || message.contains("unicode value") {
        format!("{message}. {BACKSLASH_ADVICE}")
    } else {
        message.to_owned()
    }
}

fn from_table(table: DeTable) -> Value {
    let entries = table.into_iter().map(|(key, value)| {
        (
            key.get_ref().to_string(),
            Place::Span(key.span()),
            node(value),
        )
    });
    Value::Table(entries.collect())
}

fn node(value: Spanned<DeValue>) -> Node {
    let place = Place::Span(value.span());
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Integer(n) => {
            i64::from_str_radix(n.as_str(), n.radix()).map_or(Value::Other, Value::Integer)
        }
        DeValue::Float(number) => number.as_str().parse().map_or(Value::Other, Value::Number),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Array(items) => Value::List(items.into_iter().map(node).collect()),
        DeValue::Table(table) => from_table(table),
        DeValue::Datetime(_) => Value::Other,
    };
    Node { value, place }
}

impl Node {
    pub fn text(&self) -> Reading<String> {
        match &self.value {
            Value::Text(text) | Value::Cell(Cell { text, .. }, _) => Ok(text.clone()),
            _ => Err("must be text in \"quotes\"".into()),
        }
    }

    /// Text that goes into a table's cell.
    pub fn name(&self) -> Reading<String> {
        let text = if let Value::Integer(number) = self.value {
            number.to_string()
        } else {
            self.text()?
        };
        table::text::name(&text)
    }

    /// The name of a file or a folder.
    pub fn path(&self) -> Reading<String> {
        let path = self.text()?;
        if path.contains(char::is_control) {
            return Err(format!(
                "has a backslash that was read as a control character. {BACKSLASH_ADVICE}"
            ));
        }
        Ok(path)
    }

    pub fn flag(&self) -> Reading<bool> {
        match &self.value {
            Value::Flag(flag) => Ok(*flag),
            Value::Cell(Cell { text, .. }, _) => {
                table::parse_flag(text).ok_or_else(|| format!("must be yes or no, not `{text}`"))
            }
            _ => Err("must be true or false, without quotes".into()),
        }
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Reading<f64> {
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

    pub fn whole(&self, range: RangeInclusive<u32>) -> Reading<u32> {
        let number = self.number(f64::from(*range.start())..=f64::from(*range.end()))?;
        if number.fract() == 0.0 {
            Ok(number as u32)
        } else {
            Err(format!("must be a whole number, not {number}"))
        }
    }

    /// Up to a day.
    pub fn seconds(&self, least: f64) -> Reading<Micros> {
        Ok(Micros::from_ms(self.number(least..=86_400.0)? * 1e3))
    }

    pub fn one_of(&self, words: &[&str]) -> Reading<String> {
        let wanted = format!("must be one of {}", words.join(", "));
        let word = self
            .text()
            .map_err(|_| wanted.clone())?
            .trim()
            .to_lowercase();
        if words.contains(&word.as_str()) {
            Ok(word)
        } else {
            Err(format!("{wanted}, not `{word}`"))
        }
    }

    pub fn word<T: FromStr + VariantNames>(&self) -> Reading<T> {
        self.one_of(T::VARIANTS)?
            .parse()
            .map_err(|_| "is not known".to_owned())
    }

    /// `false` or `"none"` lifts a limit that a wider level set.
    pub fn or_none<T>(&self, read: impl FnOnce(&Node) -> Reading<T>) -> Reading<Option<T>> {
        let is_lifted = match &self.value {
            Value::Flag(flag) => !flag,
            Value::Text(text) => text.eq_ignore_ascii_case("none"),
            // Here 0 is a number, and not a no.
            Value::Cell(Cell { text, .. }, _) => {
                text.eq_ignore_ascii_case("none")
                    || (text != "0" && table::parse_flag(text) == Some(false))
            }
            _ => false,
        };
        if is_lifted {
            Ok(None)
        } else {
            read(self).map(Some)
        }
    }

    /// A list, a single value, or a cell of values with any punctuation between them.
    pub fn list<T>(&self, read: impl Fn(&Node) -> Reading<T>) -> Reading<Vec<T>> {
        let is_one_number = |cell: &Cell| cell.stored.is_some() || cell.text.parse::<f64>().is_ok();
        let items: Vec<T> = match &self.value {
            Value::List(items) => items.iter().map(read).collect::<Reading<_>>()?,
            Value::Cell(cell, mark) if !is_one_number(cell) => {
                let parts = cell
                    .text
                    .split(|c: char| !c.is_alphanumeric())
                    .filter(|part| !part.is_empty());
                let node = |part| Node {
                    value: Value::Cell(Cell::from_text(part), *mark),
                    place: self.place.clone(),
                };
                parts
                    .map(|part| read(&node(part)))
                    .collect::<Reading<_>>()?
            }
            _ => vec![read(self)?],
        };
        if items.is_empty() {
            Err("must not be empty".into())
        } else {
            Ok(items)
        }
    }

    /// `[least, most]`, or one number for both.
    pub fn bounds(&self, within: RangeInclusive<u32>) -> Reading<(u32, u32)> {
        match self.list(|item| item.whole(within.clone()))?[..] {
            [only] => Ok((only, only)),
            [least, most] if least <= most => Ok((least, most)),
            _ => Err("must be [least, most]".into()),
        }
    }
}

/// A table being read. Every failed reading becomes a fault, and reading goes on.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    entries: &'a [(String, Place, Node)],
    pub place: &'a Place,
    pub faults: &'a Faults,
}

impl<'a> Keys<'a> {
    pub fn open(node: &'a Node, known: &[&[&str]], faults: &'a Faults) -> Option<Keys<'a>> {
        let Value::Table(entries) = &node.value else {
            faults.add(
                &node.place,
                format!("a table is needed here, such as {{ {} = … }}", known[0][0]),
            );
            return None;
        };
        let is_known = |key: &str| known.iter().any(|keys| keys.contains(&key));
        for (key, place, _) in entries.iter().filter(|(key, ..)| !is_known(key)).take(100) {
            faults.add(
                place,
                format!(
                    "unknown key `{key}`: {}",
                    super::misplaced(key).unwrap_or_else(|| suggestion(key, &known.concat()))
                ),
            );
        }
        Some(Keys {
            entries,
            place: &node.place,
            faults,
        })
    }

    pub fn node(self, key: &str) -> Option<&'a Node> {
        self.entries
            .iter()
            .find(|(name, ..)| name == key)
            .map(|(_, _, node)| node)
    }

    pub fn has(self, key: &str) -> bool {
        self.node(key).is_some()
    }

    pub fn get<T>(self, key: &str, read: impl FnOnce(&Node) -> Reading<T>) -> Option<T> {
        read(self.node(key)?)
            .map_err(|cause| self.fault(key, format!("`{key}` {cause}")))
            .ok()
    }

    pub fn require<T>(self, key: &str, read: impl FnOnce(&Node) -> Reading<T>) -> Option<T> {
        if !self.has(key) {
            self.fault(key, format!("`{key}` is missing here"));
        }
        self.get(key, read)
    }

    /// The key's value, or the table itself if the key is absent.
    pub fn place_of(self, key: &str) -> &'a Place {
        self.node(key).map_or(self.place, |node| &node.place)
    }

    pub fn fault(self, key: &str, message: impl Into<String>) {
        self.faults.add(self.place_of(key), message);
    }

    pub fn warn(self, key: &str, message: impl Into<String>) {
        self.faults.warn(self.place_of(key), message);
    }

    pub fn table(self, key: &str, known: &[&[&str]]) -> Option<Keys<'a>> {
        Keys::open(self.node(key)?, known, self.faults)
    }

    /// A list of tables; a lone table counts as a list of one.
    pub fn tables(self, key: &str, known: &[&[&str]], most: usize) -> Vec<Keys<'a>> {
        let nodes = match self.node(key) {
            Some(Node {
                value: Value::List(items),
                ..
            }) => items,
            Some(node) => std::slice::from_ref(node),
            None => &[],
        };
        if nodes.len() > most {
            self.fault(
                key,
                format!(
                    "`{key}` has {} entries, and the limit is {most}",
                    nodes.len()
                ),
            );
            return vec![];
        }
        nodes
            .iter()
            .filter_map(|node| Keys::open(node, known, self.faults))
            .collect()
    }
}
