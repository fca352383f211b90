//! Chooses the control of a field, and works out the change that each of its switches makes.

use serde_json::Value as Json;

use super::{FormField, as_keyword};
use crate::study::Accepts;
use crate::study::draft::keys::answer_type;
use crate::study::draft::typing::text_of;
use crate::study::draft::{Address, Document, DraftChange, words};
use crate::study::sections::question::{self, AnswerType};
use crate::study::sections::{block, group, top_level};

/// With more visits than this, they are typed.
const MAX_VISITS_TICKED: i64 = 12;

/// How a field's value is given.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// A table or a list, which has a form of its own.
    Part,
    /// One tick box, which carries the field's label.
    TickBox {
        is_ticked: bool,
        change: DraftChange,
    },
    Options(Vec<Offer>),
    TickBoxes(Vec<Offer>),
    /// Tick boxes whose order matters. Each has the change that moves it up, if it can move.
    Ordered(Vec<(Offer, Option<DraftChange>)>),
    /// A row of swatches for each piece, after any options.
    Colours(Vec<Offer>),
    /// A list of files, each with the change that removes it.
    Files(Vec<(String, DraftChange)>),
    /// A box for a file's path, after any options.
    Path(Vec<Offer>),
    /// A box for a number or a few letters, after any options.
    Short(Vec<Offer>),
    Line,
    /// A box of several lines, after any options.
    Lines(Vec<Offer>),
}

/// An option or a tick box.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    pub is_chosen: bool,
    pub change: DraftChange,
}

impl Control {
    pub fn has_box(&self) -> bool {
        matches!(
            self,
            Control::Path(_) | Control::Short(_) | Control::Line | Control::Lines(_)
        )
    }

    pub(super) fn of(document: &Document, field: &FormField, accepts: &Accepts) -> Control {
        if let Some(control) = from_other_keys(document, field) {
            return control;
        }
        match accepts {
            Accepts::Pages | Accepts::Table(_) | Accepts::Tables { .. } => Control::Part,
            Accepts::Flag if !field.fallback.text.is_empty() => {
                let is_ticked = as_keyword(field.value()) == "true";
                let change = field.choosing(&(!is_ticked).to_string());
                Control::TickBox { is_ticked, change }
            }
            Accepts::Flag | Accepts::OneOf(_) => Control::Options(options(field)),
            Accepts::SomeOf(_) => {
                let all = field.choices.iter();
                let all = all.map(|(keyword, label)| ((*keyword).to_owned(), label.clone()));
                let has_all = as_keyword(field.value()) == "all";
                Control::TickBoxes(at_least_one(field, &Vec::from_iter(all), has_all, "\n"))
            }
            Accepts::Colours => Control::Colours(options(field)),
            Accepts::Paths(_) => Control::Files(files(field)),
            Accepts::Path | Accepts::PathOr(_) => Control::Path(options(field)),
            Accepts::Markdown | Accepts::Texts(_) | Accepts::Pairs => {
                Control::Lines(options(field))
            }
            Accepts::Text => Control::Line,
            Accepts::OrOff(inner) => Control::of(document, field, inner),
            Accepts::Whole(_)
            | Accepts::Number(_)
            | Accepts::Bounds(_)
            | Accepts::Jittered(_)
            | Accepts::Span(_)
            | Accepts::Numbers(_)
            | Accepts::Other(_) => Control::Short(options(field)),
        }
    }
}

impl FormField {
    /// Returns the change that gives the key this value. A value that the key would have anyway is
    /// not written, so that the form marks only real changes.
    pub fn choosing(&self, value: &str) -> DraftChange {
        let is_inherited = self.fallback.exceptions.is_empty()
            && self.address.name() != Some(question::TYPE.name)
            && as_keyword(&self.fallback.text) == as_keyword(&value.replace('\n', ", "));
        if is_inherited {
            DraftChange::Remove(self.address.clone())
        } else {
            DraftChange::Choose(self.address.clone(), value.to_owned())
        }
    }

    /// The items of a list that is in effect.
    pub fn items(&self) -> Vec<String> {
        let accepts = self.address.declaration().map(|key| key.accepts());
        let is_of_numbers = matches!(accepts, Some(Accepts::Numbers(_)));
        let items = match &self.written {
            Some(written) if !is_of_numbers => written.split("\n"),
            _ => self.value().split(", "),
        };
        Vec::from_iter(items.filter(|item| !item.is_empty()).map(String::from))
    }
}

fn options(field: &FormField) -> Vec<Offer> {
    let current = match as_keyword(field.value()) {
        off if off == "off" => "false".to_owned(),
        other => other,
    };
    let offer = |&(keyword, ref label): &(&str, String)| Offer {
        label: label.clone(),
        is_chosen: current == keyword,
        change: field.choosing(keyword),
    };
    field.choices.iter().map(offer).collect()
}

