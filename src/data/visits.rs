//! What a participant's other sessions mean for the next.

use std::collections::BTreeSet;

use super::{Enrolment, Error, Manifest, Roster, Standing};
use crate::base::english::counted;
use crate::engine::plan::Block;
use crate::engine::tower::Problem;
use crate::study::{Group, Protocol, StudyBlock};

/// Why a visit may be a slip of the researcher's.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum VisitWarning {
    #[error("The study plans only {}.", counted(*.0 as usize, "visit"))]
    Unplanned(u32),
    #[error("There is no session for visit {0} in this data folder.")]
    Skipped(u32),
    #[error("Visit {0} was not finished.")]
    AfterUnfinished(u32),
    #[error("Visit {0} has been run already.")]
    BeforeLater(u32),
    #[error(
        "Too few fresh problems are left. Some from a session that was started over will come again."
    )]
    FewProblems,
}

/// Which of a participant's sessions fresh problems stay clear of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Avoid {
    EverySession,
    /// Only this is sure to leave enough for the planned visits.
    LatestOfOtherVisits,
}

impl Roster {
    pub fn visit_warning(
        &self,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Option<VisitWarning> {
        if let Some(planned) = protocol.visits
            && let Some(warning) = self.order_warning(planned, enrolment)
        {
            return Some(warning);
        }
        self.must_repeat_problems(protocol, enrolment)
            .then_some(VisitWarning::FewProblems)
    }

    fn must_repeat_problems(&self, protocol: &Protocol, enrolment: &Enrolment) -> bool {
        let mut blocks = protocol.groups.iter().flat_map(|group| &group.blocks);
        if !blocks.any(StudyBlock::is_fresh) {
            return false;
        }
        let counts = self.group_counts(protocol);
        let is_short = |avoid| {
            let assigned = self.assign_avoiding(avoid, &counts, protocol, enrolment);
            matches!(assigned, Err(Error::NoFreshProblems(_)))
        };
        is_short(Avoid::EverySession) && !is_short(Avoid::LatestOfOtherVisits)
    }

    fn order_warning(&self, planned: u32, enrolment: &Enrolment) -> Option<VisitWarning> {
        let visit = enrolment.visit.unwrap_or(1);
        if visit > planned {
            return Some(VisitWarning::Unplanned(planned));
        }
        for earlier in 1..visit {
            let sessions = || {
                self.visits(enrolment)
                    .filter(|entry| entry.header.visit == earlier)
            };
            if sessions().next().is_none() {
                return Some(VisitWarning::Skipped(earlier));
            }
            if sessions().all(|entry| entry.standing() == Standing::Unfinished) {
                return Some(VisitWarning::AfterUnfinished(earlier));
            }
        }
        let latest = self
            .visits(enrolment)
            .map(|entry| entry.header.visit)
            .max()?;
        (latest > visit).then_some(VisitWarning::BeforeLater(latest))
    }

    /// The problems that fresh blocks must avoid. They are taken from the plans and not the logs,
    /// because a cut session may yet be resumed.
    pub(super) fn problems_given(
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
