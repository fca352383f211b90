//! Combines the answers to a question that is asked after many trials into one cell.

use super::names::with_signs_in_words;
use crate::engine::measure::{Cell, ColumnInfo, ColumnType, Layout, StudyColumn, TrialScore};

/// The separator between the typed answers of several trials.
const SEPARATOR: &str = " | ";

/// A question's column in trials.csv, and one way of combining its values across trials.
pub struct TrialAnswers<'a> {
    column: &'a StudyColumn,
    aggregate: Aggregate<'a>,
}

enum Aggregate<'a> {
    Mean,
    /// Count how often this choice was made.
    Count(&'a str),
    Joined,
}

impl<'a> TrialAnswers<'a> {
    pub fn all_of(layout: &'a Layout) -> Vec<TrialAnswers<'a>> {
        let mut all = Vec::new();
        for column in &layout.trial_answers {
            let aggregates = match column.kind {
                ColumnType::Text if column.options.is_empty() => vec![Aggregate::Joined],
                ColumnType::Text => column
                    .options
                    .iter()
                    .map(|choice| Aggregate::Count(choice))
                    .collect(),
                _ => vec![Aggregate::Mean],
            };
            all.extend(
                aggregates
                    .into_iter()
                    .map(|aggregate| TrialAnswers { column, aggregate }),
            );
        }
        all
    }

    pub fn info(&self) -> ColumnInfo {
        let ColumnInfo {
            name, definition, ..
        } = self.column.info();
        let (name, kind, what) = match self.aggregate {
            Aggregate::Mean => (
                format!("{name}_mean"),
                ColumnType::Number,
                format!("The mean of {name}"),
            ),
            Aggregate::Count(choice) => (
                format!("{name}_{}", with_signs_in_words(choice)),
                ColumnType::Integer,
                format!("How often {name} was `{choice}`"),
            ),
            Aggregate::Joined => (
                name.to_string(),
                ColumnType::Text,
                format!("Each {name} in turn, with | between them"),
            ),
        };
        let over = "over the trials that have it. Practice counts only in its own block";
        ColumnInfo {
            name: name.into(),
            kind,
            definition: format!("{what}, {over}. {definition}").into(),
            options: vec![],
        }
    }

    /// Combines the answers that were given in these trials. The cell is empty if none of them has
    /// an answer.
    pub fn cell(&self, trials: &[&TrialScore]) -> Cell<'static> {
        let given = trials.iter().filter_map(|trial| {
            let text = trial.study_values.get(&self.column.name)?;
            (!text.is_empty()).then_some(text.as_str())
        });
        let given: Vec<&str> = given.collect();
        match self.aggregate {
            _ if given.is_empty() => Cell::Empty,
            Aggregate::Mean => {
                let sum: f64 = given.iter().flat_map(|text| text.parse::<f64>()).sum();
                (sum / given.len() as f64).into()
            }
            Aggregate::Count(choice) => given.iter().filter(|&&text| text == choice).count().into(),
            Aggregate::Joined => given.join(SEPARATOR).into(),
        }
    }
}
