//! Adding, copying, moving and removing the parts of a list, whichever way it is written.

use toml_edit::{Array, Item, Value};

use super::arrays::{self, Line};
use super::keys::{is_one_value, replace};
use super::{Document, is_list};
use crate::study::draft::{Address, Step};
use crate::study::sections::{block, group, question};

impl Document {
    pub(super) fn append(&self, list: &Address, value: &Value) -> Option<Document> {
        if self.parts(list).is_empty() {
            return self.start_list(list, value);
        }
        let listed = self.as_list(list)?;
        match listed.get(list)? {
            tables @ Item::ArrayOfTables(_) => listed.insert_after(tables, headed(list, value)?),
            _ => listed.rearrange(list, |lines| lines.push(Line::of(value.clone()))),
        }
    }

    pub(super) fn duplicate(&self, part: &Address) -> Option<Document> {
        let list = part.parent();
        let index = part.index().filter(|_| self.has(part))?;
        let listed = self.as_list(&list)?;
        match listed.get(part)? {
            table @ Item::Table(_) => listed.insert_after(table, listed.text_of_sections(table)),
            _ => listed.rearrange(&list, |lines| lines.insert(index + 1, lines[index].clone())),
        }
    }

    pub(super) fn move_up(&self, part: &Address) -> Option<Document> {
        let list = part.parent();
        let index = part.index()?;
        let before = index.checked_sub(1)?;
        match self.get(part)? {
            table @ Item::Table(_) => {
                let place = self.sections(self.get(&list.at(before))?).first()?.start;
                let mut changes = self.cuts(table);
                changes.push((place..place, self.text_of_sections(table)));
                self.spliced(changes)
            }
            _ => self.rearrange(&list, |lines| lines.swap(before, index)),
        }
    }

    pub(super) fn remove_part(&self, part: &Address) -> Option<Document> {
        let list = part.parent();
        let index = part.index()?;
        match self.get(part)? {
            _ if self.parts(&list).len() == 1 => self.remove_key(&list),
            table @ Item::Table(_) => self.cut_sections(table),
            _ => self.rearrange(&list, |lines| {
                lines.remove(index);
            }),
        }
    }

    fn start_list(&self, list: &Address, value: &Value) -> Option<Document> {
        // Blocks, groups and questions have too many keys for one line, so they get a
        // `[[heading]]`.
        let is_long = [&block::KIND, &group::KIND, &question::KIND].contains(&list.list_kind()?);
        let parent = list.parent();
        let has_heading = |item: &Item| item.as_table().is_some_and(|table| !table.is_dotted());
        if is_long && self.get(&parent).is_some_and(has_heading) {
            let bare = self.remove_key(list)?;
            let section = headed(list, value)?;
            if parent == Address::TOP {
                return Document::parse(format!("{}{section}", bare.text()));
            }
            return bare.insert_after(bare.get(&parent)?, section);
        }
        if value.is_str() {
            return self.set(list, value);
        }
        self.set(list, &Array::from_iter([value.clone()]).into())
    }

    /// Rewrites a single part that stands in place of a list as a list of one.
    fn as_list(&self, list: &Address) -> Option<Document> {
        match self.get(list)? {
            item if is_list(item) => Some(self.clone()),
            Item::Table(table) if !table.is_dotted() && !table.is_implicit() => {
                let start = table.span()?.start;
                let end = start + self.text()[start..].find(']')?;
                self.spliced(vec![(start..start, "[".into()), (end..end, "]".into())])
            }
            item if is_one_value(item) => self.with_item(list, |lone| {
                let value = lone.as_value()?.clone().decorated("", "");
                replace(lone, Array::from_iter([value]).into())
            }),
            _ => None,
        }
    }

    fn rearrange(&self, list: &Address, change: impl FnOnce(&mut Vec<Line>)) -> Option<Document> {
        self.with_item(list, |item| {
            let array = arrays::rearranged(item.as_array()?, change);
            replace(item, array.into())
        })
    }
}

/// Returns the text of a new part of a list, under its `[[heading]]`.
fn headed(list: &Address, value: &Value) -> Option<String> {
    let name_of = |step: &Step| match *step {
        Step::Key(name) => Some(name),
        Step::Index(_) => None,
    };
    let names: Vec<&str> = list.steps().iter().filter_map(name_of).collect();
    // Under a heading, a page cannot be written as a bare text, so its key is written out.
    let keys = match value.as_inline_table() {
        Some(table) => table.clone().into_table().to_string(),
        None => format!("{} = {value}\n", list.list_kind()?.shorthand.first()?),
    };
    Some(format!("\n[[{}]]\n{keys}", names.join(".")))
}
