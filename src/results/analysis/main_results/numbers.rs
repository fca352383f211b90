//! Writes the numbers of the main results, with their units.

use super::question::Answer;
use crate::results::analysis::measures::Measure;
use crate::results::statistics::Inference;

/// A score with its unit, as in "46.3%" or "4.16 s".
pub fn amount(value: f64, measure: &Measure) -> String {
    let unit = if measure.is_time() { " s" } else { "%" };
    rounded(value, measure) + unit
}

/// A change with its sign and its unit, as in "+0.10 s".
pub fn signed(change: f64, measure: &Measure) -> String {
    let number = rounded(change, measure);
    let is_positive = number.parse().is_ok_and(|number: f64| number > 0.0);
    let sign = if is_positive { "+" } else { "" };
    format!("{sign}{number}{}", unit_of_difference(measure))
}

/// A difference with its interval, effect size and n, and how it was chosen.
pub fn details(answer: &Answer, measure: &Measure) -> String {
    let difference = &answer.difference;
    let mut parts = Vec::new();
    if let Some(Inference { interval, .. }) = difference.inference {
        let [value, low, high] =
            [difference.value(), interval.low, interval.high].map(|value| rounded(value, measure));
        parts.push(format!(
            "difference {value}{}, 95% CI {low} to {high}",
            unit_of_difference(measure)
        ));
    }
    parts.push(difference.size_and_n());
    if difference.is_trimmed() {
        parts.push("trimmed means".to_owned());
    }
    if answer.chosen_from > 1 {
        parts.push(format!(
            "the clearest of {} comparisons",
            answer.chosen_from
        ));
    }
    parts.join("; ")
}

fn unit_of_difference(measure: &Measure) -> &'static str {
    if measure.is_time() {
        " s"
    } else {
        " percentage points"
    }
}

/// Writes a time with two decimals, and a percentage with one.
fn rounded(value: f64, measure: &Measure) -> String {
    let decimals = if measure.is_time() { 2 } else { 1 };
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(zero) if zero.parse() == Ok(0.0) => zero.to_owned(),
        _ => text,
    }
}
