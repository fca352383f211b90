//! Chooses a participant's group and row of the Latin square, and completes their session's header.

use std::collections::BTreeSet;

use super::{BlockOrder, Blueprint, Group, OutOfProblems};
use crate::base::random::Random;
use crate::engine::plan::{Feature, Plan};
use crate::engine::session::event::Header;
use crate::engine::tower::Problem;

/// A participant's group, and their row of its Latin square if the study has one.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub group: &'a Group,
    pub latin_row: Option<usize>,
}

impl Blueprint {
    /// Whether participants differ in their group or in their row of a Latin square.
    pub fn has_anything_to_balance(&self) -> bool {
        self.groups.len() > 1 || self.latin_rows(&self.groups[0], 1) > 1
    }

    /// How many rows a group's Latin square has at a visit. It is 0 if the study has no square.
    pub fn latin_rows(&self, group: &Group, visit: u32) -> usize {
        match self.block_order {
            BlockOrder::Latin => group.latin_rows(visit),
            BlockOrder::Fixed | BlockOrder::Random => 0,
        }
    }

    /// Draws one of the smallest groups. `sizes` has a count for each group.
    pub fn smallest_group(&self, sizes: &[usize], seed: u64, id: &str) -> &Group {
        let smallest = (0..sizes.len()).filter(|&index| sizes.get(index) == sizes.iter().min());
        &self.groups[*Random::new(seed, &["group", id]).pick(&Vec::from_iter(smallest))]
    }

    /// Draws one of the least used rows. `users` has a count for each row. Rows that were given out
    /// in turn would reveal the order in which people came, and so their IDs.
    pub fn least_used_row(users: &[usize], header: &Header) -> Option<usize> {
        let mut rows = Vec::from_iter(0..users.len());
        let mut random = header.session_seed().random_for(&["row"]);
        random.shuffle(&mut rows);
        rows.into_iter().min_by_key(|&row| users[row])
    }

    /// Draws the plan that follows from the header's ID, visit and seed, and fills in what the header
    /// says about the study and the plan. `fresh` blocks avoid the problems in `given`.
    pub fn draw_session(
        &self,
        header: &mut Header,
        Assignment { group, latin_row }: Assignment,
        given: &BTreeSet<Problem>,
    ) -> Result<Plan, OutOfProblems> {
        let plan = self.plan(group, header.session_seed(), latin_row.unwrap_or(0), given)?;
        header.study.clone_from(&self.study);
        header.group.clone_from(&group.name);
        header.latin_row = latin_row;
        header.groups = (self.groups.iter())
            .filter(|group| !group.name.is_empty())
            .map(|group| (group.name.clone(), group.formerly.clone()))
            .collect();
        header.questions = plan.questions().cloned().collect();
        header.trial_questions = plan.trial_questions();
        header.tags = plan.tags();
        header.has_own_pages = plan.has_own_pages();
        header.has_probes = plan.has_probes();
        header.count_minima = plan.count_minima();
        header.puzzles = plan.puzzles();
        let blocks = self.groups.iter().flat_map(|group| &group.blocks);
        header.features = Some(Feature::used_by(
            blocks.map(|block| &block.plan),
            &self.setup,
        ));
        Ok(plan)
    }
}
