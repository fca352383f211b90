//! Checks a session folder against its log.

use std::fs;
use std::path::Path;

use super::stored::Seal;
use super::{EVENTS, MANIFEST, Manifest, SEAL, Stored, log};
use crate::digest::sha256;
use crate::english::counted;
use crate::measure::{DataTable, Layout};
use crate::table::write::BOM;

#[derive(Debug, Default, PartialEq)]
pub struct Findings {
    pub faults: Vec<String>,
    /// What a cut session or another version of the program explains.
    pub notes: Vec<String>,
}

enum Difference {
    /// The table stops short of the log or runs past it, as after a cut.
    Length(String),
    Value(String),
    Form(String),
}

pub fn session(folder: &Path) -> Findings {
    let stored = match Stored::open(folder) {
        Ok(Some(stored)) => stored,
        Ok(None) if !folder.join(SEAL).exists() => {
            return Findings {
                faults: vec![],
                notes: vec![Stored::EMPTY.into()],
            };
        }
        Ok(None) => {
            return Findings {
                faults: vec![format!("{EVENTS} has been emptied")],
                notes: vec![],
            };
        }
        Err(cause) => {
            return Findings {
                faults: vec![cause.to_string()],
                notes: vec![],
            };
        }
    };
    let mut findings = Findings {
        faults: vec![],
        notes: stored.warnings.clone(),
    };
    if matches!(stored.seal, Seal::Broken | Seal::Resaved) {
        findings.faults.push(format!(
            "{EVENTS} does not have the SHA-256 that {SEAL} records"
        ));
    }
    findings.faults.extend(changed_copies(&stored));
    let (scores, writer) = (&stored.scores, &stored.scores.header.program);
    // The summary and the seal are written last, so a kill can fall between the log's end and them.
    let was_cut = scores.ending.is_none()
        || stored.seal == Seal::Absent && !folder.join(DataTable::Summary.file_name()).exists();
    for table in DataTable::ALL
        .into_iter()
        .filter(|&table| !(was_cut && table == DataTable::Summary))
    {
        let name = table.file_name();
        match compare(&stored, table) {
            Ok(()) => {}
            Err(Difference::Length(how)) if was_cut => {
                findings.notes.push(format!("{name} {how}; `hanoi export` rebuilds it from the log"));
            }
            Err(Difference::Value(how)) if writer != crate::VERSION => findings.notes.push(format!(
                "{name} {how}; version {writer} wrote it, and version {} may compute it differently",
                crate::VERSION
            )),
            Err(Difference::Length(how) | Difference::Value(how) | Difference::Form(how)) => {
                findings.faults.push(format!("{name} {how}"));
            }
        }
    }
    findings
}

fn changed_copies(stored: &Stored) -> Vec<String> {
    let manifest = match Manifest::read(&stored.folder) {
        Ok(manifest) if manifest.session.session_id == stored.scores.header.session_id => manifest,
        Ok(_) => return vec![format!("{MANIFEST} is another session's")],
        Err(cause) => return vec![cause.to_string()],
    };
    let hash = |name: &str| {
        fs::read(stored.folder.join(super::copies::file_name(name)))
            .map(|bytes| sha256(&bytes))
            .ok()
    };
    let changed = manifest
        .files
        .iter()
        .filter(|&(name, recorded)| hash(name).as_ref() != Some(recorded));
    changed
        .map(|(name, _)| format!("{name} is missing, or is not the file that was run"))
        .collect()
}

/// Only the columns that were stored are compared, because a later version may compute more.
fn compare(stored: &Stored, table: DataTable) -> Result<(), Difference> {
    let bytes = fs::read(stored.folder.join(table.file_name()))
        .map_err(|_| Difference::Length("is missing".into()))?;
    let is_resaved = !bytes.starts_with(BOM) || !bytes.ends_with(b"\r\n");
    let whole = if stored.scores.ending.is_none() {
        log::split_torn(&bytes).0
    } else {
        &bytes
    };
    let mut found = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(whole)
        .into_byte_records();
    let header = found
        .next()
        .and_then(Result::ok)
        .ok_or_else(|| Difference::Length("is empty".into()))?;
    let layout = Layout::new(&stored.scores.header.questions);
    let names = layout.names(table);
    let places: Vec<Option<usize>> = header
        .iter()
        .map(|title| names.iter().position(|name| name.as_bytes() == title))
        .collect();
    if places[0] != Some(0) {
        return Err(Difference::Form(
            "has another header or separator. Was it saved again from a spreadsheet?".into(),
        ));
    }
    if !places.iter().copied().eq((0..names.len()).map(Some))
        && stored.scores.header.program == crate::VERSION
    {
        return Err(Difference::Form(
            "has gained, lost or moved a column".into(),
        ));
    }
    // Without the rows that a reader adds to close a cut trial.
    let logged = stored
        .records
        .iter()
        .filter(|record| DataTable::of(&record.event) == Some(table))
        .count();
    let (found, expected): (Vec<_>, Vec<_>) = (
        found.flatten().collect(),
        stored.scores.rows(table, &layout).take(logged).collect(),
    );
    let mut differences =
        found
            .iter()
            .zip(&expected)
            .enumerate()
            .flat_map(|(index, (found, expected))| {
                places
                    .iter()
                    .enumerate()
                    .filter_map(move |(column, place)| {
                        let (held, due) = (
                            String::from_utf8_lossy(found.get(column).unwrap_or_default()),
                            expected[(*place)?].text(),
                        );
                        (held != due)
                            .then(|| (index + 2, place.unwrap_or(0), held.into_owned(), due))
                    })
            });
    if let Some((row, place, held, due)) = differences.next() {
        let is_reformatted = is_resaved
            || held
                .parse::<f64>()
                .is_ok_and(|number| due.parse() == Ok(number));
        let how = format!(
            "differs from the log in {}, first in row {row}: `{}` is `{held:.60}`, and the log gives `{due:.60}`",
            counted(1 + differences.count(), "cell"),
            names[place]
        );
        return Err(if is_reformatted {
            Difference::Form(how + ". Was it saved again from a spreadsheet?")
        } else {
            Difference::Value(how)
        });
    }
    match (found.len(), expected.len()) {
        (held, due) if held != due => Err(Difference::Length(format!(
            "has {}, and the log gives {due}",
            counted(held, "row")
        ))),
        _ if !bytes.starts_with(BOM) => Err(Difference::Form(
            "has lost its byte-order mark: it was saved again".into(),
        )),
        _ => Ok(()),
    }
}
