//! The answers to a question that is asked in many trials, as one cell.

use super::names::with_signs_in_words;
use crate::engine::measure::{Cell, ColumnInfo, ColumnType, Layout, OwnColumn, TrialScore};

/// Stands between the texts of several trials.
const SEPARATOR: &str = " | ";

/// One way to sum up a column of trials.csv.
pub struct TrialAnswers<'a> {
    column: &'a OwnColumn,
    way: Way<'a>,
}

enum Way<'a> {
    Mean,
    /// How often this choice was made.
    Count(&'a str),
    Joined,
}

impl<'a> TrialAnswers<'a> {
    pub fn all_of(layout: &'a Layout) -> Vec<TrialAnswers<'a>> {
        let mut all = Vec::new();
        for column in &layout.trial_answers {
            let ways = match column.kind {
                ColumnType::Text if column.options.is_empty() => vec![Way::Joined],
                ColumnType::Text => column.options.iter().map(|own| Way::Count(own)).collect(),
                _ => vec![Way::Mean],
            };
            all.extend(ways.into_iter().map(|way| TrialAnswers { column, way }));
        }
        all
    }

    pub fn info(&self) -> ColumnInfo {
        let ColumnInfo {
            name, definition, ..
        } = self.column.info();
        let (name, kind, what) = match self.way {
            Way::Mean => (
                format!("{name}_mean"),
                ColumnType::Number,
                format!("The mean of {name}"),
            ),
            Way::Count(choice) => (
                format!("{name}_{}", with_signs_in_words(choice)),
                ColumnType::Integer,
                format!("How often {name} was `{choice}`"),
            ),
            Way::Joined => (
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

    /// Empty if none of the trials has an answer.
    pub fn cell(&self, trials: &[&TrialScore]) -> Cell<'static> {
        let given = trials.iter().filter_map(|trial| {
            let text = trial.own_values.get(&self.column.name)?;
            (!text.is_empty()).then_some(text.as_str())
        });
        let given: Vec<&str> = given.collect();
        match self.way {
            _ if given.is_empty() => Cell::Empty,
            Way::Mean => {
                let sum: f64 = given.iter().flat_map(|text| text.parse::<f64>()).sum();
                (sum / given.len() as f64).into()
            }
            Way::Count(choice) => given.iter().filter(|&&text| text == choice).count().into(),
            Way::Joined => given.join(SEPARATOR).into(),
        }
    }
}
