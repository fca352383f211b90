//! Each screen of a participant, with no display, folder or clock.

mod before_a_session;
mod driver;
mod pages;
mod questions;
mod right_to_left;
mod trials;
