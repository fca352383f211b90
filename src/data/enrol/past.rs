//! What a participant has been given and asked already, so that a later visit need not repeat it.

use std::collections::BTreeSet;

use super::enrolment::Enrolment;
use crate::data::error::Error;
use crate::data::folder::manifest::Manifest;
use crate::data::folder::stored::Stored;
use crate::data::roster::Roster;
use crate::engine::blueprint::{Group, Past, StudyBlock};
use crate::engine::plan::Block;
use crate::engine::session::event::{Event, Origin};
use crate::engine::tower::Problem;
use crate::study::Protocol;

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
    /// Finds what this participant's stored sessions mean for a new one at this visit.
    pub(super) fn past(
        &self,
        avoid: Avoid,
        protocol: &Protocol,
        group: &Group,
        enrolment: &Enrolment,
    ) -> Result<Past, Error> {
        let visit = enrolment.visit.unwrap_or(1);
        let mut past = Past {
            problems: self.problems_given(avoid, group, enrolment, visit)?,
            ..Past::default()
        };
        // The logs decide, and not the number of the visit. Somebody whose first visit was imported,
        // cut short or run elsewhere must still be asked. So must somebody whose visit is excluded,
        // because no export would have their answers.
        let earlier = self
            .visits(enrolment)
            .filter(|entry| entry.header.visit < visit && !entry.is_excluded());
        for entry in earlier.filter(|_| protocol.asks_anything_once()) {
            let records = Stored::open(&entry.folder)?
                .into_iter()
                .flat_map(|own| own.records);
            for record in records {
                match record.event {
                    Event::Consent => past.has_consented = true,
                    // An import has an empty answer where its table had no value.
                    Event::Answer(answer)
                        if answer.value.is_empty() && entry.header.origin == Origin::Imported => {}
                    Event::Answer(answer) => past.answered.extend([answer.name]),
                    _ => {}
                }
            }
        }
        Ok(past)
    }

    /// Returns the problems that blocks of fresh problems must avoid. They are taken from the
    /// earlier sessions' plans and not from their logs, because an unfinished session may still be
    /// resumed.
    fn problems_given(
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
