//! Imports moves that were recorded elsewhere, by playing them through the same rules. If any row
//! has a fault, nothing is stored.
//!
//! A reader, either `columns` or `pebl`, turns each file into trials. The trials are sorted into
//! sessions, their times and moves are checked, and only then are the sessions stored.

mod cells;
mod clock;
mod columns;
mod endings;
mod error;
mod fault;
mod fields;
mod messages;
mod one_clock;
mod pebl;
mod plausibility;
mod play;
mod preview;
mod record;
mod request;
mod sessions;
mod spelling;
mod storing;
mod tables;
mod visits;

use std::path::PathBuf;

pub use columns::{EXPECTED, missing_columns};
use endings::Unexplained;
pub use error::Error;
pub use fault::Remedy;
use fault::{Cause, Fault};
use fields::Fields;
use messages::Messages;
pub use preview::{ColumnPreview, Preview, SessionPreview, apply_meanings, columns, preview};
use rayon::prelude::*;
use record::RecordedSession;
pub use request::{Program, Request, time_limit};
use spelling::Spellings;

use crate::data::system::wall_time;
use crate::data::{self, Roster};

/// What an import has stored, and what the user should know about it.
pub struct FinishedImport {
    /// The folder of each session that was stored.
    pub folders: Vec<PathBuf>,
    /// Notes and warnings about what was guessed, respelled or left out.
    pub notes: Vec<String>,
}

/// Stores each visit in the tables as a session of the study, or else stores nothing.
pub fn run(request: &Request) -> Result<FinishedImport, Error> {
    let Request { study, data, .. } = request;
    let (sessions, mut messages) = read_sessions(request)?;
    data::check_writable(data)?;
    let _lock = Roster::lock(data, study)?;
    // Another program may have stored a visit meanwhile.
    let roster = Roster::read(data, study)?;
    check_new(&sessions, &roster, &mut messages);
    messages.refuse_if_faulty()?;

    Ok(FinishedImport {
        folders: storing::store_all(&sessions, &roster, study, data)?,
        notes: messages.into_notes(),
    })
}

/// Reads the sessions, and refuses them if anything has a fault. The study is not locked, because
/// locking creates its folder, and a refused import must leave no folder behind.
fn read_sessions(request: &Request) -> Result<(Vec<RecordedSession>, Messages), Error> {
    let mut messages = Messages::default();
    let roster = Roster::read(&request.data, &request.study)?;
    let mut sessions = read_and_check(request, Spellings::of(&roster), &mut messages)?;
    spelling::unify(&mut sessions, &roster, &mut messages);
    check_new(&sessions, &roster, &mut messages);
    messages.refuse_if_faulty()?;
    if sessions.is_empty() {
        return Err(Error::NoTrials);
    }
    Ok((sessions, messages))
}

fn read_and_check(
    request: &Request,
    mut spellings: Spellings,
    messages: &mut Messages,
) -> Result<Vec<RecordedSession>, Error> {
    let mut fields = Fields::default();
    let trials = match request.from {
        Some(Program::Pebl) => pebl::read(request, messages)?,
        None => columns::read(request, &mut spellings, &mut fields, messages)?,
    };
    let mut sessions = sessions::gather(trials, messages);
    fields.give_to(&mut sessions);
    one_clock::mark(&mut sessions);
    for session in &mut sessions {
        clock::check(session, request.drop_bad_times, messages);
        plausibility::warn_of_long_waits(session, messages);
    }
    let unexplained = check_moves(&sessions, &request.study, messages);
    endings::check(unexplained, &sessions, messages);
    plausibility::note_gaps(&sessions, messages);
    Ok(sessions)
}

/// Plays each session to find its impossible moves, and then discards it, because all the played
/// sessions would not fit in memory. Returns the trials that stop short of the goal for no stated
/// reason.
fn check_moves<'a>(
    sessions: &'a [RecordedSession],
    study: &str,
    messages: &mut Messages,
) -> Unexplained<'a> {
    let try_out = |session: &'a RecordedSession| {
        let played = play::play(session, session.enrolment().header(study), wall_time());
        (played.faults, played.unexplained)
    };
    let results: Vec<_> = sessions.par_iter().map(try_out).collect();
    let mut all = Unexplained::default();
    for (faults, own) in results {
        for (trial, fault) in faults {
            messages.refuse(&trial.source.file, fault);
        }
        all.failed.extend(own.failed);
        all.has_scores |= own.has_scores;
        all.last.extend(own.last);
    }
    all
}

/// Refuses the visits that the study already has.
fn check_new(sessions: &[RecordedSession], roster: &Roster, messages: &mut Messages) {
    for session in sessions {
        if let Some(earlier) = roster.repeat_of(&session.enrolment()) {
            let cause = Cause::AlreadyStored {
                participant: session.participant.clone(),
                visit: session.visit,
                folder: earlier.folder.clone(),
            };
            messages.refuse(&session.source.file, Fault::in_row(session.row, cause));
        }
    }
}

#[cfg(test)]
mod tests;
