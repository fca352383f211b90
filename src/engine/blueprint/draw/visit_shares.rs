//! Divides the problems that can be generated among a study's visits.
//!
//! A visit may be run on a computer that knows nothing of the earlier visits, and a participant's
//! problems must not be predictable from their ID. So each visit draws from its own share of the
//! problems, and the shares are the same for every participant.

use std::collections::BTreeMap;

use crate::base::random::Random;
use crate::engine::blueprint::Forms;
use crate::engine::tower::Problem;

/// Says which visit each problem belongs to, for one group.
pub struct VisitShares {
    file_seed: u64,
    visits: u32,
    /// These forms are reserved for their visits and blocks, so that no share can be too small.
    forms: Forms,
    /// The visits and blocks that each problem of those forms is reserved for.
    reserved: BTreeMap<Problem, Vec<(u32, String)>>,
    /// The first visit that has a reserved problem, by that problem in standard colours. Its
    /// recolourings belong to the same visit.
    first_visits: BTreeMap<Problem, u32>,
}

impl VisitShares {
    pub fn around(forms: Forms, visits: u32, file_seed: u64) -> VisitShares {
        let mut reserved = BTreeMap::<Problem, Vec<_>>::new();
        let mut first_visits = BTreeMap::new();
        for (owner, form) in &forms {
            for &problem in form {
                reserved.entry(problem).or_default().push(owner.clone());
                let standard = problem.in_standard_colours();
                first_visits.entry(standard).or_insert(owner.0);
            }
        }
        VisitShares {
            file_seed,
            visits,
            forms,
            reserved,
            first_visits,
        }
    }

    /// The form that is reserved for a block at a planned visit.
    pub fn form(&self, visit: u32, block: &str) -> Option<&Vec<Problem>> {
        self.forms.get(&(visit, block.to_owned()))
    }

    /// Whether a block may draw this problem at this visit. A visit beyond the planned ones may
    /// draw any problem that is not reserved.
    pub fn allows(&self, visit: u32, block: &str, problem: &Problem) -> bool {
        if let Some(owners) = self.reserved.get(problem) {
            return owners
                .iter()
                .any(|owner| owner.0 == visit && owner.1 == block);
        }
        visit > self.visits || self.visit_of(problem.in_standard_colours()) == visit
    }

    fn visit_of(&self, standard: Problem) -> u32 {
        let by_lot = || {
            let mut lot = Random::new(self.file_seed, &["visit", &standard.default_name()]);
            1 + lot.below(self.visits as usize) as u32
        };
        self.first_visits
            .get(&standard)
            .copied()
            .unwrap_or_else(by_lot)
    }
}
