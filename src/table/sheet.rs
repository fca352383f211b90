//! Rows as a file holds them, before their columns have names.

use super::text;

/// How many rows may stand above the header.
pub const TITLE_ROWS: usize = 30;

/// What a filled cell holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(String),
    /// A workbook's number, and the text that stands for it where it is a name.
    Number(f64, String),
    /// Why it has no value. That is a fault only in a column that is used.
    Unusable(String),
}

impl Content {
    /// `None` if it is blank.
    pub fn from_text(text: &str) -> Option<Content> {
        let text = text::trim(text);
        (!text.is_empty()).then(|| Content::Text(text.to_owned()))
    }

    pub fn text(&self) -> &str {
        match self {
            Content::Text(text) | Content::Number(_, text) | Content::Unusable(text) => text,
        }
    }
}

/// The filled cells of one row, by column from 0. Rows are numbered as a spreadsheet shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct RawRow {
    pub number: usize,
    pub cells: Vec<(usize, Content)>,
}

/// The row that names the columns.
pub struct Header {
    pub index: usize,
    /// The known columns that it names.
    pub names: Vec<&'static str>,
}

/// The row near the top that names the most known columns.
pub fn find_header(rows: &[RawRow], known: &[&'static str]) -> Option<Header> {
    let candidates = rows
        .iter()
        .take(TITLE_ROWS)
        .enumerate()
        .map(|(index, row)| {
            let names = row
                .cells
                .iter()
                .filter_map(|(_, title)| column_name(title.text(), known));
            Header {
                index,
                names: names.collect(),
            }
        });
    // On a tie the later row wins: a title may happen to be a column's name, but a value hardly is.
    candidates
        .filter(|header| !header.names.is_empty())
        .max_by_key(|header| header.names.len())
}

/// Letter case, spaces and punctuation make no difference.
pub fn column_name(title: &str, known: &[&'static str]) -> Option<&'static str> {
    let title: String = title
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect();
    known
        .iter()
        .copied()
        .find(|name| name.bytes().filter(|&byte| byte != b'_').eq(title.bytes()))
}

/// "row 2, column B", as a spreadsheet labels it.
pub fn place(row: usize, column: usize) -> String {
    format!(
        "row {row}, column {}",
        rust_xlsxwriter::column_number_to_name(column.min(16_383) as u16)
    )
}

/// What kind of value a cell holds, as far as can be told without its column.
#[derive(PartialEq)]
enum Shape {
    Number,
    /// Such as `AAB` or `p01`.
    Code,
}

fn shape(text: &str) -> Option<Shape> {
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    if has_digit && text.chars().all(|c| c.is_ascii_digit() || ".,".contains(c)) {
        Some(Shape::Number)
    } else if text.chars().all(|c| c.is_ascii_alphanumeric()) {
        Some(Shape::Code)
    } else {
        None
    }
}

impl RawRow {
    pub fn cell(&self, column: usize) -> Option<&Content> {
        let index = self
            .cells
            .binary_search_by_key(&column, |(column, _)| *column)
            .ok()?;
        Some(&self.cells[index].1)
    }

    /// In how many columns both rows have a number, or both have a code.
    pub fn likeness(&self, other: &RawRow) -> usize {
        let is_alike = |(column, content): &&(usize, Content)| {
            let own = shape(content.text());
            own.is_some() && own == other.cell(*column).and_then(|theirs| shape(theirs.text()))
        };
        self.cells.iter().filter(is_alike).count()
    }
}
