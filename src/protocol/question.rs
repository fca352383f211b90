//! Fields asked at the start, and questions asked after a block.

use serde::{Deserialize, Serialize};

use super::value::{Keys, Node, Reading};
use crate::language::{Phrase, Words};
use crate::table::{self, DecimalMark, Unreadable};

pub const KEYS: &[&str] = &[
    "name", "prompt", "type", "required", "choices", "min", "max", "scale", "labels",
];
pub const MAX_QUESTIONS: usize = 200;
pub const MAX_ANSWER_LENGTH: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// A field's own name, or `block_name` for a block's question.
    pub name: String,
    pub prompt: String,
    pub required: bool,
    #[serde(flatten)]
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Form {
    Text,
    Number {
        min: Option<f64>,
        max: Option<f64>,
    },
    Choice {
        choices: Vec<String>,
    },
    Rating {
        least: u32,
        most: u32,
        labels: Option<[String; 2]>,
    },
}

impl Question {
    pub(super) fn read(keys: Keys, block: Option<&str>) -> Option<Question> {
        let name = keys.require("name", column_name);
        let usual = [
            ("choices", "choice"),
            ("min", "number"),
            ("max", "number"),
            ("scale", "rating"),
            ("labels", "rating"),
        ];
        let implied = usual
            .iter()
            .find(|(key, _)| keys.has(key))
            .map(|&(_, form)| form);
        let stated = keys.get("type", |node| {
            node.one_of(&["text", "number", "choice", "rating"])
        });
        let form = stated.as_deref().or(implied).unwrap_or(if block.is_some() {
            "rating"
        } else {
            "text"
        });
        for (key, owner) in usual
            .into_iter()
            .filter(|&(key, owner)| keys.has(key) && owner != form)
        {
            keys.fault(
                key,
                format!("`{key}` belongs to type = \"{owner}\", and this is a {form}"),
            );
        }
        let form = match form {
            "number" => {
                let min = keys.get("min", |node| node.number(-1e9..=1e9));
                Form::Number {
                    min,
                    max: keys.get("max", |node| node.number(min.unwrap_or(-1e9)..=1e9)),
                }
            }
            "choice" => Form::Choice {
                choices: keys.require("choices", choices)?,
            },
            "rating" => {
                let (least, most) = keys.get("scale", scale).unwrap_or((1, 7));
                let ends = |node: &Node| {
                    node.list(Node::name)?
                        .try_into()
                        .map_err(|_| "must be [\"low end\", \"high end\"]".into())
                };
                Form::Rating {
                    least,
                    most,
                    labels: keys.get("labels", ends),
                }
            }
            _ => Form::Text,
        };
        let (prompt, required) = (
            keys.get("prompt", Node::text),
            keys.get("required", Node::flag).unwrap_or(true),
        );
        let name = name?;
        let prefix = block
            .map(|block| block.replace(|c: char| !c.is_alphanumeric(), "_") + "_")
            .unwrap_or_default();
        Some(Question {
            prompt: prompt.unwrap_or(name.clone()),
            name: prefix + &name,
            required,
            form,
        })
    }

    /// The answers to pick from. Empty if the answer is typed.
    pub fn options(&self) -> Vec<String> {
        match &self.form {
            Form::Choice { choices } => choices.clone(),
            Form::Rating { least, most, .. } => {
                (*least..=*most).map(|point| point.to_string()).collect()
            }
            Form::Text | Form::Number { .. } => vec![],
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.form, Form::Number { .. } | Form::Rating { .. })
    }

    /// The answer as it is stored, or what to tell the participant.
    pub fn accept(&self, typed: &str, words: &Words) -> Result<String, String> {
        let answer: String = table::text::trim(typed)
            .chars()
            .take(MAX_ANSWER_LENGTH)
            .collect();
        match self.form {
            // Even where it is not required: skipping has a button of its own, which a double press cannot reach.
            _ if answer.is_empty() => Err(words.get(Phrase::AnswerNeeded)),
            Form::Text => Ok(answer),
            Form::Number { min, max } => {
                let number = typed_number(&answer, words)?;
                match (min, max) {
                    (Some(min), _) if number < min => {
                        Err(words.fill(Phrase::NumberTooSmall, &[("min", &words.number(min))]))
                    }
                    (_, Some(max)) if number > max => {
                        Err(words.fill(Phrase::NumberTooLarge, &[("max", &words.number(max))]))
                    }
                    _ => Ok(number.to_string()),
                }
            }
            _ if self.options().contains(&answer) => Ok(answer),
            _ => Err(words.get(Phrase::AnswerNeeded)),
        }
    }
}

/// `1.500` is one and a half only where the point is the decimal mark. Elsewhere the participant is asked.
fn typed_number(typed: &str, words: &Words) -> Result<f64, String> {
    let digits: String = typed.chars().map(western_digit).collect();
    let mark = if words.has_decimal_comma() {
        DecimalMark::Comma
    } else {
        DecimalMark::Point
    };
    mark.parse(&digits).map_err(|why| match why {
        Unreadable::NotANumber => words.get(Phrase::NumberNeeded),
        Unreadable::Ambiguous(a, b) => words.fill(
            Phrase::NumberUnclear,
            &[("a", &words.number(a)), ("b", &words.number(b))],
        ),
    })
}

/// Arabic, Persian and Chinese keyboards have digits of their own.
fn western_digit(typed: char) -> char {
    let value = ['٠', '۰', '０']
        .iter()
        .find_map(|&zero| (typed as u32).checked_sub(zero as u32).filter(|&n| n < 10));
    value
        .and_then(|n| char::from_digit(n, 10))
        .unwrap_or(if typed == '٫' { '.' } else { typed })
}

fn column_name(node: &Node) -> Reading<String> {
    let name = node.name()?;
    let is_plain = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_plain {
        Ok(name)
    } else {
        Err("becomes a column: use a letter, then letters, digits or _. The wording goes in `prompt`".into())
    }
}

fn choices(node: &Node) -> Reading<Vec<String>> {
    let choices = node.list(Node::name)?;
    let distinct = choices
        .iter()
        .collect::<std::collections::BTreeSet<_>>()
        .len()
        == choices.len();
    if (2..=24).contains(&choices.len()) && distinct {
        Ok(choices)
    } else {
        Err("must list 2 to 24 different answers".into())
    }
}

fn scale(node: &Node) -> Reading<(u32, u32)> {
    let ends = node
        .bounds(0..=100)
        .ok()
        .filter(|(least, most)| (1..=10).contains(&(most - least)));
    ends.ok_or(
        "must be [least, most] with 2 to 11 points and none below 0. For another scale, use `choices`".into(),
    )
}
