//! The commands that put a study's records right.

use std::path::Path;

use super::Error;
use super::args::AmendArgs;
use super::output::{print, print_lines, tell_notes};
use crate::base::english::sentence;
use crate::data::{self, Change, Sought};
use crate::results::withdrawal::{Listing, Withdrawal};

pub fn amend(session: &Path, args: AmendArgs) -> Result<(), Error> {
    let changes = [
        args.participant.map(Change::Participant),
        args.visit.map(Change::Visit),
        args.exclude.map(Change::Exclude),
        args.include.then_some(Change::Include),
        args.note.map(Change::Note),
    ];
    let amended = data::amend(session, changes.into_iter().flatten().collect())?;
    if amended.added.is_empty() {
        return print("nothing was changed: the session is so already");
    }
    print_lines(&amended.added)?;
    tell_notes(amended.warnings);
    tell_notes(["exports and reports that exist already show this once they are made again"]);
    Ok(())
}

pub fn withdraw(folder: &Path, id: &str, is_confirmed: bool) -> Result<(), Error> {
    let withdrawal = Withdrawal::of(Sought {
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
        print("Nothing has been deleted. Add --yes to do that, which cannot be undone.")
    }
}

fn list(verb: &str, listings: Vec<Listing>) -> Result<(), Error> {
    for Listing { heading, lines } in listings {
        print(format_args!("{} {heading}", sentence(verb)))?;
        print_lines(lines.iter().map(|line| format!("    {line}")))?;
    }
    Ok(())
}
