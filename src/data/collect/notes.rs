//! What is odd about a data set's sessions, taken together.

use super::member::Member;
use super::outcome::Note;
use crate::engine::session::event::Origin;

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
    if members.iter().any(|member| member.is_superseded) {
        notes.push(Note::OneOfSeveral);
    }
    for person in members.chunk_by(|one, next| one.person() == next.person()) {
        let first = &person[0];
        if person.iter().any(|member| member.group != first.group) {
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
