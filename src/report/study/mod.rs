//! One study: who was run, how they did, what they answered, and how reliable their scores are.

mod answers;
mod comparison;
mod enrolment;
mod groups;
mod manipulations;
mod measures;
pub mod reliability;
mod results;

use groups::Groups;
use maud::{Markup, html};

use crate::measure::{Layout, Scores};
use crate::protocol::Plan;
use crate::store::{Collection, Member};

/// The part of a data set that is one study's.
pub struct Study<'a> {
    pub name: &'a str,
    /// By participant and visit. There is at least one.
    pub sessions: &'a [Scores],
    /// That of each session, where it can be read.
    pub plans: &'a [Option<Plan>],
    /// These sessions, and also those that are excluded or cannot be read.
    pub enrolled: Vec<&'a Member>,
    layout: &'a Layout,
}

impl<'a> Study<'a> {
    pub fn each(
        collection: &'a Collection,
        sessions: &'a [Scores],
        mut plans: &'a [Option<Plan>],
    ) -> Vec<Study<'a>> {
        let mut studies = Vec::new();
        for sessions in sessions.chunk_by(|one, next| one.header.study == next.header.study) {
            let name = &sessions[0].header.study;
            let members = collection.members.iter().chain(&collection.excluded);
            let (own_plans, later_plans) = plans.split_at(sessions.len());
            plans = later_plans;
            studies.push(Study {
                name,
                sessions,
                plans: own_plans,
                enrolled: members.filter(|member| member.study == *name).collect(),
                layout: &collection.layout,
            });
        }
        studies
    }

    /// Where a visit was run more than once, one session stands for it.
    fn one_per_visit(&self) -> Vec<&'a Scores> {
        let visits = self.sessions.chunk_by(|one, next| {
            one.header.person() == next.header.person() && one.header.visit == next.header.visit
        });
        let best =
            |sessions: &'a [Scores]| sessions.iter().min_by_key(|scores| scores.rank_in_visit());
        visits.filter_map(best).collect()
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
        (answers::sample(study))
        h2 { "Results of " (study.name) }
        (results::section(study))
        (answers::questionnaires(study))
    }
}
