//! Somebody takes their data back: their sessions go, and so do the results that hold them.

mod outputs;
mod results;

use std::path::PathBuf;

use results::Results;

use crate::base::english::counted;
use crate::data::{Person, PersonsFolder, Sought, WithdrawalError, is_key};
use crate::files::{delete_tree, draft};

/// What withdrawing one person would do. Making it changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Withdrawal {
    sought: Sought,
    person: Person,
    results: Results,
    /// Exports and reports that somebody had written to a place of their own.
    outputs: Vec<PathBuf>,
    /// Those of de-identified data. They stay, to find the person in what has been shared.
    keys: Vec<PathBuf>,
    /// What killed exports and reports have left.
    abandoned_drafts: Vec<PathBuf>,
    /// The drafts that are being written. Their writers discard them if they hold the person.
    drafts_in_use: Vec<PathBuf>,
}

/// Some files or folders, under a sentence that says what becomes of them.
pub struct Listing {
    pub heading: String,
    pub lines: Vec<String>,
}

impl Withdrawal {
    pub fn of(sought: Sought) -> Result<Withdrawal, WithdrawalError> {
        let person = Person::find(&sought)?;
        Withdrawal::around(person, sought)
    }

    fn around(person: Person, sought: Sought) -> Result<Withdrawal, WithdrawalError> {
        let mut results = Results::in_folders(&person.results_folders)?;
        let mut found = outputs::that_may_hold(&person);
        let finished = found.finished.into_iter();
        let (mut keys, outputs): (Vec<_>, _) = finished.partition(|path| is_key(path));
        keys.extend(results.strangers.extract_if(.., |path| is_key(path)));
        found.drafts.extend(results.drafts.drain(..));
        let drafts = found.drafts.into_iter();
        let (abandoned_drafts, drafts_in_use) = drafts.partition(|path| draft::is_abandoned(path));
        Ok(Withdrawal {
            sought,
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

    /// Deletes the sessions that were listed, and the results that there are by now. Returns what
    /// it has done.
    pub fn carry_out(&self) -> Result<Withdrawal, WithdrawalError> {
        let _lock = self.person.lock_study()?;
        let person = Person::find(&self.sought)?;
        if person.folders != self.person.folders {
            return Err(WithdrawalError::ChangedSinceListing);
        }
        // An output that is put in place after this finds the marks, and removes itself.
        person.mark_as_withdrawn()?;
        let done = Withdrawal::around(person, self.sought.clone())?;
        // The sessions go last: once they have gone, nothing could be asked for again.
        for abandoned in &done.abandoned_drafts {
            delete_tree(abandoned)?;
        }
        done.results.delete()?;
        done.person.delete()?;
        Ok(done)
    }

    /// What is deleted.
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
        let heading = "the study's exports and report, which can be made again";
        let results = Listing::of(heading, &self.results.products);
        let heading = "drafts of exports, reports and imports that were broken off";
        let drafts = Listing::of(heading, &self.abandoned_drafts);
        [Some(sessions), results, drafts]
            .into_iter()
            .flatten()
            .collect()
    }

    /// What is left for the researcher to see to.
    pub fn leftovers(&self) -> Vec<Listing> {
        let id = self.id();
        let outputs =
            format!("exports and reports that may hold {id}: delete them or make them again");
        let keys = format!(
            "keys that may give {id}'s code: take that out of any data that you have shared, and \
             then delete its rows"
        );
        let strangers =
            "files among the results that Hanoi Lab did not write, or that have been edited";
        let mistaken =
            format!("sessions that were recorded as {id}, but corrected to somebody else");
        let alike = format!(
            "sessions whose ID is {id} in other letter case: withdraw that too if it is them"
        );
        let namesakes = format!("sessions of the real participant who is also called {id}");
        let elsewhere = format!(
            "sessions of {id} in other folders: withdraw them there too if it is the same person"
        );
        let out_of_reach = "the folders in which their sessions went on, which cannot be found: find and delete them";
        let undeletable = "copies that are read-only or lie among other files: delete them";
        let drafts = "drafts that are being written: if one is still there afterwards, delete it";
        let listings = [
            Listing::of(out_of_reach, &self.person.out_of_reach),
            Listing::of(undeletable, &self.person.undeletable),
            Listing::of(&elsewhere, &self.person.elsewhere),
            Listing::of(drafts, &self.drafts_in_use),
            Listing::of(&outputs, &self.outputs),
            Listing::of(&keys, &self.keys),
            Listing::of(strangers, &self.results.strangers),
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
        None => format!("{path} (it cannot be read, but has this ID in its name)"),
    }
}
