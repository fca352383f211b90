//! Finds the lines that belong to a table with a heading. Tables are moved as text, which keeps
//! every byte of them.

use std::ops::Range;

use toml_edit::{Item, Table};

use super::Document;

impl Document {
    /// Returns the byte ranges of the item's own section and of each table within it, in the order
    /// of the file.
    pub(super) fn sections(&self, item: &Item) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        for table in tables_in(item) {
            if !table.is_dotted() && !table.is_implicit() {
                ranges.extend(section(self.text(), table));
            }
        }
        ranges.sort_by_key(|range| range.start);
        ranges
    }

    pub(super) fn text_of_sections(&self, item: &Item) -> String {
        let ranges = self.sections(item).into_iter();
        ranges.map(|range| &self.text()[range]).collect()
    }

    pub(super) fn cut_sections(&self, item: &Item) -> Option<Document> {
        self.spliced(self.cuts(item))
    }

    pub(super) fn cuts(&self, item: &Item) -> Vec<(Range<usize>, String)> {
        let ranges = self.sections(item).into_iter();
        ranges.map(|range| (range, String::new())).collect()
    }

    pub(super) fn insert_after(&self, item: &Item, text: String) -> Option<Document> {
        let end = self.sections(item).last()?.end;
        self.spliced(vec![(end..end, text)])
    }
}

fn tables_in(item: &Item) -> Vec<&Table> {
    let own: Vec<&Table> = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter().collect(),
        Item::None | Item::Value(_) => vec![],
    };
    let inner = own.iter().flat_map(|table| table.iter());
    let inner: Vec<&Table> = inner.flat_map(|(_, item)| tables_in(item)).collect();
    [own, inner].concat()
}

/// Returns a table's byte range. It begins at the blank line above the heading, including any
/// comments between, and ends after the last key and the comments directly below that key.
fn section(text: &str, table: &Table) -> Option<Range<usize>> {
    let heading = table.span()?.start;
    let above = table.decor().prefix().and_then(|prefix| prefix.span());
    let mut start = line_start(text, heading);
    let top = above.map_or(start, |above| above.start);
    let mut has_blank = false;
    while start > top && !has_blank {
        let previous = line_start(text, start - 1);
        has_blank = text[previous..start].trim().is_empty();
        start = previous;
    }
    // Comments at the very top describe the whole file, and do not move with the first table.
    if start == 0 && !has_blank {
        start = line_start(text, heading);
    }

    let values = table.get_values().into_iter();
    let ends = values.filter_map(|(_, value)| Some(value.span()?.end));
    let end = line_end(text, ends.max().unwrap_or(heading));
    let is_comment = |line: &&str| line.trim_start().starts_with('#');
    let comments: usize = text[end..]
        .split_inclusive('\n')
        .take_while(is_comment)
        .map(str::len)
        .sum();
    let next_line = text[end + comments..].lines().next().unwrap_or_default();
    let leads_to_heading = !next_line.trim().is_empty();
    Some(
        start..if leads_to_heading {
            end
        } else {
            end + comments
        },
    )
}

/// Returns the range of the whole lines that a key and its value stand on, except for a comment
/// after the value.
pub(super) fn line_without_comment(text: &str, written: Range<usize>) -> Range<usize> {
    let end = line_end(text, written.end);
    let comment = text[written.end..end].find('#');
    line_start(text, written.start)..comment.map_or(end, |at| written.end + at)
}

fn line_start(text: &str, byte: usize) -> usize {
    text[..byte].rfind('\n').map_or(0, |at| at + 1)
}

/// Returns the position just after the line break that ends this byte's line.
fn line_end(text: &str, byte: usize) -> usize {
    text[byte..]
        .find('\n')
        .map_or(text.len(), |at| byte + at + 1)
}
