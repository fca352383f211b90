//! Treats the first tries in a block as a psychometric test.

use std::collections::{BTreeMap, BTreeSet};

use super::stopping;
use crate::engine::session::event::PersonId;
use crate::results::analysis::comparison::{self, Case, Comparison, TrialFilter};
use crate::results::analysis::groups::Sample;
use crate::results::analysis::measures::{COUNTING, ITEM_SCORES, Measure};
use crate::results::analysis::session::SessionResult;

/// The two kinds of test, each as a filter for its trials and a list of its scores: first tries in
/// which the pieces are moved, and first tries at counting the moves.
const KINDS: [(TrialFilter, &[Measure]); 2] = [
    (
        |trial| trial.is_scored && trial.try_number == 1,
        &ITEM_SCORES,
    ),
    (
        |trial| trial.is_scored_count && trial.try_number == 1,
        &COUNTING,
    ),
];

/// The trials of one kind in one block at one visit.
pub struct Test<'a> {
    pub block: Comparison<'a>,
    pub measures: &'static [Measure],
    /// The participants for whom a stopping rule or the block's time limit may have ended the block
    /// early.
    stopped: BTreeSet<PersonId<'a>>,
}

impl<'a> Test<'a> {
    pub fn all(sessions: &[&'a SessionResult]) -> Vec<Test<'a>> {
        let mut tests = Vec::new();
        for (is_wanted, measures) in KINDS {
            for block in comparison::blocks(sessions, is_wanted) {
                let mut of_visit = sessions.to_vec();
                of_visit.retain(|session| session.header.visit == block.visit);
                let stopped = stopping::stopped_in(&block.block, &of_visit);
                tests.push(Test {
                    block,
                    measures,
                    stopped,
                });
            }
        }
        tests
    }

    pub fn cases_of(&self, sample: Sample) -> Vec<Case<'a>> {
        let cases = self.block.cases.iter().copied();
        cases.filter(|case| sample.has(case.session)).collect()
    }

    /// Whether a rule gave some participant fewer problems than another. That would inflate the
    /// reliability, because problems that are given only after others were passed agree with those
    /// others by design.
    pub fn is_cut_short(&self, cases: &[Case<'a>]) -> bool {
        let mut counts = BTreeMap::<PersonId, usize>::new();
        for case in cases {
            *counts.entry(case.session.person()).or_default() += 1;
        }
        let most = counts.values().max();
        let mut of_stopped = self.stopped.iter().filter_map(|person| counts.get(person));
        of_stopped.any(|count| Some(count) < most)
    }
}
