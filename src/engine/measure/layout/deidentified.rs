//! Which columns a de-identified data set empties, and how its codebook describes them.

use super::Layout;
use crate::engine::measure::{ColumnInfo, ColumnType, StudyColumn};

impl Layout {
    /// The names of the study's columns whose values a de-identified data set keeps.
    pub fn study_columns_kept(&self) -> Vec<String> {
        let emptied = self.study_columns_emptied();
        let mut kept = self.own_names(|_| true);
        kept.retain(|name| !emptied.contains(name));
        kept
    }

    pub fn study_columns_emptied(&self) -> Vec<String> {
        self.own_names(|column| column.identifying_question.is_some())
    }

    /// Keeps the typed answers to a question, or those in one of its columns, in a de-identified
    /// data set. Returns whether `name` is a column, or a question whose answers would have been
    /// emptied.
    pub fn keep(&mut self, name: &str) -> bool {
        let mut is_known = false;
        let lists = [&mut self.answers, &mut self.trial_answers, &mut self.links];
        for column in lists.into_iter().flatten() {
            if column.name == name || column.identifying_question.as_deref() == Some(name) {
                column.identifying_question = None;
                is_known = true;
            }
        }
        is_known
    }

    /// Whether a de-identified data set empties this column. Columns are matched by name, so a
    /// column is also emptied if a typed answer in another table has the same name.
    pub fn withholds(&self, column: &StudyColumn) -> bool {
        let is_its_text =
            |own: &StudyColumn| own.identifying_question.is_some() && own.name == column.name;
        self.is_deidentified && self.study_columns().any(is_its_text)
    }

    fn study_columns(&self) -> impl Iterator<Item = &StudyColumn> {
        let lists = [&self.answers, &self.trial_answers, &self.tags, &self.links];
        lists.into_iter().flatten()
    }

    fn own_names(&self, is_wanted: fn(&StudyColumn) -> bool) -> Vec<String> {
        let wanted = self.study_columns().filter(|column| is_wanted(column));
        wanted.map(|column| column.name.clone()).collect()
    }
}

/// Rewrites the definition of one of the program's columns so that it is true of a de-identified
/// data set.
pub(super) fn redefine(column: &mut ColumnInfo) {
    let definition = match &*column.name {
        "session_id" => "A code that stands for the session.",
        "participant_id" => "A code that stands for the participant.",
        "exclusion_reason" => "In this de-identified data set, the reason is withheld.",
        "text" => "The choice, or a typed answer that this de-identified data set keeps.",
        "seed" | "notes" | "experimenter" | "station" => EMPTIED,
        _ if column.kind == ColumnType::Timestamp => EMPTIED,
        _ => return,
    };
    column.definition = definition.into();
}

pub(super) const EMPTIED: &str = "Empty, because this data set is de-identified.";
