//! The numbers that a question's choices are coded by, and the choices that have none.

use super::form::indices_among;
use super::{ITEMS, MISSING, VALUES};
use crate::english::counted;
use crate::protocol::Form;
use crate::protocol::question::codes;
use crate::protocol::reader::{Entries, Node, Reading};

/// Reads the keys of a `choice` that has these `choices`.
pub fn read(entries: Entries, choices: Vec<String>) -> Form {
    let missing = entries.read(MISSING.name, |node| missing_among(node, &choices));
    let values = entries.get(&VALUES).and_then(|values| {
        let left_out = missing.as_deref().unwrap_or_default();
        entries.read(VALUES.name, |_| one_for_each(values, &choices, left_out))
    });
    match &values {
        Some(values) if !entries.has(MISSING.name) => check_codes(entries, &choices, values),
        None if missing.is_some() && !entries.has(VALUES.name) => {
            let message = "`missing` changes nothing unless the choices have `values`";
            entries.warn(MISSING.name, message);
        }
        _ => {}
    }
    Form::Choice {
        choices,
        values,
        missing,
    }
}

fn missing_among(node: &Node, choices: &[String]) -> Reading<Vec<usize>> {
    let mut indices = match indices_among(node, choices) {
        Err(_) if node.is_off() || node.items().is_empty() => vec![],
        indices => indices?,
    };
    indices.sort_unstable();
    indices.dedup();
    if indices.len() == choices.len() {
        return Err("must leave some choices on the scale".into());
    }
    Ok(indices)
}

/// The `missing` choices need no code. They get one here, which is never used.
fn one_for_each(mut values: Vec<f64>, choices: &[String], missing: &[usize]) -> Reading<Vec<f64>> {
    if values.len() + missing.len() == choices.len() {
        for &index in missing {
            values.insert(index, 0.0);
        }
    }
    if values.len() != choices.len() {
        let numbers = counted(values.len(), "number");
        return Err(format!("has {numbers} for {} choices", choices.len()));
    }
    Ok(values)
}

/// For a question that does not say which choices are missing.
fn check_codes(entries: Entries, choices: &[String], values: &[f64]) {
    let coded = |index: usize| format!("the code {} of `{}`", values[index], choices[index]);
    let off_the_scale = codes::off_the_scale(values);
    for &index in &off_the_scale {
        let message = format!(
            "{} lies off the scale, so it is empty in values and means. List that choice under \
             `missing`, or set `missing` to none if it is a point of the scale",
            coded(index)
        );
        entries.warn(VALUES.name, message);
    }
    let (indices, points): (Vec<usize>, Vec<f64>) = (values.iter().enumerate())
        .filter(|(index, _)| !off_the_scale.contains(index))
        .unzip();
    if entries.has(ITEMS.name)
        && let Some(place) = codes::out_of_order(&points)
    {
        let message = format!(
            "{} breaks the order of the scale, and would enter the mean. List that choice under \
             `missing`, or set `missing` to none if it is a point of the scale",
            coded(indices[place])
        );
        entries.fault(VALUES.name, message);
    }
}
