//! Rearranges a list in square brackets, so that each value keeps its comments when it moves.

use toml_edit::{Array, RawString, Value};

const INDENT: &str = "    ";

/// One value of a list in square brackets, with its comments.
#[derive(Clone)]
pub struct Line {
    above: Vec<String>,
    value: Value,
    /// The comment at the end of the value's line.
    after: Option<String>,
}

impl Line {
    pub fn of(value: Value) -> Line {
        Line {
            above: vec![],
            value,
            after: None,
        }
    }
}

/// Lets `change` rearrange the values, and writes them one to a line.
pub fn rearranged(array: &Array, change: impl FnOnce(&mut Vec<Line>)) -> Array {
    let mut lines: Vec<Line> = Vec::new();
    let mut opening = None;
    let mut gap = String::new();
    let mut close_gap = |gap: &str, lines: &mut Vec<Line>| {
        let (same_line, below) = comments_in(gap);
        match lines.last_mut() {
            Some(previous) => previous.after = same_line,
            None => opening = same_line,
        }
        below
    };
    for value in array {
        gap += text_of(value.decor().prefix());
        let above = close_gap(&gap, &mut lines);
        lines.push(Line {
            above,
            ..Line::of(value.clone())
        });
        gap = text_of(value.decor().suffix()).to_owned();
    }
    gap += text_of(Some(array.trailing()));
    let closing = close_gap(&gap, &mut lines);

    change(&mut lines);
    let mut written = Array::new();
    let mut after = opening;
    for line in lines {
        let prefix = gap_of(after, &line.above) + INDENT;
        written.push_formatted(line.value.decorated(prefix, ""));
        after = line.after;
    }
    written.set_trailing_comma(true);
    written.set_trailing(gap_of(after, &closing));
    written
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Splits the comments between two values into the one on the first line and those on later lines.
fn comments_in(gap: &str) -> (Option<String>, Vec<String>) {
    let comment = |line: &str| line.contains('#').then(|| line.trim().to_owned());
    let mut lines = gap.lines();
    let first = lines.next().and_then(comment);
    (first, lines.filter_map(comment).collect())
}

fn gap_of(same_line: Option<String>, below: &[String]) -> String {
    let mut gap = same_line.map_or(String::new(), |comment| format!(" {comment}"));
    for comment in below {
        gap += &format!("\n{INDENT}{comment}");
    }
    gap + "\n"
}
