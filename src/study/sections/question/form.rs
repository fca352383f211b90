//! Reads the keys that say what kind of answer a question takes.

use std::collections::BTreeSet;

use super::option::{index_among, indices_among};
use super::{
    CHOICES, EXCLUSIVE, ITEMS, LABELS, LINES, MAX, MAX_MAGNITUDE, MIN, MISSING, SCALE, STEP, TYPE,
    VALUES, coding,
};
use crate::base::keyword::keyword_enum;
use crate::engine::plan::{Form, Slider, Ticks};
use crate::study::reader::{Entries, Node, Parsed};

const MAX_POINTS: i32 = 21;
const MAX_SLIDER_STEPS: usize = 1000;
const MAX_SLIDER_LABELS: usize = 7;

keyword_enum! {
    /// What kind of answer a question takes.
    AnswerType { Text, Number, Choice, Rating, Slider, Multiple }
}

/// The types of question that each key can belong to, the likeliest first. A question without a
/// `type` gets its type from this table.
const TYPES_OF_KEY: [(&str, &[AnswerType]); 11] = {
    use AnswerType::{Choice, Multiple, Number, Rating, Slider, Text};
    [
        (CHOICES.name, &[Choice, Multiple]),
        (VALUES.name, &[Choice]),
        (MISSING.name, &[Choice]),
        (EXCLUSIVE.name, &[Multiple]),
        (STEP.name, &[Slider]),
        (MIN.name, &[Number, Slider]),
        (MAX.name, &[Number, Slider]),
        (SCALE.name, &[Rating]),
        (LABELS.name, &[Rating, Slider]),
        (LINES.name, &[Text]),
        (ITEMS.name, &[Rating, Slider, Choice]),
    ]
};

impl AnswerType {
    /// Whether a question of this type can have this key.
    pub fn takes(self, key: &str) -> bool {
        let owners = TYPES_OF_KEY.iter().find(|(name, _)| *name == key);
        owners.is_none_or(|(_, owners)| owners.contains(&self))
    }

