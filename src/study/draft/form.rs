//! Builds the fields of a part's form from the declarations of its keys.

use toml_edit::Item;

use super::inherit::{Fallback, fallback};
use super::typing::{NO_WORDS, text_of};
use super::{Address, Document, words};
use crate::study::Accepts;
use crate::study::sections::{block, group, page, question, top_level};

/// One key in a form.
#[derive(Clone, Debug, PartialEq)]
pub struct FormField {
    pub address: Address,
    pub label: String,
    pub help: String,
    pub accepts: Accepts,
    /// The keywords that the key offers as buttons, each with its button's label.
    pub choices: Vec<(&'static str, String)>,
    /// The text in the field's box. It is `None` if the key is not written here, and empty for a
    /// table or a list.
    pub written: Option<String>,
    pub fallback: Fallback,
}

/// Returns the fields of a part's form. A table has a field for each key. A list has a field for
/// itself, and one for each related key.
pub fn fields(document: &Document, part: &Address) -> Vec<FormField> {
    let mut keys = match part.list_kind() {
        Some(_) => part.parent().keys(),
        None => part.keys(),
    };
    if part.list_kind().is_some() {
        keys.retain(|key| goes_with(part, key));
    }
    // A page's form also shows the keys that go with its list, because somebody who is writing a
    // consent page looks there for the statements to tick.
    if part.table_kind() == Some(&page::KIND) {
        let list = part.parent();
        let beside = list.parent().keys().into_iter();
        keys.splice(
            1..1,
            beside.filter(|key| *key != list && goes_with(&list, key)),
        );
    }
    keys.retain(|key| document.has(key) || is_worth_offering(document, key));
    keys.into_iter()
        .filter_map(|key| field(document, key))
        .collect()
}

/// Returns true if `key` belongs on the form of `list`. For example, `consent_items` goes with
/// `consent`, and each source of trials goes with the others.
fn goes_with(list: &Address, key: &Address) -> bool {
    let (Some(own), Some(name)) = (list.name(), key.name()) else {
        return false;
    };
    let is_named_after = name
        .strip_prefix(own)
        .is_some_and(|rest| rest.starts_with('_'));
    name == own
        || (is_named_after && name != block::TIME_LIMIT.name)
        || (is_source(list) && is_source(key))
}

/// Returns true for the keys that give a block its trials.
pub fn is_source(key: &Address) -> bool {
    let is_in_block = key.parent().table_kind() == Some(&block::KIND);
    is_in_block
        && key
            .name()
            .is_some_and(|name| block::SOURCES.contains(&name))
}

/// Returns true if a form should offer a key that is not written yet. A key is not offered if
/// writing it could only cause a fault, or would duplicate another field.
pub(super) fn is_worth_offering(document: &Document, key: &Address) -> bool {
    let table = key.parent();
    let (Some(kind), Some(name)) = (table.table_kind(), key.name()) else {
        return false;
    };
    if is_source(key) {
        return !block::SOURCES
            .iter()
            .any(|source| document.has(&table.key(source)));
    }
    if *kind == question::KIND {
        let written = document.text_at(&table.key(question::TYPE.name));
        return question::suits_type(name, written.unwrap_or_default());
    }
    let is_groups_table = *kind == group::KIND && name == group::SETTINGS.name;
    !is_groups_table && *key != Address::TOP.key(top_level::FORMAT.name)
}

pub fn field(document: &Document, address: Address) -> Option<FormField> {
    let key = address.declaration()?;
    let accepts = key.accepts();
    // A page is empty until it has a text. Every other Markdown key has a default text.
    let has_usual_words =
        accepts == Accepts::Markdown && address.parent().table_kind() != Some(&page::KIND);
    let shown = |item: &Item| match item.as_str() {
        _ if address.is_part() => String::new(),
        Some("") if has_usual_words => NO_WORDS.to_owned(),
        _ => text_of(item, &accepts),
    };
    let mut help = vec![words::help(&address)];
    help.extend(words::hint(&accepts));
    if has_usual_words {
        help.push(format!("Type {NO_WORDS} to show no text."));
    }
    Some(FormField {
        label: words::label(&address),
        help: help.join(" "),
        written: document.get(&address).map(shown),
        fallback: fallback(document, &address),
        choices: key.choices(),
        accepts,
        address,
    })
}
