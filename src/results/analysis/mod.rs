//! Works out a study's results from its sessions, as numbers and sentences. The report and the
//! window both show them.

pub mod comparison;
pub mod contrasts;
pub mod groups;
pub mod main_results;
pub mod measures;
pub mod paths;
pub mod scores;
pub mod series;
pub mod session;
pub mod sheet;
pub mod study_results;
