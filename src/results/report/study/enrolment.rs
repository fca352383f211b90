//! The tables of who was enrolled, who completed, and who was excluded and why.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::StudyData;
use crate::engine::session::event::PersonId;
use crate::results::analysis::groups::Groups;
use crate::results::report::markup::table;

const HEADER: [&str; 8] = [
    "Group",
    "Visit",
    "Enrolled",
    "Sessions",
    "Completed",
    "Not completed",
    "Excluded",
    "Unreadable",
];

/// The counts for one group at one visit. A session is counted as only one of completed, not
/// completed and excluded. Any that remain could not be read.
#[derive(Default)]
struct Tally<'a> {
    people: BTreeSet<PersonId<'a>>,
    sessions: usize,
    completed: usize,
    not_completed: usize,
    excluded: usize,
}

pub fn section(study: &StudyData) -> Markup {
    let groups = Groups::of(study.enrolled.iter().map(|member| member.group.as_str()));
    let mut tallies = BTreeMap::<(&str, u32), Tally>::new();
    // The IDs of the sessions that were excluded or not completed, by group, visit and reason.
    let mut losses = BTreeMap::<(&str, u32, String), Vec<&str>>::new();
    for member in &study.enrolled {
        let tally = tallies.entry((&member.group, member.visit)).or_default();
        tally.people.insert(member.person());
        tally.sessions += 1;
        if let Some(reason) = &member.exclusion {
            tally.excluded += 1;
            let loss = (
                member.group.as_str(),
                member.visit,
                format!("excluded: {reason}"),
            );
            losses.entry(loss).or_default().push(&member.participant);
        }
    }
    let readable = study.sessions.iter().chain(&study.superseded);
    for session in readable.filter(|session| session.exclusion.is_none()) {
        let header = &session.header;
        let tally = tallies.entry((&header.group, header.visit)).or_default();
        let Some(reason) = session.why_incomplete else {
            tally.completed += 1;
            continue;
        };
        tally.not_completed += 1;
        let loss = (
            header.group.as_str(),
            header.visit,
            format!("not completed: {reason}"),
        );
        losses.entry(loss).or_default().push(&header.participant_id);
    }

    let counts = tallies.iter().map(|(&(group, visit), tally)| {
        let place = [groups.label(group).to_owned(), visit.to_string()];
        place
            .into_iter()
            .chain(tally.counts().map(|count| count.to_string()))
    });
    let reasons = losses.iter().map(|((group, visit, reason), ids)| {
        let group = groups.label(group).to_owned();
        [
            group,
            visit.to_string(),
            reason.clone(),
            ids.len().to_string(),
            ids.join(", "),
        ]
    });
    let has_excluded = study
        .sessions
        .iter()
        .any(|session| session.exclusion.is_some());
    html! {
        h3 { "Who was run" }
        (table("enrolment", &HEADER, counts))
        @if !losses.is_empty() {
            (table("losses", &["Group", "Visit", "Reason", "Sessions", "IDs"], reasons))
            p.note {
                "If a session was not completed, the results still include the trials that were "
                "finished in it. "
                @if has_excluded {
                    "The results also include the excluded sessions."
                } @else {
                    "The results include nothing from excluded sessions."
                }
            }
        }
        @if !study.superseded.is_empty() {
            p.note {
                "If a participant's visit was run more than once, the results use only one of its "
                "sessions: the first that was completed, or the first of all if none was "
                "completed."
            }
        }
    }
}

impl Tally<'_> {
    /// Returns the values for the columns in [`HEADER`], apart from the group and the visit.
    fn counts(&self) -> [usize; 6] {
        let accounted_for = self.completed + self.not_completed + self.excluded;
        [
            self.people.len(),
            self.sessions,
            self.completed,
            self.not_completed,
            self.excluded,
            self.sessions.saturating_sub(accounted_for),
        ]
    }
}
