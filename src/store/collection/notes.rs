//! What is odd about a data set's sessions, taken together.

use std::collections::{BTreeMap, BTreeSet};

use super::Member;
use crate::session::event::Origin;
use crate::store::Note;

/// `members` are in order.
pub fn on_members(members: &[Member]) -> Vec<Note> {
    let mut notes = on_group_spellings(members);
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
    if members.iter().any(|member| member.is_superseded) {
        notes.push(Note::OneOfSeveral);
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

fn on_group_spellings(members: &[Member]) -> Vec<Note> {
    let mut by_group = BTreeMap::<(&String, String), BTreeSet<&String>>::new();
    for member in members {
        let group = (&member.study, member.group.to_lowercase());
        by_group.entry(group).or_default().insert(&member.group);
    }
    let mut notes = Vec::new();
    for ((study, _), spellings) in by_group {
        for (&one, &other) in spellings.iter().zip(spellings.iter().skip(1)) {
            notes.push(Note::GroupSpellings {
                study: study.clone(),
                one: one.clone(),
                other: other.clone(),
            });
        }
    }
    notes
}
