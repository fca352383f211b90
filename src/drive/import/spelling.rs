//! Groups and IDs that differ only in letter case or spacing.

use std::collections::{BTreeSet, HashMap};

use super::rows::RecordedSession;
use crate::session::event::Origin;
use crate::store::{Enrolment, Roster};

/// Spells each group as the study or the table first did, and each ID as the study does. Returns a note on each
/// change.
pub fn unify(recorded: &mut [RecordedSession], roster: &Roster) -> Vec<String> {
    let mut notes = unify_groups(recorded, roster);
    notes.extend(unify_ids(recorded, roster));
    notes
}

/// Without the differences that nobody means.
fn bare(group: &str) -> String {
    Vec::from_iter(group.split_whitespace())
        .join(" ")
        .to_lowercase()
}

fn unify_groups(recorded: &mut [RecordedSession], roster: &Roster) -> Vec<String> {
    let mut spellings = HashMap::new();
    for entry in &roster.0 {
        spellings
            .entry(bare(&entry.header.group))
            .or_insert(entry.header.group.clone());
    }
    let mut noted = BTreeSet::new();
    let mut notes = Vec::new();
    for RecordedSession { row, group, .. } in recorded {
        let first = spellings.entry(bare(group)).or_insert(group.clone());
        if first != group && noted.insert(group.clone()) {
            notes.push(format!(
                "row {row}, column `group`: `{group}` is taken for `{first}`"
            ));
        }
        group.clone_from(first);
    }
    notes
}

/// A table may come from a lab in which `ab` and `AB` are two people, so where it has both, both are kept.
fn unify_ids(recorded: &mut [RecordedSession], roster: &Roster) -> Vec<String> {
    let mut spellings = HashMap::<String, Vec<String>>::new();
    let mut notes = Vec::new();
    for RecordedSession {
        row, participant, ..
    } in recorded.iter()
    {
        let alike = spellings.entry(participant.to_lowercase()).or_default();
        if alike.contains(participant) {
            continue;
        }
        notes.extend(alike.first().map(|first| {
            format!(
                "row {row}, column `participant_id`: {first} and {participant} differ only in case, and are stored \
                 as two people"
            )
        }));
        alike.push(participant.clone());
    }
    for RecordedSession {
        row, participant, ..
    } in recorded
    {
        let request = Enrolment::new(participant.clone(), Origin::Imported);
        let stored: Vec<&String> = roster
            .visits(&request)
            .map(|entry| &entry.header.participant_id)
            .collect();
        let is_a_slip =
            spellings[&participant.to_lowercase()].len() == 1 && !stored.contains(&&*participant);
        if let Some(first) = stored.first().filter(|_| is_a_slip) {
            notes.push(format!(
                "row {row}, column `participant_id`: {participant} is taken for {first}"
            ));
            participant.clone_from(first);
        }
    }
    notes
}
