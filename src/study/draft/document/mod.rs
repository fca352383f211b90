//! A session file's text, which is read by address and edited with as few other changes as
//! possible.

mod arrays;
mod keys;
mod lists;
mod sections;

use std::ops::Range;

use toml_edit::{DocumentMut, Item, Value};

use super::{Address, Step};

/// A text that is valid TOML. It need not be a valid study.
#[derive(Clone)]
pub struct Document(toml_edit::Document<String>);

/// One change to a document.
#[derive(Clone, Debug)]
pub enum Edit {
    Set(Address, Value),
    /// Removes a key, or one part of a list.
    Remove(Address),
    /// Puts a new part at the end of a list.
    Append(Address, Value),
    /// Puts a copy of a part after it.
    Duplicate(Address),
    /// Swaps a part with the one before it.
    MoveUp(Address),
}

impl Document {
    pub fn parse(text: impl Into<String>) -> Option<Document> {
        toml_edit::Document::parse(text.into()).ok().map(Document)
    }

    pub fn text(&self) -> &str {
        self.0.raw()
    }

    /// Returns the item at an address as the session file's reader would see it: a single part
    /// counts as a list of one, and a shorthand counts as the keys that it stands for.
    pub fn get(&self, address: &Address) -> Option<&Item> {
        let mut item = self.0.as_item();
        for (depth, step) in address.steps().iter().enumerate() {
            item = match *step {
                Step::Index(index) if is_list(item) => item.get(index)?,
                Step::Index(0) if !is_off(item, &address.first(depth)) => item,
                Step::Index(_) => return None,
                Step::Key(name) if item.is_table_like() => item.get(name)?,
                Step::Key(name) => {
                    let shorthand = address.first(depth).table_kind()?.shorthand;
                    shorthand.contains(&name).then_some(item)?
                }
            };
        }
        Some(item)
    }

    pub fn has(&self, address: &Address) -> bool {
        self.get(address).is_some()
    }

    pub fn text_at(&self, address: &Address) -> Option<&str> {
        self.get(address)?.as_str()
    }

    /// The address of each part of a list.
    pub fn parts(&self, list: &Address) -> Vec<Address> {
        let count = match self.get(list) {
            Some(Item::ArrayOfTables(tables)) => tables.len(),
            Some(Item::Value(Value::Array(values))) => values.len(),
            Some(lone) if !is_off(lone, list) => 1,
            _ => 0,
        };
        (0..count).map(|index| list.at(index)).collect()
    }

    /// Returns the address of the innermost declared key or part whose text begins where `span`
    /// begins.
    pub fn address_of(&self, span: &Range<usize>) -> Address {
        if span.is_empty() {
            return Address::TOP;
        }
        self.find(Address::TOP, span.start).unwrap_or_default()
    }

    fn find(&self, address: Address, byte: usize) -> Option<Address> {
        let item = self.get(&address)?;
        let inner = match address.list_kind() {
            Some(_) => self.parts(&address),
            None if item.is_table_like() => address.keys(),
            None => vec![],
        };
        let found = inner.into_iter().find_map(|inner| self.find(inner, byte));
        found.or_else(|| holds(item, byte).then_some(address))
    }

    /// Returns the document after an edit, or `None` if the way the file is written does not allow
    /// that edit.
    pub fn edited(&self, edit: &Edit) -> Option<Document> {
        if !self.text().is_empty() && !self.text().ends_with('\n') {
            return Document::parse(format!("{}\n", self.text()))?.edited(edit);
        }
        match edit {
            Edit::Set(address, value) => self.set(address, value),
            Edit::Remove(address) if address.index().is_some() => self.remove_part(address),
            Edit::Remove(address) => self.remove_key(address),
            Edit::Append(list, value) => self.append(list, value),
            Edit::Duplicate(part) => self.duplicate(part),
            Edit::MoveUp(part) => self.move_up(part),
        }
    }

    pub fn with_edits(&self, edits: &[Edit]) -> Option<Document> {
        let mut edits = edits.iter();
        edits.try_fold(self.clone(), |document, edit| document.edited(edit))
    }

    /// Changes the item at an address. The item must exist in the file.
    fn with_item(
        &self,
        address: &Address,
        change: impl FnOnce(&mut Item) -> Option<()>,
    ) -> Option<Document> {
        let mut document: DocumentMut = self.0.clone().into_mut();
        let mut item = document.as_item_mut();
        for step in address.steps() {
            item = match *step {
                Step::Index(index) if is_list(item) => item.get_mut(index)?,
                Step::Index(_) => item,
                Step::Key(name) => item.as_table_like_mut()?.get_mut(name)?,
            };
        }
        change(item)?;
        Document::parse(document.to_string())
    }

    /// Replaces stretches of the text, which must not overlap.
    fn spliced(&self, mut changes: Vec<(Range<usize>, String)>) -> Option<Document> {
        changes.sort_by_key(|(range, _)| (range.start, range.end));
        let mut text = self.text().to_owned();
        for (range, replacement) in changes.into_iter().rev() {
            text.replace_range(range, &replacement);
        }
        Document::parse(text)
    }
}

fn is_list(item: &Item) -> bool {
    item.is_array() || item.is_array_of_tables()
}

/// Returns true if the item turns an inherited list off. `false` does so. `"none"` does too, except
/// in a list whose parts can be plain texts, such as a list of pages.
fn is_off(item: &Item, list: &Address) -> bool {
    let says_none = (item.as_str()).is_some_and(|text| text.eq_ignore_ascii_case("none"));
    let takes_text = (list.list_kind()).is_none_or(|kind| !kind.shorthand.is_empty());
    item.as_bool() == Some(false) || (says_none && !takes_text)
}

/// Returns true if the item, or anything that is written within it, begins at this byte.
fn holds(item: &Item, byte: usize) -> bool {
    if item
        .span()
        .is_some_and(|span| span.start == byte || (item.is_value() && span.contains(&byte)))
    {
        return true;
    }
    let Some(table) = item.as_table_like() else {
        return false;
    };
    table.iter().any(|(name, inner)| {
        let key_span = table.key(name).and_then(|key| key.span());
        key_span.is_some_and(|span| span.start == byte) || holds(inner, byte)
    })
}
