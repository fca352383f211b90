//! Counts the participants that each group has at each visit.

use std::collections::BTreeMap;

use super::listed::ListedSession;
use crate::data::Standing;
use crate::study::{Protocol, Role};

/// The counts for one group at one visit. Each person counts once, by their best session. Pilots do
/// not count.
#[derive(Debug, PartialEq)]
pub struct Progress {
    pub who: String,
    pub complete: usize,
    pub unfinished: usize,
    pub excluded: usize,
}

/// How far a person's session got, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reached {
    Excluded,
    Unfinished,
    Complete,
}

impl Progress {
    /// Counts each of the study's groups at each visit, and then any other groups or visits that
    /// its sessions have.
    pub fn of(protocol: &Protocol, sessions: &[ListedSession]) -> Vec<Progress> {
        let mut cells = BTreeMap::<(String, u32), BTreeMap<String, Reached>>::new();
        for session in sessions {
            let header = &session.entry.header;
            if header.origin.is_real() {
                let group = protocol.present_name(&header.group).to_lowercase();
                let people = cells.entry((group, header.visit)).or_default();
                let best = people
                    .entry(session.entry.id_in_any_case())
                    .or_insert(Reached::Excluded);
                *best = reached(session).max(*best);
            }
        }
        let mut all = Vec::new();
        for role in Role::all_in(protocol) {
            let cell = (protocol.groups[role.group].name.to_lowercase(), role.visit);
            all.push(Progress::count(
                role.describe(protocol),
                cells.remove(&cell).unwrap_or_default(),
            ));
        }
        for ((group, visit), people) in cells {
            all.push(Progress::count(
                format!("{group} visit {visit}").trim().into(),
                people,
            ));
        }
        all
    }

    fn count(who: String, people: BTreeMap<String, Reached>) -> Progress {
        let count = |wanted| {
            people
                .values()
                .filter(|&&reached| reached == wanted)
                .count()
        };
        Progress {
            who,
            complete: count(Reached::Complete),
            unfinished: count(Reached::Unfinished),
            excluded: count(Reached::Excluded),
        }
    }

    pub fn in_words(&self) -> String {
        let mut counts = vec![format!("{} complete", self.complete)];
        for (count, word) in [(self.unfinished, "unfinished"), (self.excluded, "excluded")] {
            if count > 0 {
                counts.push(format!("{count} {word}"));
            }
        }
        counts.join(", ")
    }
}

fn reached(session: &ListedSession) -> Reached {
    if session.entry.is_excluded() {
        Reached::Excluded
    } else if session.standing == Standing::Complete {
        Reached::Complete
    } else {
        Reached::Unfinished
    }
}
