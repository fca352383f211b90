//! The machine on fake time. `Script::after` takes the milliseconds since the last input.

mod around_trials;
mod flow;
mod gestures;
mod interventions;
mod pages;
mod quiz;
mod rules;
mod scanner;

use crate::session::Screen;
use crate::session::event::Status;

const COMPLETED: &Screen = &Screen::Ended(Status::Completed);
