//! Whose a session is that has been found.

use crate::base::time::Timestamp;
use crate::engine::session::event::{Header, Origin};

/// As much of a header as says who was run and when, after any corrections.
#[derive(Clone)]
pub struct Owner {
    pub study: String,
    pub id: String,
    pub visit: u32,
    pub origin: Origin,
    pub started: Timestamp,
    pub withdrawn_before: usize,
}

impl Owner {
    pub fn of(header: &Header, started: Timestamp) -> Owner {
        Owner {
            study: header.study.clone(),
            id: header.participant_id.clone(),
            visit: header.visit,
            origin: header.origin,
            started,
            withdrawn_before: header.withdrawn_before,
        }
    }
}
