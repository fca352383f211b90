//! Builds the fields of a part's form from the declarations of its keys.

mod control;
mod relevance;
mod search;

pub use control::{Control, Offer};
pub use search::fields_found;
use toml_edit::Item;

use super::inherit::{Fallback, fallback};
use super::keys::{answer_type, has_problems, is_opening, is_source};
use super::typing::{NO_WORDS, text_of};
use super::{Address, Document, words};
use crate::study::sections::{block, group, page, question, top_level};
use crate::study::{Accepts, Topic};

/// One key in a form.
#[derive(Clone, Debug, PartialEq)]
pub struct FormField {
    pub address: Address,
    pub label: String,
    pub help: String,
    pub topic: Topic,
    /// The field is a trial setting in the form of a group, a block or a trial.
    pub is_added_setting: bool,
    /// The field shows even while its topic is folded.
    pub is_usual: bool,
    /// False while other keys leave this one without effect.
    pub applies: bool,
    pub control: Control,
    /// The keywords that the key offers, each with its label.
    pub choices: Vec<(&'static str, String)>,
    /// The text in the field's box. It is `None` if the key is not written here, and empty for a
    /// table or a list.
    pub written: Option<String>,
    pub fallback: Fallback,
}

/// Returns the fields of a part's form, topic by topic. A table has a field for each key. A list
/// has a field for itself, and one for each related key.
pub fn fields(document: &Document, part: &Address) -> Vec<FormField> {
    let mut keys = keys_in_form(document, part);
    keys.retain(|key| document.has(key) || is_worth_offering(document, key));
    let mut fields = Vec::from_iter(keys.into_iter().filter_map(|key| field(document, key)));
    // These forms are short, or show keys of other tables, so they have no topics.
    for field in &mut fields {
        if part.list_kind().is_some() || field.address.parent() != *part {
            field.topic = Topic::Main;
        }
        field.is_usual |= field.topic == Topic::Main;
    }
    fields.sort_by_key(|field| (field.is_added_setting, field.topic, !field.is_usual));
    fields
}

fn keys_in_form(document: &Document, part: &Address) -> Vec<Address> {
    let owner = match part.list_kind() {
        Some(_) => part.parent(),
        None => part.clone(),
    };
    let mut keys = owner.keys();
    if part.list_kind().is_some() {
        keys.retain(|key| goes_with(part, key));
    }
    // The outline lists the study's parts, each of which shows the keys that go with it.
    if *part == Address::TOP {
        let consent = part.key(top_level::CONSENT.name);
        keys.retain(|key| !key.is_part() && !goes_with(&consent, key));
    }
    // Somebody who is writing a consent page looks there for the statements to tick, and somebody who
    // is naming a group must see how people get into it.
    if part
        .table_kind()
        .is_some_and(|kind| [&page::KIND, &group::KIND].contains(&kind))
    {
        let list = part.parent();
        let beside = list.parent().keys().into_iter();
        keys.extend(beside.filter(|key| *key != list && goes_with(&list, key)));
    }
    // A block shows the main keys of its generator, because they say what its problems are.
    let generate = owner.key(block::GENERATE.name);
    if let Some(place) = keys.iter().position(|key| *key == generate)
        && document.has(&generate)
    {
        let mut main = generate.keys();
        main.retain(|key| {
            let in_form = key.declaration().map(|declared| declared.in_form());
            in_form.is_some_and(|own| own.topic == Topic::Main || own.is_usual)
        });
        keys.splice(place..place, main);
    }
    keys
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
    let is_another_matter = [block::TIME_LIMIT.name, top_level::BLOCK_ORDER.name].contains(&name);
    let is_about_groups = own == top_level::GROUPS.name && name == top_level::ASSIGN.name;
    name == own
        || is_about_groups
        || (is_named_after && !is_another_matter)
        || (is_source(list) && is_source(key))
}

/// Returns true if a form should offer a key that is not written yet. A key is not offered if
/// writing it could only cause a fault, or would duplicate another field.
pub(super) fn is_worth_offering(document: &Document, key: &Address) -> bool {
    let table = key.parent();
    let (Some(kind), Some(name)) = (table.table_kind(), key.name()) else {
        return false;
    };
    if is_source(key) {
        return !has_problems(document, &table);
    }
    if *kind == question::KIND {
        let is_misplaced = question::ONLY_FOR_FIELDS.contains(&name) && !is_opening(&table);
        return !is_misplaced && answer_type(document, &table).takes(name);
    }
    let is_groups_table = *kind == group::KIND && name == group::SETTINGS.name;
    !is_groups_table && *key != Address::TOP.key(top_level::FORMAT.name)
}

pub fn field(document: &Document, address: Address) -> Option<FormField> {
    let key = address.declaration()?;
    let accepts = key.accepts();
    let table = address.parent();
    let is_in_question = table.table_kind() == Some(&question::KIND);
    // A page is empty until it has a text. Every other Markdown key has a default text.
    let has_usual_words = accepts == Accepts::Markdown && table.table_kind() != Some(&page::KIND);
    let shown = |item: &Item| match item.as_str() {
        _ if address.is_part() => String::new(),
        Some("") if has_usual_words => NO_WORDS.to_owned(),
        _ => text_of(item, &accepts),
    };
    let mut fallback = fallback(document, &address);
    if is_in_question && key.name() == question::TYPE.name {
        fallback.text = answer_type(document, &table).to_string();
    }
    let is_added_setting = address.is_added_setting();
    let mut field = FormField {
        label: key.label(),
        help: words::help(&address),
        topic: key.in_form().topic,
        is_added_setting,
        is_usual: key.in_form().is_usual && !is_added_setting,
        applies: relevance::applies(document, &address),
        control: Control::Part,
        choices: key.choices(),
        written: document.get(&address).map(shown),
        fallback,
        address,
    };
    field.control = Control::of(document, &field, &accepts);
    if field.control.has_box() {
        let mut sentences = vec![field.help];
        sentences.extend(hint(&accepts, &field.fallback));
        if has_usual_words && !is_in_question {
            sentences.push(format!("Type {NO_WORDS} to show no text."));
        }
        field.help = sentences.join(" ");
    }
    Some(field)
}

impl FormField {
    /// The value that is in effect, as the field's box would show it.
    pub fn value(&self) -> &str {
        self.written.as_ref().unwrap_or(&self.fallback.text)
    }

