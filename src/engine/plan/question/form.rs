//! The kinds of answer that a question can take.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::codes;
use crate::base::number::to_six_decimals;
use crate::engine::language::markdown::{self, Inline};

/// The most characters in a typed answer of one line.
pub const MAX_ANSWER_LENGTH: usize = 2000;
/// The most characters in a typed answer of several lines.
pub const MAX_LONG_ANSWER_LENGTH: usize = 10_000;

/// A typed number whose limits are at most this far apart is taken to be a quantity, such as an
/// age, and so cannot identify a person.
const MAX_ANONYMOUS_SPAN: f64 = 1000.0;

/// The kind of answer that a question takes, with its limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Form {
    Text {
        #[serde(default = "one_line")]
        lines: u32,
    },
    Number {
        min: Option<f64>,
        max: Option<f64>,
    },
    Choice {
        choices: Vec<String>,
        /// The number that each choice is coded as.
        #[serde(default)]
        values: Option<Vec<f64>>,
        /// The indices of the choices that the session file lists as missing answers. Further
        /// missing answers are recognised by their codes, unless this is an empty list.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        missing: Option<Vec<usize>>,
    },
    Rating {
        least: i32,
        most: i32,
        /// The labels of the scale: two for its ends, or one for each point.
        labels: Option<Vec<String>>,
    },
    Slider(Slider),
    /// The participant ticks any number of the choices.
    Multiple {
        choices: Vec<String>,
        /// The indices of the choices that cannot be ticked together with another.
        #[serde(default)]
        exclusive: Vec<usize>,
    },
}

/// A scale on which the participant answers by placing a mark on a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slider {
    pub min: f64,
    pub max: f64,
    pub step: f64,
    /// The slider's labels, which are spread evenly from end to end.
    pub labels: Option<Vec<String>>,
}

fn one_line() -> u32 {
    1
}

impl Form {
    /// How many answers there are to pick from. The count is 0 for a question whose answer is
    /// typed.
    pub fn option_count(&self) -> usize {
        match self {
            Form::Text { .. } | Form::Number { .. } => 0,
            Form::Choice { choices, .. } | Form::Multiple { choices, .. } => choices.len(),
            Form::Rating { least, most, .. } => (*least..=*most).count(),
            Form::Slider(slider) => slider.steps() + 1,
        }
    }

    /// The answers to pick from, as they are stored.
    pub fn options(&self) -> Vec<String> {
        match self {
            Form::Text { .. } | Form::Number { .. } => vec![],
            Form::Choice { choices, .. } | Form::Multiple { choices, .. } => {
                let names: Vec<String> = choices.iter().map(|choice| name_of(choice)).collect();
                let are_distinct = BTreeSet::from_iter(&names).len() == names.len();
                if are_distinct { names } else { choices.clone() }
            }
            Form::Rating { least, most, .. } => {
                (*least..=*most).map(|point| point.to_string()).collect()
            }
            Form::Slider(slider) => (0..=slider.steps())
                .map(|index| slider.value_at(index).to_string())
                .collect(),
        }
    }

    pub fn is_typed(&self) -> bool {
        matches!(self, Form::Text { .. } | Form::Number { .. })
    }

