//! One study: who was run, how they did, what they answered, and how reliable their scores are.

mod answers;
mod breakdown;
mod comparison;
mod enrolment;
mod groups;
mod manipulations;
mod measures;
pub mod reliability;
mod results;
mod versions;

use groups::Groups;
use maud::{Markup, html};

use crate::data::{Collection, Member};
use crate::engine::measure::{Layout, Scores};
use crate::engine::plan::Plan;

/// The part of a data set that is one study's.
pub struct Study<'a> {
    pub name: &'a str,
    /// One for each participant and visit, in that order. There is at least one.
    pub sessions: &'a [Scores],
    /// That of each session, where it can be read.
    pub plans: &'a [Option<Plan>],
    /// The other sessions of visits that were run more than once.
    pub superseded: Vec<&'a Scores>,
    /// How many sessions are left out because they share an ID and a visit by accident.
    pub with_shared_ids: usize,
    /// Its sessions, and also those that are superseded, excluded or cannot be read.
    pub enrolled: Vec<&'a Member>,
    layout: &'a Layout,
}

impl<'a> Study<'a> {
    pub fn each(
        collection: &'a Collection,
        sessions: &'a [Scores],
        mut plans: &'a [Option<Plan>],
        superseded: &'a [Scores],
    ) -> Vec<Study<'a>> {
        let mut studies = Vec::new();
        for sessions in sessions.chunk_by(|one, next| one.header.study == next.header.study) {
            let name = &sessions[0].header.study;
            let is_own = |member: &&Member| member.study == *name;
            let members = collection.members.iter().chain(&collection.excluded);
            let (own_plans, later_plans) = plans.split_at(sessions.len());
            plans = later_plans;
            studies.push(Study {
                name,
                sessions,
                plans: own_plans,
                superseded: superseded
                    .iter()
                    .filter(|scores| scores.header.study == *name)
                    .collect(),
                with_shared_ids: collection.with_shared_ids.iter().filter(is_own).count(),
                enrolled: members.filter(is_own).collect(),
                layout: &collection.layout,
            });
        }
        studies
    }

    fn groups(&self) -> Groups<'a> {
        Groups::of(
            self.sessions
                .iter()
                .map(|scores| scores.header.group.as_str()),
        )
    }
}

pub fn section(study: &Study) -> Markup {
    html! {
        h2 { "Participants of " (study.name) }
        (enrolment::section(study))
        (versions::section(study))
        (answers::sample(study))
        h2 { "Results of " (study.name) }
        (results::section(study))
        (answers::questionnaires(study))
    }
}
