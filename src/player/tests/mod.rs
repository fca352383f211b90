//! Tests of the player on a fake host, with no display, folder or real clock.

mod before_a_session;
mod echoes;
mod experimenter;
mod failures;
mod manipulations;
mod outputs;
mod pages;
mod questionnaires;
mod questions;
mod timing;
mod trials;
