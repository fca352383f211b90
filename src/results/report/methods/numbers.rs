//! Puts ranges and shares into words, for the Methods.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;

use crate::base::english::{series, span};

/// Formats the range of the values, as in "3" or "3 to 5". Returns `None` if there are no values.
pub fn range<T: PartialOrd + Display + Copy>(
    values: impl IntoIterator<Item = T>,
) -> Option<String> {
    let mut values = values.into_iter();
    let mut least = values.next()?;
    let mut most = least;
    for value in values {
        if value < least {
            least = value;
        } else if value > most {
            most = value;
        }
    }
    Some(span(least, most))
}

/// Adds up each name's counts, and lists the shares, as in "dragging (80.0%) and keys (20.0%)".
/// If there is only one name it has no percentage, and if there is none the result is `None`.
pub fn shares<'a>(names: impl Iterator<Item = (&'a str, usize)>) -> Option<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (name, count) in names {
        *counts.entry(name).or_default() += count;
    }
    let total: usize = counts.values().sum();
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let share = |&(name, count): &(&str, usize)| {
        format!("{name} ({:.1}%)", 100.0 * count as f64 / total as f64)
    };
    match counts[..] {
        [] => None,
        [(only, _)] => Some(only.to_owned()),
        _ => Some(series(&Vec::from_iter(counts.iter().map(share)), "and")),
    }
}
