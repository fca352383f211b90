//! BIDS: for each session, its attempts as events.tsv and its trials as beh.tsv.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::{Map, Value, json};

use super::delimited::{CSV, Tables};
use super::{Writer, output};
use crate::digest::sha256;
use crate::error::Result;
use crate::measure::{Cell, ColumnInfo, ColumnType, DataTable, Layout, MoveScore, Scores};
use crate::session::event::Origin;
use crate::store::Collection;
use crate::time::Micros;

const README: &str = "\
Tower of Hanoi sessions, exported by Hanoi Lab.

Each events.tsv has a row for every attempted move, and each beh.tsv a row for every trial. The JSON files here \
describe their columns. Onsets count from the session's start; scan_onset_ms in beh.tsv relates them to a \
scanner. sourcedata/summary.csv holds each session's scores and answers. participants.tsv gives the original IDs.
";

pub struct Dataset<'a> {
    folder: &'a Path,
    layout: &'a Layout,
    labels: BTreeMap<Person, String>,
    /// For each participant and visit: how many sessions there are, and how many have been written.
    runs: BTreeMap<(Person, u32), (u32, u32)>,
    participants: BTreeMap<String, [String; 2]>,
    summary: Box<Tables<'a>>,
}

impl<'a> Dataset<'a> {
    pub fn new(folder: &'a Path, collection: &'a Collection) -> Result<Dataset<'a>> {
        let layout = &collection.layout;
        let description = json!({
            "Name": super::title(collection),
            "BIDSVersion": "1.10.0",
            "DatasetType": "raw",
            "GeneratedBy": [{ "Name": "Hanoi Lab", "Version": crate::VERSION }],
        });
        let participants = json!({
            "original_id": { "Description": "The ID as it was entered. A BIDS label holds only letters and digits." },
            "group": { "Description": "The participant's group in their first session." },
        });
        output::write_json(&folder.join("dataset_description.json"), &description)?;
        output::write_json(&folder.join("participants.json"), &participants)?;
        output::write_json(
            &folder.join("task-hanoi_events.json"),
            &sidecar(layout, DataTable::Moves),
        )?;
        output::write_json(
            &folder.join("task-hanoi_beh.json"),
            &sidecar(layout, DataTable::Trials),
        )?;
        output::write(&folder.join("README"), README)?;
        let mut runs = BTreeMap::<_, (u32, u32)>::new();
        collection.members.iter().for_each(|member| {
            runs.entry((
                person(&member.study, member.origin, &member.participant),
                member.visit,
            ))
            .or_default()
            .0 += 1
        });
        let summary = Tables::new(
            [(DataTable::Summary, folder.join("sourcedata/summary.csv"))],
            layout,
            CSV,
        )?
        .into();
        let labels = labels(runs.keys().map(|(person, _)| person.clone()).collect());
        Ok(Dataset {
            folder,
            layout,
            labels,
            runs,
            participants: BTreeMap::new(),
            summary,
        })
    }
}

/// A study, a cohort and an ID.
type Person = (String, Origin, String);

fn person(study: &str, origin: Origin, id: &str) -> Person {
    (study.to_owned(), origin.cohort(), id.to_owned())
}

/// An ID gets a hash if it is not a label, or if another person's is the same but for case. So no two become one.
fn labels(people: BTreeSet<Person>) -> BTreeMap<Person, String> {
    let mut namesakes = BTreeMap::<String, usize>::new();
    people
        .iter()
        .for_each(|(.., id)| *namesakes.entry(id.to_lowercase()).or_default() += 1);
    let label = |(study, cohort, id): &Person| {
        let plain: String = id.chars().filter(char::is_ascii_alphanumeric).collect();
        let hash = sha256(format!("{study}\n{cohort}\n{id}").as_bytes());
        if plain == *id && namesakes[&id.to_lowercase()] == 1 {
            plain
        } else {
            format!("{plain}x{hash:.8}")
        }
    };
    people
        .iter()
        .map(|person| (person.clone(), label(person)))
        .collect()
}

/// BIDS keeps two of our names for its own labels.
fn column_name(about: &ColumnInfo) -> &str {
    match &*about.name {
        "session_id" => "session_uuid",
        "participant_id" => "original_id",
        name => name,
    }
}

