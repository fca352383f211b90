//! Many sessions as one data set: each once, in order, and only a few at a time in memory.

mod index;
mod key;
mod member;
mod notes;

use std::path::{Path, PathBuf};

use index::Index;
pub use key::{KeyError, is_key};
pub use member::Member;

use super::{Error, Note, Remarks, RosterEntry, find_sessions};
use crate::measure::{Layout, Scores};
use crate::{files, parallel};

/// Which sessions make a data set, and whether it may say who was run.
#[derive(Clone, Debug)]
pub struct Selection {
    /// A session folder, or any folder above some.
    pub folder: PathBuf,
    pub include: Include,
    /// With this file, the data set is de-identified.
    pub key: Option<PathBuf>,
}

/// Which sessions to use beside those of real participants.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Include {
    pub pilots: bool,
    /// Simulated sessions need this only where there are real ones beside them.
    pub simulated: bool,
    pub excluded: bool,
}

/// The sessions below a folder, of which only the first events have been read.
pub struct Collection {
    /// By study, participant and visit.
    pub members: Vec<Member>,
    /// The sessions that are no members only because they are excluded.
    pub excluded: Vec<Member>,
    /// Wide enough for the questions of them all.
    pub layout: Layout,
    remarks: Remarks,
}

/// Is told how many sessions are done, and of how many.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

impl Selection {
    /// Refuses a key that lies in the output, or is the output.
    pub fn check_key_is_outside(&self, out: &Path) -> Result<(), Error> {
        match &self.key {
            Some(key) if files::resolved(key).starts_with(files::resolved(out)) => {
                let key = key.clone();
                let out = out.to_owned();
                Err(KeyError::InOutput { key, out }.into())
            }
            _ => Ok(()),
        }
    }
}

impl Collection {
    pub fn gather(selection: &Selection) -> Result<Collection, Error> {
        let mut remarks = Remarks::default();
        let mut index = Index::default();
        let sessions = find_sessions(&selection.folder)?;
        let peek = |session: &PathBuf| (session.clone(), RosterEntry::peek(session));
        parallel::in_order(&sessions, peek, |(session, entry)| {
            // Opening it in full finds out what is wrong.
            let in_full = || member::open(&session, &mut remarks).map(RosterEntry::of);
            if let Some(entry) = entry.or_else(in_full) {
                index.add(entry);
            }
            Ok::<(), Error>(())
        })?;

        let mut collection = index.select(selection.include, remarks);
        collection.sort();
        let notes = notes::on_members(&collection.members);
        collection.remarks.notes.extend(notes);
        if collection.members.is_empty() {
            return Err(Error::NoSessionsToUse {
                folder: selection.folder.clone(),
                remarks: collection.remarks,
            });
        }
        if let Some(key) = &selection.key {
            collection.deidentify(key)?;
        }
        Ok(collection)
    }

    fn sort(&mut self) {
        for members in [&mut self.members, &mut self.excluded] {
            members.sort_by(|one, other| one.sort_key().cmp(&other.sort_key()));
        }
    }

    /// The key is on the disk before any code is used.
    fn deidentify(&mut self, key: &Path) -> Result<(), KeyError> {
        let is_new = !key.exists();
        key::give_codes(key, self.members.iter_mut().chain(&mut self.excluded))?;
        // In the order of the IDs, the rows would give the codes away.
        self.sort();
        self.layout.is_deidentified = true;

        let notes = &mut self.remarks.notes;
        if is_new {
            notes.push(Note::NewKey(key.to_owned()));
        }
        notes.push(Note::Deidentified {
            kept: self.layout.own_columns_kept(),
            emptied: self.layout.free_text_columns(),
        });
        notes.extend(notes::on_shared_seed(&self.members));
        Ok(())
    }

    /// Rebuilds each session from its log and has it `prepare`d, on every core. `take` gets the
    /// results in the members' order.
    pub fn each<'a, Prepared: Send, E>(
        &'a self,
        progress: Progress,
        prepare: impl Fn(&'a Member, Scores) -> Prepared + Sync,
        mut take: impl FnMut(Prepared) -> Result<(), E>,
    ) -> Result<Remarks, E> {
        let read = |member: &'a Member| {
            let mut remarks = Remarks::default();
            let scores = member.scores(&self.layout, &mut remarks);
            (scores.map(|scores| prepare(member, scores)), remarks)
        };
        let mut remarks = self.remarks.clone();
        let mut done = 0;
        parallel::in_order(&self.members, read, |(prepared, own_remarks)| {
            remarks.notes.extend(own_remarks.notes);
            remarks.faults.extend(own_remarks.faults);
            if let Some(prepared) = prepared {
                remarks.sessions += 1;
                take(prepared)?;
            }
            done += 1;
            progress(done, self.members.len());
            Ok(())
        })?;
        Ok(remarks)
    }
}
