//! Reads the numbers that a question's choices are coded as, and which choices are missing answers.

use super::option::indices_among;
use super::{ITEMS, MISSING, VALUES};
use crate::base::english::counted;
use crate::engine::plan::Form;
use crate::study::reader::{Entries, Node, Parsed};

/// Reads the keys `values` and `missing` of a question of the type `choice`.
pub fn read(entries: Entries, choices: Vec<String>) -> Form {
    let missing = entries.read(MISSING.name, |node| missing_among(node, &choices));
    let values = entries.get(&VALUES).and_then(|values| {
        let left_out = missing.as_deref().unwrap_or_default();
        entries.read(VALUES.name, |_| one_for_each(values, &choices, left_out))
    });
    if missing.is_some() && !entries.has(VALUES.name) {
        let message = "`missing` changes nothing unless the choices have `values`";
        entries.warn(MISSING.name, message);
    }
    Form::Choice {
        choices,
        values,
        missing,
    }
}

fn missing_among(node: &Node, choices: &[String]) -> Parsed<Vec<usize>> {
    let mut indices = match indices_among(node, choices) {
        Err(_) if node.is_off() || node.items().is_empty() => vec![],
        indices => indices?,
    };
    indices.sort_unstable();
    indices.dedup();
    if indices.len() == choices.len() {
        return Err("cannot list every choice: some must be points of the scale".into());
    }
    Ok(indices)
}

/// Returns one code for each choice. The session file may leave out the codes of the `missing`
/// choices, which then get a 0 that is never used.
fn one_for_each(mut values: Vec<f64>, choices: &[String], missing: &[usize]) -> Parsed<Vec<f64>> {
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

/// Reports the codes that may stand for a missing answer, but whose choices are not listed under
/// `missing`. `is_repeated` says that the question is asked in many trials, so that its answers are
/// averaged even if it has no `items`.
pub fn check_codes(entries: Entries, form: &Form, is_repeated: bool) {
    let Form::Choice {
        choices,
        values: Some(values),
        missing,
    } = form
    else {
        return;
    };
    let about = |index: usize, what: &str| {
        format!(
            "the code {} of `{}` {what}. List that choice under `missing`, or set `missing` to none \
             if every choice is a point of the scale",
            values[index], choices[index]
        )
    };
    for index in form.off_the_scale() {
        let message = about(
            index,
            "lies off the scale, so it counts as a missing answer in values and means",
        );
        entries.warn(VALUES.name, message);
    }
    let has_mean = is_repeated || entries.has(ITEMS.name);
    if has_mean
        && missing.is_none()
        && let Some(index) = form.out_of_order()
    {
        let message = about(
            index,
            "breaks the order of the scale, and would enter a mean",
        );
        entries.fault(VALUES.name, message);
    }
}
