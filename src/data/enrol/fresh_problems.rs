//! The problems that a participant has been given already, which a block of fresh problems avoids.

use std::collections::BTreeSet;

use super::enrolment::Enrolment;
use super::error::EnrolError;
use crate::data::folder::manifest::Manifest;
use crate::data::roster::Roster;
use crate::engine::plan::Block;
use crate::engine::tower::Problem;
use crate::study::{Group, StudyBlock};

/// Which of a participant's sessions fresh problems stay clear of.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::data) enum Avoid {
    EverySession,
    /// Only this is sure to leave enough for the planned visits.
    LatestOfOtherVisits,
}

impl Roster {
    /// The problems that fresh blocks must avoid. They are taken from the plans and not the logs,
    /// because a cut session may yet be resumed.
    pub(in crate::data) fn problems_given(
        &self,
        avoid: Avoid,
        group: &Group,
        enrolment: &Enrolment,
        new_visit: u32,
    ) -> Result<BTreeSet<Problem>, EnrolError> {
        let mut given = BTreeSet::new();
        if !group.blocks_in(new_visit).any(StudyBlock::is_fresh) {
            return Ok(given);
        }
        let mut visits_run = BTreeSet::new();
        for entry in self.visits(enrolment).rev() {
            let visit = entry.header.visit;
            let is_started_over = !visits_run.insert(visit) || visit == new_visit;
            if is_started_over && avoid == Avoid::LatestOfOtherVisits {
                continue;
            }
            let plan = Manifest::read(&entry.folder)?.plan;
            given.extend(plan.blocks.iter().flat_map(Block::problems));
        }
        Ok(given)
    }
}
