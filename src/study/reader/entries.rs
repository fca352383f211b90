//! One table of a session file while it is read.

use serde::Serialize;

use super::format::{Format, Tables};
use super::node::{Entry, Node, Parsed, Value};
use super::{Faults, Key, Nested, Place, TableKind};
use crate::base::english::suggestion;

const MAX_UNKNOWN_KEYS: usize = 100;

/// Says where a key belongs, if it is one of another table's.
type WhereKeyBelongs = fn(&str) -> Option<&'static str>;

/// The keys and values of one table. Every failed reading becomes a fault, and reading goes on.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    entries: &'a [Entry],
    place: &'a Place,
    where_key_belongs: WhereKeyBelongs,
    pub faults: &'a Faults,
}

impl<'a> Entries<'a> {
    /// Reports each key that is not `known`.
    pub fn new(
        node: &'a Node,
        known: &[&str],
        where_key_belongs: WhereKeyBelongs,
        faults: &'a Faults,
    ) -> Option<Entries<'a>> {
        let Value::Table(entries) = &node.value else {
            let message = format!("a table is needed here, such as {{ {} = … }}", known[0]);
            faults.add(&node.place, message);
            return None;
        };
        let unknown = entries.iter().filter(|entry| !known.contains(&&*entry.key));
        for Entry { key, key_place, .. } in unknown.take(MAX_UNKNOWN_KEYS) {
            let advice = match where_key_belongs(key) {
                Some(home) => format!("it belongs {home}"),
                None => suggestion(key, known),
            };
            faults.add(key_place, format!("unknown key `{key}`: {advice}"));
        }
        Some(Entries {
            entries,
            place: &node.place,
            where_key_belongs,
            faults,
        })
    }

    /// Another table of the same file.
    pub fn open<'b>(self, node: &'b Node, known: &[&str]) -> Option<Entries<'b>>
    where
        'a: 'b,
    {
        Entries::new(node, known, self.where_key_belongs, self.faults)
    }

    /// The table under a key.
    pub fn table(self, name: &str, known: &[&str]) -> Option<Entries<'a>> {
        self.open(self.node(name)?, known)
    }

    /// The list of tables under a key.
    pub fn tables(self, key: &Key<Nested>, known: &[&str]) -> Vec<Entries<'a>> {
        // Its format refuses a list that is too long.
        if self.given(key).is_none() {
            return vec![];
        }
        self.open_each(key.name, known)
    }

    /// The same, for a key that is read apart.
    pub fn tables_in(self, name: &str, list: &Tables, known: &[&str]) -> Vec<Entries<'a>> {
        match self.read(name, |node| list.read(node)) {
            Some(Nested) => self.open_each(name, known),
            None => vec![],
        }
    }

    fn open_each(self, name: &str, known: &[&str]) -> Vec<Entries<'a>> {
        let items = self.node(name).map_or(&[][..], Node::items).iter();
        items.filter_map(|item| self.open(item, known)).collect()
    }

    /// Whether the key is written, rightly or wrongly. It alone records no fault.
    pub fn has(self, name: &str) -> bool {
        self.node(name).is_some()
    }

    /// The key's value. Its default stands in for a value that is absent or at fault.
    pub fn get<T: Serialize>(self, key: &Key<T>) -> T {
        self.given(key).unwrap_or_else(key.default)
    }

    /// The key's value, with no default: `None` if it is absent or at fault.
    pub fn given<T: Serialize>(self, key: &Key<T>) -> Option<T> {
        self.read(key.name, |node| key.format.read(node))
    }

    /// The value of a key whose absence is a fault.
    pub fn require<T: Serialize>(self, key: &Key<Option<T>>) -> Option<T> {
        self.check_present(key.name);
        self.get(key)
    }

    /// Reports a key that holds an empty list.
    pub fn check_not_empty(self, name: &str) {
        if self.node(name).is_some_and(|node| node.items().is_empty()) {
            self.fault(name, format!("`{name}` must not be empty"));
        }
    }

    pub fn check_present(self, name: &str) {
        if !self.has(name) {
            self.fault(name, format!("`{name}` is missing here"));
        }
    }

    /// For a value whose reading depends on other keys or on other files.
    pub fn read<T>(self, name: &str, read: impl FnOnce(&Node) -> Parsed<T>) -> Option<T> {
        match read(self.node(name)?) {
            Ok(value) => Some(value),
            Err(cause) => {
                self.fault(name, format!("`{name}` {cause}"));
                None
            }
        }
    }

    /// A lone value in the place of a table of this kind.
    pub fn read_shorthand<T>(
        self,
        name: &str,
        kind: &TableKind,
        read: impl FnOnce(&Node) -> Parsed<T>,
    ) -> Option<T> {
        let key = kind.shorthand[0];
        let explain = |cause| format!("must be a table, or else its `{key}` alone, which {cause}");
        self.read(name, |node| read(node).map_err(explain))
    }

    /// That of the table itself.
    pub fn place(self) -> &'a Place {
        self.place
    }

    /// The same as `place_of`, for the first key of that name in this table or in any within it.
    pub fn place_within(self, name: &str) -> &'a Place {
        let found = self.entries.iter().find_map(|entry| entry.find(name));
        found.map_or(self.place, |node| &node.place)
    }

    /// The place of the key's value, or of the table itself if the key is absent.
    pub fn place_of(self, name: &str) -> &'a Place {
        self.node(name).map_or(self.place, |node| &node.place)
    }

    pub fn fault(self, name: &str, message: impl Into<String>) {
        self.faults.add(self.place_of(name), message);
    }

    pub fn warn(self, name: &str, message: impl Into<String>) {
        self.faults.warn(self.place_of(name), message);
    }

    pub fn node(self, name: &str) -> Option<&'a Node> {
        let entry = self.entries.iter().find(|entry| entry.key == name)?;
        Some(&entry.node)
    }
}
