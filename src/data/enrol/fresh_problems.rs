//! The problems that a participant has been given already, which a block of fresh problems avoids.

use std::collections::BTreeSet;

use super::enrolment::Enrolment;
use crate::data::error::Error;
use crate::data::folder::manifest::Manifest;
use crate::data::roster::Roster;
use crate::engine::blueprint::{Group, StudyBlock};
use crate::engine::plan::Block;
use crate::engine::tower::Problem;

/// Which of a participant's earlier sessions a block of fresh problems must not repeat problems
/// from.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::data) enum Avoid {
    EverySession,
    /// Only the latest session of each other visit. Sessions that were started over are ignored,
    /// which is sure to leave enough problems for the planned visits.
    LatestOfOtherVisits,
}

impl Roster {
    /// Returns the problems that blocks of fresh problems must avoid. They are taken from the
    /// earlier sessions' plans and not from their logs, because an unfinished session may still be
    /// resumed.
    pub(in crate::data) fn problems_given(
        &self,
        avoid: Avoid,
        group: &Group,
        enrolment: &Enrolment,
        new_visit: u32,
    ) -> Result<BTreeSet<Problem>, Error> {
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