fn sidecar(layout: &Layout, table: DataTable) -> Value {
    let mut sidecar = Map::from_iter([("TaskName".to_owned(), "hanoi".into())]);
    if table == DataTable::Moves {
        sidecar.insert(
            "onset".into(),
            json!({ "Description": "The attempt's start, since the session's.", "Units": "s" }),
        );
        sidecar.insert(
            "duration".into(),
            json!({ "Description": "From pick-up to drop.", "Units": "s" }),
        );
        sidecar.insert(
            "trial_type".into(),
            json!({ "Description": "The attempt's outcome." }),
        );
    }
    for about in layout.columns(table) {
        let mut entry = json!({ "Description": about.definition });
        match about.kind {
            ColumnType::Milliseconds => entry["Units"] = about.unit().into(),
            ColumnType::Category(values) => {
                entry["Levels"] = values
                    .iter()
                    .map(|value| (*value, value.replace('_', " ")))
                    .collect()
            }
            _ => {}
        }
        sidecar.insert(column_name(&about).into(), entry);
    }
    sidecar.into()
}

fn event_cells(scored: &MoveScore) -> [String; 3] {
    let seconds = |time: Option<Micros>| {
        time.map(|time| format!("{:.6}", time.as_s()))
            .unwrap_or_default()
    };
    let duration = scored
        .times
        .and_then(|times| Some(times.drop - times.pickup?));
    let onset = scored
        .times
        .map(|times| times.session - duration.unwrap_or_default());
    [
        seconds(onset),
        seconds(duration),
        scored.attempt.verdict().to_string(),
    ]
}

/// BIDS is read by programs, which would keep the guard against spreadsheets as part of the value.
fn unguarded(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => text.to_string(),
        other => other.text(),
    }
}

fn write_tsv(path: &Path, rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let cell = |text: String| match text.replace(['\t', '\n', '\r'], " ") {
        text if text.is_empty() => "n/a".to_owned(),
        text if text.contains('"') => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    };
    output::write(
        path,
        String::from_iter(
            rows.map(|row| Vec::from_iter(row.into_iter().map(cell)).join("\t") + "\n"),
        ),
    )
}

impl Writer for Dataset<'_> {
    fn add(&mut self, scores: &Scores) -> Result<()> {
        let (header, layout) = (&scores.header, self.layout);
        let person = person(&header.study, header.origin, &header.participant_id);
        let label = self.labels.get(&person).map_or("", String::as_str);
        let (subject, visit) = (format!("sub-{label}"), format!("ses-{}", header.visit));
        let (total, written) = self.runs.entry((person, header.visit)).or_default();
        *written += 1;
        let run = if *total > 1 {
            format!("_run-{written}")
        } else {
            String::new()
        };
        let path = |suffix| {
            self.folder.join(format!(
                "{subject}/{visit}/beh/{subject}_{visit}_task-hanoi{run}_{suffix}.tsv"
            ))
        };
        let text_rows = |table| {
            let names = layout
                .columns(table)
                .iter()
                .map(|about| column_name(about).to_owned())
                .collect();
            [names].into_iter().chain(
                scores
                    .rows(table, layout)
                    .map(|row| Vec::from_iter(row.iter().map(unguarded))),
            )
        };
        let attempts = scores
            .trials
            .iter()
            .flat_map(|trial| &trial.attempts)
            .map(event_cells);
        let leads = [["onset", "duration", "trial_type"].map(String::from)]
            .into_iter()
            .chain(attempts);
        write_tsv(
            &path("events"),
            leads
                .zip(text_rows(DataTable::Moves))
                .map(|(lead, row)| [lead.into(), row].concat()),
        )?;
        write_tsv(&path("beh"), text_rows(DataTable::Trials))?;
        let described = [header.participant_id.clone(), header.group.clone()];
        self.participants.entry(subject).or_insert(described);
        self.summary.add(scores)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let header = ["participant_id", "original_id", "group"]
            .map(String::from)
            .into();
        let rows = self
            .participants
            .into_iter()
            .map(|(subject, [id, group])| vec![subject, id, group]);
        write_tsv(
            &self.folder.join("participants.tsv"),
            [header].into_iter().chain(rows),
        )?;
        self.summary.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_people_share_a_label() {
        let real = [
            ("a", "P_01"),
            ("a", "P-01"),
            ("a", "P01"),
            ("a", "p01"),
            ("b", "P01"),
            ("a", "被"),
            ("a", "试"),
            ("a", "P02"),
        ];
        let people = real
            .map(|(study, id)| person(study, Origin::Participant, id))
            .into_iter()
            .chain([person("a", Origin::Pilot, "P01")]);
        let labels = BTreeSet::from_iter(
            labels(people.collect())
                .into_values()
                .map(|label| label.to_lowercase()),
        );
        assert_eq!(labels.len(), 9);
        assert!(
            labels.contains("p02")
                && labels
                    .iter()
                    .all(|label| label.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        );
    }
}
