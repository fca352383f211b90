//! Joins the participant's screens to a real session: its folder, its clock and its devices.

mod consent;
mod experimenter;
pub mod intake;
pub mod preview;
pub mod resume;
mod save_failure;
pub mod session;
mod sound_loss;
mod visit;
