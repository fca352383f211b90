//! Tells a visit that one person did twice from two people who were given one ID.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use uuid::Uuid;

use super::{RosterEntry, Standing};
use crate::english::counted;
use crate::session::event::PersonId;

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
        let is_beside = |own: &PathBuf| {
            let mut others = earlier.folders.iter();
            others.any(|other| other.parent() == own.parent())
        };
        let is_complete = |folder: &PathBuf| Standing::of(folder) == Standing::Complete;
        self.folders.iter().any(is_beside) && !earlier.folders.iter().any(is_complete)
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
