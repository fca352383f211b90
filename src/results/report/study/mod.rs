//! The sections about one study: who took part, how they did, what they answered, and how reliable
//! their scores are.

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

use crate::data::{DataSet, Member};
use crate::engine::measure::{Layout, Scores};
use crate::engine::plan::Plan;

/// The sessions of a data set that belong to one study.
pub struct StudyData<'a> {
    pub name: &'a str,
    /// The analysed sessions: one for each visit of each participant, sorted by participant and
    /// then by visit. There is at least one.
    pub sessions: &'a [Scores],
    /// The plan of each analysed session, or `None` where the plan cannot be read.
    pub plans: &'a [Option<Plan>],
    /// The sessions that the results leave out because another session of the same visit is used
    /// instead.
    pub superseded: Vec<&'a Scores>,
    /// How many sessions are left out because they share an ID and a visit by accident.
    pub with_shared_ids: usize,
    /// All of the study's sessions, including those that are superseded, excluded or unreadable.
    pub enrolled: Vec<&'a Member>,
    layout: &'a Layout,
}

impl<'a> StudyData<'a> {
    pub fn each(
        data_set: &'a DataSet,
        sessions: &'a [Scores],
        mut plans: &'a [Option<Plan>],
        superseded: &'a [Scores],
    ) -> Vec<StudyData<'a>> {
        let mut studies = Vec::new();
        for sessions in sessions.chunk_by(|one, next| one.header.study == next.header.study) {
            let name = &sessions[0].header.study;
            let is_own = |member: &&Member| member.study == *name;
            let members = data_set.members.iter().chain(&data_set.excluded);
            let (own_plans, later_plans) = plans.split_at(sessions.len());
            plans = later_plans;
            studies.push(StudyData {
                name,
                sessions,
                plans: own_plans,
                superseded: superseded
                    .iter()
                    .filter(|scores| scores.header.study == *name)
                    .collect(),
                with_shared_ids: data_set.with_shared_ids.iter().filter(is_own).count(),
                enrolled: members.filter(is_own).collect(),
                layout: &data_set.layout,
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

pub fn section(study: &StudyData) -> Markup {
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
