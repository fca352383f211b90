//! The manual's tables of keys are written from the declarations.

use std::fs;

use serde_json::Value as Json;

use crate::protocol::reader::format::Accepts;
use crate::protocol::reader::{AnyKey, Section};
use crate::protocol::sections::{block, generate, group, question, study, trial};
use crate::protocol::{Appearance, Bindings, Codes, Markers, Settings, instructions};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/session-file.md");

/// Each table follows a comment with its name: `<!-- keys: block -->`.
const TABLES: [(&str, &[&dyn AnyKey]); 11] = [
    ("study", study::KEYS),
    ("block", block::KEYS),
    ("trial", trial::KEYS),
    ("generate", generate::KEYS),
    ("settings", Settings::KEYS),
    ("group", group::KEYS),
    ("question", question::KEYS),
    ("appearance", Appearance::KEYS),
    ("keys", Bindings::KEYS),
    ("markers", Markers::KEYS),
    ("codes", Codes::KEYS),
];

fn page() -> String {
    fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n")
}

fn describe(accepts: Accepts) -> String {
    match accepts {
        Accepts::Flag => "`true`, `false`".into(),
        Accepts::Text => "text".into(),
        Accepts::Markdown => "Markdown".into(),
        Accepts::Path => "a path".into(),
        Accepts::Whole(range) => format!("{} to {}, whole", range.start(), range.end()),
        Accepts::Number(range) => format!("{} to {}", range.start(), range.end()),
        Accepts::Bounds(range) => {
            format!(
                "`[least, most]` or one number, {} to {}",
                range.start(),
                range.end()
            )
        }
        Accepts::OneOf(words) => format!("`{}`", words.join("`, `")),
        Accepts::OrOff(inner) => format!("{}, or `false`", describe(*inner)),
        Accepts::Table => "a table".into(),
        Accepts::Tables { max } => format!("up to {max} tables"),
        Accepts::Other(words) => words.into(),
    }
}

/// A table has no default of its own: each of its keys has one.
fn describe_default(key: &dyn AnyKey) -> String {
    match key.written_default() {
        Json::Null | Json::Object(_) => String::new(),
        Json::String(word) => format!("`{word}`"),
        Json::Number(number) => number.as_f64().unwrap().to_string(),
        other => format!("`{}`", other.to_string().replace(',', ", ")),
    }
}

fn table(keys: &[&dyn AnyKey]) -> String {
    let mut table = "| key | takes | default | meaning |\n|---|---|---|---|".to_owned();
    for &key in keys {
        let takes = describe(key.accepts());
        let default = describe_default(key);
        table += &format!(
            "\n| `{}` | {takes} | {default} | {} |",
            key.name(),
            key.help()
        );
    }
    table
}

/// Set UPDATE_DOCS to write the tables anew.
#[test]
fn the_manuals_tables_are_the_declarations() {
    let mut expected = page();
    for (name, keys) in TABLES {
        let comment = format!("<!-- keys: {name} -->\n");
        let start = expected.find(&comment).expect(&comment) + comment.len();
        let length = expected[start..]
            .find("\n\n")
            .expect("text follows each table");
        expected.replace_range(start..start + length, &table(keys));
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, &expected).unwrap();
    }
    assert!(page() == expected, "run UPDATE_DOCS=1 cargo test");
    for name in instructions::placeholders() {
        assert!(expected.contains(&format!("`{{{name}}}`")), "{name}");
    }
}
