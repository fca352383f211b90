//! Withdraws a person from a study: deletes their sessions, and the study's results that hold their
//! data.

mod outputs;
mod results_folder;

use std::path::PathBuf;

use results_folder::ResultsFolder;

use crate::base::english::counted;
use crate::data::{self, Person, PersonQuery, PersonsFolder, WithdrawalError, is_key};
use crate::files::{delete_tree, draft};

/// What withdrawing one person would delete, and what it would leave. Nothing changes on disk until
/// [`Withdrawal::carry_out`] is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Withdrawal {
    query: PersonQuery,
    person: Person,
    results: ResultsFolder,
    /// Exports and reports that were written outside the study's results folder. They are listed,
    /// but not deleted.
    outputs: Vec<PathBuf>,
    /// The key files of de-identified data. They are not deleted, because the researcher needs them
    /// to find the person in data that has been shared.
    keys: Vec<PathBuf>,
    /// The draft folders left behind by exports, reports and imports that were killed.
    abandoned_drafts: Vec<PathBuf>,
    /// The draft folders that are still being written. The program that is writing one discards it
    /// if it holds the person.
    drafts_in_use: Vec<PathBuf>,
}

/// A list of files or folders to show to the researcher. The heading says what they are, and is
/// written to follow a verb such as "Deleted" or "Left".
pub struct Listing {
    pub heading: String,
    pub lines: Vec<String>,
}

impl Withdrawal {
    pub fn of(query: PersonQuery) -> Result<Withdrawal, WithdrawalError> {
        let person = Person::find(&query)?;
        Withdrawal::for_person(person, query)
    }

    fn for_person(person: Person, query: PersonQuery) -> Result<Withdrawal, WithdrawalError> {
        let mut results = ResultsFolder::in_folders(&person.results_folders)?;
        let mut found = outputs::that_may_hold(&person);
        let finished = found.finished.into_iter();
        let (mut keys, outputs): (Vec<_>, _) = finished.partition(|path| is_key(path));
        keys.extend(results.other_files.extract_if(.., |path| is_key(path)));
        found.drafts.extend(results.drafts.drain(..));
        let drafts = found.drafts.into_iter();
        let (abandoned_drafts, drafts_in_use) = drafts.partition(|path| draft::is_abandoned(path));
        Ok(Withdrawal {
            query,
            person,
            results,
            outputs,
            keys,
            abandoned_drafts,
            drafts_in_use,
        })
    }

    pub fn id(&self) -> &str {
        &self.person.id
    }

    /// Deletes the sessions that were listed, and whichever of the study's results exist by now.
    /// Returns what was deleted and what was left.
    pub fn carry_out(&self) -> Result<Withdrawal, WithdrawalError> {
        let _lock = self.person.lock_study()?;
        let person = Person::find(&self.query)?;
        if person.folders != self.person.folders {
            return Err(WithdrawalError::ChangedSinceListing);
        }
        // An export or a report that finishes after this point sees that the sessions are marked as
        // withdrawn, and deletes itself.
        person.mark_as_withdrawn()?;
        let done = Withdrawal::for_person(person, self.query.clone())?;
        // The sessions are deleted last, so that a withdrawal that fails on the way can be run
        // again.
        for abandoned in &done.abandoned_drafts {
            delete_tree(abandoned)?;
        }
        done.results.delete()?;
        data::outputs::forget_deleted_in(&done.person.results_folders);
        done.person.delete()?;
        Ok(done)
    }

    /// Lists what the withdrawal deletes.
    pub fn deletions(&self) -> Vec<Listing> {
        let folders = &self.person.folders;
        let sessions = Listing {
            heading: format!(
                "{} of {}",
                counted(folders.len(), "session folder"),
                self.id()
            ),
            lines: folders.iter().map(describe).collect(),
        };
        let heading = "the study's exports and report, which you can make again";
        let results = Listing::of(heading, &self.results.exports_and_reports);
        let heading = "unfinished files from exports, reports and imports that were interrupted";
        let drafts = Listing::of(heading, &self.abandoned_drafts);
        [Some(sessions), results, drafts]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Lists what the withdrawal does not delete, and the researcher has to deal with.
    pub fn leftovers(&self) -> Vec<Listing> {
        let id = self.id();
        let outputs = format!(
            "exports and reports that may hold {id}'s data. Delete them, or make them \
                     again"
        );
        let keys = format!(
            "key files that may list {id}'s code. Remove that code from any data that you have \
             shared, and then delete its rows from the key"
        );
        let other_files =
            "files in the results folder that Hanoi Lab did not write, or that have been edited";
        let mistaken = format!(
            "sessions that were recorded as {id}, but later corrected to somebody else's \
                     ID"
        );
        let alike = format!(
            "sessions whose ID differs from {id} only in upper and lower case. If they are the \
             same person's, withdraw that ID too"
        );
        let namesakes = format!("sessions of a real participant who also has the ID {id}");
        let elsewhere = format!(
            "sessions of {id} in other folders. If they are the same person's, withdraw them there \
             too"
        );
        let out_of_reach = "folders in which this person's sessions were continued, which cannot \
                            be found. Find them and delete them yourself";
        let undeletable = "copies of their sessions that are read-only or lie among other files. \
                           Delete them yourself";
        let drafts = "draft folders that are still being written. If one remains after the writing \
                      has ended, delete it yourself";
        let sources = Listing {
            heading: "what their sessions were collected from. Delete that yourself".into(),
            lines: Vec::from_iter(self.person.sources()),
        };
        let listings = [
            Some(sources).filter(|sources| !sources.lines.is_empty()),
            Listing::of(out_of_reach, &self.person.out_of_reach),
            Listing::of(undeletable, &self.person.undeletable),
            Listing::of(&elsewhere, &self.person.elsewhere),
            Listing::of(drafts, &self.drafts_in_use),
            Listing::of(&outputs, &self.outputs),
            Listing::of(&keys, &self.keys),
            Listing::of(other_files, &self.results.other_files),
            Listing::of(&mistaken, &self.person.mistaken),
            Listing::of(&alike, &self.person.alike),
            Listing::of(&namesakes, &self.person.namesakes),
        ];
        listings.into_iter().flatten().collect()
    }
}

impl Listing {
    fn of(heading: &str, paths: &[PathBuf]) -> Option<Listing> {
        (!paths.is_empty()).then(|| Listing {
            heading: heading.to_owned(),
            lines: paths
                .iter()
                .map(|path| path.display().to_string())
                .collect(),
        })
    }
}

fn describe(folder: &PersonsFolder) -> String {
    let path = folder.path.display();
    match &folder.entry {
        Some(entry) => {
            let started = entry.started.format("%Y-%m-%d %H:%M");
            let header = &entry.header;
            format!(
                "{path} ({}, visit {}, {started})",
                header.origin, header.visit
            )
        }
        None => format!("{path} (this folder cannot be read, but has the ID in its name)"),
    }
}
