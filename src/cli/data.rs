//! The commands that make, check and join stored sessions.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish};

use super::Error;
use super::args::{DataArg, ImportArgs, SessionsArgs};
use super::design::load;
use super::output::{print, print_lines, tell, tell_notes, tell_warnings};
use crate::base::english::counted;
use crate::data::{self, CollectionOutcome, Deidentify, Include, Progress, Selection};
use crate::results::export::{self, Format};
use crate::results::report;

/// Lines up a session's findings under its folder.
const INDENT: &str = "       ";

pub fn verify(folder: &Path) -> Result<(), Error> {
    let sessions = data::find_sessions(folder)?;
    if sessions.is_empty() {
        return Err(Error::NoSessions(folder.to_owned()));
    }
    let mut failed = 0;
    for session in &sessions {
        let findings = data::verify::session(session);
        if findings.faults.is_empty() {
            print(format_args!("ok     {}", session.display()))?;
        } else {
            print(format_args!("FAILED {}", session.display()))?;
            failed += 1;
        }
        for fault in findings.faults {
            print(format_args!("{INDENT}{fault}"))?;
        }
        for note in findings.notes {
            tell(format_args!("{INDENT}note: {note}"));
        }
    }
    if failed > 0 {
        let total = sessions.len();
        return Err(Error::NotVerified { failed, total });
    }
    Ok(())
}

pub fn simulate(
    file: &Path,
    participants: u32,
    seed: Option<u64>,
    data: DataArg,
) -> Result<(), Error> {
    let protocol = load(file)?;
    let data = protocol.data_folder(data.folder.as_deref());
    data::check_writable(&data)?;
    let bar = progress_bar(participants.into());
    let lost_groups = data::simulate::run(&protocol, &data, participants, seed, || bar.inc(1))?;
    drop(bar);
    tell_warnings(lost_groups);
    let visits = protocol.visits.unwrap_or(1);
    let sessions = counted(participants as usize * visits as usize, "simulated session");
    let folder = data::name::study_folder(&data, &protocol.study);
    print(format_args!("wrote {sessions} to {}", folder.display()))
}

pub fn import(args: ImportArgs) -> Result<(), Error> {
    let imported = data::import::run(&data::import::Request {
        tables: args.tables,
        from: args.from,
        capacities: args.capacities,
        time_limit: args.time_limit,
        visit: args.visit,
        drop_bad_times: args.drop_bad_times,
        study: args.study,
        data: args.data,
    })?;
    tell_notes(&imported.notes);
    print_lines(imported.folders.iter().map(|folder| folder.display()))
}

pub fn export(sessions: SessionsArgs, out: &Path, format: Format) -> Result<(), Error> {
    let selection = selection(sessions);
    let outcome = with_progress(|progress| export::run(&selection, out, format, progress))?;
    conclude(outcome, out)
}

pub fn report(sessions: SessionsArgs, out: &Path) -> Result<(), Error> {
    let selection = selection(sessions);
    let outcome = with_progress(|progress| report::run(&selection, out, progress))?;
    conclude(outcome, out)
}

fn selection(sessions: SessionsArgs) -> Selection {
    Selection {
        folder: sessions.dir,
        include: Include {
            pilots: sessions.include_pilots,
            simulated: sessions.include_simulated,
            excluded: sessions.include_excluded,
        },
        deidentify: sessions.deidentify.map(|key| Deidentify {
            key,
            keep: sessions.keep,
            are_ids_anonymous: sessions.ids_are_anonymous,
        }),
    }
}

/// `work` is given a function to tell how many sessions are done, and of how many.
fn with_progress<T>(work: impl FnOnce(Progress) -> T) -> T {
    let bar = progress_bar(0);
    work(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}

/// It shows only on a terminal, and clears itself when it is dropped.
fn progress_bar(length: u64) -> ProgressBar {
    ProgressBar::new(length).with_finish(ProgressFinish::AndClear)
}

/// The rest is written even if some sessions cannot be used, but the command then fails.
fn conclude(outcome: CollectionOutcome, out: &Path) -> Result<(), Error> {
    tell_notes(&outcome.notes);
    print(outcome.summary(out))?;
    if outcome.faults.is_empty() {
        Ok(())
    } else {
        Err(Error::UnusedSessions(outcome.faults))
    }
}
