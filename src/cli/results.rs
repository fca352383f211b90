//! The commands that write a study's results, or take a person out of them: `export`, `report` and
//! `withdraw`.

use std::path::Path;

use super::args::SessionsArgs;
use super::output::{print, print_lines, tell_notes};
use super::progress::with_progress;
use super::{Error, remedies};
use crate::base::english::sentence;
use crate::base::text::trim;
use crate::data::{DataSetOutcome, Deidentify, Include, PersonQuery, Selection};
use crate::results::export::{self, ExportFormat};
use crate::results::report::{self, SheetOf};
use crate::results::withdrawal::{Listing, Withdrawal};

pub fn export(sessions: SessionsArgs, out: &Path, format: ExportFormat) -> Result<(), Error> {
    let selection = selection(sessions);
    let outcome = with_progress(|progress| export::run(&selection, out, format, progress))?;
    print_outcome(&outcome.summary(out), outcome)
}

pub fn report(sessions: SessionsArgs, out: &Path) -> Result<(), Error> {
    let selection = selection(sessions);
    let outcome = with_progress(|progress| report::run(&selection, out, progress))?;
    print_outcome(&outcome.summary(out), outcome)
}

pub fn sheet(
    sessions: SessionsArgs,
    id: &str,
    visit: Option<u32>,
    out: &Path,
) -> Result<(), Error> {
    let selection = selection(sessions);
    let wanted = SheetOf::Participant {
        id: trim(id).to_owned(),
        visit,
    };
    let outcome = with_progress(|progress| report::run_sheet(&selection, &wanted, out, progress))?;
    print_outcome(
        &format!("wrote the sheet of {id} to {}", out.display()),
        outcome,
    )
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

/// Prints the notes and the summary of an export or a report. If some sessions could not be used,
/// the others have still been written, but the command fails.
fn print_outcome(summary: &str, outcome: DataSetOutcome) -> Result<(), Error> {
    tell_notes(outcome.notes.iter().map(remedies::note));
    print(summary)?;
    if outcome.faults.is_empty() {
        Ok(())
    } else {
        Err(Error::UnusedSessions(outcome.faults))
    }
}

pub fn withdraw(folder: &Path, id: &str, is_confirmed: bool) -> Result<(), Error> {
    let withdrawal = Withdrawal::of(PersonQuery {
        folder: folder.to_owned(),
        id: id.to_owned(),
        origin: None,
    })?;
    if is_confirmed {
        let done = withdrawal.carry_out()?;
        list("deleted", done.deletions())?;
        list("left", done.leftovers())
    } else {
        list("this would delete", withdrawal.deletions())?;
        list("it would leave", withdrawal.leftovers())?;
        print("Nothing has been deleted. To delete, add --yes. That cannot be undone.")
    }
}

fn list(verb: &str, listings: Vec<Listing>) -> Result<(), Error> {
    for Listing { heading, lines } in listings {
        print(format_args!("{} {heading}", sentence(verb)))?;
        print_lines(lines.iter().map(|line| format!("    {line}")))?;
    }
    Ok(())
}