    /// The type of a question that names none. `has` tells which keys the question has.
    pub fn implied(has: impl Fn(&'static str) -> bool, is_opening: bool) -> AnswerType {
        let mut given = TYPES_OF_KEY.to_vec();
        given.retain(|(key, _)| has(key));
        let Some((_, candidates)) = given.first() else {
            return if is_opening {
                AnswerType::Text
            } else {
                AnswerType::Rating
            };
        };
        let suits_all =
            |candidate: &&AnswerType| given.iter().all(|(_, of)| of.contains(candidate));
        *candidates.iter().find(suits_all).unwrap_or(&candidates[0])
    }
}

pub fn read(entries: Entries, is_opening: bool) -> Option<Form> {
    Some(match answer_type(entries, is_opening) {
        AnswerType::Text => Form::Text {
            lines: entries.get(&LINES),
        },
        AnswerType::Number => {
            let min = entries.get(&MIN);
            let from_min = min.unwrap_or(-MAX_MAGNITUDE)..=MAX_MAGNITUDE;
            let max = entries.read(MAX.name, |node| node.number(from_min));
            Form::Number { min, max }
        }
        AnswerType::Choice => coding::read(entries, entries.require(&CHOICES)?),
        AnswerType::Rating => rating(entries),
        AnswerType::Slider => Form::Slider(slider(entries)?),
        AnswerType::Multiple => multiple(entries)?,
    })
}

fn answer_type(entries: Entries, is_opening: bool) -> AnswerType {
    let implied = AnswerType::implied(|key| entries.has(key), is_opening);
    let chosen = entries.get(&TYPE).unwrap_or(implied);
    for (key, owners) in TYPES_OF_KEY {
        if entries.has(key) && !owners.contains(&chosen) {
            let quoted: Vec<String> = owners.iter().map(|owner| format!("\"{owner}\"")).collect();
            let owners = quoted.join(" or ");
            let message = format!("`{key}` belongs to type = {owners}, and this is a {chosen}");
            entries.fault(key, message);
        }
    }
    chosen
}

fn multiple(entries: Entries) -> Option<Form> {
    let choices = entries.require(&CHOICES)?;
    let exclusive = entries.read(EXCLUSIVE.name, |node| indices_among(node, &choices));
    Some(Form::Multiple {
        choices,
        exclusive: exclusive.unwrap_or_default(),
    })
}

fn rating(entries: Entries) -> Form {
    let labels = entries.get(&LABELS);
    let label_count = labels.as_ref().map_or(2, Vec::len) as i32;
    let (least, most) = if label_count > 2 && !entries.has(SCALE.name) {
        (1, label_count)
    } else {
        entries.get(&SCALE)
    };
    Form::Rating {
        least,
        most,
        labels,
    }
}

/// Checks that a rating or a slider has a usable number of labels. `entries` is the table of the
/// question or the item that set the labels.
pub fn check_labels(form: &Form, entries: Entries) {
    let count = form.wording().len();
    let points = form.option_count();
    let message = match form {
        Form::Rating { .. } if count > 2 && count != points => format!(
            "`labels` has {count} texts: give two for the ends, or {points} for the points, with \
             \"\" for a point that has none"
        ),
        Form::Slider(_) if count > MAX_SLIDER_LABELS => {
            format!("a slider takes at most {MAX_SLIDER_LABELS} `labels`")
        }
        _ => return,
    };
    entries.fault(LABELS.name, message);
}

fn slider(entries: Entries) -> Option<Slider> {
    let slider = Slider {
        min: entries.get(&MIN).unwrap_or(0.0),
        max: entries.get(&MAX).unwrap_or(100.0),
        step: entries.get(&STEP),
        labels: entries.get(&LABELS),
    };
    let Slider { min, max, step, .. } = slider;
    let steps = slider.steps();
    let is_even = (slider.value_at(steps) - max).abs() < step / 1000.0;
    if !is_even || !(1..=MAX_SLIDER_STEPS).contains(&steps) {
        let message = format!(
            "a `step` of {step} must lead from `min` {min} up to `max` {max} in 1 to \
             {MAX_SLIDER_STEPS} whole steps"
        );
        entries.fault(STEP.name, message);
        return None;
    }
    Some(slider)
}

pub fn choices(node: &Node) -> Parsed<Vec<String>> {
    let choices = node.list(Node::name)?;
    let distinct: BTreeSet<&String> = choices.iter().collect();
    if !(2..=24).contains(&choices.len()) || distinct.len() < choices.len() {
        return Err("must list 2 to 24 different answers".into());
    }
    Ok(choices)
}

pub fn scale(node: &Node) -> Parsed<(i32, i32)> {
    let ends = node.list(|end| end.number(-100.0..=100.0));
    if let Ok(&[least, most]) = ends.as_deref()
        && least.fract() == 0.0
        && most.fract() == 0.0
        && (1.0..f64::from(MAX_POINTS)).contains(&(most - least))
    {
        return Ok((least as i32, most as i32));
    }
    Err(format!(
        "must be [least, most] with 2 to {MAX_POINTS} points, from -100 to 100. For another \
         scale, use a slider or `choices`"
    ))
}

/// Reads the labels of a scale. A label may be empty, for a point between two labelled points.
pub fn labels(node: &Node) -> Parsed<Vec<String>> {
    let label = |item: &Node| match item.text() {
        Ok(text) if text.is_empty() => Ok(text),
        _ => item.name(),
    };
    let labels = node.list(label)?;
    if !(2..=MAX_POINTS as usize).contains(&labels.len()) {
        return Err("must be [\"low end\", \"high end\"], or a text for each point".into());
    }
    Ok(labels)
}

/// Reads a question's right answer, in the form in which a participant's answer is stored.
pub fn correct(node: &Node, form: &Form) -> Parsed<Vec<String>> {
    match form {
        Form::Text { .. } => Ok(vec![node.name()?]),
        Form::Number { min, max } => {
            let range = min.unwrap_or(-MAX_MAGNITUDE)..=max.unwrap_or(MAX_MAGNITUDE);
            Ok(vec![node.number(range)?.to_string()])
        }
        Form::Choice { .. } | Form::Rating { .. } | Form::Slider(_) => {
            let options = form.options();
            Ok(vec![options[index_among(node, &options)?].clone()])
        }
        Form::Multiple { choices, exclusive } => {
            let right = BTreeSet::from_iter(indices_among(node, &form.options())?);
            let mut ticks = Ticks::new(exclusive);
            for &choice in &right {
                ticks.toggle(choice);
            }
            if !right.iter().all(|&choice| ticks.has(choice)) {
                return Err("has an `exclusive` choice along with another".into());
            }
            Ok(ticks.stored(choices.len()))
        }
    }
}
