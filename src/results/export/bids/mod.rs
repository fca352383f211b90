//! Exports to BIDS, the Brain Imaging Data Structure. Each session's attempts go in an events.tsv,
//! and its trials in a beh.tsv.

mod labels;
mod participants;
mod sidecar;
mod tsv;

use std::collections::BTreeMap;
use std::path::Path;

use participants::Participants;
use serde_json::json;

use super::delimited::{CSV, CsvTables, SessionLines};
use super::{Error, write};
use crate::data::{DataSet, DataSetOutcome, Member, Progress};
use crate::engine::measure::{ColumnInfo, DataTable, Scores};
use crate::engine::session::event::PersonId;

const README: &str = "\
Sessions of a tower task, exported by Hanoi Lab.

Each events.tsv has a row for every attempted move, and each beh.tsv a row for every trial. The \
JSON files here describe their columns. Onsets count from the session's start; scan_onset_ms in \
beh.tsv relates them to a scanner. sourcedata holds each session's scores and answers, and any \
reading times, with a codebook. participants.tsv gives the IDs that those use, and the \
participants' fields.
";

/// What one session adds to the data set.
struct SessionFiles<'a> {
    member: &'a Member,
    events: String,
    trials: String,
    source_lines: SessionLines,
    fields: Vec<(ColumnInfo, String)>,
}

/// How many sessions one person has for one visit, and how many of them have been written so far.
/// BIDS calls them runs.
#[derive(Default)]
struct Runs {
    total: u32,
    written: u32,
}

pub fn write(
    folder: &Path,
    data_set: &DataSet,
    progress: Progress,
) -> Result<DataSetOutcome, Error> {
    write_descriptions(folder, data_set)?;
    let layout = &data_set.layout;
    // The tables that BIDS has no place for go in its sourcedata folder.
    let mut source = CsvTables::all(layout, CSV);
    source
        .tables
        .retain(|table| !matches!(table, DataTable::Moves | DataTable::Trials));
    let mut source_files = source.start_with_codebook(&folder.join("sourcedata"))?;

    let labels = labels::assign(data_set.members.iter().map(Member::person).collect());
    let mut runs = count_runs(data_set);
    let mut participants = Participants::default();
    let prepare = |member, scores: Scores| SessionFiles {
        member,
        events: tsv::events(&scores, layout),
        trials: tsv::trials(&scores, layout),
        fields: scores.fields(layout),
        source_lines: source.lines(scores),
    };
    let outcome = data_set.each(progress, prepare, |session| {
        let member = session.member;
        let subject = format!("sub-{}", labels[&member.person()]);
        let visit = format!("ses-{}", member.visit);
        let run = runs
            .entry((member.person(), member.visit))
            .or_default()
            .next();
        let stem = format!("{subject}/{visit}/beh/{subject}_{visit}_task-hanoi{run}");
        write::bytes(&folder.join(format!("{stem}_events.tsv")), session.events)?;
        write::bytes(&folder.join(format!("{stem}_beh.tsv")), session.trials)?;
        if !member.is_superseded {
            participants.add(subject, member, session.fields);
        }
        source.append(&session.source_lines, &mut source_files)
    })?;
    write::bytes(&folder.join("participants.tsv"), participants.tsv())?;
    write::json(
        &folder.join("participants.json"),
        &participants.sidecar(layout),
    )?;
    Ok(outcome)
}

/// Counts the sessions that each person has for each visit.
fn count_runs(data_set: &DataSet) -> BTreeMap<(PersonId<'_>, u32), Runs> {
    let mut runs = BTreeMap::<_, Runs>::new();
    for member in &data_set.members {
        runs.entry((member.person(), member.visit))
            .or_default()
            .total += 1;
    }
    runs
}

impl Runs {
    /// Counts one more session as written. Returns the `_run-N` part of its file names, which is
    /// empty if the visit has only one session.
    fn next(&mut self) -> String {
        self.written += 1;
        if self.total > 1 {
            format!("_run-{}", self.written)
        } else {
            String::new()
        }
    }
}

/// Writes the files that describe the data set and its columns.
fn write_descriptions(folder: &Path, data_set: &DataSet) -> Result<(), Error> {
    let description = json!({
        "Name": super::title(data_set),
        "BIDSVersion": "1.10.0",
        "DatasetType": "raw",
        "GeneratedBy": [{ "Name": "Hanoi Lab", "Version": crate::VERSION }],
    });
    let events = sidecar::events(&data_set.layout);
    let trials = sidecar::trials(&data_set.layout);
    write::json(&folder.join("dataset_description.json"), &description)?;
    write::json(&folder.join("task-hanoi_events.json"), &events)?;
    write::json(&folder.join("task-hanoi_beh.json"), &trials)?;
    write::bytes(&folder.join("README"), README)?;
    Ok(())
}

/// Returns the name that a column has in BIDS. BIDS reserves `session_id` and `participant_id` for
/// its own labels, so our columns of those names are renamed.
fn column_name(column: &ColumnInfo) -> &str {
    match &*column.name {
        "session_id" => "session_uuid",
        "participant_id" => "original_id",
        name => name,
    }
}
