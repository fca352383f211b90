//! Finds PEBL's logs and summaries. Labs rename these files, so each is recognised by its header.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::english::counted;
use crate::data::import::error::Error;
use crate::data::import::messages::Messages;
use crate::files::encoding;
use crate::files::{self, OnPath};

/// PEBL begins the names of its logs with these. A file with such a name is a log even if its
/// header is damaged.
const PREFIXES: [&str; 2] = ["toh-", "tol-"];
/// If a file with one of these endings is left out, a note tells the user so.
const ENDINGS_OF_TABLES: [&str; 5] = [".csv", ".tsv", ".xlsx", ".xls", ".ods"];

/// How much of a file is read to find its header.
const HEAD_BYTES: u64 = 2000;
const LOG_COLUMNS: [&str; 5] = ["sub", "trial", "current", "end", "step"];
const SUMMARY_COLUMNS: [&str; 3] = ["sub", "trial", "success"];

/// The logs and summaries that were found. Each file is listed once, in order of name.
pub struct Found {
    pub logs: Vec<PathBuf>,
    /// The summaries that were found or named, and those that lie beside a log.
    pub summaries: Vec<PathBuf>,
}

#[derive(PartialEq)]
enum Kind {
    Log,
    Summary,
    /// A report or a pooled table, which a shell's `*` names along with the logs.
    OtherOfPebls,
    Unknown,
}

/// Finds the logs and summaries at or below these paths. A file that the user named directly is
/// taken for a log, unless it is plainly another of PEBL's files.
pub fn find(paths: &[PathBuf], messages: &mut Messages) -> Result<Found, Error> {
    let mut logs = Vec::new();
    let mut summaries = Vec::new();
    let mut unknown = Vec::new();
    for (file, is_named) in files_at(paths)? {
        match kind_of(&file) {
            Kind::Summary => summaries.push(file),
            Kind::OtherOfPebls => {}
            Kind::Unknown if !is_named => unknown.extend(is_table(&file).then_some(file)),
            Kind::Log | Kind::Unknown => logs.push(file),
        }
    }
    if logs.is_empty() {
        return Err(Error::NoLogs(paths[0].clone()));
    }
    if let Some(first) = unknown.first() {
        messages.note_on_all(format!(
            "left out {} whose header is not that of PEBL's towers, such as {}",
            counted(unknown.len(), "file"),
            first.display()
        ));
    }
    let named_logs = logs.iter().filter(|log| paths.contains(log));
    let folders =
        BTreeSet::from_iter(named_logs.map(|log| files::absolute(log).with_file_name("")));
    for folder in folders {
        let beside = files::files_in(&folder)?.into_iter();
        summaries
            .extend(beside.filter(|file| is_visible_file(file) && kind_of(file) == Kind::Summary));
    }
    let mut seen = BTreeSet::new();
    for files in [&mut logs, &mut summaries] {
        files.retain(|file| seen.insert(files::resolved(file)));
    }
    Ok(Found { logs, summaries })
}

/// Lists the files at or below these paths, each with whether the user named it directly.
fn files_at(paths: &[PathBuf]) -> Result<Vec<(PathBuf, bool)>, Error> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push((path.clone(), true));
            continue;
        }
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let file = entry.cannot("read", path)?.into_path();
            if is_visible_file(&file) {
                found.push((file, false));
            }
        }
    }
    Ok(found)
}

fn is_visible_file(path: &Path) -> bool {
    path.is_file() && !name_of(path).starts_with('.')
}

fn is_table(file: &Path) -> bool {
    let name = name_of(file);
    ENDINGS_OF_TABLES
        .iter()
        .any(|ending| name.ends_with(ending))
}

/// Returns a file's name in lower case.
pub fn name_of(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}

fn kind_of(file: &Path) -> Kind {
    let head = head_of(file).unwrap_or_default();
    let has = |columns: &[&str]| {
        head.lines().any(|line| {
            let cells = line.split([',', ';', '\t', '|']);
            let titles = Vec::from_iter(cells.map(|title| title.trim().trim_matches('"')));
            columns.iter().all(|column| titles.contains(column))
        })
    };
    let name = name_of(file);
    let has_pebls_name = is_table(file) && PREFIXES.iter().any(|own| name.starts_with(own));
    if has(&LOG_COLUMNS) {
        Kind::Log
    } else if has(&SUMMARY_COLUMNS) {
        Kind::Summary
    } else if name.starts_with("pooled") || name.contains("-report") {
        Kind::OtherOfPebls
    } else if !has_pebls_name {
        Kind::Unknown
    } else if name.contains("-summary") {
        Kind::Summary
    } else {
        Kind::Log
    }
}

/// Returns the start of a file in lower case. Returns `None` if the file cannot be read, which is
/// reported later, when it is read as a table.
fn head_of(file: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    let mut head = File::open(file).ok()?.take(HEAD_BYTES);
    head.read_to_end(&mut bytes).ok()?;
    Some(encoding::decode(&bytes).text.to_lowercase())
}
