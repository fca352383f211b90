//! BIDS: for each session, its attempts as events.tsv and its trials as beh.tsv.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::delimited::{CSV, Tables};
use super::{Writer, output};
use crate::digest::sha256;
use crate::error::Result;
use crate::measure::{About, Cell, Kind, Layout, MoveScore, Scores, Table};
use crate::store::Collection;
use crate::time::Micros;

const README: &str = "\
Tower of Hanoi sessions, exported by Hanoi Lab.

Each events.tsv has a row for every attempted move, and each beh.tsv a row for every trial. The JSON files here \
describe their columns. Onsets count from the session's start; first_pulse_ms in sourcedata/summary.csv, which \
holds each session's scores and answers, relates them to a scanner. participants.tsv gives the original IDs.
";

pub struct Dataset<'a> {
    folder: &'a Path,
    layout: &'a Layout,
    labels: BTreeMap<&'a str, String>,
    /// For each participant and visit: how many sessions there are, and how many have been written.
    runs: BTreeMap<(String, u32), (u32, u32)>,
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
        output::write_json(&folder.join("task-hanoi_events.json"), &sidecar(layout, Table::Moves))?;
        output::write_json(&folder.join("task-hanoi_beh.json"), &sidecar(layout, Table::Trials))?;
        output::write(&folder.join("README"), README)?;
        let mut runs = BTreeMap::<_, (u32, u32)>::new();
        collection
            .members
            .iter()
            .for_each(|member| runs.entry((member.participant.clone(), member.visit)).or_default().0 += 1);
        let summary =
            Tables::new([(Table::Summary, folder.join("sourcedata/summary.csv"))], layout, CSV)?.into();
        let labels = labels(collection.members.iter().map(|member| member.participant.as_str()));
        Ok(Dataset { folder, layout, labels, runs, participants: BTreeMap::new(), summary })
    }
}

/// An ID that is not a label, or differs from another only in case, gets a hash, so that no two become one.
fn labels<'a>(ids: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, String> {
    let mut spellings = BTreeMap::<String, std::collections::BTreeSet<&str>>::new();
    ids.for_each(|id| _ = spellings.entry(id.to_lowercase()).or_default().insert(id));
    let label = |id: &'a str, is_alone: bool| {
        let plain: String = id.chars().filter(char::is_ascii_alphanumeric).collect();
        (id, if plain == id && is_alone { plain } else { format!("{plain}x{:.8}", sha256(id.as_bytes())) })
    };
    spellings.values().flat_map(|same| same.iter().map(|id| label(id, same.len() == 1))).collect()
}

/// BIDS keeps two of our names for its own labels.
fn column_name(about: &About) -> &str {
    match &*about.name {
        "session_id" => "session_uuid",
        "participant_id" => "original_id",
        name => name,
    }
}

fn sidecar(layout: &Layout, table: Table) -> Value {
    let mut sidecar = Map::from_iter([("TaskName".to_owned(), "hanoi".into())]);
    if table == Table::Moves {
        sidecar.insert(
            "onset".into(),
            json!({ "Description": "The attempt's start, since the session's.", "Units": "s" }),
        );
        sidecar.insert("duration".into(), json!({ "Description": "From pick-up to drop.", "Units": "s" }));
        sidecar.insert("trial_type".into(), json!({ "Description": "The attempt's outcome." }));
    }
    for about in layout.columns(table) {
        let mut entry = json!({ "Description": about.definition });
        match about.kind {
            Kind::Milliseconds => entry["Units"] = about.unit().into(),
            Kind::Category(values) => {
                entry["Levels"] = values.iter().map(|value| (*value, value.replace('_', " "))).collect()
            }
            _ => {}
        }
        sidecar.insert(column_name(&about).into(), entry);
    }
    sidecar.into()
}

fn event_cells(scored: &MoveScore) -> [String; 3] {
    let seconds = |time: Option<Micros>| time.map(|time| format!("{:.6}", time.as_s())).unwrap_or_default();
    let duration = scored.times.and_then(|times| Some(times.drop - times.pickup?));
    let onset = scored.times.map(|times| times.session - duration.unwrap_or_default());
    [seconds(onset), seconds(duration), scored.attempt.verdict().to_string()]
}

fn write_tsv(path: &Path, rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let cell = |text: String| match text.replace(['\t', '\n', '\r'], " ") {
        text if text.is_empty() => "n/a".to_owned(),
        text if text.contains('"') => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    };
    output::write(
        path,
        String::from_iter(rows.map(|row| Vec::from_iter(row.into_iter().map(cell)).join("\t") + "\n")),
    )
}

impl Writer for Dataset<'_> {
    fn add(&mut self, scores: &Scores) -> Result<()> {
        let (header, layout) = (&scores.header, self.layout);
        let label = self.labels.get(header.participant_id.as_str()).map_or("", String::as_str);
        let (subject, visit) = (format!("sub-{label}"), format!("ses-{}", header.visit));
        let (total, written) = self.runs.entry((header.participant_id.clone(), header.visit)).or_default();
        *written += 1;
        let run = if *total > 1 { format!("_run-{written}") } else { String::new() };
        let path = |suffix| {
            self.folder.join(format!("{subject}/{visit}/beh/{subject}_{visit}_task-hanoi{run}_{suffix}.tsv"))
        };
        let text_rows = |table| {
            let names = layout.columns(table).iter().map(|about| column_name(about).to_owned()).collect();
            [names]
                .into_iter()
                .chain(scores.rows(table, layout).map(|row| Vec::from_iter(row.iter().map(Cell::text))))
        };
        let attempts = scores.trials.iter().flat_map(|trial| &trial.attempts).map(event_cells);
        let leads = [["onset", "duration", "trial_type"].map(String::from)].into_iter().chain(attempts);
        write_tsv(
            &path("events"),
            leads.zip(text_rows(Table::Moves)).map(|(lead, row)| [lead.into(), row].concat()),
        )?;
        write_tsv(&path("beh"), text_rows(Table::Trials))?;
        let described = [&header.participant_id, &header.group].map(|text| Cell::from(text.as_str()).text());
        self.participants.entry(subject).or_insert(described);
        self.summary.add(scores)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let header = ["participant_id", "original_id", "group"].map(String::from).into();
        let rows = self.participants.into_iter().map(|(subject, [id, group])| vec![subject, id, group]);
        write_tsv(&self.folder.join("participants.tsv"), [header].into_iter().chain(rows))?;
        self.summary.finish()
    }
}
