//! Describes keys and tables as data, from which the manual and the editor are made.

use std::ops::RangeInclusive;

use serde_json::Value as Json;

/// A key of any type, for the manual and the editor.
pub trait AnyKey {
    fn name(&self) -> &'static str;

    fn help(&self) -> &str;

    fn accepts(&self) -> Accepts;

    /// As a session file would write it. It is null where there is none.
    fn written_default(&self) -> Json;
}

/// What may be written for a key, for the manual or a form to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Accepts {
    Flag,
    Text,
    Markdown,
    /// A page, or a list of them.
    Pages,
    Path,
    Whole(RangeInclusive<u32>),
    Number(RangeInclusive<f64>),
    /// `[least, most]`, or one number for both.
    Bounds(RangeInclusive<u32>),
    /// A number, or `[least, most]` to draw from.
    Jittered(RangeInclusive<f64>),
    OneOf(&'static [&'static str]),
    /// That, or `false` for none.
    OrOff(Box<Accepts>),
    /// A list of texts, or of numbers, with its limits in words.
    Texts(&'static str),
    Numbers(&'static str),
    /// A table of any names, each with a plain value.
    Pairs,
    Table(&'static TableKind),
    Tables {
        of: &'static TableKind,
        max: usize,
    },
    /// Anything else, in words.
    Other(&'static str),
}

impl Accepts {
    pub fn has_decimals(&self) -> bool {
        match self {
            Accepts::OrOff(inner) => inner.has_decimals(),
            other => matches!(other, Accepts::Number(_) | Accepts::Jittered(_)),
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(
            self,
            Accepts::Pairs | Accepts::Table(_) | Accepts::Tables { .. }
        )
    }
}

/// What one kind of table holds. With this, the editor needs to know no key.
#[derive(Debug)]
pub struct TableKind {
    /// What one is called. It tells the kinds apart.
    pub noun: &'static str,
    pub keys: fn() -> Vec<&'static dyn AnyKey>,
    /// It may hold any setting beside its own keys.
    pub takes_settings: bool,
    /// A new one, in TOML.
    pub fresh: &'static str,
    /// The keys that a lone value in the table's place stands for.
    pub shorthand: &'static [&'static str],
}

impl TableKind {
    pub const fn new(noun: &'static str, keys: fn() -> Vec<&'static dyn AnyKey>) -> TableKind {
        TableKind {
            noun,
            keys,
            takes_settings: false,
            fresh: "{}",
            shorthand: &[],
        }
    }
}

impl PartialEq for TableKind {
    fn eq(&self, other: &TableKind) -> bool {
        self.noun == other.noun
    }
}

/// The names in these lists of keys, in order.
pub fn names(lists: &[&[&dyn AnyKey]]) -> Vec<&'static str> {
    let keys = lists.iter().copied().flatten();
    keys.map(|key| key.name()).collect()
}
