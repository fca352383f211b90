//! The answers to a study's fields, which are the questions asked before the first block.

use super::answers::wide;
use super::{ColumnInfo, Layout, Scores};
use crate::engine::plan::Question;

impl Scores {
    /// The questions that were answered or skipped before any block.
    fn fields_asked(&self) -> impl Iterator<Item = &Question> {
        self.header.questions.iter().filter(|question| {
            let mut answers = self.answers.iter();
            answers.any(|answer| answer.block.is_none() && answer.question == question.name)
        })
    }

    /// The column of each field, with the participant's answer. Columns that a de-identified data
    /// set withholds are left out.
    pub fn fields(&self, layout: &Layout) -> Vec<(ColumnInfo, String)> {
        let columns = self.fields_asked().flat_map(wide::columns);
        let names: Vec<String> = columns.map(|column| column.name).collect();
        let mut fields = Vec::new();
        for column in &layout.answers {
            if names.contains(&column.name) && !layout.withholds(column) {
                let text = self.study_values.get(&column.name).cloned();
                fields.push((column.info(), text.unwrap_or_default()));
            }
        }
        fields
    }
}
