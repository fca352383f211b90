//! The columns that describe a participant, such as their age. They become the fields of a session.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::path::Path;

use super::cells;
use super::fault::{Cause, Fault};
use super::messages::Messages;
use super::record::{RecordedSession, SessionKey};
use crate::base::number::DecimalMark;
use crate::base::text;
use crate::engine::plan::{AskedOf, Form, Question, column_name};
use crate::files::table::TableRow;

/// These fields are taken for a choice among a few answers. Any other text may identify somebody, and
/// so is treated as typed text, which a de-identified export leaves out.
const CATEGORIES: [&str; 4] = ["sex", "gender", "hand", "handedness"];
const MAX_CATEGORIES: usize = 8;
const AGES: RangeInclusive<f64> = 0.0..=120.0;

/// Each session's value of each field, by the field's name.
#[derive(Default)]
pub struct Fields(HashMap<(String, u32), BTreeMap<String, String>>);

impl Fields {
    /// Takes a row's values. A value is needed in only one of a session's rows.
    pub fn add(
        &mut self,
        row: &TableRow,
        session: &SessionKey,
        mark: DecimalMark,
        file: &Path,
        messages: &mut Messages,
    ) {
        let filled = row.kept.iter().filter(|(_, cell)| !cells::is_missing(cell));
        for (title, cell) in filled {
            let key = (session.participant.clone(), session.visit);
            let cell = cell.with_decimal_point(mark);
            if let Err(cause) = set(
                self.0.entry(key).or_default(),
                title,
                cells::without_zero_decimal(&cell),
            ) {
                let title = title.clone();
                messages.refuse(
                    file,
                    Fault::in_row(row.number, Cause::BadField { title, cause }),
                );
            }
        }
    }

    /// Gives every session every field, with its own value or with none.
    pub fn give_to(&self, sessions: &mut [RecordedSession]) {
        let mut values = BTreeMap::<&String, BTreeSet<&String>>::new();
        for (name, value) in self.0.values().flatten() {
            values.entry(name).or_default().insert(value);
        }
        let questions = Vec::from_iter(values.iter().map(|(name, all)| question(name, all)));
        for session in sessions {
            let own = self.0.get(&(session.participant.clone(), session.visit));
            let with_value = |field: &Question| {
                (
                    field.clone(),
                    own.and_then(|own| own.get(&field.name)).cloned(),
                )
            };
            session.fields = questions.iter().map(with_value).collect();
        }
    }
}

fn set(own: &mut BTreeMap<String, String>, title: &str, value: &str) -> Result<(), String> {
    let words = title.split(|sign: char| !sign.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let name = column_name(&words.join("_").to_lowercase())?;
    let value = text::name(value)?;
    match own.entry(name).or_insert(value.clone()) {
        first if *first == value => Ok(()),
        first => Err(format!("changes from {first} to {value} within one visit")),
    }
}

fn question(name: &str, values: &BTreeSet<&String>) -> Question {
    // A code such as 007 is text, because it would not stay the same as a number.
    let is_number = |value: &&String| {
        let has_leading_zero =
            value.starts_with('0') && value[1..].starts_with(|next: char| next.is_ascii_digit());
        value.parse().is_ok_and(f64::is_finite) && !has_leading_zero
    };
    let is_age =
        |value: &&String| is_number(value) && value.parse().is_ok_and(|age| AGES.contains(&age));
    let form = if CATEGORIES.contains(&name) && values.len() <= MAX_CATEGORIES {
        Form::Choice {
            choices: values.iter().map(|&value| value.clone()).collect(),
            values: None,
            missing: None,
        }
    } else if name == "age" && values.iter().all(is_age) {
        // A number with limits cannot be a telephone number, so a de-identified export keeps it.
        Form::Number {
            min: Some(*AGES.start()),
            max: Some(*AGES.end()),
        }
    } else if values.iter().all(is_number) {
        Form::Number {
            min: None,
            max: None,
        }
    } else {
        Form::Text { lines: 1 }
    };
    Question {
        name: name.to_owned(),
        prompt: name.to_owned(),
        required: false,
        form,
        items: vec![],
        correct: None,
        audio: None,
        once: false,
        asked_of: AskedOf::Experimenter,
    }
}
