//! The address of a key or part in a session file, and the lookup of what is declared for that
//! address.

use crate::study::sections::{page, settings, top_level};
use crate::study::{Accepts, AnyKey, TableKind};

/// One step down from a table or a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Key(&'static str),
    Index(usize),
}

/// The path from the top of a session file to a key, a list or one part of a list. The file need
/// not have anything there yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(Vec<Step>);

impl Address {
    pub const TOP: Address = Address(vec![]);

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn key(&self, name: &'static str) -> Address {
        self.join(&[Step::Key(name)])
    }

    pub fn at(&self, index: usize) -> Address {
        self.join(&[Step::Index(index)])
    }

    pub fn join(&self, steps: &[Step]) -> Address {
        Address([&self.0, steps].concat())
    }

    /// Returns the address one step up. The top of the file is its own parent.
    pub fn parent(&self) -> Address {
        self.first(self.0.len().saturating_sub(1))
    }

    /// Returns the address made of the first `count` steps.
    pub fn first(&self, count: usize) -> Address {
        Address(self.0[..count].to_vec())
    }

    /// Returns this address, and then each address above it up to the top of the file.
    pub fn ancestors(&self) -> impl Iterator<Item = Address> {
        (0..=self.0.len()).rev().map(|count| self.first(count))
    }

    pub fn is_within(&self, other: &Address) -> bool {
        self.0.starts_with(&other.0)
    }

    /// Returns the index that the address ends in, if it is the address of a part of a list.
    pub fn index(&self) -> Option<usize> {
        match self.0.last()? {
            Step::Index(index) => Some(*index),
            Step::Key(_) => None,
        }
    }

    /// Returns the name of the key that the address ends in, if it ends in a key.
    pub fn name(&self) -> Option<&'static str> {
        match self.0.last()? {
            Step::Key(name) => Some(name),
            Step::Index(_) => None,
        }
    }

    pub fn declaration(&self) -> Option<&'static dyn AnyKey> {
        let name = self.name()?;
        let mut keys = keys_of(self.parent().table_kind()?).into_iter();
        keys.find(|key| key.name() == name)
    }

    /// Returns the kind of table that belongs at this address, if a table does.
    pub fn table_kind(&self) -> Option<&'static TableKind> {
        match self.0.last() {
            None => Some(&top_level::KIND),
            Some(Step::Index(_)) => self.parent().list_kind(),
            Some(Step::Key(_)) => match self.declaration()?.accepts() {
                Accepts::Table(kind) => Some(kind),
                _ => None,
            },
        }
    }

    /// Returns the kind of the list's parts, if a list of tables belongs at this address.
    pub fn list_kind(&self) -> Option<&'static TableKind> {
        match self.declaration()?.accepts() {
            Accepts::Tables { of, .. } => Some(of),
            Accepts::Pages => Some(&page::KIND),
            _ => None,
        }
    }

    /// Returns true for the address of a table or a list. Each of these "parts" has a form of its
    /// own in the editor.
    pub fn is_part(&self) -> bool {
        self.table_kind().or(self.list_kind()).is_some()
    }

    /// Returns true for the address of a trial setting that stands directly in a group, a block or
    /// a trial.
    pub fn is_added_setting(&self) -> bool {
        let takes_settings = self
            .parent()
            .table_kind()
            .is_some_and(|kind| kind.takes_settings);
        let mut settings = (settings::KIND.keys)().into_iter();
        takes_settings && settings.any(|key| Some(key.name()) == self.name())
    }

    /// Returns the address of every key that the table at this address can have.
    pub fn keys(&self) -> Vec<Address> {
        let keys = self.table_kind().map(keys_of).unwrap_or_default();
        keys.iter().map(|key| self.key(key.name())).collect()
    }
}

fn keys_of(kind: &TableKind) -> Vec<&'static dyn AnyKey> {
    let mut keys = (kind.keys)();
    if kind.takes_settings {
        keys.extend((settings::KIND.keys)());
    }
    keys
}
