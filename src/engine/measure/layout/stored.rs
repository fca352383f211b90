//! Matches the header of a table in a stored session folder to the columns that the table has now.

use super::Layout;
use crate::engine::measure::DataTable;

impl Layout {
    /// For each title in a stored table's header, the position of that column in
    /// [`Layout::columns`]. The position is `None` for a title that names no column.
    ///
    /// In some stored summaries a question has the name of one of the program's columns, such as
    /// `notes`. The program's column is then either absent or called `hanoi_notes`. The study's
    /// columns are the last in every stored table, which tells the two apart.
    pub fn positions_of_stored(&self, table: DataTable, titles: &[&str]) -> Vec<Option<usize>> {
        let names = self.names(table);
        let position_of = |title: &str| names.iter().position(|name| name == title);
        let by_name = |title: &&str| {
            position_of(title).or_else(|| position_of(title.strip_prefix("hanoi_")?))
        };
        let mut positions: Vec<Option<usize>> = titles.iter().map(by_name).collect();
        let study_columns = self.study_columns_of(table).into_iter().rev();
        let from_the_end = (0..titles.len()).rev().zip((0..names.len()).rev());
        for (column, (stored, current)) in study_columns.zip(from_the_end) {
            if titles[stored] == column.name {
                positions[stored] = Some(current);
            }
        }
        positions
    }
}
