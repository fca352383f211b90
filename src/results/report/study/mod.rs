//! The sections about one study: who took part, how they did, what they answered, and how reliable
//! their scores are.

mod answers;
mod breakdown;
mod differences;
mod enrolment;
mod manipulations;
mod paths;
mod prediction;
pub mod reliability;
mod results;
mod side_by_side;
mod versions;

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::data::{DataSet, Member};
use crate::engine::measure::Layout;
use crate::results::analysis::groups::Groups;
use crate::results::analysis::session::SessionResult;

/// The sessions of a data set that belong to one study.
pub struct StudyData<'a> {
    pub name: &'a str,
    /// The analysed sessions: one for each visit of each participant, sorted by participant and
    /// then by visit.
    pub sessions: Vec<&'a SessionResult>,
    /// The sessions that the results leave out because another session of the same visit is used
    /// instead.
    pub superseded: Vec<&'a SessionResult>,
    /// How many sessions are left out because they share an ID and a visit by accident.
    pub with_shared_ids: usize,
    /// All of the study's sessions, including those that are superseded, excluded or unreadable.
    pub enrolled: Vec<&'a Member>,
    /// The columns of the questions that were asked before the first block.
    fields: BTreeSet<&'a String>,
    layout: &'a Layout,
}

impl<'a> StudyData<'a> {
    /// `readable` has the study's sessions that could be read, of which there is at least one.
    pub fn new(
        data_set: &'a DataSet,
        readable: Vec<&'a SessionResult>,
        fields: BTreeSet<&'a String>,
    ) -> StudyData<'a> {
        let name = &readable[0].header.study;
        let is_own = |member: &&Member| member.study == *name;
        let members = data_set.members.iter().chain(&data_set.excluded);
        let (superseded, sessions) = readable
            .into_iter()
            .partition(|session| session.is_superseded);
        StudyData {
            name,
            sessions,
            superseded,
            with_shared_ids: data_set.with_shared_ids.iter().filter(is_own).count(),
            enrolled: members.filter(is_own).collect(),
            fields,
            layout: &data_set.layout,
        }
    }

    pub fn groups(&self) -> Groups<'a> {
        Groups::of(
            self.sessions
                .iter()
                .map(|session| session.header.group.as_str()),
        )
    }
}

pub fn participants(study: &StudyData) -> Markup {
    html! {
        (enrolment::section(study))
        (versions::section(study))
        (answers::sample(study))
    }
}

pub fn results(study: &StudyData) -> Markup {
    html! {
        (results::section(study))
        (answers::questionnaires(study))
    }
}
