//! Prepares the next session: its participant ID, visit, group, order of blocks and seed.

mod assign;
pub mod data_folders;
pub mod enrolment;
pub mod group_counts;
pub mod lost_groups;
pub mod next_id;
mod past;
mod stations;
pub mod visit_warning;
pub mod watched_roster;
