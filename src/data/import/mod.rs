//! Moves that were recorded elsewhere, played through the same rules. One bad row, and nothing is
//! stored.
//!
//! A reader, `columns` or `pebl`, makes trials of each file. They are then sorted into sessions,
//! their clocks and their moves are checked, and only then are they stored.

mod cells;
mod clock;
mod columns;
mod doubts;
mod error;
mod fault;
mod findings;
mod one_clock;
mod pebl;
mod play;
mod record;
mod sessions;
mod spelling;
mod storing;
mod visits;

use std::path::{Path, PathBuf};

use doubts::Unexplained;
pub use error::Error;
use fault::{Cause, Fault};
use findings::Findings;
use rayon::prelude::*;
use record::RecordedSession;
use spelling::Spellings;

use crate::base::time::{Micros, wall_time};
use crate::data::{self, Roster};
use crate::engine::tower::Capacities;
use crate::files;
use crate::files::table::{self, Expected, Table};

/// What the readers expect, but for their columns.
const ANY_LOG: Expected = Expected {
    max_rows: 5_000_000,
    max_bytes: 200_000_000,
    ..Expected::PLAIN
};

/// Another program whose logs can be read as they are.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Program {
    /// PEBL's Tower of Hanoi and Tower of London
    Pebl,
}

/// What to import, how, and where to.
pub struct Request {
    /// With a program, these may be folders too.
    pub tables: Vec<PathBuf>,
    pub from: Option<Program>,
    /// Of London's pegs, in files that do not say.
    pub capacities: Option<Capacities>,
    /// The time that the program gave for each problem, for trials that no summary lists.
    pub time_limit: Option<Micros>,
    /// The visit of the rows that name none.
    pub visit: u32,
    /// Keeps a trial whose times cannot be right, without them.
    pub drop_bad_times: bool,
    pub study: String,
    pub data: PathBuf,
}

/// What an import has stored, and what the user should know of it.
pub struct FinishedImport {
    /// One for each session.
    pub folders: Vec<PathBuf>,
    /// What was guessed, respelled or left out.
    pub notes: Vec<String>,
}

/// Stores each visit in the tables as a session of the study, or else stores nothing.
pub fn run(request: &Request) -> Result<FinishedImport, Error> {
    let Request { study, data, .. } = request;
    let mut findings = Findings::default();
    // The lock is not taken yet: that makes the study's folder, and a bad table must leave none.
    let roster = Roster::read(data, study)?;
    let mut sessions = read_and_check(request, Spellings::of(&roster), &mut findings)?;
    spelling::unify(&mut sessions, &roster, &mut findings);
    check_new(&sessions, &roster, &mut findings);
    findings.refuse_if_faulty()?;
    if sessions.is_empty() {
        return Err(Error::NoTrials);
    }

    data::check_writable(data)?;
    let _lock = Roster::lock(data, study)?;
    // Another program may have stored a visit meanwhile.
    let roster = Roster::read(data, study)?;
    check_new(&sessions, &roster, &mut findings);
    findings.refuse_if_faulty()?;

    Ok(FinishedImport {
        folders: storing::store_all(&sessions, &roster, study, data)?,
        notes: findings.into_notes(),
    })
}

fn read_and_check(
    request: &Request,
    mut spellings: Spellings,
    findings: &mut Findings,
) -> Result<Vec<RecordedSession>, Error> {
    let trials = match request.from {
        Some(Program::Pebl) => pebl::read(request, findings)?,
        None => columns::read(request, &mut spellings, findings)?,
    };
    let mut sessions = sessions::gather(trials, findings);
    one_clock::mark(&mut sessions);
    for session in &mut sessions {
        clock::check(session, request.drop_bad_times, findings);
        doubts::on_session(session, findings);
    }
    let unexplained = check_moves(&sessions, &request.study, findings);
    doubts::on_unexplained(unexplained, &sessions, findings);
    doubts::on_gaps(&sessions, findings);
    Ok(sessions)
}

/// `None` if the file is no table. What was guessed or left out in reading it is noted.
fn open(file: &Path, expected: &Expected, findings: &mut Findings) -> Result<Option<Table>, Error> {
    let bytes = files::read_limited(file, expected.max_bytes)?;
    let table = match table::parse(&bytes, expected) {
        Ok(table) => table,
        Err(cause) => {
            findings.refuse(file, Fault::of_file(cause.into()));
            return Ok(None);
        }
    };
    for note in &table.notes {
        findings.note(file, note);
    }
    for complaint in &table.unknown {
        findings.note(file, format_args!("left out {complaint}"));
    }
    Ok(Some(table))
}

/// Each session is played only to see whether it can be, since all of them would not fit in memory.
/// Returns the trials that stop short for no stated reason.
fn check_moves<'a>(
    sessions: &'a [RecordedSession],
    study: &str,
    findings: &mut Findings,
) -> Unexplained<'a> {
    let try_out = |session: &'a RecordedSession| {
        let played = play::play(session, session.enrolment().header(study), wall_time());
        (played.faults, played.unexplained)
    };
    let results: Vec<_> = sessions.par_iter().map(try_out).collect();
    let mut all = Unexplained::default();
    for (faults, own) in results {
        for (trial, fault) in faults {
            findings.refuse(&trial.source.file, fault);
        }
        all.failed.extend(own.failed);
        all.has_scores |= own.has_scores;
        all.last.extend(own.last);
    }
    all
}

/// Refuses the visits that the study already has.
fn check_new(sessions: &[RecordedSession], roster: &Roster, findings: &mut Findings) {
    for session in sessions {
        if let Some(earlier) = roster.repeat_of(&session.enrolment()) {
            let cause = Cause::AlreadyStored {
                participant: session.participant.clone(),
                visit: session.visit,
                folder: earlier.folder.clone(),
            };
            findings.refuse(&session.source.file, Fault::in_row(session.row, cause));
        }
    }
}

#[cfg(test)]
mod tests;
