//! The columns that a study adds: its answers, its tags, and the parameters of its link.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, ColumnInfo, ColumnType};
use crate::engine::plan::tag_column;

/// The text in each column that the study adds to a row, by the column's name.
pub type StudyValues = BTreeMap<String, String>;

/// A column that a study adds for one of its questions or tags.
#[derive(Clone, Debug, PartialEq)]
pub struct StudyColumn {
    pub name: String,
    pub kind: ColumnType,
    pub definition: String,
    /// Whether some sessions or trials asked this column's question in different words.
    has_other_wordings: bool,
    /// What the numbers in the column stand for, such as the labels of a scale.
    pub legend: Vec<String>,
    /// The values that the column can hold, if they can be listed.
    pub options: Vec<String>,
    /// Whether a participant may have typed any text into the column.
    pub is_free_text: bool,
    /// The name of the column's question, if the typed answers could identify a participant.
    pub identifying_question: Option<String>,
}

impl StudyColumn {
    pub fn new(name: String, kind: ColumnType, definition: String) -> StudyColumn {
        StudyColumn {
            name,
            kind,
            definition,
            has_other_wordings: false,
            legend: vec![],
            options: vec![],
            is_free_text: false,
            identifying_question: None,
        }
    }

    /// The column for a tag. It is numeric only if every level stays the same when read as a
    /// number, which 007 would not.
    pub fn of_tag(tag: &str, levels: &BTreeSet<String>) -> StudyColumn {
        let is_number = |level: &String| {
            let number = level.parse::<f64>();
            number.is_ok_and(|number| number.is_finite() && number.to_string() == *level)
        };
        let kind = if levels.iter().all(is_number) {
            ColumnType::Number
        } else {
            ColumnType::Text
        };
        let definition = format!("The trial's level of the study's own factor {tag}.");
        StudyColumn::new(tag_column(tag), kind, definition)
    }

    /// The column for a parameter of the link. Whoever opens the link can put any text there.
    pub fn of_link(parameter: &str) -> StudyColumn {
        let name = link_column(parameter);
        let definition = format!("The parameter {parameter} of the link that began the session.");
        StudyColumn {
            is_free_text: true,
            identifying_question: Some(name.clone()),
            ..StudyColumn::new(name, ColumnType::Text, definition)
        }
    }

    pub fn info(&self) -> ColumnInfo {
        let mut definition = self.definition.clone();
        if !self.legend.is_empty() {
            definition += &format!(" ({})", self.legend.join("; "));
        }
        if self.has_other_wordings {
            definition += " (worded otherwise in some trials or sessions)";
        }
        ColumnInfo {
            name: self.name.clone().into(),
            kind: self.kind,
            definition: definition.into(),
            options: self.options.clone(),
        }
    }

    pub fn cell<'a>(&self, values: &'a StudyValues) -> Cell<'a> {
        let Some(text) = values.get(&self.name) else {
            return Cell::Empty;
        };
        match text.parse() {
            Ok(number) if self.kind != ColumnType::Text => Cell::Number(number),
            _ => text.as_str().into(),
        }
    }

    /// Widens this column so that it can also hold the values of another session's column. A column
    /// that is numeric in one session and text in another becomes text.
    fn widen(&mut self, other: &StudyColumn) {
        if self.kind == ColumnType::Text || other.kind == ColumnType::Text {
            self.kind = ColumnType::Text;
        } else if self.kind != other.kind {
            self.kind = ColumnType::Number;
        }
        self.is_free_text |= other.is_free_text;
        if other.identifying_question.is_some() {
            self.identifying_question
                .clone_from(&other.identifying_question);
        }
        self.has_other_wordings |= other.has_other_wordings || self.definition != other.definition;
        if self.legend != other.legend || self.options != other.options {
            self.legend.clear();
            self.options.clear();
        }
    }
}

pub fn link_column(parameter: &str) -> String {
    format!("link_{parameter}")
}

/// Adds each of `others` to `known`, or widens the known column that has its name.
pub fn merge(known: &mut Vec<StudyColumn>, others: &[StudyColumn]) {
    for other in others {
        match known.iter_mut().find(|column| column.name == other.name) {
            Some(column) => column.widen(other),
            None => known.push(other.clone()),
        }
    }
}
