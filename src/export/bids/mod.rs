//! BIDS: for each session, its attempts as events.tsv and its trials as beh.tsv.

mod labels;
mod sidecar;
mod tsv;

use std::collections::BTreeMap;
use std::path::Path;

use labels::Person;
use serde_json::json;

use super::delimited::{CSV, Tables};
use super::{Writer, output};
use crate::export::Error;
use crate::measure::{ColumnInfo, DataTable, Layout, Scores};
use crate::store::Collection;

const README: &str = "\
Sessions of a tower task, exported by Hanoi Lab.

Each events.tsv has a row for every attempted move, and each beh.tsv a row for every trial. The \
JSON files here describe their columns. Onsets count from the session's start; scan_onset_ms in \
beh.tsv relates them to a scanner. sourcedata holds each session's scores and answers, and any \
reading times, with a codebook. participants.tsv gives the original IDs.
";

/// A BIDS data set that is being written.
pub struct Dataset<'a> {
    folder: &'a Path,
    layout: &'a Layout,
    labels: BTreeMap<Person, String>,
    /// By person and visit.
    runs: BTreeMap<(Person, u32), Runs>,
    /// By subject, such as `sub-P01`.
    participants: BTreeMap<String, Participant>,
    /// Those that BIDS has no place for.
    source_tables: Box<Tables<'a>>,
}

/// Counts the sessions of one person's visit.
#[derive(Default)]
struct Runs {
    total: u32,
    written: u32,
}

/// What participants.tsv says of a subject.
struct Participant {
    original_id: String,
    group: String,
}

impl<'a> Dataset<'a> {
    pub fn new(folder: &'a Path, collection: &'a Collection) -> Result<Dataset<'a>, Error> {
        write_descriptions(folder, collection)?;
        let layout = &collection.layout;
        let source_tables = source_tables(&folder.join("sourcedata"), layout)?;

        let mut runs = BTreeMap::<(Person, u32), Runs>::new();
        for member in &collection.members {
            let person = Person::new(&member.study, member.origin, &member.participant);
            runs.entry((person, member.visit)).or_default().total += 1;
        }
        let people = runs.keys().map(|(person, _)| person.clone()).collect();
        Ok(Dataset {
            folder,
            layout,
            labels: labels::assign(people),
            runs,
            participants: BTreeMap::new(),
            source_tables: Box::new(source_tables),
        })
    }

    /// Counts a session, and gives the part of its file names that tells it from any others of the
    /// same visit.
    fn next_run(&mut self, person: Person, visit: u32) -> String {
        let runs = self.runs.entry((person, visit)).or_default();
        runs.written += 1;
        if runs.total > 1 {
            format!("_run-{}", runs.written)
        } else {
            String::new()
        }
    }
}

impl Writer for Dataset<'_> {
    fn add(&mut self, scores: &Scores) -> Result<(), Error> {
        let header = &scores.header;
        let person = Person::new(&header.study, header.origin, &header.participant_id);
        let label = self.labels.get(&person).map_or("", String::as_str);
        let subject = format!("sub-{label}");
        let visit = format!("ses-{}", header.visit);
        let run = self.next_run(person, header.visit);

        let stem = format!("{subject}/{visit}/beh/{subject}_{visit}_task-hanoi{run}");
        let events_path = self.folder.join(format!("{stem}_events.tsv"));
        let trials_path = self.folder.join(format!("{stem}_beh.tsv"));
        output::write(&events_path, tsv::events(scores, self.layout))?;
        output::write(&trials_path, tsv::trials(scores, self.layout))?;

        self.participants.entry(subject).or_insert(Participant {
            original_id: header.participant_id.clone(),
            group: header.group.clone(),
        });
        self.source_tables.add(scores)
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        let mut text = tsv::line(["participant_id", "original_id", "group"]);
        for (subject, participant) in self.participants {
            text += &tsv::line([subject, participant.original_id, participant.group]);
        }
        output::write(&self.folder.join("participants.tsv"), text)?;
        self.source_tables.finish()
    }
}

fn source_tables<'a>(folder: &Path, layout: &'a Layout) -> Result<Tables<'a>, Error> {
    let mut tables = layout.tables();
    tables.retain(|table| !matches!(table, DataTable::Moves | DataTable::Trials));
    Tables::with_codebook(folder, tables, layout, CSV)
}

/// The files that describe the data set and its columns.
fn write_descriptions(folder: &Path, collection: &Collection) -> Result<(), Error> {
    let description = json!({
        "Name": super::title(collection),
        "BIDSVersion": "1.10.0",
        "DatasetType": "raw",
        "GeneratedBy": [{ "Name": "Hanoi Lab", "Version": crate::VERSION }],
    });
    let events = sidecar::events(&collection.layout);
    let trials = sidecar::trials(&collection.layout);
    output::write_json(&folder.join("dataset_description.json"), &description)?;
    output::write_json(&folder.join("participants.json"), &sidecar::participants())?;
    output::write_json(&folder.join("task-hanoi_events.json"), &events)?;
    output::write_json(&folder.join("task-hanoi_beh.json"), &trials)?;
    output::write(&folder.join("README"), README)?;
    Ok(())
}

/// BIDS keeps two of our names for its own labels.
fn column_name(column: &ColumnInfo) -> &str {
    match &*column.name {
        "session_id" => "session_uuid",
        "participant_id" => "original_id",
        name => name,
    }
}
