//! Joins groups, blocks, levels of tags and IDs whose names differ only in letter case or spacing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::fault::{Cause, Fault};
use super::messages::Messages;
use super::record::RecordedSession;
use crate::data::{Enrolment, Manifest, Roster};
use crate::engine::plan::tag_column;
use crate::engine::session::event::Origin;
use crate::files::table::TableRow;

/// How each block and each level of a tag was first spelled, in the study or in the tables.
#[derive(Default)]
pub struct Spellings {
    /// The first spelling of each name, by its column and its normalized form.
    by_name: HashMap<(String, String), String>,
    /// The first spelling of each name, by its column and by every spelling that has been met.
    by_spelling: HashMap<(String, String), String>,
}

impl Spellings {
    /// Collects the spellings that the study's stored sessions use. One session of each group and
    /// visit is enough to find all the blocks.
    pub fn of(roster: &Roster) -> Spellings {
        let mut spellings = Spellings::default();
        let mut seen = BTreeSet::new();
        for entry in &roster.entries {
            let header = &entry.header;
            for (tag, levels) in &header.tags {
                for level in levels {
                    spellings.first_of(&tag_column(tag), level);
                }
            }
            // A session.json that cannot be read is skipped here, because `verify` reports it.
            if seen.insert((&header.group, header.visit))
                && let Ok(manifest) = Manifest::read(&entry.folder)
            {
                for block in &manifest.plan.blocks {
                    spellings.first_of("block", &block.name);
                }
            }
        }
        spellings
    }

    /// Respells the row's block and tags, with a note on each new spelling.
    pub fn unify(&mut self, row: &mut TableRow, file: &Path, messages: &mut Messages) {
        let blocks = row.cells.iter_mut().filter(|(name, _)| *name == "block");
        let blocks = blocks.map(|(_, cell)| ("block".to_owned(), cell));
        let tags = row.prefixed.iter_mut();
        for (column, cell) in blocks.chain(tags.map(|(tag, cell)| (tag_column(tag), cell))) {
            let (first, is_new) = self.first_of(&column, &cell.text);
            if *first != cell.text {
                if is_new {
                    let number = row.number;
                    let text = &cell.text;
                    messages.note(
                        file,
                        format!("row {number}, column `{column}`: `{text}` is taken for `{first}`"),
                    );
                }
                cell.text.clone_from(first);
            }
        }
    }

    /// Returns the first spelling of a name, and whether `text` is a spelling that has not been met
    /// before.
    fn first_of(&mut self, column: &str, text: &str) -> (&String, bool) {
        let mut is_new = false;
        let spelling = self.by_spelling.entry((column.to_owned(), text.to_owned()));
        let first = spelling.or_insert_with(|| {
            is_new = true;
            let name = self.by_name.entry((column.to_owned(), normalized(text)));
            name.or_insert(text.to_owned()).clone()
        });
        (first, is_new)
    }
}

/// Spells each group as the study or the table first did, and each ID as the study does, with a
/// note on each change.
pub fn unify(sessions: &mut [RecordedSession], roster: &Roster, messages: &mut Messages) {
    unify_groups(sessions, roster, messages);
    unify_ids(sessions, roster, messages);
}

/// Returns a name in lower case, with single spaces and in one Unicode form, for comparing.
pub fn normalized(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase().nfc().collect()
}

fn unify_groups(sessions: &mut [RecordedSession], roster: &Roster, messages: &mut Messages) {
    let mut first_spellings = HashMap::new();
    for entry in &roster.entries {
        let group = &entry.header.group;
        first_spellings
            .entry(normalized(group))
            .or_insert(group.clone());
    }
    let mut noted = BTreeSet::new();
    for RecordedSession {
        source, row, group, ..
    } in sessions
    {
        let first = first_spellings
            .entry(normalized(group))
            .or_insert(group.clone());
        if first == group {
            continue;
        }
        let is_new_spelling = noted.insert(group.clone());
        if is_new_spelling {
            messages.note(
                &source.file,
                format!("row {row}, column `group`: `{group}` is taken for `{first}`"),
            );
        }
        group.clone_from(first);
    }
}

fn unify_ids(sessions: &mut [RecordedSession], roster: &Roster, messages: &mut Messages) {
    let mut by_id = BTreeMap::<String, Vec<&mut RecordedSession>>::new();
    for session in sessions {
        let alike = by_id.entry(session.participant.to_lowercase());
        alike.or_default().push(session);
    }
    for alike in by_id.into_values() {
        if are_several_people(&alike, messages) {
            continue;
        }
        let first = alike[0].participant.clone();
        let spelling = other_stored_spelling(&first, roster).unwrap_or(first);
        for session in alike.into_iter().filter(|own| own.participant != spelling) {
            let id = std::mem::replace(&mut session.participant, spelling.clone());
            let row = session.row;
            let note = format!("row {row}, column `participant_id`: {id} is taken for {spelling}");
            messages.note(&session.source.file, note);
        }
    }
}

/// Decides whether IDs that differ only in case must stay apart, which they must if they share a
/// visit. In some labs `ab` and `AB` are two people. That is certain if both have the same trial,
/// and otherwise the import is refused.
fn are_several_people(alike: &[&mut RecordedSession], messages: &mut Messages) -> bool {
    let mut are_several = false;
    for (place, session) in alike.iter().enumerate() {
        let has_same_visit = |other: &&&mut RecordedSession| {
            other.visit == session.visit && other.participant != session.participant
        };
        let Some(earlier_one) = alike[..place].iter().find(has_same_visit) else {
            continue;
        };
        are_several = true;
        let first = earlier_one.participant.clone();
        let other = session.participant.clone();
        let keys: HashSet<_> = earlier_one.each_trial().map(|trial| &trial.key).collect();
        let row = session.row;
        if session.each_trial().any(|trial| keys.contains(&trial.key)) {
            let note = format!(
                "row {row}, column `participant_id`: {first} and {other} differ only in case, and \
                 are stored as two people, since both have the same trial"
            );
            messages.note(&session.source.file, note);
        } else {
            let cause = Cause::IdSpelledTwice { first, other };
            messages.refuse(
                &session.source.file,
                Fault::in_cell(row, "participant_id", cause),
            );
        }
    }
    are_several
}

/// Returns the study's first spelling of this ID, if the study has the ID but never in this
/// spelling.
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
