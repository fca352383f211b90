//! Which visit of which participant a row belongs to.

use std::collections::HashMap;

use super::cells::{self, optional, required};
use super::fault::{Cause, Fault};
use super::record::SessionKey;
use crate::files::table::TableRow;

/// The visits that a file has named so far.
pub struct Visits {
    /// The visit that was last named for each participant.
    latest: HashMap<String, u32>,
    /// The visit that an empty cell stands for.
    usual: u32,
}

impl Visits {
    pub fn new(usual: u32) -> Visits {
        let latest = HashMap::new();
        Visits { latest, usual }
    }

    pub fn session_key(
        &mut self,
        row: &TableRow,
        id_column: &'static str,
    ) -> Result<SessionKey, Fault> {
        let participant = required(row, id_column, cells::participant_id)?;
        let visit = self.visit(row, &participant)?;
        Ok(SessionKey {
            participant,
            visit,
            run: 0,
        })
    }

    /// Reads a row's visit. An empty cell means the usual visit. After a row that named another
    /// visit it could mean either, and is refused.
    fn visit(&mut self, row: &TableRow, participant: &str) -> Result<u32, Fault> {
        if let Some(visit) = optional(row, "visit", cells::whole_number)? {
            self.latest.insert(participant.to_owned(), visit);
            return Ok(visit);
        }
        match self.latest.get(participant) {
            Some(&above) if above != self.usual => {
                let usual = self.usual;
                let cause = Cause::UnclearVisit { usual, above };
                Err(Fault::in_cell(row.number, "visit", cause))
            }
            _ => Ok(self.usual),
        }
    }
}
