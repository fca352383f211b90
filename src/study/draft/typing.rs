//! Converts between the text in a form's box and the value in the file. Text that is not a valid
//! value for its key is written as a string, so that the session file's reader reports what is
//! wrong with it.

use serde_json::Value as Json;
use toml_edit::{Array, InlineTable, Item, Value};

use crate::base::text::trim;
use crate::study::Accepts;

/// What a researcher types to get an empty text. An empty box would remove the key instead.
pub const NO_WORDS: &str = "\"\"";

const OFF: &str = "off";
const WAYS_TO_SAY_OFF: [&str; 4] = [OFF, "none", "no", "false"];

/// Converts typed text to a TOML value. Returns `None` for an empty box, which removes the key from
/// the file.
pub fn value_of(typed: &str, accepts: &Accepts) -> Option<Value> {
    let text = trim(typed);
    if text.is_empty() {
        return None;
    }
    let value = match accepts {
        Accepts::Markdown if text == NO_WORDS => Some("".into()),
        Accepts::Markdown => Some(typed.into()),
        Accepts::Text => None,
        Accepts::OneOf(_) => text.parse::<bool>().ok().map(Value::from),
        // Windows copies a path with quotes around it.
        Accepts::PathOr(_) if text == "true" => Some(true.into()),
        Accepts::Path | Accepts::PathOr(_) => Some(text.trim_matches('"').into()),
        Accepts::OrOff(_) if WAYS_TO_SAY_OFF.contains(&&*text.to_lowercase()) => Some(false.into()),
        Accepts::OrOff(inner) => value_of(typed, inner),
        Accepts::Whole(_) | Accepts::Number(_) => number(text),
        Accepts::Jittered(_) | Accepts::Span(_) => numbers(&text.replace(", ", " ")),
        Accepts::Bounds(_) | Accepts::Numbers(_) => numbers(&text.replace(',', " ")),
        Accepts::Texts(_) if text == "false" => Some(false.into()),
        Accepts::Texts(_) | Accepts::SomeOf(_) | Accepts::Colours | Accepts::Paths(_) => {
            Some(one_or_list(
                typed
                    .trim_end()
                    .lines()
                    .map(|line| trim(line).into())
                    .collect(),
            ))
        }
        Accepts::Pairs => Some(pairs(text)),
        Accepts::Flag
        | Accepts::Other(_)
        | Accepts::Pages
        | Accepts::Table(_)
        | Accepts::Tables { .. } => literal(text),
    };
    Some(value.unwrap_or_else(|| text.into()))
}

/// Returns the text that a form's box shows for a value in the file.
pub fn text_of(item: &Item, accepts: &Accepts) -> String {
    let Ok(value) = item.clone().into_value() else {
        return String::new();
    };
    match (accepts, &value) {
        (Accepts::OrOff(_), _) if value.as_bool() == Some(false) => OFF.to_owned(),
        (Accepts::OrOff(inner), _) => text_of(item, inner),
        (
            Accepts::Texts(_) | Accepts::SomeOf(_) | Accepts::Colours | Accepts::Paths(_),
            Value::Array(values),
        ) => joined(values, "\n"),
        (Accepts::Jittered(_) | Accepts::Bounds(_) | Accepts::Span(_), Value::Array(values)) => {
            joined(values, " to ")
        }
        (Accepts::Numbers(_), Value::Array(values)) => joined(values, ", "),
        (Accepts::Pairs, Value::InlineTable(table)) => {
            let line = |(name, level)| format!("{name} = {}", plain(level));
            table.iter().map(line).collect::<Vec<_>>().join("\n")
        }
        // A string that looks like other TOML keeps its quotes, or it would be read back as a
        // number or a table.
        (Accepts::Other(_), Value::String(text)) if literal(text.value()).is_some() => {
            in_toml(&value)
        }
        _ => plain(&value),
    }
}

/// Returns the text that a form's box shows for a key's default value.
pub fn text_of_default(default: &Json) -> String {
    match default {
        Json::Null | Json::Object(_) => String::new(),
        Json::Bool(flag) => flag.to_string(),
        Json::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Json::String(text) => text.clone(),
        Json::Array(items) => items
            .iter()
            .map(text_of_default)
            .collect::<Vec<_>>()
            .join(", "),
    }
}

fn number(text: &str) -> Option<Value> {
    if let Ok(whole) = text.parse::<i64>() {
        return Some(whole.into());
    }
    // 1,500 is one and a half to some people, and fifteen hundred to others.
    let is_ambiguous = text
        .split_once(',')
        .is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0");
    let number: f64 = text.replace(',', ".").parse().ok()?;
    (number.is_finite() && !is_ambiguous).then(|| number.into())
}

/// Reads one or more numbers, typed as "3", "1 3", "400 to 800", "400-800" or "[-3 3]".
fn numbers(text: &str) -> Option<Value> {
    let mut spaced = String::new();
    for character in text.chars() {
        let is_after_digit = spaced.ends_with(|last: char| last.is_ascii_digit());
        let is_gap = "[];–".contains(character) || (character == '-' && is_after_digit);
        spaced.push(if is_gap { ' ' } else { character });
    }
    let words = spaced
        .split_whitespace()
        .filter(|word| !["to", "-"].contains(word));
    Some(one_or_list(words.map(number).collect::<Option<_>>()?))
}

fn one_or_list(mut values: Vec<Value>) -> Value {
    if values.len() == 1 {
        return values.remove(0);
    }
    Array::from_iter(values).into()
}

/// Reads lines of the form `name = level` as a table.
fn pairs(text: &str) -> Value {
    let mut table = InlineTable::new();
    for line in text.lines().filter(|line| !trim(line).is_empty()) {
        let (name, level) = line.split_once('=').unwrap_or((line, ""));
        table.insert(trim(name), trim(level).trim_matches('"').into());
    }
    table.into()
}

/// Reads text as a TOML value. Returns `None` for a date, and for a number such as `+1` that would
/// not be written back as it was typed.
fn literal(text: &str) -> Option<Value> {
    let value: Value = text.parse().ok()?;
    let is_as_typed = match &value {
        Value::Integer(_) | Value::Float(_) => plain(&value) == text,
        Value::Datetime(_) => false,
        _ => true,
    };
    is_as_typed.then_some(value)
}

fn joined(values: &Array, between: &str) -> String {
    let one_line = |value| plain(value).replace('\n', " ");
    values
        .iter()
        .map(one_line)
        .collect::<Vec<_>>()
        .join(between)
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        _ => in_toml(value),
    }
}

/// Writes a value as TOML on one line, without its comments.
fn in_toml(value: &Value) -> String {
    match value {
        Value::String(text) => Json::from(text.value().as_str()).to_string(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(flag) => flag.value().to_string(),
        Value::Datetime(time) => time.value().to_string(),
        Value::Array(values) => format!(
            "[{}]",
            values.iter().map(in_toml).collect::<Vec<_>>().join(", ")
        ),
        Value::InlineTable(table) => {
            let pair =
                |(name, value)| format!("{} = {}", toml_edit::Key::new(name), in_toml(value));
            format!(
                "{{ {} }}",
                table.iter().map(pair).collect::<Vec<_>>().join(", ")
            )
        }
    }
}
