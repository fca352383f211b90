//! Groups and IDs that differ only in letter case or spacing.

use std::collections::{BTreeSet, HashMap};

use super::findings::Findings;
use super::record::RecordedSession;
use crate::session::event::Origin;
use crate::store::{Enrolment, Roster};

/// The ways in which the table spells each ID, by the ID in lower case.
type IdSpellings = HashMap<String, Vec<String>>;

/// Spells each group as the study or the table first did, and each ID as the study does, with a
/// note on each change.
pub fn unify(sessions: &mut [RecordedSession], roster: &Roster, findings: &mut Findings) {
    unify_groups(sessions, roster, findings);
    unify_ids(sessions, roster, findings);
}

/// A group's name without the differences that nobody means.
pub fn bare(group: &str) -> String {
    let words: Vec<&str> = group.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

fn unify_groups(sessions: &mut [RecordedSession], roster: &Roster, findings: &mut Findings) {
    let mut first_spellings = HashMap::new();
    for entry in &roster.entries {
        let group = &entry.header.group;
        first_spellings.entry(bare(group)).or_insert(group.clone());
    }
    let mut noted = BTreeSet::new();
    for RecordedSession {
        source, row, group, ..
    } in sessions
    {
        let first = first_spellings.entry(bare(group)).or_insert(group.clone());
        if first == group {
            continue;
        }
        let is_new_spelling = noted.insert(group.clone());
        if is_new_spelling {
            findings.note(
                &source.file,
                format!("row {row}, column `group`: `{group}` is taken for `{first}`"),
            );
        }
        group.clone_from(first);
    }
}

/// A table may come from a lab in which `ab` and `AB` are two people, so where it has both, both
/// are kept.
fn unify_ids(sessions: &mut [RecordedSession], roster: &Roster, findings: &mut Findings) {
    let spellings = id_spellings(sessions, findings);
    for session in sessions {
        let id = &session.participant;
        let has_one_spelling = spellings[&id.to_lowercase()].len() == 1;
        if has_one_spelling && let Some(stored) = other_stored_spelling(id, roster) {
            findings.note(
                &session.source.file,
                format!(
                    "row {}, column `participant_id`: {id} is taken for {stored}",
                    session.row
                ),
            );
            session.participant = stored;
        }
    }
}

/// Also adds a note for each spelling of an ID after its first.
fn id_spellings(sessions: &[RecordedSession], findings: &mut Findings) -> IdSpellings {
    let mut spellings = IdSpellings::new();
    for session in sessions {
        let id = &session.participant;
        let alike = spellings.entry(id.to_lowercase()).or_default();
        if alike.contains(id) {
            continue;
        }
        if let Some(first) = alike.first() {
            findings.note(
                &session.source.file,
                format!(
                    "row {}, column `participant_id`: {first} and {id} differ only in case, \
                 and are stored as two people",
                    session.row
                ),
            );
        }
        alike.push(id.clone());
    }
    spellings
}

/// How the study first spelled this ID, if it has the ID but never in this spelling.
fn other_stored_spelling(id: &str, roster: &Roster) -> Option<String> {
    let enrolment = Enrolment::new(id.to_owned(), Origin::Imported);
    let stored: Vec<&str> = roster
        .visits(&enrolment)
        .map(|entry| entry.header.participant_id.as_str())
        .collect();
    if stored.contains(&id) {
        return None;
    }
    stored.first().map(|&first| first.to_owned())
}
