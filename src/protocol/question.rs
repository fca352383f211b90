//! A question, and the answers that it takes.

use serde::{Deserialize, Serialize};

use crate::language::{Phrase, Words};
use crate::table::{self, DecimalMark, Unreadable};

pub const MAX_ANSWER_LENGTH: usize = 2000;

/// The zeros of Arabic, Persian and Chinese keyboards. The other digits follow each in Unicode.
const OTHER_ZEROS: [char; 3] = ['٠', '۰', '０'];
const ARABIC_DECIMAL_MARK: char = '٫';

/// A field asked at the start, or a question asked after a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// A field's own name, or `block_name` for a block's question.
    pub name: String,
    pub prompt: String,
    pub required: bool,
    #[serde(flatten)]
    pub form: Form,
}

/// The kind of answer that a question takes, with its limits.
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

/// Why an answer was not accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rejection {
    Missing,
    NotANumber,
    /// The two numbers that it may be.
    Ambiguous(f64, f64),
    TooSmall {
        min: f64,
    },
    TooLarge {
        max: f64,
    },
}

impl Question {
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

    /// Everything of its own that it shows.
    pub fn wording(&self) -> Vec<String> {
        let mut wording = self.options();
        wording.push(self.prompt.clone());
        if let Form::Rating {
            labels: Some(labels),
            ..
        } = &self.form
        {
            wording.extend(labels.clone());
        }
        wording
    }

    /// The answer as it is stored.
    pub fn accept(&self, typed: &str, words: &Words) -> Result<String, Rejection> {
        let typed = table::text::trim(typed);
        let answer: String = typed.chars().take(MAX_ANSWER_LENGTH).collect();
        // Even if it is not required: skipping has its own button, out of a double press's reach.
        if answer.is_empty() {
            return Err(Rejection::Missing);
        }
        match self.form {
            Form::Text => Ok(answer),
            Form::Number { min, max } => {
                let number = typed_number(&answer, words)?;
                match (min, max) {
                    (Some(min), _) if number < min => Err(Rejection::TooSmall { min }),
                    (_, Some(max)) if number > max => Err(Rejection::TooLarge { max }),
                    _ => Ok(number.to_string()),
                }
            }
            Form::Choice { .. } | Form::Rating { .. } => {
                let is_offered = self.options().contains(&answer);
                is_offered.then_some(answer).ok_or(Rejection::Missing)
            }
        }
    }
}

impl Rejection {
    /// What the participant is told.
    pub fn explain(self, words: &Words) -> String {
        match self {
            Rejection::Missing => words.get(Phrase::AnswerNeeded),
            Rejection::NotANumber => words.get(Phrase::NumberNeeded),
            Rejection::Ambiguous(one, other) => words.fill(
                Phrase::NumberUnclear,
                &[("a", &words.number(one)), ("b", &words.number(other))],
            ),
            Rejection::TooSmall { min } => {
                words.fill(Phrase::NumberTooSmall, &[("min", &words.number(min))])
            }
            Rejection::TooLarge { max } => {
                words.fill(Phrase::NumberTooLarge, &[("max", &words.number(max))])
            }
        }
    }
}

/// `1.500` is one and a half only where the point is the decimal mark. Elsewhere it is ambiguous.
fn typed_number(typed: &str, words: &Words) -> Result<f64, Rejection> {
    let digits: String = typed.chars().map(western_digit).collect();
    let mark = if words.has_decimal_comma() {
        DecimalMark::Comma
    } else {
        DecimalMark::Point
    };
    mark.parse(&digits).map_err(|cause| match cause {
        Unreadable::NotANumber => Rejection::NotANumber,
        Unreadable::Ambiguous(one, other) => Rejection::Ambiguous(one, other),
    })
}

fn western_digit(typed: char) -> char {
    if typed == ARABIC_DECIMAL_MARK {
        return '.';
    }
    let digit_from = |zero: char| {
        let value = u32::from(typed).checked_sub(zero.into())?;
        char::from_digit(value, 10)
    };
    OTHER_ZEROS
        .into_iter()
        .find_map(digit_from)
        .unwrap_or(typed)
}
