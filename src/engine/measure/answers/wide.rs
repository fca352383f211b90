//! The columns that a question has in summary.csv or trials.csv, and their values.

use crate::base::number::to_six_decimals;
use crate::engine::measure::{ColumnType, StudyColumn};
use crate::engine::plan::{Form, Item, Part, Question, name_of};

pub fn columns(question: &Question) -> Vec<StudyColumn> {
    let form = &question.form;
    let mut columns = Vec::new();
    for (index, part) in question.parts().into_iter().enumerate() {
        columns.push(column_of_part(question, &part, question.items.get(index)));
        if let Some(name) = question.code_column(&part) {
            let definition = format!("The code of {}", part.column);
            let mut column = StudyColumn::new(name, ColumnType::Number, definition);
            column.legend = codes(form);
            columns.push(column);
        }
    }
    if let Some(name) = question.mean_column() {
        let definition = format!(
            "The mean of the items of {}, if each has a value",
            question.name
        );
        let mut column = StudyColumn::new(name, ColumnType::Number, definition);
        let reversed = question.items.iter().filter(|item| item.reverse);
        column.legend = reversed
            .map(|item| format!("{} reversed", item.name))
            .collect();
        columns.push(column);
    }
    columns
}

/// The text that an answer puts in each of its question's columns, by the column's name.
pub fn values(question: &Question, given: &[String]) -> Vec<(String, String)> {
    let as_text = |number: Option<f64>| number.map(|number| number.to_string()).unwrap_or_default();
    let mut values = Vec::new();
    for (part, answer) in question.parts().into_iter().zip(given) {
        if let Some(name) = question.code_column(&part) {
            values.push((name, as_text(question.form.number_of(answer))));
        }
        values.push((part.column, answer.clone()));
    }
    if let Some(name) = question.mean_column() {
        values.push((name, as_text(question.mean_of(given).map(to_six_decimals))));
    }
    values
}

fn column_of_part(question: &Question, part: &Part, item: Option<&Item>) -> StudyColumn {
    let Question { prompt, form, .. } = question;
    let name = part.column.clone();
    if let Form::Multiple { .. } = form {
        let definition = format!(
            "Whether `{}` was ticked, in answer to: {prompt}",
            part.wording
        );
        return StudyColumn::new(name, ColumnType::Flag, definition);
    }
    let kind = if form.is_numeric() {
        ColumnType::Number
    } else {
        ColumnType::Text
    };
    let asked = format!("{prompt} {}", part.wording);
    let mut column = StudyColumn::new(name, kind, format!("The answer to: {}", asked.trim()));
    column.is_free_text = matches!(form, Form::Text { .. });
    column.identifying_question = form.could_identify().then(|| question.name.clone());
    column.legend = anchors(&item.map_or(form.clone(), |item| item.form(form)));
    if item.is_some_and(|item| item.reverse) {
        column
            .legend
            .push("as answered, and reversed only in the mean".into());
    }
    if !matches!(form, Form::Slider(_)) {
        column.options = form.options();
    }
    column
}

/// Each label of a scale, with the number that the label stands for.
fn anchors(form: &Form) -> Vec<String> {
    let Some((lowest, highest)) = form.ends().filter(|_| form.is_numeric()) else {
        return vec![];
    };
    let labels = form.wording();
    if labels.is_empty() && matches!(form, Form::Slider(_)) {
        return vec![format!("{lowest} to {highest}")];
    }
    let spacing = (highest - lowest) / (labels.len() as f64 - 1.0);
    let anchor = |(index, label): (usize, &String)| {
        let number = to_six_decimals(lowest + spacing * index as f64);
        (!label.is_empty()).then(|| format!("{number}: {}", name_of(label)))
    };
    labels.iter().enumerate().filter_map(anchor).collect()
}

fn codes(form: &Form) -> Vec<String> {
    let describe = |(code, choice): (Option<f64>, String)| match code {
        Some(code) => format!("{code}: {choice}"),
        None => format!("empty: {choice}"),
    };
    let choices = form.codes().into_iter().zip(form.options());
    choices.map(describe).collect()
}
