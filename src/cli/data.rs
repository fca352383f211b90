//! The commands that make, check and correct stored sessions: `simulate`, `import`, `verify` and
//! `amend`.

use std::path::Path;

use super::args::{AmendArgs, DataArg, ImportArgs};
use super::design::load;
use super::output::{print, print_lines, tell, tell_notes, tell_warnings};
use super::progress::progress_bar;
use super::{Error, remedies};
use crate::base::english::counted;
use crate::data::simulate::{Effect, Effects};
use crate::data::{self, AmendmentRequest};
use crate::files::table::Meaning;

/// The indent that lines up a session's faults and notes under the name of its folder.
const INDENT: &str = "       ";

pub fn verify(folder: &Path) -> Result<(), Error> {
    let sessions = data::find_sessions(folder)?;
    if sessions.is_empty() {
        return Err(Error::NoSessions(folder.to_owned()));
    }
    let mut failed = 0;
    for session in &sessions {
        let verification = data::verify::session(session);
        if verification.faults.is_empty() {
            print(format_args!("ok     {}", session.display()))?;
        } else {
            print(format_args!("FAILED {}", session.display()))?;
            failed += 1;
        }
        for fault in verification.faults {
            print(format_args!("{INDENT}{fault}"))?;
        }
        for note in verification.notes {
            let note = match note {
                data::verify::Note::Warning(warning) => remedies::warning(&warning),
                other => other.to_string(),
            };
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
    effects: &[Effect],
    data: DataArg,
) -> Result<(), Error> {
    let protocol = load(file)?;
    let effects = Effects::new(effects, &protocol)?;
    let data = protocol.data_folder(data.folder.as_deref());
    data::check_writable(&data)?;
    let bar = progress_bar(participants.into());
    let lost_groups = data::simulate::run(&protocol, &data, participants, seed, &effects, || {
        bar.inc(1);
    })?;
    drop(bar);
    tell_warnings(lost_groups);
    let visits = protocol.visits.unwrap_or(1);
    let sessions = counted(participants as usize * visits as usize, "simulated session");
    let folder = data::name::study_folder(&data, &protocol.study);
    print(format_args!("wrote {sessions} to {}", folder.display()))
}

pub fn import(args: ImportArgs) -> Result<(), Error> {
    let fields = args.field.into_iter().map(|title| (title, Meaning::Kept));
    let imported = data::import::run(&data::import::Request {
        tables: args.tables,
        from: args.from,
        meanings: fields.chain(args.column).collect(),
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

pub fn amend(session: &Path, args: AmendArgs) -> Result<(), Error> {
    let changes = [
        args.participant.map(AmendmentRequest::Participant),
        args.visit.map(AmendmentRequest::Visit),
        args.group.map(AmendmentRequest::Group),
        args.exclude.map(AmendmentRequest::Exclude),
        args.include.then_some(AmendmentRequest::Include),
        args.note.map(AmendmentRequest::Note),
    ];
    let amended = data::amend(session, changes.into_iter().flatten().collect())?;
    if amended.added.is_empty() {
        return print("nothing was changed, because the session already has these values");
    }
    print_lines(&amended.added)?;
    tell_notes(amended.warnings);
    tell_notes(["existing exports and reports do not show this change until you make them again"]);
    Ok(())
}
