//! What a participant's other sessions mean for the next.

use std::collections::BTreeSet;

use super::{Enrolment, Error, Manifest, Roster, Standing};
use crate::english::counted;
use crate::protocol::{Block, Group, Protocol, SessionSeed};
use crate::puzzle::Problem;

/// Why a visit may be a slip of the researcher's.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum VisitDoubt {
    #[error("The study plans only {}.", counted(*.0 as usize, "visit"))]
    Unplanned(u32),
    #[error("There is no session for visit {0} in this data folder.")]
    Skipped(u32),
    #[error("Visit {0} was not finished.")]
    AfterUnfinished(u32),
    #[error("Visit {0} has been run already.")]
    BeforeLater(u32),
}

impl Roster {
    /// `None` also in a study that says nothing of visits.
    pub fn visit_doubt(&self, protocol: &Protocol, enrolment: &Enrolment) -> Option<VisitDoubt> {
        let planned = protocol.visits?;
        let visit = enrolment.visit.unwrap_or(1);
        if visit > planned {
            return Some(VisitDoubt::Unplanned(planned));
        }
        for earlier in 1..visit {
            let sessions = || {
                self.visits(enrolment)
                    .filter(|entry| entry.header.visit == earlier)
            };
            if sessions().next().is_none() {
                return Some(VisitDoubt::Skipped(earlier));
            }
            if sessions().all(|entry| entry.standing() == Standing::Unfinished) {
                return Some(VisitDoubt::AfterUnfinished(earlier));
            }
        }
        let latest = self
            .visits(enrolment)
            .map(|entry| entry.header.visit)
            .max()?;
        (latest > visit).then_some(VisitDoubt::BeforeLater(latest))
    }

    /// The problems that fresh blocks must avoid. They are taken from the plans and not the logs,
    /// because a cut session may yet be resumed.
    pub(super) fn problems_given(
        &self,
        protocol: &Protocol,
        group: &Group,
        enrolment: &Enrolment,
        seed: SessionSeed,
    ) -> Result<BTreeSet<Problem>, Error> {
        let mut given = BTreeSet::new();
        if !group.blocks_in(seed.visit).any(Block::is_fresh) {
            return Ok(given);
        }
        let mut visits_run = BTreeSet::new();
        for entry in self.visits(enrolment) {
            let plan = Manifest::read(&entry.folder)?.plan;
            given.extend(plan.blocks.iter().flat_map(Block::problems));
            visits_run.insert(entry.header.visit);
        }
        // One that was run on another computer had what the same seed gives here.
        let planned = 1..=protocol.visits.unwrap_or(1);
        for visit in planned.filter(|visit| *visit < seed.visit && !visits_run.contains(visit)) {
            let plan = protocol.plan(group, SessionSeed { visit, ..seed }, 0, &given)?;
            given.extend(plan.blocks.iter().flat_map(Block::problems));
        }
        Ok(given)
    }
}
