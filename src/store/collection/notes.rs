//! What is odd about a data set's sessions, taken together.

use std::collections::{BTreeMap, BTreeSet};

use super::Member;
use crate::session::event::Origin;
use crate::store::Note;

/// `members` are in order.
pub fn on_members(members: &[Member]) -> Vec<Note> {
    let mut notes = Vec::new();
    for same_visit in members.chunk_by(Member::is_same_visit) {
        if let [first, _, ..] = same_visit {
            notes.push(Note::RepeatedVisit {
                study: first.study.clone(),
                participant: first.participant.clone(),
                visit: first.visit,
                count: same_visit.len(),
            });
        }
    }
    for person in members.chunk_by(|one, next| one.person() == next.person()) {
        let first = &person[0];
        if person
            .iter()
            .any(|member| member.group.to_lowercase() != first.group.to_lowercase())
        {
            notes.push(Note::SeveralGroups {
                study: first.study.clone(),
                participant: first.participant.clone(),
            });
        }
    }
    let studies = members
        .chunk_by(|one, next| one.study == next.study)
        .count();
    if studies > 1 {
        notes.push(Note::SeveralStudies(studies));
    }
    let is_simulated = |member: &&Member| member.origin == Origin::Simulated;
    let simulated = members.iter().filter(is_simulated).count();
    if simulated > 0 {
        notes.push(Note::SimulatedIncluded(simulated));
    }
    notes
}

/// For each study and each group's name in lower case, the ways in which it was written.
#[derive(Default)]
pub struct GroupSpellings(BTreeMap<(String, String), BTreeSet<String>>);

impl GroupSpellings {
    pub fn add(&mut self, member: &Member) {
        let group = (member.study.clone(), member.group.to_lowercase());
        let spellings = self.0.entry(group).or_default();
        spellings.insert(member.group.clone());
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for ((study, _), spellings) in &self.0 {
            for (one, other) in spellings.iter().zip(spellings.iter().skip(1)) {
                notes.push(Note::GroupSpellings {
                    study: study.clone(),
                    one: one.clone(),
                    other: other.clone(),
                });
            }
        }
        notes
    }
}
