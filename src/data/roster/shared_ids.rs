//! Tells a visit that one person did twice from two people who were given one ID.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use uuid::Uuid;

use crate::base::english::counted;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::standing::Standing;
use crate::engine::session::event::PersonId;

/// What bears on whether a session is the same person's as others with its ID and visit.
#[derive(Clone, Debug)]
pub struct Claim {
    pub session_id: Uuid,
    repeats: Option<Uuid>,
    station: Option<String>,
    /// It is a real participant's, and would have recorded that it repeats another.
    is_strict: bool,
    /// The researcher has given it its ID or its visit.
    is_corrected: bool,
    is_excluded: bool,
    /// The ID that it was recorded under, if the researcher has ever changed that.
    recorded_id: Option<String>,
    /// Every folder that holds it.
    pub folders: Vec<PathBuf>,
}

/// Sessions that have one ID and visit by accident.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{} share the ID {id} and visit {visit}, and may be different people:\n    {}",
    counted(sessions.len(), "session"),
    sessions.join("\n    ")
)]
pub struct SharedId {
    id: String,
    visit: u32,
    /// Each one's folder and station.
    sessions: Vec<String>,
}

/// A session that still has a shared ID, although its computer's holder of that ID has another now.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{folder} still has the ID {id}, but the {id} of that computer has become {new_id} in another \
     visit. Correct it to {new_id} too. If it is the other {id}'s, then change it back afterwards"
)]
pub struct LeftBehind {
    pub session_id: Uuid,
    folder: String,
    id: String,
    new_id: String,
}

impl Claim {
    pub fn of(entry: &RosterEntry) -> Claim {
        let header = &entry.header;
        Claim {
            session_id: header.session_id,
            repeats: header.repeats,
            station: header.station.clone(),
            is_strict: header.format >= 3 && header.origin.counts(),
            is_corrected: entry.amendments.is_correction(),
            is_excluded: entry.is_excluded(),
            recorded_id: entry.amendments.recorded_id().map(String::from),
            folders: vec![entry.folder.clone()],
        }
    }

    /// Whether it is the same person's as an earlier session, although it did not record that.
    fn is_taken_to_repeat(&self, earlier: &Claim) -> bool {
        let stations = self.station.as_ref().zip(earlier.station.as_ref());
        if stations.is_some_and(|(own, other)| own != other) {
            return false;
        }
        self.is_corrected || earlier.is_corrected || (!self.is_strict && self.restarts(earlier))
    }

    /// Whether it follows an unfinished session in the same folder.
    fn restarts(&self, earlier: &Claim) -> bool {
        let is_complete = |folder: &PathBuf| Standing::of(folder) == Standing::Complete;
        self.lies_beside(earlier) && !earlier.folders.iter().any(is_complete)
    }

    fn lies_beside(&self, other: &Claim) -> bool {
        let is_beside = |own: &PathBuf| {
            let mut others = other.folders.iter();
            others.any(|other| other.parent() == own.parent())
        };
        self.folders.iter().any(is_beside)
    }

    /// Where no station was recorded, the folder has to tell.
    fn shares_computer_with(&self, other: &Claim) -> bool {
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

/// Refuses the sessions of one ID and visit, oldest first, if they may be of several people.
pub fn check_one_person(
    id: &str,
    visit: u32,
    claims: &[&Claim],
    with_excluded: bool,
) -> Result<(), SharedId> {
    // For each session, the first one that it shares its participant with.
    let mut firsts = BTreeMap::<Uuid, Uuid>::new();
    for (place, claim) in claims.iter().enumerate() {
        let mut earlier = claims[..place].iter();
        let repeated = claim.repeats.or_else(|| {
            Some(
                earlier
                    .rfind(|earlier| claim.is_taken_to_repeat(earlier))?
                    .session_id,
            )
        });
        let first = repeated.map(|earlier| firsts.get(&earlier).copied().unwrap_or(earlier));
        firsts.insert(claim.session_id, first.unwrap_or(claim.session_id));
    }
    let in_use = || {
        claims
            .iter()
            .filter(|claim| with_excluded || !claim.is_excluded)
    };
    let people: BTreeSet<Uuid> = in_use().map(|claim| firsts[&claim.session_id]).collect();
    if people.len() < 2 {
        return Ok(());
    }
    Err(SharedId {
        id: id.to_owned(),
        visit,
        sessions: in_use().map(|claim| claim.describe()).collect(),
    })
}

/// Each set of sessions that share an ID and a visit by accident. `entries` has each session once,
/// oldest first.
pub fn accidents<'a>(
    entries: impl IntoIterator<Item = &'a RosterEntry>,
    with_excluded: bool,
) -> Vec<(Vec<&'a RosterEntry>, SharedId)> {
    let mut visits = BTreeMap::<(PersonId, u32), Vec<&RosterEntry>>::new();
    for entry in entries {
        let visit = (entry.header.person(), entry.header.visit);
        visits.entry(visit).or_default().push(entry);
    }
    visits.retain(|_, sessions| sessions.len() > 1);
    let mut accidents = Vec::new();
    for ((person, visit), sessions) in visits {
        let claims: Vec<Claim> = sessions.iter().copied().map(Claim::of).collect();
        let claims = Vec::from_iter(&claims);
        if let Err(shared) = check_one_person(person.id, visit, &claims, with_excluded) {
            accidents.push((sessions, shared));
        }
    }
    accidents
}

/// The sessions that would join one person's visits to another's, because a shared ID has been
/// corrected in only some visits. Each of `sessions` is its person, its visit and its claim.
pub fn left_behind(sessions: &[(PersonId, u32, &Claim)]) -> Vec<LeftBehind> {
    let mut found = BTreeMap::new();
    for &(person, visit, corrected) in sessions {
        let Some(id) = corrected
            .recorded_id
            .as_deref()
            .filter(|&id| id != person.id)
        else {
            continue;
        };
        let holder = PersonId { id, ..person };
        let holders_sessions = || sessions.iter().filter(|(own, ..)| *own == holder);
        let was_shared = holders_sessions().any(|&(_, own_visit, claim)| {
            let was_known = claim.repeats.or(corrected.repeats).is_some();
            own_visit == visit && !was_known && !claim.shares_computer_with(corrected)
        });
        for &(_, own_visit, claim) in holders_sessions().filter(|_| was_shared) {
            if own_visit != visit
                && claim.recorded_id.is_none()
                && claim.shares_computer_with(corrected)
            {
                let session = LeftBehind {
                    session_id: claim.session_id,
                    folder: claim.describe(),
                    id: id.to_owned(),
                    new_id: person.id.to_owned(),
                };
                found.insert(claim.session_id, session);
            }
        }
    }
    found.into_values().collect()
}
