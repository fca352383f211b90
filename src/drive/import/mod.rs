//! Moves that were recorded elsewhere, played through the same rules. One bad row, and nothing is stored.

mod rows;
mod spelling;

use std::path::{Path, PathBuf};

use rows::{RecordedSession, RecordedTrial};

use crate::error::{Error, Result};
use crate::protocol::{Block, Imported, MoveLimit, Plan, Settings, Task, TrialPlan};
use crate::session::event::{Header, Origin};
use crate::session::{Input, Screen, Session};
use crate::store::{self, Enrolment, Recorder, Roster};
use crate::table::{self, Table};
use crate::time::{Micros, wall_time};

const MAX_SHOWN: usize = 30;

pub struct Outcome {
    pub folders: Vec<PathBuf>,
    pub notes: Vec<String>,
}

pub fn run(path: &Path, study: &str, data: &Path) -> Result<Outcome> {
    let refuse = |faults: Vec<String>| {
        let mut lines: Vec<String> = faults
            .iter()
            .take(MAX_SHOWN)
            .map(|fault| format!("{}, {fault}", path.display()))
            .collect();
        lines.extend(
            (faults.len() > MAX_SHOWN).then(|| format!("and {} more", faults.len() - MAX_SHOWN)),
        );
        Error::Input(format!("nothing was imported\n{}", lines.join("\n")))
    };
    let bytes = table::read_limited(path, table::MAX_BYTES).map_err(Error::Input)?;
    let table = table::parse(&bytes, &rows::EXPECTED).map_err(|cause| refuse(vec![cause]))?;
    let mut recorded = rows::read(&table).map_err(refuse)?;
    let mut notes = reading_notes(&table);
    notes.extend(spelling::unify(&mut recorded, &Roster::read(data, study)?));
    let sessions =
        all_or_faults(recorded.iter().map(|recorded| play(recorded, study))).map_err(refuse)?;
    store::check_writable(data)?;
    let _turn = Roster::lock(data, study)?;
    let roster = Roster::read(data, study)?;
    all_or_faults(recorded.iter().map(|recorded| check_new(&roster, recorded))).map_err(refuse)?;
    let mut folders = Vec::new();
    for session in &sessions {
        match Recorder::create(data, session, None) {
            Ok(recorder) => folders.push(recorder.folder().to_owned()),
            Err(cause) => {
                // Half an import would make the next try look like a repeat.
                folders.push(store::name::session_folder(
                    data,
                    session.header(),
                    session.records()[0].timestamp,
                ));
                folders
                    .iter()
                    .for_each(|folder| _ = std::fs::remove_dir_all(folder));
                return Err(cause);
            }
        }
    }
    Ok(Outcome { folders, notes })
}

/// What was guessed or left out in reading the table.
fn reading_notes(table: &Table) -> Vec<String> {
    let mut notes = table.notes.clone();
    notes.extend(
        table
            .unknown
            .iter()
            .map(|column| format!("left out {column}")),
    );
    let numeric_id = table
        .rows
        .iter()
        .find_map(|row| Some((row.number, row.cell("participant_id")?.stored?)));
    if let Some((row, id)) = numeric_id.filter(|_| table.lacks_formats) {
        notes.push(format!(
            "row {row}, column `participant_id`: the ID is the number {id}. If the workbook shows it with zeros in \
             front, import it as .xlsx, which keeps them"
        ));
    }
    notes
}

fn all_or_faults<T>(
    results: impl Iterator<Item = Result<T, String>>,
) -> Result<Vec<T>, Vec<String>> {
    let (mut values, mut faults) = (Vec::new(), Vec::new());
    results.for_each(|result| {
        result.map_or_else(|fault| faults.push(fault), |value| values.push(value))
    });
    if faults.is_empty() {
        Ok(values)
    } else {
        Err(faults)
    }
}

fn check_new(roster: &Roster, recorded: &RecordedSession) -> Result<(), String> {
    let request = Enrolment {
        visit: Some(recorded.visit),
        ..Enrolment::new(recorded.participant.clone(), Origin::Imported)
    };
    roster.repeat_of(&request).map_or(Ok(()), |entry| {
        let (row, id, visit) = (recorded.row, &recorded.participant, recorded.visit);
        Err(format!(
            "row {row}: visit {visit} of {id} is already in {}",
            entry.folder.display()
        ))
    })
}

fn plan(trial: &RecordedTrial) -> TrialPlan {
    TrialPlan {
        name: trial.name.clone(),
        settings: Settings {
            move_limit: trial.move_limit.map(MoveLimit::Moves),
            ..Settings::default()
        },
        imported: Some(Imported {
            number: trial.number,
            timed: trial.attempts.iter().any(|attempt| attempt.drop.is_some()),
        }),
        ..TrialPlan::new(Task::Fixed(trial.problem))
    }
}

fn play(recorded: &RecordedSession, study: &str) -> Result<Session, String> {
    let block = Block {
        instructions: Some(String::new()),
        ..Block::plain("imported", recorded.trials.iter().map(plan).collect())
    };
    let header = Enrolment {
        visit: Some(recorded.visit),
        ..Enrolment::new(recorded.participant.clone(), Origin::Imported)
    }
    .header(study);
    let plan = Plan {
        blocks: vec![block],
        ..Plan::default()
    };
    let mut session = Session::start(
        plan,
        Header {
            group: recorded.group.clone(),
            ..header
        },
        wall_time(),
    );
    for trial in &recorded.trials {
        let onset = session.time();
        session.handle(onset, Input::Shown);
        for attempt in &trial.attempts {
            let (row, from) = (attempt.row, attempt.from);
            match session.trial() {
                Some(trial) if trial.is_solved() => {
                    return Err(format!("row {row}: the goal was already reached"));
                }
                _ if *session.screen() != Screen::Board => {
                    return Err(format!("row {row}: `move_limit` was already used up"));
                }
                Some(trial) if trial.state.top(from).is_none() => {
                    return Err(format!(
                        "row {row}: peg {from} is empty, because the board is {} by then",
                        trial.state
                    ));
                }
                _ => session.handle(
                    onset + attempt.drop.unwrap_or(Micros::ZERO),
                    Input::Recorded {
                        from,
                        to: attempt.to,
                    },
                ),
            }
        }
        [Input::RecordEnds, Input::Continue]
            .into_iter()
            .for_each(|input| session.handle(session.time(), input));
    }
    Ok(session)
}

#[cfg(test)]
mod tests;
