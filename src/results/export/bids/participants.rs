//! The BIDS file participants.tsv, which has a row for each participant with their answers to the
//! study's fields.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{sidecar, tsv};
use crate::data::Member;
use crate::engine::measure::{ColumnInfo, Layout};

const COLUMNS: [&str; 3] = ["participant_id", "original_id", "group"];

/// The rows of participants.tsv that have been collected so far.
#[derive(Default)]
pub struct Participants {
    /// Each participant's row, by their BIDS label, such as `sub-P01`.
    rows: BTreeMap<String, Participant>,
    /// The columns for the study's fields, in the order in which they were first seen.
    fields: Vec<ColumnInfo>,
}

struct Participant {
    original_id: String,
    group: String,
    /// The participant's first answer to each field, by the field's name.
    answers: BTreeMap<String, String>,
}

impl Participants {
    /// Adds one session's answers. A participant's sessions must be added in order, because the
    /// first answer to each field is the one that is kept.
    pub fn add(&mut self, subject: String, member: &Member, fields: Vec<(ColumnInfo, String)>) {
        let participant = self.rows.entry(subject).or_insert_with(|| Participant {
            original_id: member.participant.clone(),
            group: member.group.clone(),
            answers: BTreeMap::new(),
        });
        for (field, answer) in fields {
            let first = participant
                .answers
                .entry(field.name.to_string())
                .or_default();
            if first.is_empty() {
                *first = answer;
            }
            if self.fields.iter().all(|known| known.name != field.name) {
                self.fields.push(field);
            }
        }
    }

    pub fn tsv(&self) -> String {
        let field_names = self.fields.iter().map(|field| self.name_of(field));
        let mut text = tsv::line(COLUMNS.map(String::from).into_iter().chain(field_names));
        for (subject, participant) in &self.rows {
            let mut cells = vec![
                subject.as_str(),
                &participant.original_id,
                &participant.group,
            ];
            for field in &self.fields {
                let answer = participant.answers.get(&*field.name);
                cells.push(answer.map_or("", String::as_str));
            }
            text += &tsv::line(cells);
        }
        text
    }

    pub fn sidecar(&self, layout: &Layout) -> Value {
        let original_id = if layout.is_deidentified {
            "The code that stands for the participant."
        } else {
            "The ID as it was entered. A BIDS label holds only letters and digits."
        };
        let mut sidecar = json!({
            "original_id": { "Description": original_id },
            "group": { "Description": "The participant's group in their first session." },
        });
        for field in &self.fields {
            sidecar[self.name_of(field)] = sidecar::describe(field);
        }
        sidecar
    }

    /// Returns the name of a field's column. If one of the fixed columns already has that name, the
    /// field's name gets the prefix `field_`.
    fn name_of(&self, field: &ColumnInfo) -> String {
        let mut name = field.name.to_string();
        let is_another_field =
            |name: &str| name != field.name && self.fields.iter().any(|other| other.name == name);
        while COLUMNS.contains(&name.as_str()) || is_another_field(&name) {
            name.insert_str(0, "field_");
        }
        name
    }
}
