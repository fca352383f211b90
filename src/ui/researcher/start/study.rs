//! The chosen study, as it was last read from the disk.

use std::path::{Path, PathBuf};

use super::error::Refusal;
use super::history;
use super::library::{self, Choice};
use crate::protocol::Protocol;
use crate::session::event::Origin;
use crate::store::{Roster, RosterEntry, Standing, name};

/// A session file with its data.
pub struct Study {
    pub protocol: Protocol,
    pub data: PathBuf,
    pub roster: Roster,
    /// The part of it that fills the groups.
    pub counted: Roster,
    pub next_id: String,
    /// Latest first.
    pub sessions: Vec<ListedSession>,
    /// What to see to before running anybody.
    pub warnings: Vec<String>,
}

/// A stored session, and how far it has got.
pub struct ListedSession {
    pub entry: RosterEntry,
    pub standing: Standing,
}

impl Study {
    /// `data` overrides the folder that the study was last used with, and the file's own.
    pub fn load(choice: &Choice, data: Option<&Path>) -> Result<Study, Refusal> {
        let protocol = choice.load()?;
        let asked_for = match data {
            Some(data) => Some(data.to_owned()),
            None => history::data_folder(choice, &protocol),
        };
        let data = library::working_folder().join(protocol.data_folder(asked_for.as_deref()));
        let roster = Roster::read(&data, &protocol.study)?;
        let list = |entry: &RosterEntry| ListedSession {
            entry: entry.clone(),
            standing: entry.standing(),
        };
        Ok(Study {
            sessions: roster.entries.iter().rev().map(list).collect(),
            warnings: warnings(&protocol, &data),
            next_id: roster.next_free_id(Origin::Participant, "P001"),
            counted: roster.counted_in(protocol.balance).into_owned(),
            protocol,
            data,
            roster,
        })
    }

    /// Where its sessions are.
    pub fn folder(&self) -> PathBuf {
        name::study_folder(&self.data, &self.protocol.study)
    }

    /// It has a name that no study's folder can have.
    pub fn results_folder(&self) -> PathBuf {
        self.folder().with_added_extension("results")
    }
}

fn warnings(protocol: &Protocol, data: &Path) -> Vec<String> {
    let mut warnings = Vec::new();
    // A data folder is made when it is needed, so only the lack of the one above it is a bad sign.
    if data.parent().is_some_and(|parent| !parent.exists()) {
        warnings.push(format!(
            "the data folder {} is not there. If it is on a drive, connect that first",
            data.display()
        ));
    }
    warnings.extend(protocol.warnings.iter().map(ToString::to_string));
    warnings
}