    /// Whether this part departs from what it would otherwise get. A name or a text does not.
    pub fn is_changed(&self) -> bool {
        self.written.is_some() && (self.topic != Topic::Main || !self.fallback.text.is_empty())
    }

    /// Puts a value as it is written in the file into words.
    pub fn in_words(&self, value: &str) -> String {
        let mut choices = self.choices.iter();
        match choices.find(|(keyword, _)| *keyword == as_keyword(value)) {
            Some((_, label)) => label.clone(),
            None if value == "true" => "Yes".to_owned(),
            None if ["false", "off"].contains(&value) => "None".to_owned(),
            None => value.to_owned(),
        }
    }
}

/// A session file may write a keyword in any case, and with hyphens for underscores.
pub(super) fn as_keyword(written: &str) -> String {
    written.trim().to_lowercase().replace('-', "_")
}

/// Says how to fill in a box, for the kinds of value whose help does not explain that.
fn hint(accepts: &Accepts, fallback: &Fallback) -> Option<String> {
    Some(match accepts {
        Accepts::Jittered(_) => {
            "Type one number, or a range to draw from, such as 1 to 2.".to_owned()
        }
        Accepts::Span(_) => "Type a range such as 0.3 to 0.7.".to_owned(),
        Accepts::Bounds(_) => "Type one number, or a range such as 3 to 5.".to_owned(),
        Accepts::Texts(_) => "Type one on each line.".to_owned(),
        Accepts::Numbers(_) => "Put commas between the numbers.".to_owned(),
        Accepts::Pairs => "Type one on each line, such as form = A.".to_owned(),
        Accepts::OrOff(inner) if fallback.from.is_some() => {
            let own = hint(inner, fallback).map(|hint| hint + " ");
            format!("{}Type none to turn this off.", own.unwrap_or_default())
        }
        Accepts::OrOff(inner) => return hint(inner, fallback),
        _ => return None,
    })
}
