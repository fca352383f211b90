//! Setting and removing keys.

use toml_edit::{InlineTable, Item, Value};

use super::{Document, sections};
use crate::study::draft::Address;

impl Document {
    pub(super) fn set(&self, address: &Address, value: &Value) -> Option<Document> {
        let name = address.name()?;
        let table = address.parent();
        let shorthand = table.table_kind()?.shorthand;
        match self.get(&table) {
            None => self.add_table(&table)?.set(address, value),
            Some(lone) if !lone.is_table_like() && shorthand == [name] && value.is_str() => {
                self.with_item(&table, |lone| replace(lone, value.clone()))
            }
            Some(lone) if !lone.is_table_like() => self.spell_out(&table)?.set(address, value),
            Some(_) => match self.get(address) {
                None => self.with_item(&table, |table| insert(table, name, value.clone())),
                Some(old) if is_one_value(old) => {
                    self.with_item(address, |old| replace(old, value.clone()))
                }
                Some(_) => self.remove_key(address)?.set(address, value),
            },
        }
    }

    /// Removes a key, and keeps the comments around it.
    pub(super) fn remove_key(&self, address: &Address) -> Option<Document> {
        let Some(item) = self.get(address) else {
            return Some(self.clone());
        };
        let name = address.name()?;
        let parent = address.parent();
        match self.get(&parent)? {
            Item::Table(table) if item.is_value() => {
                let written = table.key(name)?.span()?.start..item.span()?.end;
                self.spliced(vec![(
                    sections::line_without_comment(self.text(), written),
                    String::new(),
                )])
            }
            Item::Table(_) if !item.as_table().is_some_and(|table| table.is_dotted()) => {
                self.cut_sections(item)
            }
            table if table.is_table_like() => self.with_item(&parent, |table| {
                table.as_table_like_mut()?.remove(name)?;
                tidy(table);
                Some(())
            }),
            // Removing a page's text leaves the page in its list, with an empty text.
            _ if parent.index().is_some() && parent.table_kind()?.shorthand == [name] => {
                self.set(address, &"".into())
            }
            _ => self.spell_out(&parent)?.remove_key(address),
        }
    }

    fn add_table(&self, address: &Address) -> Option<Document> {
        let name = address.name()?;
        if address.parent() == Address::TOP {
            return Document::parse(format!("{}\n[{name}]\n", self.text()));
        }
        self.set(address, &InlineTable::new().into())
    }

    /// Turns a shorthand into the table that it stands for.
    fn spell_out(&self, address: &Address) -> Option<Document> {
        let shorthand = address.table_kind()?.shorthand;
        self.with_item(address, |lone| {
            let value = lone.as_value()?;
            let mut table = InlineTable::new();
            // A page with no text yet may be about to get a file in its place.
            if value.as_str() != Some("") {
                table.extend(shorthand.iter().map(|&name| (name, value.clone())));
            }
            table.fmt();
            replace(lone, table.into())
        })
    }
}

/// Returns true if an item is written as one value, and not as a table with a heading or with
/// dotted keys.
pub(super) fn is_one_value(item: &Item) -> bool {
    item.is_value() && !item.as_inline_table().is_some_and(InlineTable::is_dotted)
}

/// Replaces a value, and keeps the spaces and comments around it.
pub(super) fn replace(item: &mut Item, mut value: Value) -> Option<()> {
    *value.decor_mut() = item.as_value()?.decor().clone();
    *item = value.into();
    Some(())
}

fn insert(table: &mut Item, name: &str, mut value: Value) -> Option<()> {
    value.decor_mut().clear();
    if let Some(headed) = table.as_table_mut() {
        headed.set_implicit(false);
    }
    table.as_table_like_mut()?.insert(name, value.into());
    tidy(table);
    Some(())
}

/// Evens out the spaces in an inline table, unless that would remove a comment or a line break.
fn tidy(item: &mut Item) {
    let Some(table) = item.as_inline_table_mut() else {
        return;
    };
    let mut gaps = vec![Some(table.trailing())];
    for (keys, value) in table.get_values() {
        gaps.push(keys.last().and_then(|key| key.leaf_decor().prefix()));
        gaps.push(value.decor().suffix());
    }
    let mut gaps = gaps.into_iter().flatten().filter_map(|gap| gap.as_str());
    if !gaps.any(|gap| gap.contains('\n')) {
        table.fmt();
        table.set_trailing("");
    }
}
