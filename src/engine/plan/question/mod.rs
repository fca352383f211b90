//! A question, and the answers that it takes.

mod codes;
mod form;
mod ticks;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::base::keyword::keyword_enum;
use crate::base::text;

pub use form::{Form, MAX_ANSWER_LENGTH, MAX_LONG_ANSWER_LENGTH, Slider, name_of};
pub use ticks::{TICKED, Ticks};

/// The most characters that a choice may have if its words are to name a column.
const MAX_NAMED_CHOICE: usize = 32;

/// One page that asks the participant something. The help of the keys in `study/sections/question`
/// explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The question's column. An opening question has the name that the session file gives it. In a
    /// block the column is `BLOCK_NAME`, and after a trial it is `answer_NAME`.
    pub name: String,
    pub prompt: String,
    pub required: bool,
    #[serde(flatten)]
    pub form: Form,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
    /// The right answer, with a text for each of its [parts](Question::parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub correct: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audio: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub once: bool,
    #[serde(
        default = "AskedOf::usual",
        skip_serializing_if = "AskedOf::is_participant"
    )]
    pub asked_of: AskedOf,
}

keyword_enum! {
    /// Who answers a question. The experimenter answers only fields.
    AskedOf { Participant, Experimenter }
}

impl AskedOf {
    fn usual() -> AskedOf {
        AskedOf::Participant
    }

    pub fn is_participant(&self) -> bool {
        *self == AskedOf::Participant
    }
}

/// One of several statements that share a question's scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub name: String,
    pub prompt: String,
    pub reverse: bool,
    /// The item's own labels, which replace the question's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labels: Option<Vec<String>>,
}

/// A piece of an answer that has its own column and its own row in the tables. A part is one item,
/// one choice of a `multiple`, or else the whole answer.
pub struct Part {
    /// The name of the item or the choice. The name is empty if the part is the whole answer.
    pub name: String,
    pub column: String,
    /// The text of the item or the choice. The text is empty if the part is the whole answer.
    pub wording: String,
}

impl Question {
    pub fn parts(&self) -> Vec<Part> {
        let part = |name: String, wording: String| Part {
            column: format!("{}_{name}", self.name),
            name,
            wording,
        };
        if let Form::Multiple { .. } = self.form {
            let choices = self.form.options();
            let named = choice_names(&choices).into_iter().zip(choices);
            return named.map(|(name, choice)| part(name, choice)).collect();
        }
        if self.items.is_empty() {
            return vec![Part {
                name: String::new(),
                column: self.name.clone(),
                wording: String::new(),
            }];
        }
        let items = self.items.iter().cloned();
        items.map(|item| part(item.name, item.prompt)).collect()
    }

    /// The column for the code of a part's choice, if the choices have codes.
    pub fn code_column(&self, part: &Part) -> Option<String> {
        let has_codes = matches!(
            self.form,
            Form::Choice {
                values: Some(_),
                ..
            }
        );
        has_codes.then(|| format!("{}_value", part.column))
    }

    /// The column for the mean of the question's items, if their answers are numbers on a scale.
    pub fn mean_column(&self) -> Option<String> {
        let has_mean = !self.items.is_empty() && self.form.ends().is_some();
        has_mean.then(|| format!("{}_mean", self.name))
    }

    /// Every name under which the question stores something, in the log or in a table.
    pub fn names_taken(&self) -> Vec<String> {
        let mut names = vec![self.name.clone()];
        for part in self.parts() {
            names.extend(self.code_column(&part));
            if !part.name.is_empty() {
                names.push(part.column);
            }
        }
        names.extend(self.mean_column());
        names
    }

    /// The mean of the question's items, with reverse-scored items reversed. The mean is `None`
    /// unless every item was answered with a point of the scale.
    pub fn mean_of(&self, answers: &[String]) -> Option<f64> {
        let (lowest, highest) = self.form.ends()?;
        let mut sum = 0.0;
        for (index, item) in self.items.iter().enumerate() {
            let number = self.form.number_of(answers.get(index)?)?;
            sum += if item.reverse {
                lowest + highest - number
            } else {
                number
            };
        }
        Some(sum / self.items.len() as f64)
    }

    /// Whether every part of the answer is right. Letter case is ignored in typed text. The result
    /// is `None` if the question has no right answer.
    pub fn is_correct(&self, answers: &[String]) -> Option<bool> {
        let correct = self.correct.as_ref()?;
        if let Form::Text { .. } = self.form {
            let right = correct.iter().map(|text| text.to_lowercase());
            let given = answers.iter().map(|text| text.to_lowercase());
            return Some(right.eq(given));
        }
        Some(correct == answers)
    }

    /// All the text that the question shows: its prompt, choices, labels and items.
    pub fn wording(&self) -> Vec<String> {
        let mut wording = vec![self.prompt.clone()];
        wording.extend_from_slice(self.form.wording());
        for item in &self.items {
            wording.push(item.prompt.clone());
            wording.extend(item.labels.iter().flatten().cloned());
        }
        wording
    }
}

impl Item {
    /// The form that this item is answered in: the question's `shared` form, with the item's own
    /// labels if it has any.
    pub fn form(&self, shared: &Form) -> Form {
        let mut form = shared.clone();
        if let Form::Rating { labels, .. } | Form::Slider(Slider { labels, .. }) = &mut form
            && self.labels.is_some()
        {
            labels.clone_from(&self.labels);
        }
        form
    }
}

/// Names the column of each choice of a `multiple`. The choices' own words are used if all are
/// short and distinct. Otherwise the choices are numbered from 1.
fn choice_names(choices: &[String]) -> Vec<String> {
    let words: Vec<String> = choices.iter().map(|choice| joined_words(choice)).collect();
    let distinct: BTreeSet<&String> = words.iter().collect();
    let is_usable = |name: &String| (1..=MAX_NAMED_CHOICE).contains(&name.chars().count());
    if distinct.len() == words.len() && words.iter().all(is_usable) {
        return words;
    }
    (1..=choices.len()).map(|place| place.to_string()).collect()
}

/// Joins the words of a text in lower case, so that `Board games!` gives `board_games`.
fn joined_words(text: &str) -> String {
    let lower_case = text.to_lowercase();
    let words = lower_case.split(|character: char| !character.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("_")
}

pub fn column_name(text: &str) -> Result<String, String> {
    let name = text::name(text)?;
    let is_plain = |character: char| character.is_alphanumeric() || character == '_';
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
        return Err("names a column, so it must be a letter and then letters, digits or _".into());
    }
    Ok(name)
}
