//! Each screen of a participant, with no display, folder or clock.

mod before_a_session;
mod consent;
mod driver;
mod manipulations;
mod options;
mod pages;
mod questionnaires;
mod questions;
mod right_to_left;
mod trials;