/// Makes tick boxes for `all`, which holds each value with its label. The last tick cannot be
/// taken away. `has_all` ticks every box, whatever the field lists.
fn at_least_one(
    field: &FormField,
    all: &[(String, String)],
    has_all: bool,
    between: &str,
) -> Vec<Offer> {
    let listed = Vec::from_iter(field.items().iter().map(|item| as_keyword(item)));
    let is_ticked = |value: &String| has_all || listed.contains(value);
    let offer = |(own, label): &(String, String)| {
        let values = || all.iter().map(|(value, _)| value);
        let toggled = values().filter(|value| is_ticked(value) != (*value == own));
        let mut after = Vec::from_iter(toggled.cloned());
        if after.is_empty() {
            after.push(own.clone());
        }
        Offer {
            label: label.clone(),
            is_chosen: is_ticked(own),
            change: field.choosing(&after.join(between)),
        }
    };
    all.iter().map(offer).collect()
}

fn files(field: &FormField) -> Vec<(String, DraftChange)> {
    let names = field.items();
    let without = |index| {
        let mut others = names.clone();
        let name = others.remove(index);
        (name, field.choosing(&others.join("\n")))
    };
    (0..names.len()).map(without).collect()
}

/// Returns the control of a key that chooses among values which other keys give.
fn from_other_keys(document: &Document, field: &FormField) -> Option<Control> {
    let table = field.address.parent();
    let kind = table.table_kind()?;
    let name = field.address.name()?;
    if *kind == block::KIND && name == block::VISITS.name {
        let planned = document.get(&Address::TOP.key(top_level::VISITS.name))?;
        let planned = planned
            .as_integer()
            .filter(|&own| own <= MAX_VISITS_TICKED)?;
        let all = (1..=planned).map(|visit| (visit.to_string(), format!("Visit {visit}")));
        // A block that runs at every visit lists none, so that it also runs at one that is added.
        let has_all = field.items().is_empty();
        let mut offers = at_least_one(field, &Vec::from_iter(all), has_all, ", ");
        if let [last] = &mut Vec::from_iter(offers.iter_mut().filter(|own| !own.is_chosen))[..] {
            last.change = DraftChange::Remove(field.address.clone());
        }
        return Some(Control::TickBoxes(offers));
    }
    if *kind == group::KIND && name == group::BLOCK_NAMES.name {
        return Some(blocks_of_group(document, field));
    }
    if *kind == question::KIND && [question::CORRECT.name, question::EXCLUSIVE.name].contains(&name)
    {
        return among_choices(document, field);
    }
    None
}

fn blocks_of_group(document: &Document, field: &FormField) -> Control {
    let mut names = Vec::new();
    for owner in [Address::TOP, field.address.parent()] {
        for block in document.parts(&owner.key(top_level::BLOCKS.name)) {
            let name = words::block_name(document, &block);
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    let given = match &field.written {
        Some(written) => written.lines().map(String::from).collect(),
        None => names.clone(),
    };
    let giving = |blocks: Vec<String>| {
        if blocks == names || blocks.is_empty() {
            DraftChange::Remove(field.address.clone())
        } else {
            DraftChange::Choose(field.address.clone(), blocks.join("\n"))
        }
    };
    let row = |name: &String| {
        let place = given.iter().position(|other| other == name);
        let mut toggled = given.clone();
        match place {
            Some(place) if given.len() > 1 => drop(toggled.remove(place)),
            Some(_) => {}
            None => toggled.push(name.clone()),
        }
        let up = place.filter(|&place| place > 0).map(|place| {
            let mut moved = given.clone();
            moved.swap(place - 1, place);
            giving(moved)
        });
        let offer = Offer {
            label: name.clone(),
            is_chosen: place.is_some(),
            change: giving(toggled),
        };
        (offer, up)
    };
    let left_out = names.iter().filter(|name| !given.contains(name));
    Control::Ordered(given.iter().chain(left_out).map(row).collect())
}

/// Offers a question's own choices, as its correct answer or as its exclusive choices.
fn among_choices(document: &Document, field: &FormField) -> Option<Control> {
    let question = field.address.parent();
    let lines = |key: &Address| {
        let text = text_of(document.get(key)?, &Accepts::Texts(""));
        Some(Vec::from_iter(text.lines().map(String::from)))
    };
    let choices = lines(&question.key(question::CHOICES.name))?;
    let listed = lines(&field.address).unwrap_or_default();
    let takes_several = answer_type(document, &question) == AnswerType::Multiple;
    let offer = |own: &String| {
        let toggled = choices
            .iter()
            .filter(|&other| listed.contains(other) != (other == own));
        let after = Vec::from_iter(toggled.cloned());
        let value = match field.address.name() == Some(question::CORRECT.name) {
            true if !takes_several => Json::from(own.clone()).to_string(),
            true if !after.is_empty() => Json::from(after).to_string(),
            _ => after.join("\n"),
        };
        Offer {
            label: own.clone(),
            is_chosen: listed.contains(own),
            change: DraftChange::Choose(field.address.clone(), value),
        }
    };
    let offers = choices.iter().map(offer).collect();
    Some(if takes_several {
        Control::TickBoxes(offers)
    } else {
        Control::Options(offers)
    })
}
