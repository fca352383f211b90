//! The sheet's tables, whose cells are text.

const NO_VALUE: &str = "–";

/// A table whose first row is its header.
pub type TextTable = Vec<Vec<String>>;

pub fn row(title: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
    [title.to_owned()].into_iter().chain(cells).collect()
}

pub fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| NO_VALUE.to_owned())
}
