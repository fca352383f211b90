//! Tells whether sessions with the same participant ID and visit belong to one person who repeated
//! the visit, or to different people who were given the same ID.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use uuid::Uuid;

use crate::base::english::counted;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::standing::Standing;
use crate::engine::session::event::PersonId;

/// The facts about a session that help to decide whether it is the same person's as other sessions
/// with its ID and visit.
#[derive(Clone, Debug)]
pub struct Identity {
    pub session_id: Uuid,
    repeats: Option<Uuid>,
    station: Option<String>,
    /// The session is a real participant's, in a data format that records whether a visit was
    /// repeated on purpose.
    records_repeats: bool,
    /// An amendment has changed the session's participant ID or visit.
    is_corrected: bool,
    is_excluded: bool,
    /// The participant ID that is in the session's log, if an amendment has ever changed that ID.
    recorded_id: Option<String>,
    /// Every folder that holds a copy of the session.
    pub folders: Vec<PathBuf>,
}

/// Sessions that have the same participant ID and visit by accident.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{} share the ID {id} and visit {visit}, and may be different people:\n    {}",
    counted(sessions.len(), "session"),
    sessions.join("\n    ")
)]
pub struct SharedId {
    id: String,
    visit: u32,
    /// The folder and station of each session, in words.
    sessions: Vec<String>,
}

/// A session that was probably missed when a shared ID was corrected: another visit with the same
/// ID on the same computer has been given a new ID, but this one has not.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{folder} still has the ID {id}, but another visit of {id} on that computer has been \
     corrected to {new_id}. Correct this session to {new_id} too. If it really belongs to the \
     other person with the ID {id}, confirm that by correcting it to {new_id} and then back"
)]
pub struct MissedCorrection {
    pub session_id: Uuid,
    folder: String,
    id: String,
    new_id: String,
}

impl Identity {
    pub fn of(entry: &RosterEntry) -> Identity {
        let header = &entry.header;
        Identity {
            session_id: header.session_id,
            repeats: header.repeats,
            station: header.station.clone(),
            records_repeats: header.format >= 3 && header.origin.is_real(),
            is_corrected: entry.amendments.is_correction(),
            is_excluded: entry.is_excluded(),
            recorded_id: entry.amendments.recorded_id().map(String::from),
            folders: vec![entry.folder.clone()],
        }
    }

    /// Whether this session is assumed to be the same person's as an earlier one, although it does
    /// not record that it repeats that visit.
    fn is_assumed_to_repeat(&self, earlier: &Identity) -> bool {
        let stations = self.station.as_ref().zip(earlier.station.as_ref());
        if stations.is_some_and(|(own, other)| own != other) {
            return false;
        }
        self.is_corrected
            || earlier.is_corrected
            || (!self.records_repeats && self.restarts(earlier))
    }

    /// Whether the earlier session is unfinished and is in the same study folder, so that this
    /// session probably started it over.
    fn restarts(&self, earlier: &Identity) -> bool {
        let is_complete = |folder: &PathBuf| Standing::of(folder) == Standing::Complete;
        self.lies_beside(earlier) && !earlier.folders.iter().any(is_complete)
    }

    fn lies_beside(&self, other: &Identity) -> bool {
        let is_beside = |own: &PathBuf| {
            let mut others = other.folders.iter();
            others.any(|other| other.parent() == own.parent())
        };
        self.folders.iter().any(is_beside)
    }

    /// Whether two sessions were run on the same computer. If either recorded no station, they are
    /// assumed to have been if they are in the same folder.
    fn shares_computer_with(&self, other: &Identity) -> bool {
        match (&self.station, &other.station) {
            (Some(own), Some(others)) => own == others,
            _ => self.lies_beside(other),
        }
    }

    fn describe(&self) -> String {
        let folder = self.folders[0].display();
        match &self.station {
            Some(station) => format!("{folder} (station {station})"),
            None => folder.to_string(),
        }
    }
}

/// Fails if the sessions of one ID and visit may belong to several people. The sessions must be
/// sorted oldest first.
pub fn check_one_person(
    id: &str,
    visit: u32,
    identities: &[&Identity],
    with_excluded: bool,
) -> Result<(), SharedId> {
    // Maps each session to the first session of the same person.
    let mut firsts = BTreeMap::<Uuid, Uuid>::new();
    for (place, identity) in identities.iter().enumerate() {
        let mut earlier = identities[..place].iter();
        let repeated = identity.repeats.or_else(|| {
            Some(
                earlier
                    .rfind(|earlier| identity.is_assumed_to_repeat(earlier))?
                    .session_id,
            )
        });
        let first = repeated.map(|earlier| firsts.get(&earlier).copied().unwrap_or(earlier));
        firsts.insert(identity.session_id, first.unwrap_or(identity.session_id));
    }
    let in_use = || {
        identities
            .iter()
            .filter(|identity| with_excluded || !identity.is_excluded)
    };
    let people: BTreeSet<Uuid> = in_use()
        .map(|identity| firsts[&identity.session_id])
        .collect();
    if people.len() < 2 {
        return Ok(());
    }
    Err(SharedId {
        id: id.to_owned(),
        visit,
        sessions: in_use().map(|identity| identity.describe()).collect(),
    })
}

/// Finds each set of sessions that share an ID and a visit by accident. `entries` must have each
/// session once, oldest first.
pub fn find_shared_ids<'a>(
    entries: impl IntoIterator<Item = &'a RosterEntry>,
    with_excluded: bool,
) -> Vec<(Vec<&'a RosterEntry>, SharedId)> {
    let mut visits = BTreeMap::<(PersonId, u32), Vec<&RosterEntry>>::new();
    for entry in entries {
        let visit = (entry.header.person(), entry.header.visit);
        visits.entry(visit).or_default().push(entry);
    }
    visits.retain(|_, sessions| sessions.len() > 1);
    let mut found = Vec::new();
    for ((person, visit), sessions) in visits {
        let identities: Vec<Identity> = sessions.iter().copied().map(Identity::of).collect();
        let identities = Vec::from_iter(&identities);
        if let Err(shared) = check_one_person(person.id, visit, &identities, with_excluded) {
            found.push((sessions, shared));
        }
    }
    found
}

/// Finds the sessions that would join one person's visits to another person's, because a shared ID
/// has been corrected in some visits but not in all. Each session is given with its person and its
/// visit.
pub fn missed_corrections(sessions: &[(PersonId, u32, &Identity)]) -> Vec<MissedCorrection> {
    let mut found = BTreeMap::new();
    for &(person, visit, corrected) in sessions {
        let Some(id) = corrected
            .recorded_id
            .as_deref()
            .filter(|&id| id != person.id)
        else {
            continue;
        };
        let old_person = PersonId { id, ..person };
        let sessions_with_old_id = || sessions.iter().filter(|(own, ..)| *own == old_person);
        let was_shared = sessions_with_old_id().any(|&(_, own_visit, identity)| {
            let was_known = identity.repeats.or(corrected.repeats).is_some();
            own_visit == visit && !was_known && !identity.shares_computer_with(corrected)
        });
        for &(_, own_visit, identity) in sessions_with_old_id().filter(|_| was_shared) {
            if own_visit != visit
                && identity.recorded_id.is_none()
                && identity.shares_computer_with(corrected)
            {
                let session = MissedCorrection {
                    session_id: identity.session_id,
                    folder: identity.describe(),
                    id: id.to_owned(),
                    new_id: person.id.to_owned(),
                };
                found.insert(identity.session_id, session);
            }
        }
    }
    found.into_values().collect()
}