    /// Whether an answer could be a name, a student number, a telephone number or a date of birth.
    pub fn could_identify(&self) -> bool {
        match *self {
            Form::Number {
                min: Some(min),
                max: Some(max),
            } => max - min > MAX_ANONYMOUS_SPAN,
            _ => self.is_typed(),
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(
            self,
            Form::Number { .. } | Form::Rating { .. } | Form::Slider(_)
        )
    }

    /// The code of each choice, or `None` for a choice that counts as a missing answer. The list is
    /// empty if the choices have no codes.
    pub fn codes(&self) -> Vec<Option<f64>> {
        let mut codes = self.listed_codes();
        for index in self.off_the_scale() {
            codes[index] = None;
        }
        codes
    }

    /// The indices of the choices whose codes, such as 99, mark them as missing answers although
    /// the session file does not list them under `missing`.
    pub fn off_the_scale(&self) -> Vec<usize> {
        if matches!(self, Form::Choice { missing: Some(none), .. } if none.is_empty()) {
            return vec![];
        }
        let (indices, values) = with_indices(self.listed_codes());
        let places = codes::off_the_scale(&values).into_iter();
        places.map(|place| indices[place]).collect()
    }

    /// The index of a choice whose code breaks the order of the scale's other points.
    pub fn out_of_order(&self) -> Option<usize> {
        let (indices, points) = with_indices(self.codes());
        Some(indices[codes::out_of_order(&points)?])
    }

    fn listed_codes(&self) -> Vec<Option<f64>> {
        let Form::Choice {
            values: Some(values),
            missing,
            ..
        } = self
        else {
            return vec![];
        };
        let is_listed = |index| missing.iter().flatten().any(|&own| own == index);
        let code = |(index, &value)| (!is_listed(index)).then_some(value);
        values.iter().enumerate().map(code).collect()
    }

    /// The number that an answer stands for: the answer itself if it is numeric, or else the code
    /// of the chosen choice.
    pub fn number_of(&self, answer: &str) -> Option<f64> {
        if self.is_numeric() {
            return answer.parse().ok();
        }
        let mut choices = self.codes().into_iter().zip(self.options());
        choices.find(|(_, option)| option == answer)?.0
    }

    /// The lowest and the highest number of a scale.
    pub fn ends(&self) -> Option<(f64, f64)> {
        match self {
            Form::Rating { least, most, .. } => Some(((*least).into(), (*most).into())),
            Form::Slider(slider) => Some((slider.min, slider.max)),
            Form::Choice { .. } => {
                let codes = self.codes().into_iter().flatten();
                Some((codes.clone().reduce(f64::min)?, codes.reduce(f64::max)?))
            }
            Form::Text { .. } | Form::Number { .. } | Form::Multiple { .. } => None,
        }
    }

    /// The form's choices or labels, in Markdown.
    pub fn wording(&self) -> &[String] {
        match self {
            Form::Text { .. } | Form::Number { .. } => &[],
            Form::Choice { choices, .. } | Form::Multiple { choices, .. } => choices,
            Form::Rating { labels, .. } | Form::Slider(Slider { labels, .. }) => {
                labels.as_deref().unwrap_or_default()
            }
        }
    }
}

impl Slider {
    /// How many steps lie between the two ends of the slider.
    pub fn steps(&self) -> usize {
        ((self.max - self.min) / self.step).round() as usize
    }

    /// The slider's value at a step. The value is rounded, because three steps of 0.1 are not
    /// exactly 0.3 in floating point.
    pub fn value_at(&self, index: usize) -> f64 {
        let value = self.min + self.step * index as f64;
        // Adding zero turns -0 into 0.
        to_six_decimals(value) + 0.0
    }
}

/// The name that a choice or a label has in the data. The name is the text as written, with each
/// picture replaced by its description, or by its address if it has no description.
pub fn name_of(label: &str) -> String {
    let parsed = markdown::parse_label(label);
    if parsed.pictures().next().is_none() {
        return label.to_owned();
    }
    let name_of_piece = |inline: &Inline| match inline {
        Inline::Words(runs) => markdown::without_stress(runs).trim().to_owned(),
        Inline::Picture {
            address,
            description,
        } if description.is_empty() => address.clone(),
        Inline::Picture { description, .. } => description.clone(),
    };
    let names: Vec<String> = parsed.inlines().map(name_of_piece).collect();
    names.join(" ")
}

/// The indices of the choices that have a code, and those codes.
fn with_indices(codes: Vec<Option<f64>>) -> (Vec<usize>, Vec<f64>) {
    let codes = codes.into_iter().enumerate();
    codes
        .filter_map(|(index, code)| Some((index, code?)))
        .unzip()
}
