//! Tells a visit that one person did twice from two people who were given one ID.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use uuid::Uuid;

use super::{Error, RosterEntry, Standing};
use crate::session::event::PersonId;

/// What bears on whether a session is the same person's as others with its ID and visit.
#[derive(Clone, Debug)]
pub struct Claim {
    pub session_id: Uuid,
    repeats: Option<Uuid>,
    station: Option<String>,
    /// The researcher has said whose it is.
    pub is_corrected: bool,
    is_excluded: bool,
    /// Every folder that holds it.
    pub folders: Vec<PathBuf>,
}

impl Claim {
    pub fn of(entry: &RosterEntry) -> Claim {
        Claim {
            session_id: entry.header.session_id,
            repeats: entry.header.repeats,
            station: entry.header.station.clone(),
            is_corrected: entry.amendments.is_correction(),
            is_excluded: entry.is_excluded(),
            folders: vec![entry.folder.clone()],
        }
    }

    /// Before data format 3 a repeat was not recorded as one. A session that follows an unfinished
    /// one in the same folder is taken for its restart, unless their stations differ.
    fn restarts(&self, earlier: &Claim) -> bool {
        let is_beside = |own: &PathBuf| {
            let mut others = earlier.folders.iter();
            others.any(|other| other.parent() == own.parent())
        };
        let is_complete = |folder: &PathBuf| Standing::of(folder) == Standing::Complete;
        self.station == earlier.station
            && self.folders.iter().any(is_beside)
            && !earlier.folders.iter().any(is_complete)
    }
}

/// Refuses the sessions of one ID and visit, oldest first, if they may be of several people.
pub fn check_one_person(id: &str, visit: u32, claims: &[&Claim]) -> Result<(), Error> {
    // For each session, the first one that it is known to share its participant with.
    let mut firsts = BTreeMap::<Uuid, Uuid>::new();
    for (place, claim) in claims.iter().enumerate() {
        let restarted = || {
            claims[..place]
                .iter()
                .rfind(|earlier| claim.restarts(earlier))
        };
        let repeated = claim.repeats.or_else(|| Some(restarted()?.session_id));
        let first = repeated.map(|earlier| firsts.get(&earlier).copied().unwrap_or(earlier));
        firsts.insert(claim.session_id, first.unwrap_or(claim.session_id));
    }
    let is_open = |claim: &&&Claim| !claim.is_corrected && !claim.is_excluded;
    let open = || claims.iter().filter(is_open);
    let people: BTreeSet<Uuid> = open().map(|claim| firsts[&claim.session_id]).collect();
    if people.len() < 2 {
        return Ok(());
    }
    let describe = |claim: &&Claim| {
        let folder = claim.folders[0].display();
        match &claim.station {
            Some(station) => format!("{folder} (station {station})"),
            None => folder.to_string(),
        }
    };
    Err(Error::SharedId {
        id: id.to_owned(),
        visit,
        sessions: open().map(describe).collect(),
    })
}

/// The sessions that share an ID and a visit by accident, each set with the error that names them.
/// `entries` has each session once, oldest first.
pub fn accidents<'a>(
    entries: impl IntoIterator<Item = &'a RosterEntry>,
) -> Vec<(Vec<&'a RosterEntry>, Error)> {
    let mut visits = BTreeMap::<(PersonId, u32), Vec<&RosterEntry>>::new();
    for entry in entries {
        let visit = (entry.header.person(), entry.header.visit);
        visits.entry(visit).or_default().push(entry);
    }
    visits.retain(|_, sessions| sessions.len() > 1);
    let accident = |((person, visit), sessions): ((PersonId, u32), Vec<&'a RosterEntry>)| {
        let claims: Vec<Claim> = sessions.iter().copied().map(Claim::of).collect();
        let refusal = check_one_person(person.id, visit, &Vec::from_iter(&claims)).err()?;
        Some((sessions, refusal))
    };
    visits.into_iter().filter_map(accident).collect()
}
