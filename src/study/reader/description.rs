//! Describes keys and tables as data, from which the manual and the editor are made.

use std::ops::RangeInclusive;

use serde_json::Value as Json;

use super::InForm;
use crate::base::english::sentence;
use crate::base::keyword::in_words;

/// A key whose type of value is hidden, so that the manual and the editor can list keys of all
/// types together.
pub trait AnyKey {
    fn name(&self) -> &'static str;

    fn in_form(&self) -> InForm;

    /// Returns what the editor calls the key.
    fn label(&self) -> String {
        match self.in_form().label {
            "" => sentence(&in_words(self.name())),
            declared => declared.to_owned(),
        }
    }

    /// Returns each keyword that the key offers as a choice, with what the editor calls it. A key
    /// whose value is typed has only those that it declares.
    fn choices(&self) -> Vec<(&'static str, String)> {
        let declared = self.in_form().choices;
        let keywords = match self.accepts() {
            Accepts::Flag => vec!["true", "false"],
            Accepts::OneOf(keywords) | Accepts::SomeOf(keywords) => keywords.to_vec(),
            _ => Vec::from_iter(declared.iter().map(|&(keyword, _)| keyword)),
        };
        let label = |keyword: &str| match declared.iter().find(|(known, _)| *known == keyword) {
            Some((_, label)) => (*label).to_owned(),
            None if keyword == "true" => "Yes".to_owned(),
            None if keyword == "false" => "No".to_owned(),
            None => sentence(&in_words(keyword)),
        };
        Vec::from_iter(keywords.iter().map(|&keyword| (keyword, label(keyword))))
    }

    /// The key's help, in Markdown. Its first paragraph is for the editor as well as the manual.
    fn help(&self) -> &str;

    fn accepts(&self) -> Accepts;

    /// The key's default as a session file would write it, or null if the key has no default.
    fn written_default(&self) -> Json;
}

/// The values that a key accepts, described for the manual and for the editor's forms.
#[derive(Clone, Debug, PartialEq)]
pub enum Accepts {
    Flag,
    Text,
    Markdown,
    /// One page, or a list of pages.
    Pages,
    Path,
    Whole(RangeInclusive<u32>),
    Number(RangeInclusive<f64>),
    /// A range written as `[least, most]`, or one number that is both ends.
    Bounds(RangeInclusive<u32>),
    /// A number, or a range `[least, most]` from which the number is drawn at random.
    Jittered(RangeInclusive<f64>),
    /// Like `Bounds`, for numbers that may have decimals.
    Span(RangeInclusive<f64>),
    OneOf(&'static [&'static str]),
    /// A list of any of these keywords.
    SomeOf(&'static [&'static str]),
    /// A list of colours, or one of the key's declared choices.
    Colours,
    /// A list of files, with its limits in words.
    Paths(&'static str),
    /// The path of a file, or one of the key's declared choices.
    PathOr(&'static str),
    /// A value of the inner kind, or `false` for no value.
    OrOff(Box<Accepts>),
    /// A list of texts, with its limits in words. `Numbers` is the same for a list of numbers.
    Texts(&'static str),
    Numbers(&'static str),
    /// A table whose keys the researcher names freely, each with a plain value.
    Pairs,
    Table(&'static TableKind),
    Tables {
        of: &'static TableKind,
        max: usize,
    },
    /// Any other kind of value, described in words.
    Other(&'static str),
}

impl Accepts {
    pub fn has_decimals(&self) -> bool {
        match self {
            Accepts::OrOff(inner) => inner.has_decimals(),
            other => matches!(
                other,
                Accepts::Number(_) | Accepts::Jittered(_) | Accepts::Span(_)
            ),
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(
            self,
            Accepts::Pairs | Accepts::Table(_) | Accepts::Tables { .. }
        )
    }
}

/// Describes one kind of table, such as a block. The editor builds its forms from these
/// descriptions, and so needs no knowledge of individual keys.
#[derive(Debug)]
pub struct TableKind {
    /// What a table of this kind is called. No two kinds have the same noun.
    pub noun: &'static str,
    pub keys: fn() -> Vec<&'static dyn AnyKey>,
    /// Whether the table may hold any trial setting as well as its own keys.
    pub takes_settings: bool,
    /// The TOML that the editor inserts for a new table of this kind.
    pub initial_toml: &'static str,
    /// The keys that are set when a single value is written in place of the whole table.
    pub shorthand: &'static [&'static str],
}

impl TableKind {
    pub const fn new(noun: &'static str, keys: fn() -> Vec<&'static dyn AnyKey>) -> TableKind {
        TableKind {
            noun,
            keys,
            takes_settings: false,
            initial_toml: "{}",
            shorthand: &[],
        }
    }
}

impl PartialEq for TableKind {
    fn eq(&self, other: &TableKind) -> bool {
        self.noun == other.noun
    }
}

/// The names of all the keys in these lists, in order.
pub fn names(lists: &[&[&dyn AnyKey]]) -> Vec<&'static str> {
    let keys = lists.iter().copied().flatten();
    keys.map(|key| key.name()).collect()
}
