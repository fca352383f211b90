//! Where PEBL keeps its files: a folder for each participant, with `toh-ID.csv` or `tol-ID.csv`
//! beside a summary that has no moves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::drive::import::Error;
use crate::drive::import::findings::Findings;
use crate::english::counted;
use crate::files::{self, OnPath};
use crate::protocol::MAX_TRIALS;
use crate::table::{self, Expected};

const TASKS: [&str; 2] = ["toh", "tol"];

const SUMMARY: Expected = Expected {
    known: &["sub", "trial", "success"],
    max_rows: MAX_TRIALS,
    ..Expected::PLAIN
};

/// Each once, in order of name. A file that is named itself may have any name.
pub fn find_logs(paths: &[PathBuf], findings: &mut Findings) -> Result<Vec<PathBuf>, Error> {
    let mut logs = Vec::new();
    let mut others = Vec::new();
    for path in paths {
        if !path.is_dir() {
            logs.push(path.clone());
            continue;
        }
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let file = entry.cannot("read", path)?.into_path();
            let name = name_of(&file);
            if !name.ends_with(".csv") || name.starts_with('.') {
                continue;
            }
            if TASKS.iter().any(|task| name.starts_with(task)) {
                logs.push(file);
            } else if !name.starts_with("pooled") {
                others.push(file);
            }
        }
    }
    let mut seen = BTreeSet::new();
    logs.retain(|file| !has_no_moves(file) && seen.insert(files::resolved(file)));
    if logs.is_empty() {
        return Err(Error::NoLogs(paths[0].clone()));
    }
    if let Some(first) = others.first() {
        findings.note_on_all(format!(
            "left out {} whose name begins with neither toh nor tol, such as {}",
            counted(others.len(), "table"),
            first.display()
        ));
    }
    Ok(logs)
}

fn name_of(file: &Path) -> String {
    file.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// A shell's `*` names these along with the logs.
fn has_no_moves(file: &Path) -> bool {
    let name = name_of(file);
    name.contains("-summary") || name.contains("-report") || name.starts_with("pooled")
}

/// How many trials have ended, by the summary beside a log. Without one, none is known to have.
pub fn trials_in_summary(log: &Path) -> usize {
    let count = || {
        let (task, rest) = log.file_name()?.to_str()?.split_once('-')?;
        let summary = log.with_file_name(format!("{task}-summary-{rest}"));
        let bytes = files::read_limited(&summary, SUMMARY.max_bytes).ok()?;
        Some(table::parse(&bytes, &SUMMARY).ok()?.rows().count())
    };
    count().unwrap_or(0)
}
