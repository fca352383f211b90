//! What a collection has done, and how that is put into words.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::owner::Owner;
use super::refusal::Refusal;
use crate::base::english::{counted, listed, shortened};
use crate::engine::session::event::Origin;

/// How many sessions or files are named on one line.
const MAX_NAMED: usize = 40;

/// What has happened to a session, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    Amended,
    /// The session has gained rows in stray.csv.
    Strayed,
    Extended,
    Added,
}

/// What has been done with all the copies of one session.
#[derive(Default)]
pub struct Merged {
    pub owner: Option<Owner>,
    /// This is `None` if no copy could be used.
    change: Option<Change>,
    pub is_unfinished: bool,
    pub refusals: Vec<(PathBuf, Refusal)>,
    pub warnings: Vec<String>,
}

/// All that a collection has to tell.
#[derive(Debug, Default)]
pub struct Outcome {
    study: String,
    folder: PathBuf,
    /// The sessions in words, by what has happened to them.
    sessions: BTreeMap<Change, Vec<String>>,
    unfinished: Vec<String>,
    /// A line for each file or folder that was refused, with the reason.
    pub refusals: Vec<String>,
    warnings: BTreeSet<String>,
    /// How many sessions of people who have withdrawn were left out. Their IDs are not told.
    pub(super) withdrawn: usize,
    /// The IDs whose sessions were left out because they may be of people who have withdrawn.
    pub in_doubt: BTreeSet<String>,
    pub(super) has_found_withdrawals: bool,
    /// Where the sessions of each other study were found.
    other_studies: BTreeMap<String, Vec<PathBuf>>,
    pub(super) other_files: Vec<PathBuf>,
}

impl Merged {
    pub fn note(&mut self, change: Change) {
        self.change = self.change.max(Some(change));
    }
}

impl Outcome {
    pub(super) fn new(study: &str, folder: &Path) -> Outcome {
        Outcome {
            study: study.into(),
            folder: folder.into(),
            ..Outcome::default()
        }
    }

    pub(super) fn refuse(&mut self, path: &Path, cause: &Refusal) {
        let cause = shortened(&cause.to_string(), 400);
        self.refusals
            .push(printable(&format!("refused {}: {cause}", path.display())));
    }

    pub(super) fn add_of_other_study(&mut self, study: &str, path: &Path) {
        let paths = self.other_studies.entry(shortened(study, 100)).or_default();
        paths.push(path.into());
    }

    pub(super) fn add(&mut self, merged: Merged) {
        for (path, cause) in &merged.refusals {
            self.refuse(path, cause);
        }
        for warning in &merged.warnings {
            self.warn(warning);
        }
        if let Some((owner, change)) = merged.owner.zip(merged.change) {
            let name = in_words(&owner);
            self.unfinished
                .extend(merged.is_unfinished.then(|| name.clone()));
            self.sessions.entry(change).or_default().push(name);
        }
    }

    pub(super) fn warn(&mut self, warning: &str) {
        let lines = Vec::from_iter(warning.lines().map(printable));
        self.warnings.insert(lines.join("\n"));
    }

    pub fn has_changed_study(&self) -> bool {
        self.sessions.keys().any(|&change| change != Change::None)
    }

    /// Whether the sources had anything of this study that could be used.
    pub fn has_found_any(&self) -> bool {
        !self.sessions.is_empty() || self.withdrawn > 0 || self.has_found_withdrawals
    }

    /// A line for each thing that has happened to any sessions or files, apart from refusals.
    pub fn summary(&self) -> Vec<String> {
        let of = |change| self.sessions.get(&change).map_or(&[][..], Vec::as_slice);
        let added = of(Change::Added);
        let mut lines = vec![format!(
            "added {} to {}{}",
            counted(added.len(), "session"),
            self.folder.display(),
            named(added, MAX_NAMED)
        )];
        for (names, what, most) in [
            (
                of(Change::Extended),
                "brought up to date from a longer copy",
                MAX_NAMED,
            ),
            (
                of(Change::Strayed),
                "given the rows of a copy that went on differently",
                MAX_NAMED,
            ),
            (of(Change::Amended), "given new amendments", MAX_NAMED),
            (of(Change::None), "already there", 0),
            (&self.unfinished, "unfinished", MAX_NAMED),
        ] {
            if !names.is_empty() {
                lines.push(format!(
                    "{} {what}{}",
                    counted(names.len(), "session"),
                    named(names, most)
                ));
            }
        }
        if self.withdrawn > 0 {
            let sessions = counted(self.withdrawn, "session");
            lines.push(format!("{sessions} left out, of people who have withdrawn"));
        }
        let shown = |paths: &[PathBuf]| {
            named(
                &Vec::from_iter(paths.iter().map(|path| path.display().to_string())),
                MAX_NAMED,
            )
        };
        for (study, paths) in &self.other_studies {
            let sessions = counted(paths.len(), "session");
            lines.push(format!(
                "{sessions} left out, of the study `{study}` and not `{}`{}",
                self.study,
                shown(paths)
            ));
        }
        if !self.other_files.is_empty() {
            let files = counted(self.other_files.len(), "file");
            lines.push(format!(
                "{files} skipped for holding no session{}",
                shown(&self.other_files)
            ));
        }
        lines.iter().map(|line| printable(line)).collect()
    }

    /// What the researcher has to look into.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().cloned().collect()
    }

    /// Says which IDs were left out because they may have withdrawn.
    pub fn doubt(&self) -> Option<String> {
        let ids = Vec::from_iter(&self.in_doubt);
        let ids = printable(&listed(&ids, ", "));
        (!ids.is_empty()).then(|| {
            format!("left out, because the ID may be that of somebody who has withdrawn: {ids}")
        })
    }
}

fn in_words(owner: &Owner) -> String {
    let mut name = owner.id.clone();
    if owner.visit > 1 {
        name += &format!(" (visit {})", owner.visit);
    }
    if owner.origin == Origin::Pilot {
        name += " (pilot)";
    }
    name
}

/// The first of some names, after a colon.
fn named(names: &[String], most: usize) -> String {
    match names.split_at(most.min(names.len())) {
        ([], _) => String::new(),
        (first, []) => format!(": {}", first.join(", ")),
        (first, rest) => format!(": {} and {} more", first.join(", "), rest.len()),
    }
}

/// Names come from outside, and must not be able to steer a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
