//! Which visit of which participant a row belongs to.

use std::collections::HashMap;

use super::cells::{self, optional, required};
use super::fault::{Cause, Fault};
use super::record::Whose;
use crate::table::Row;

/// For each participant, the latest visit that a file has named so far.
#[derive(Default)]
pub struct Visits(HashMap<String, u32>);

impl Visits {
    pub fn whose(&mut self, row: &Row, id_column: &'static str) -> Result<Whose, Fault> {
        let participant = required(row, id_column, cells::participant_id)?;
        let visit = self.visit(row, &participant)?;
        Ok(Whose { participant, visit })
    }

    /// An empty cell is visit 1. After a later visit it may as well be meant to go on with that.
    fn visit(&mut self, row: &Row, participant: &str) -> Result<u32, Fault> {
        if let Some(visit) = optional(row, "visit", cells::whole_number)? {
            self.0.insert(participant.to_owned(), visit);
            return Ok(visit);
        }
        match self.0.get(participant) {
            Some(&above @ 2..) => {
                let cause = Cause::UnclearVisit { above };
                Err(Fault::in_cell(row.number, "visit", cause))
            }
            _ => Ok(1),
        }
    }
}
