//! Who is to be run next, and which sessions they have had before.

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;

use crate::data::folder::entry::RosterEntry;
use crate::data::name::{self, IdError};
use crate::data::roster::Roster;
use crate::engine::session::event::{DATA_FORMAT, Header, Origin};
use crate::study::Protocol;

/// Who is to be run, with whatever the researcher has fixed for them.
#[derive(Clone, Debug, PartialEq)]
pub struct Enrolment {
    pub participant: String,
    /// `None` is the first, for somebody who is thought to be new.
    pub visit: Option<u32>,
    pub group: Option<String>,
    /// With the ID and the visit, it fixes the session's own draws. Without it, they tell nothing
    /// of the ID.
    pub seed: Option<u64>,
    pub origin: Origin,
    pub experimenter: Option<String>,
    pub station: Option<String>,
}

impl Enrolment {
    pub fn new(participant: String, origin: Origin) -> Enrolment {
        Enrolment {
            participant,
            visit: None,
            group: None,
            seed: None,
            origin,
            experimenter: None,
            station: None,
        }
    }

    /// Takes an ID as it was typed. A pilot's need not have the study's form.
    pub fn set_id(&mut self, typed: &str, protocol: &Protocol) -> Result<(), IdError> {
        self.participant = name::id_in(typed, protocol, self.origin)?;
        Ok(())
    }

    /// The header of a new session with an ID of its own, but no group or session file yet.
    pub fn header(&self, study: &str) -> Header {
        Header {
            format: DATA_FORMAT,
            program: crate::VERSION.into(),
            session_id: Uuid::new_v4(),
            participant_id: self.participant.clone(),
            study: study.into(),
            visit: self.visit.unwrap_or(1),
            group: String::new(),
            origin: self.origin,
            seed: 0,
            latin_row: None,
            session_file_sha256: None,
            questions: vec![],
            trial_questions: vec![],
            tags: BTreeMap::new(),
            has_own_pages: false,
            has_probes: false,
            count_minima: BTreeSet::new(),
            puzzles: BTreeSet::new(),
            experimenter: self.experimenter.clone(),
            has_secret_seed: false,
            station: self.station.clone(),
            repeats: None,
            withdrawn_before: 0,
            is_free_play: false,
            groups: BTreeMap::new(),
        }
    }
}

impl Roster {
    /// The participant's earlier sessions.
    pub fn visits(&self, enrolment: &Enrolment) -> impl DoubleEndedIterator<Item = &RosterEntry> {
        let id = enrolment.participant.to_lowercase();
        self.cohort(enrolment.origin)
            .filter(move |entry| entry.id_in_any_case() == id)
    }

    /// The latest session with the same ID, and the same visit if one is named.
    pub fn repeat_of(&self, enrolment: &Enrolment) -> Option<&RosterEntry> {
        self.visits(enrolment).rfind(|entry| {
            enrolment
                .visit
                .is_none_or(|visit| entry.header.visit == visit)
        })
    }
}
