//! Tests of the session machine with a fake clock. `Script::after` takes the milliseconds since the
//! previous input.

mod around_trials;
mod consent;
mod counting;
mod feedback;
mod flow;
mod gestures;
mod goals;
mod interruptions;
mod interventions;
mod pages;
mod points;
mod probes;
mod quiz;
mod resumes;
mod rules;
mod scanner;
mod towers;

use crate::engine::session::Screen;
use crate::engine::session::event::Status;

const COMPLETED: &Screen = &Screen::Ended(Status::Completed);
