//! Reads the values of one table of a session file, and records their faults.

use serde::Serialize;

use super::format::{Format, Tables};
use super::node::{Entry, Node, Parsed, Value};
use super::{Faults, Key, Nested, Place, TableKind};
use crate::base::english::suggestion;

const MAX_UNKNOWN_KEYS: usize = 100;

/// Given a key that is unknown in one table, says in which other table it belongs, if any.
type WhereKeyBelongs = fn(&str) -> Option<&'static str>;

/// The keys and values of one table. A value that cannot be read is recorded as a fault, and
/// reading goes on.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    entries: &'a [Entry],
    place: &'a Place,
    where_key_belongs: WhereKeyBelongs,
    pub faults: &'a Faults,
}

impl<'a> Entries<'a> {
    /// Opens a table, and records a fault for each key that is not `known`. The result is `None` if
    /// the value is not a table.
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

    /// Opens another table of the same file, whose faults go to the same list.
    pub fn open<'b>(self, node: &'b Node, known: &[&str]) -> Option<Entries<'b>>
    where
        'a: 'b,
    {
        Entries::new(node, known, self.where_key_belongs, self.faults)
    }

    /// Opens the table that the key `name` holds.
    pub fn table(self, name: &str, known: &[&str]) -> Option<Entries<'a>> {
        self.open(self.node(name)?, known)
    }

    /// Opens each table in the list that a key holds.
    pub fn tables(self, key: &Key<Nested>, known: &[&str]) -> Vec<Entries<'a>> {
        // Reading the key checks that the list is not too long.
        if self.given(key).is_none() {
            return vec![];
        }
        self.open_each(key.name, known)
    }

    /// Opens each table in the list under `name`, for a key whose format is `read_separately`.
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

    /// Whether the table has this key, even with a faulty value. This check records no fault.
    pub fn has(self, name: &str) -> bool {
        self.node(name).is_some()
    }

    /// Reads a key's value. If the key is absent or its value is faulty, the key's default is
    /// returned.
    pub fn get<T: Serialize>(self, key: &Key<T>) -> T {
        self.given(key).unwrap_or_else(key.default)
    }

    /// Reads a key's value. The result is `None` if the key is absent or its value is faulty.
    pub fn given<T: Serialize>(self, key: &Key<T>) -> Option<T> {
        self.read(key.name, |node| key.format.read(node))
    }

    /// Reads a key's value, and records a fault if the key is absent.
    pub fn require<T: Serialize>(self, key: &Key<Option<T>>) -> Option<T> {
        self.check_present(key.name);
        self.get(key)
    }

    /// Records a fault if the key holds an empty list.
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

    /// Reads a key's value with the given function, and records its error as a fault. Use this when
    /// the value depends on other keys or on other files.
    pub fn read<T>(self, name: &str, read: impl FnOnce(&Node) -> Parsed<T>) -> Option<T> {
        match read(self.node(name)?) {
            Ok(value) => Some(value),
            Err(cause) => {
                self.fault(name, format!("`{name}` {cause}"));
                None
            }
        }
    }

    /// Reads a single value that is written in place of a whole table of this kind, as in `points =
    /// 10`.
    pub fn read_shorthand<T>(
        self,
        name: &str,
        kind: &TableKind,
        read: impl FnOnce(&Node) -> Parsed<T>,
    ) -> Option<T> {
        let key = kind.shorthand[0];
        let explain = |cause| format!("must be a table, or one value for `{key}`, which {cause}");
        self.read(name, |node| read(node).map_err(explain))
    }

    /// Where the table itself is written.
    pub fn place(self) -> &'a Place {
        self.place
    }

    /// Where the value of the first key with this name is written, in this table or in any table
    /// nested in it. If there is no such key, the place of this table is returned.
    pub fn place_within(self, name: &str) -> &'a Place {
        let found = self.entries.iter().find_map(|entry| entry.find(name));
        found.map_or(self.place, |node| &node.place)
    }

    /// Where the key's value is written, or where the table itself is if the key is absent.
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
