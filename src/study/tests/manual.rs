//! Tests that the manual's tables of keys match the declarations of the keys, and rewrites them on
//! request.

use std::fs;

use serde_json::Value as Json;

use crate::engine::plan::{
    Appearance, Bindings, Codes, Interrupt, Markers, Points, Probe, Settings, Sounds, instructions,
};
use crate::study::reader::{Accepts, AnyKey, Section};
use crate::study::sections::{block, generate, group, online, page, question, top_level, trial};

/// The page, the name and the keys of each table in the manual. In its page, a table follows a
/// comment with its name, such as `<!-- keys: block -->`.
const TABLES: [(&str, &str, &[&dyn AnyKey]); 18] = [
    ("session-file", "study", top_level::KEYS),
    ("session-file", "block", block::KEYS),
    ("session-file", "trial", trial::KEYS),
    ("session-file", "generate", generate::KEYS),
    ("session-file", "settings", Settings::KEYS),
    ("session-file", "group", group::KEYS),
    ("session-file", "appearance", Appearance::KEYS),
    ("session-file", "keys", Bindings::KEYS),
    ("session-file", "markers", Markers::KEYS),
    ("session-file", "codes", Codes::KEYS),
    ("online", "online", online::KEYS),
    ("pages", "page", page::KEYS),
    ("pages", "sounds", Sounds::KEYS),
    ("questions", "question", question::KEYS),
    ("questions", "item", question::item::KEYS),
    ("manipulations", "points", Points::KEYS),
    ("manipulations", "interrupt", Interrupt::KEYS),
    ("manipulations", "probe", Probe::KEYS),
];

fn path(page: &str) -> String {
    format!("{}/docs/reference/{page}.md", env!("CARGO_MANIFEST_DIR"))
}

fn read(page: &str) -> String {
    fs::read_to_string(path(page))
        .unwrap()
        .replace("\r\n", "\n")
}

fn describe(accepts: Accepts) -> String {
    match accepts {
        Accepts::Flag => "`true`, `false`".into(),
        Accepts::Text => "text".into(),
        Accepts::Markdown => "Markdown".into(),
        Accepts::Pages => "[pages](pages.md)".into(),
        Accepts::Jittered(range) => {
            format!("{} to {}, or a range", range.start(), range.end())
        }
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
        Accepts::Span(range) => {
            format!(
                "`[least, most]` or one number, {} to {}",
                range.start(),
                range.end()
            )
        }
        Accepts::OneOf(words) => format!("`{}`", words.join("`, `")),
        Accepts::SomeOf(words) => format!("a list of `{}`", words.join("`, `")),
        Accepts::Colours => "a list of colours".into(),
        Accepts::OrOff(inner) => format!("{}, or `false`", describe(*inner)),
        Accepts::Pairs | Accepts::Table(_) => "a table".into(),
        Accepts::Tables { max, .. } => format!("up to {max} tables"),
        Accepts::Texts(words)
        | Accepts::Numbers(words)
        | Accepts::Paths(words)
        | Accepts::PathOr(words)
        | Accepts::Other(words) => words.into(),
    }
}

/// Writes a key's default for the manual. A key that holds a table shows none, because each key
/// inside the table has its own.
fn describe_default(key: &dyn AnyKey) -> String {
    match key.written_default() {
        Json::Null | Json::Object(_) => String::new(),
        Json::Array(items) if items.is_empty() => String::new(),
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
        // The label is what the editor calls the key, and the help builds on it.
        let label = match key.in_form().label {
            "" => String::new(),
            own => format!("**{own}.** "),
        };
        table += &format!(
            "\n| `{}` | {takes} | {default} | {label}{} |",
            key.name(),
            Vec::from_iter(key.help().split_whitespace()).join(" ")
        );
    }
    table
}

/// Set the environment variable UPDATE_DOCS to make this test rewrite the manual's tables.
#[test]
fn the_manuals_tables_are_the_declarations() {
    for (page, name, keys) in TABLES {
        let mut expected = read(page);
        let comment = format!("<!-- keys: {name} -->\n");
        let start = expected.find(&comment).expect(&comment) + comment.len();
        let length = expected[start..]
            .find("\n\n")
            .expect("text follows each table");
        expected.replace_range(start..start + length, &table(keys));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path(page), &expected).unwrap();
        }
        assert!(read(page) == expected, "run UPDATE_DOCS=1 cargo test");
    }
    for name in instructions::placeholders() {
        assert!(read("pages").contains(&format!("`{{{name}}}`")), "{name}");
    }
}
