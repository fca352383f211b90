//! Reads the setting `tags`: the researcher's own experimental factors.

use crate::base::text;
use crate::engine::plan::{Tags, column_name};
use crate::study::reader::{Entries, Entry, Node, Parsed, Value};

const MAX_TAGS: usize = 50;

pub fn read(parent: Entries, key: &str) -> Option<Tags> {
    let mut tags = Tags::new();
    let Value::Table(entries) = &parent.node(key)?.value else {
        let advice = "must be a table such as { form = \"A\" }, or in a table of trials a column \
                      such as tag_form";
        parent.fault(key, format!("`{key}` {advice}"));
        return None;
    };
    if entries.len() > MAX_TAGS {
        parent.fault(key, format!("`{key}` has more than {MAX_TAGS} entries"));
        return None;
    }
    for Entry { key, node, .. } in entries {
        match column_name(key).and_then(|name| Ok((name, level(node)?))) {
            // Names are put in lower case, so that a spreadsheet's column `Tag Form` and the
            // session file's tag `form` are one factor.
            Ok((name, level)) => tags.extend([(name.to_lowercase(), level)]),
            Err(cause) => parent
                .faults
                .add(&node.place, format!("the tag `{key}` {cause}")),
        }
    }
    Some(tags)
}

fn level(node: &Node) -> Parsed<String> {
    match &node.value {
        Value::Number(number) if number.is_finite() => Ok(number.to_string()),
        Value::Flag(flag) => Ok(u8::from(*flag).to_string()),
        Value::Cell(cell, mark) => text::name(&cell.with_decimal_point(*mark)),
        _ => node.name(),
    }
}
