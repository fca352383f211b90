//! Adds sessions to a study's folder from wherever they were run: JATOS's results, files that were
//! handed in, and other computers' folders. Nothing that is collected from is ever changed.
//!
//! The sources are searched first. Each copy of a session that has anything new is then written to
//! a draft folder and checked, and only then joins the study.

mod archive;
mod copy;
mod finds;
mod from_folder;
mod from_pieces;
mod merge;
mod outcome;
mod owner;
mod refusal;
mod review;
mod search;
mod spool;
mod update;
mod versions;
mod withdrawals;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};

pub use outcome::Outcome;

use super::dataset::Progress;
use super::enrol::data_folders;
use super::{Error, Roster, name, parallel};
use crate::files::draft::{self, DraftFolder};
use crate::files::{OnPath, ReadError};
use crate::study::Protocol;
use copy::Found;
use merge::Destination;
use versions::Versions;

/// What to collect, and into which study.
pub struct Request<'a> {
    pub sources: &'a [PathBuf],
    pub protocol: &'a Protocol,
    pub data: &'a Path,
    /// IDs that the researcher knows not to be those of people who have withdrawn.
    pub not_withdrawn: &'a [String],
}

/// A source that cannot be used is listed in the outcome. An error means that the study's own
/// folder cannot be used, or that a source does not exist.
pub fn run(request: &Request, progress: Progress) -> Result<Outcome, Error> {
    let Request { protocol, data, .. } = *request;
    for source in request.sources {
        fs::metadata(source)
            .cannot("read", source)
            .map_err(ReadError::from)?;
    }
    let folder = name::study_folder(data, &protocol.study);
    let mut outcome = Outcome::new(&protocol.study, &folder);
    let mut finds = search::search(request.sources, &folder, &mut outcome)?;
    let mut sessions = Found::all(&mut finds, &protocol.study, &mut outcome);
    if sessions.is_empty() && finds.withdrawals.is_empty() {
        return Ok(outcome);
    }

    let lock = Roster::lock(data, &protocol.study)?;
    draft::delete_abandoned_in(&folder)?;
    let mut roster = Roster::read(data, &protocol.study)?;
    let marks_before = roster.withdrawn.count();
    withdrawals::apply(request, &finds, &mut roster, &mut sessions, &mut outcome)?;
    let stored = roster.entries.iter();
    let destination = Destination {
        data,
        stored: BTreeMap::from_iter(stored.map(|entry| (entry.header.session_id, entry))),
        versions: Versions::load(protocol, &sessions),
        draft: DraftFolder::create(&folder, "")?,
        withdrawn: &roster.withdrawn,
        finds: &finds,
        media_turn: Default::default(),
    };
    let mut done = 0;
    let Ok(()) = parallel::in_order(
        &sessions,
        |found| destination.merge(found),
        |merged| {
            outcome.add(merged);
            done += 1;
            progress(done, sessions.len());
            Ok::<_, Infallible>(())
        },
    );
    drop(destination);
    let has_new_marks = roster.withdrawn.count() > marks_before;
    let source_of = |found: Found| (found.session, found.copies[0].path().to_owned());
    let sources = BTreeMap::from_iter(sessions.into_iter().map(source_of));
    drop((lock, roster, finds));

    if outcome.has_changed_study() || has_new_marks {
        data_folders::remember(protocol, data);
        Roster::announce_amendment(&folder)?;
    }
    let roster = Roster::read(data, &protocol.study)?;
    review::review(&roster, protocol, &sources, &mut outcome);
    Ok(outcome)
}
