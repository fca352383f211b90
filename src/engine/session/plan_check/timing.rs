//! Compares how long something lasted with the length that the plan gives it.

use super::fault::Departure;
use crate::base::time::Micros;

/// Inputs are stamped by several sources, and so can arrive slightly out of order. An honest log
/// can therefore put an event a little before the end of the wait that it followed.
pub const TOLERANCE: Micros = Micros::ms(50);

pub fn check_length(what: &str, lasted: Micros, planned: Micros) -> Result<(), Departure> {
    check_at_least(what, lasted, planned)?;
    check_at_most(what, lasted, planned)
}

pub fn check_at_least(what: &str, lasted: Micros, planned: Micros) -> Result<(), Departure> {
    if lasted + TOLERANCE < planned {
        return Err(wrong_length(what, lasted, "at least", planned));
    }
    Ok(())
}

pub fn check_at_most(what: &str, lasted: Micros, planned: Micros) -> Result<(), Departure> {
    if lasted > planned + TOLERANCE {
        return Err(wrong_length(what, lasted, "at most", planned));
    }
    Ok(())
}

fn wrong_length(what: &str, lasted: Micros, bound: &'static str, planned: Micros) -> Departure {
    Departure::WrongLength {
        what: what.to_owned(),
        lasted,
        bound,
        planned,
    }
}
