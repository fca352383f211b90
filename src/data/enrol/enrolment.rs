//! Who is to be run next, and which sessions they have had before.

use uuid::Uuid;

use crate::data::folder::entry::RosterEntry;
use crate::data::roster::Roster;
use crate::engine::blueprint::IdError;
use crate::engine::session::event::{Header, Origin};
use crate::study::Protocol;

/// The participant who is to be run, and whatever the researcher has chosen for their session.
#[derive(Clone, Debug, PartialEq)]
pub struct Enrolment {
    pub participant: String,
    /// Which visit this is. `None` means the first visit of somebody who is thought to be new.
    pub visit: Option<u32>,
    pub group: Option<String>,
    /// A seed that the researcher has chosen. Together with the ID and the visit, it fixes the
    /// session's random draws. With `None` a secret seed is drawn, so that the draws reveal nothing
    /// about the ID.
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

    /// Checks a typed participant ID and stores it. A pilot's ID need not fit the study's
    /// `id_pattern`.
    pub fn set_id(&mut self, typed: &str, protocol: &Protocol) -> Result<(), IdError> {
        self.participant = protocol.check_id(typed, self.origin)?;
        Ok(())
    }

    /// Returns the header of a new session. It has a new session ID, but no group or session file
    /// yet.
    pub fn header(&self, study: &str) -> Header {
        Header {
            study: study.into(),
            visit: self.visit.unwrap_or(1),
            experimenter: self.experimenter.clone(),
            station: self.station.clone(),
            ..Header::new(Uuid::new_v4(), self.participant.clone(), self.origin)
        }
    }
}

impl Roster {
    /// Lists this participant's stored sessions, oldest first.
    pub fn visits(&self, enrolment: &Enrolment) -> impl DoubleEndedIterator<Item = &RosterEntry> {
        let id = enrolment.participant.to_lowercase();
        self.cohort(enrolment.origin)
            .filter(move |entry| entry.id_in_any_case() == id)
    }

    /// Returns the stored session that this enrolment would repeat: the latest with the same
    /// participant ID, and with the same visit if the enrolment names one.
    pub fn repeat_of(&self, enrolment: &Enrolment) -> Option<&RosterEntry> {
        self.visits(enrolment).rfind(|entry| {
            enrolment
                .visit
                .is_none_or(|visit| entry.header.visit == visit)
        })
    }
}
