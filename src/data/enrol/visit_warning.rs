//! Warns the researcher when a visit does not follow from the participant's earlier sessions.

use super::enrolment::Enrolment;
use super::past::Avoid;
use crate::base::english::counted;
use crate::data::error::{EnrolError, Error};
use crate::data::folder::standing::Standing;
use crate::data::roster::Roster;
use crate::engine::blueprint::StudyBlock;
use crate::study::Protocol;

/// A reason to think that the researcher has chosen the wrong visit, or should know something
/// before it starts.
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
        "Too few fresh problems are left. Some problems from a session that was started over will \
         be given again."
    )]
    FewProblems,
    #[error(
        "This ID may belong to somebody who has withdrawn. If you go on, a new participant begins \
         under it."
    )]
    MayHaveWithdrawn,
}

impl Roster {
    pub fn visit_warning(
        &self,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Option<VisitWarning> {
        let marks = self
            .withdrawn
            .marks_of(enrolment.origin, &enrolment.participant);
        if enrolment.origin.is_real() && marks > 0 && self.visits(enrolment).next().is_none() {
            return Some(VisitWarning::MayHaveWithdrawn);
        }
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
        let runs_out = |avoid| {
            let assigned = self.assign_avoiding(avoid, &counts, protocol, enrolment);
            matches!(assigned, Err(Error::Enrol(EnrolError::NoFreshProblems(_))))
        };
        runs_out(Avoid::EverySession) && !runs_out(Avoid::LatestOfOtherVisits)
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
}
