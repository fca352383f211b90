//! Looks over a study after a collection, for what the researcher has to settle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use uuid::Uuid;

use super::outcome::Outcome;
use crate::base::english::series;
use crate::data::Roster;
use crate::data::roster::shared_ids::find_shared_ids;
use crate::engine::session::event::Origin;
use crate::study::Protocol;

/// `sources` says where each session was found.
pub fn review(
    roster: &Roster,
    protocol: &Protocol,
    sources: &BTreeMap<Uuid, PathBuf>,
    outcome: &mut Outcome,
) {
    for (entries, shared) in find_shared_ids(&roster.entries, false) {
        let mut lines = vec![shared.to_string()];
        for entry in entries {
            let name = entry.folder.file_name().unwrap_or_default().display();
            let source = sources.get(&entry.header.session_id);
            lines.extend(source.map(|source| format!("    {name} came from {}", source.display())));
        }
        lines.push("    Each is kept, and is left out of the results until you correct or exclude all but one".into());
        outcome.warn(&lines.join("\n"));
    }

    let mut spellings = BTreeMap::<_, BTreeSet<&str>>::new();
    for entry in roster.entries.iter().filter(|entry| !entry.is_excluded()) {
        let own = spellings.entry(entry.person_in_any_case()).or_default();
        own.insert(&entry.header.participant_id);
    }
    for ids in spellings.values().filter(|ids| ids.len() > 1) {
        outcome.warn(&format!(
            "the IDs {} differ only in letter case, and count as different people. If they are one \
             person's, correct or exclude a session",
            series(&Vec::from_iter(ids), "and")
        ));
    }

    let people = BTreeSet::from_iter(
        roster
            .entries
            .iter()
            .map(|entry| entry.person_in_any_case()),
    );
    for copy in &roster.withdrawn_copies {
        let id = &copy.header.participant_id;
        outcome.warn(&if people.contains(&copy.person_in_any_case()) {
            format!(
                "the session in {} has been withdrawn, and is left out of all results. Its ID has \
                 other sessions too, so delete that folder yourself",
                copy.folder.display()
            )
        } else {
            format!(
                "the participant {id} has withdrawn, and is left out of all results. Withdraw them \
                 here too, to delete their sessions"
            )
        });
    }
    for group in roster.lost_groups(protocol, Origin::Participant) {
        outcome.warn(&group.to_string());
    }
}
