//! From TOML's text to values that know their places.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::faults::line_around;
use super::node::{BACKSLASH_ADVICE, Entry, Node, Value};
use super::{Faults, Place};
use crate::files::encoding::NOT_TEXT;

const MAX_SYNTAX_ERRORS: usize = 200;

/// `None` if the text is not TOML: what was recovered from it would only give misleading faults.
pub fn parse_toml(text: &str, faults: &Faults) -> Option<Node> {
    let start_of_file = Place::Span(0..0);
    if text.contains('\0') {
        faults.add(&start_of_file, NOT_TEXT);
        return None;
    }
    let (root, errors) = DeTable::parse_recoverable(text);
    let mut lines_seen = Vec::new();
    for error in errors.iter().take(MAX_SYNTAX_ERRORS) {
        let span = error.span().unwrap_or_default();
        let line = line_around(text, span.start);
        if !lines_seen.contains(&line.start) {
            lines_seen.push(line.start);
            faults.add(&Place::Span(span), explain(error.message(), &text[line]));
        }
    }
    errors.is_empty().then(|| Node {
        value: table(root.into_inner()),
        place: start_of_file,
    })
}

fn explain(message: &str, line: &str) -> String {
    if line.contains(['“', '”', '„', '‘', '’', '«', '»']) {
        format!(
            "{message}. This line has curly quotes, as a word processor makes them: \
             use straight ones (\")"
        )
    } else if message.contains("escape") || message.contains("unicode value") {
        format!("{message}. {BACKSLASH_ADVICE}")
    } else {
        message.to_owned()
    }
}

fn table(table: DeTable) -> Value {
    let entries = table.into_iter().map(|(key, value)| Entry {
        key: key.get_ref().to_string(),
        key_place: Place::Span(key.span()),
        node: node(value),
    });
    Value::Table(entries.collect())
}

fn node(value: Spanned<DeValue>) -> Node {
    let place = Place::Span(value.span());
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Integer(digits) => i64::from_str_radix(digits.as_str(), digits.radix())
            .map_or(Value::Other, Value::Integer),
        DeValue::Float(digits) => digits.as_str().parse().map_or(Value::Other, Value::Number),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Array(items) => Value::List(items.into_iter().map(node).collect()),
        DeValue::Table(entries) => table(entries),
        DeValue::Datetime(_) => Value::Other,
    };
    Node { value, place }
}
