//! Computes the tables of scores from a log. The same code writes the tables of a running session
//! and rebuilds them later.

mod answers;
mod apparatus;
mod cell;
pub mod codebook;
mod column;
mod data_table;
mod deidentify;
mod fields;
mod late;
mod layout;
mod lines;
mod moves;
mod pages;
mod probes;
mod quality;
mod requests;
mod rows;
mod scores;
mod study_column;
mod summary;
mod tracing;
mod trials;

pub use answers::AnswerScore;
pub use apparatus::Apparatus;
pub use cell::Cell;
pub use data_table::{DataRow, DataTable};
pub use deidentify::{IdCodes, WITHHELD};
pub use layout::Layout;
pub use lines::CsvStyle;
pub use moves::{MoveScore, TOO_FAST, TOO_SLOW};
pub use probes::ProbeOutcome;
pub use scores::Scores;
pub use study_column::{StudyColumn, link_column};
pub use tracing::{BoardFrame, Trace};
pub use trials::{ManipulationEvent, TrialScore};

pub use super::column_info::{ColumnInfo, ColumnType};

#[cfg(test)]
mod tests;
