//! Stores every session of an import or none, because half an import would be exported as if it
//! were the whole study.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::play::play;
use super::record::RecordedSession;
use crate::base::time::Micros;
use crate::data::system::wall_time;
use crate::data::{self, Batch, Recorder, Roster};
use crate::engine::session::event::Header;

/// Stores the sessions, and returns their folders. The study must be locked.
pub fn store_all(
    sessions: &[RecordedSession],
    roster: &Roster,
    study: &str,
    data: &Path,
) -> Result<Vec<PathBuf>, data::Error> {
    let batch = Batch::begin(data, study)?;
    let now = wall_time();
    let headers = headers(sessions, roster, study);
    let store_one = |(place, header): (usize, Header)| {
        // Each session starts a microsecond after the one before, so that the first session of a
        // visit in this list is also the earliest.
        let started = Micros(place as i64).after(now).unwrap_or(now);
        let session = play(&sessions[place], header, started).session;
        let recorder = Recorder::create(batch.data_folder(), &session, None)?;
        Ok(recorder.folder().to_owned())
    };
    let written: Result<Vec<PathBuf>, data::Error> =
        headers.into_par_iter().enumerate().map(store_one).collect();
    Ok(batch.commit(&written?)?)
}

/// Makes each session's header. A second session of a visit records that it repeats the first, so
/// that both are known to be one person's.
fn headers(sessions: &[RecordedSession], roster: &Roster, study: &str) -> Vec<Header> {
    let mut firsts = HashMap::new();
    let mut headers = Vec::new();
    for session in sessions {
        let mut header = roster.header_for(&session.enrolment(), study);
        let visit = (&session.participant, session.visit);
        let first = *firsts.entry(visit).or_insert(header.session_id);
        header.repeats = (first != header.session_id).then_some(first);
        headers.push(header);
    }
    headers
}
