//! Parses TOML text into values that know where they were written, and explains syntax errors.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};

use super::faults::line_around;
use super::node::{BACKSLASH_ADVICE, Entry, Node, Value};
use super::{Faults, Place};
use crate::files::encoding::NOT_TEXT;

const MAX_SYNTAX_ERRORS: usize = 200;

/// The zero-width space, the word joiner and the zero-width no-break space.
const ZERO_WIDTH: [char; 3] = ['\u{200b}', '\u{2060}', '\u{feff}'];

/// Parses a session file. The result is `None` if the text has any syntax error, because the values
/// recovered from broken TOML would only cause misleading faults.
pub fn parse_toml(text: &str, faults: &Faults) -> Option<Node> {
    let start_of_file = Place::Span(0..0);
    if text.contains('\0') {
        faults.add(&start_of_file, NOT_TEXT);
        return None;
    }
    let (root, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return Some(Node {
            value: table(root.into_inner()),
            place: start_of_file,
        });
    }
    // An invisible character may also stand harmlessly inside a text. It is the cause of a line's
    // error only if that error goes away when the character is replaced with ordinary spaces.
    let plain_text = with_ordinary_spaces(text);
    let plain_errors = first_error_of_each_line(text, &DeTable::parse_recoverable(&plain_text).1);
    for (line, error) in first_error_of_each_line(text, &errors) {
        let plain_error = plain_errors.iter().find(|(other, _)| *other == line);
        let span = error.span().unwrap_or_default();
        match nearest_invisible(text, line.clone(), span.start) {
            Some((at, character)) if plain_error.is_none() => {
                let span = at..at + character.len_utf8();
                faults.add(&Place::Span(span), explain_invisible(character));
            }
            _ => faults.add(&Place::Span(span), explain(error.message(), &text[line])),
        }
    }
    None
}

/// Pairs each line that has errors, given as a range of bytes, with the first of them.
fn first_error_of_each_line(text: &str, errors: &[Error]) -> Vec<(Range<usize>, Error)> {
    let mut firsts: Vec<(Range<usize>, Error)> = Vec::new();
    for error in errors.iter().take(MAX_SYNTAX_ERRORS) {
        let line = line_around(text, error.span().unwrap_or_default().start);
        if firsts.iter().all(|(seen, _)| *seen != line) {
            firsts.push((line, error.clone()));
        }
    }
    firsts
}

/// Whether a character looks like a space, or like nothing, although TOML does not take it as a
/// space. Such characters come with text that is pasted from a web page or a word processor.
fn is_invisible(character: char) -> bool {
    (character.is_whitespace() && !character.is_ascii()) || ZERO_WIDTH.contains(&character)
}

/// Replaces each byte of an invisible character with a space, so that all positions stay the same.
fn with_ordinary_spaces(text: &str) -> String {
    let mut plain = String::new();
    for character in text.chars() {
        if is_invisible(character) {
            plain += &" ".repeat(character.len_utf8());
        } else {
            plain.push(character);
        }
    }
    plain
}

/// Finds the invisible character of a line that is closest to the byte `near`, with its position.
fn nearest_invisible(text: &str, line: Range<usize>, near: usize) -> Option<(usize, char)> {
    text[line.clone()]
        .char_indices()
        .filter(|&(_, character)| is_invisible(character))
        .map(|(offset, character)| (line.start + offset, character))
        .min_by_key(|(at, _)| at.abs_diff(near))
}

fn explain_invisible(character: char) -> String {
    let name = match character {
        '\u{a0}' | '\u{202f}' => "a no-break space",
        _ => "an invisible character",
    };
    format!(
        "this line has {name} (U+{:04X}), as text from a web page or a word processor often does. \
         Delete it, or replace it with an ordinary space",
        u32::from(character)
    )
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
