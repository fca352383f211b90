//! Names the first stored value in which two things differ.

use serde::Serialize;
use serde_json::{Value, json};

use super::fault::Departure;

/// Reading a number from JSON can change its last binary digit, and a resume stores it again.
const RELATIVE_ROUNDING: f64 = 1e-12;

/// Compares something in the log with what it should be. `subject` names it in the fault.
pub fn check<T: Serialize + PartialEq>(
    subject: impl ToString,
    logged: &T,
    due: &T,
) -> Result<(), Departure> {
    if logged == due {
        return Ok(());
    }
    let logged = json!(logged);
    let due = json!(due);
    let Some((keys, logged, due)) = first_difference(&logged, &due) else {
        return Ok(());
    };
    Err(Departure::WrongValue {
        subject: subject.to_string(),
        key: keys.join("."),
        logged: describe(logged),
        due: describe(due),
    })
}

/// Returns the keys that lead to the first difference, and the two values there.
fn first_difference<'a>(
    one: &'a Value,
    other: &'a Value,
) -> Option<(Vec<String>, &'a Value, &'a Value)> {
    let under = |key: String, one, other| {
        let (mut keys, one, other) = first_difference(one, other)?;
        keys.insert(0, key);
        Some((keys, one, other))
    };
    match (one, other) {
        (Value::Object(own), Value::Object(others)) => {
            let mut keys = own.keys().chain(others.keys());
            keys.find_map(|key| under(key.clone(), &one[key], &other[key]))
        }
        (Value::Array(own), Value::Array(others)) if own.len() == others.len() => {
            let mut pairs = (1..).zip(own.iter().zip(others));
            pairs.find_map(|(place, (one, other))| under(place.to_string(), one, other))
        }
        _ if one == other || differ_by_rounding(one, other) => None,
        _ => Some((vec![], one, other)),
    }
}

fn differ_by_rounding(one: &Value, other: &Value) -> bool {
    let fraction = |value: &Value| value.as_f64().filter(|_| value.is_f64());
    let pair = fraction(one).zip(fraction(other));
    pair.is_some_and(|(one, other)| (one - other).abs() <= one.abs() * RELATIVE_ROUNDING)
}

fn describe(value: &Value) -> String {
    match value {
        Value::Null => "absent".into(),
        value => value.to_string(),
    }
}
