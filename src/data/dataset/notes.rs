//! Finds what an analyst should know about a data set as a whole, such as repeated visits.

use super::member::Member;
use super::outcome::Note;
use crate::engine::session::event::Origin;

/// Returns the notes about a data set. `members` must be sorted by study, participant and visit.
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
