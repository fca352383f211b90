//! Finds the choice or the point of a scale that a key such as `correct` or `missing` names.

use crate::base::english::suggestion;
use crate::engine::plan::name_of;
use crate::study::reader::{Node, Parsed, Value};

pub fn indices_among(node: &Node, options: &[String]) -> Parsed<Vec<usize>> {
    node.list(|item| index_among(item, options))
}

pub fn index_among(node: &Node, options: &[String]) -> Parsed<usize> {
    let answer = match node.value {
        Value::Number(number) => number.to_string(),
        _ => node.name()?,
    };
    let spellings = [name_of(&answer), answer.clone()];
    if let Some(index) = options.iter().position(|option| spellings.contains(option)) {
        return Ok(index);
    }
    let known: Vec<&str> = options.iter().map(String::as_str).take(24).collect();
    let advice = suggestion(&answer, &known);
    Err(format!(
        "is `{answer}`, which is not a possible answer: {advice}"
    ))
}
