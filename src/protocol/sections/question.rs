//! `[[field]]`, and a block's `questions`.

use std::collections::BTreeSet;

use crate::keyword::keyword_enum;
use crate::protocol::reader::format::{FLAG, Number, Optional, TEXT, described, keyword};
use crate::protocol::reader::{Entries, Node, Reading, keys};
use crate::protocol::{Form, Question};

pub const MAX_QUESTIONS: usize = 200;

/// How far from zero the limits of a number may lie.
const MAX_MAGNITUDE: f64 = 1e9;
const LIMIT: Number = Number(-MAX_MAGNITUDE..=MAX_MAGNITUDE);

keys! {
    /// Required. It names the column.
    NAME: Option<String> {
        key: "name",
        format: Optional(described("a letter, then letters, digits or `_`", column_name)),
    }

    /// The words shown. By default they are the name.
    PROMPT: Option<String> { key: "prompt", format: Optional(TEXT) }

    /// The keys below imply it. Otherwise a field is text, and a block's question a rating.
    TYPE: Option<AnswerType> { key: "type", format: Optional(keyword()) }

    /// With `false` there is a Skip button.
    REQUIRED: bool { key: "required", format: FLAG, default: true }

    /// The answers of a `choice`.
    CHOICES: Option<Vec<String>> {
        key: "choices",
        format: Optional(described("a list of 2 to 24", choices)),
    }

    /// The least that a `number` may be.
    MIN: Option<f64> { key: "min", format: Optional(LIMIT) }

    /// The most that a `number` may be.
    MAX: Option<f64> { key: "max", format: Optional(LIMIT) }

    /// The ends of a `rating`.
    SCALE: (u32, u32) {
        key: "scale",
        format: described("`[least, most]`: 2 to 11 points, from 0 up", scale),
        default: (1, 7),
    }

    /// The words at the ends of a `rating`.
    LABELS: Option<[String; 2]> { key: "labels", format: Optional(described("two texts", labels)) }
}

keyword_enum! {
    /// What kind of answer a question takes.
    AnswerType { Text, Number, Choice, Rating }
}

/// The keys that only one type has, and that therefore imply it.
const TYPE_OF_KEY: [(&str, AnswerType); 5] = [
    (CHOICES.name, AnswerType::Choice),
    (MIN.name, AnswerType::Number),
    (MAX.name, AnswerType::Number),
    (SCALE.name, AnswerType::Rating),
    (LABELS.name, AnswerType::Rating),
];

/// `block` is the name of the block that it follows. A field has none.
pub fn read(entries: Entries, block: Option<&str>) -> Option<Question> {
    let name = entries.require(&NAME);
    let usual_type = match block {
        Some(_) => AnswerType::Rating,
        None => AnswerType::Text,
    };
    let form = form(entries, answer_type(entries, usual_type))?;
    let prompt = entries.get(&PROMPT);
    let required = entries.get(&REQUIRED);
    let name = name?;
    let column = match block {
        Some(block) => {
            let prefix = block.replace(|character: char| !character.is_alphanumeric(), "_");
            format!("{prefix}_{name}")
        }
        None => name.clone(),
    };
    Some(Question {
        name: column,
        prompt: prompt.unwrap_or(name),
        required,
        form,
    })
}

fn answer_type(entries: Entries, usual: AnswerType) -> AnswerType {
    let mut implied = TYPE_OF_KEY.to_vec();
    implied.retain(|(key, _)| entries.has(key));
    let first_implied = implied.first().map(|&(_, owner)| owner);
    let chosen = entries.get(&TYPE).or(first_implied).unwrap_or(usual);
    for (key, owner) in implied {
        if owner != chosen {
            let message = format!("`{key}` belongs to type = \"{owner}\", and this is a {chosen}");
            entries.fault(key, message);
        }
    }
    chosen
}

fn form(entries: Entries, answer_type: AnswerType) -> Option<Form> {
    Some(match answer_type {
        AnswerType::Text => Form::Text,
        AnswerType::Number => {
            let min = entries.get(&MIN);
            let from_min = min.unwrap_or(-MAX_MAGNITUDE)..=MAX_MAGNITUDE;
            let max = entries.read(MAX.name, |node| node.number(from_min));
            Form::Number { min, max }
        }
        AnswerType::Choice => Form::Choice {
            choices: entries.require(&CHOICES)?,
        },
        AnswerType::Rating => {
            let (least, most) = entries.get(&SCALE);
            let labels = entries.get(&LABELS);
            Form::Rating {
                least,
                most,
                labels,
            }
        }
    })
}

fn column_name(node: &Node) -> Reading<String> {
    let name = node.name()?;
    let is_plain = |character: char| character.is_alphanumeric() || character == '_';
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
        let advice = "becomes a column: use a letter, then letters, digits or _. The wording goes \
                      in `prompt`";
        return Err(advice.into());
    }
    Ok(name)
}

fn choices(node: &Node) -> Reading<Vec<String>> {
    let choices = node.list(Node::name)?;
    let distinct: BTreeSet<_> = choices.iter().collect();
    if !(2..=24).contains(&choices.len()) || distinct.len() < choices.len() {
        return Err("must list 2 to 24 different answers".into());
    }
    Ok(choices)
}

fn scale(node: &Node) -> Reading<(u32, u32)> {
    let wanted = "must be [least, most] with 2 to 11 points and none below 0. For another scale, \
                  use `choices`";
    match node.bounds(0..=100) {
        Ok((least, most)) if (1..=10).contains(&(most - least)) => Ok((least, most)),
        _ => Err(wanted.into()),
    }
}

fn labels(node: &Node) -> Reading<[String; 2]> {
    node.list(Node::name)?
        .try_into()
        .map_err(|_| "must be [\"low end\", \"high end\"]".into())
}
