//! The columns that a study adds: its answers and its tags.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, ColumnInfo, ColumnType};
use crate::engine::plan::tag_column;

/// The texts of a row's own columns, by their names.
pub type OwnValues = BTreeMap<String, String>;

/// A column that a session file has asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnColumn {
    pub name: String,
    pub kind: ColumnType,
    pub definition: String,
    /// Some sessions or trials have asked it in other words.
    has_other_wordings: bool,
    /// What its numbers stand for.
    pub legend: Vec<String>,
    /// The values that it can hold, where they can be listed.
    pub options: Vec<String>,
    /// A participant may have typed anything into it.
    pub is_free_text: bool,
    /// The name of its question, if what is typed there could tell who the participant is.
    pub identifying_question: Option<String>,
}

impl OwnColumn {
    pub fn new(name: String, kind: ColumnType, definition: String) -> OwnColumn {
        OwnColumn {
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

    /// It is a number only if that changes no level, as it would 007.
    pub fn of_tag(tag: &str, levels: &BTreeSet<String>) -> OwnColumn {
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
        OwnColumn::new(tag_column(tag), kind, definition)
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

    pub fn cell<'a>(&self, values: &'a OwnValues) -> Cell<'a> {
        let Some(text) = values.get(&self.name) else {
            return Cell::Empty;
        };
        match text.parse() {
            Ok(number) if self.kind != ColumnType::Text => Cell::Number(number),
            _ => text.as_str().into(),
        }
    }

    /// Makes it hold the values of both. A number in one session and text in another is text.
    fn widen(&mut self, other: &OwnColumn) {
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

/// Adds the columns that are new, and widens those that are known.
pub fn merge(known: &mut Vec<OwnColumn>, others: &[OwnColumn]) {
    for other in others {
        match known.iter_mut().find(|column| column.name == other.name) {
            Some(column) => column.widen(other),
            None => known.push(other.clone()),
        }
    }
}
