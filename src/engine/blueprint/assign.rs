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

/// What a participant has had in their other sessions.
#[derive(Default)]
pub struct Past {
    /// The problems that `fresh` blocks avoid.
    pub problems: BTreeSet<Problem>,
    pub has_consented: bool,
    /// The names of the questions that they have answered or skipped.
    pub answered: BTreeSet<String>,
}

impl Blueprint {
    /// Whether a later visit may leave out the consent or a field.
    pub fn asks_anything_once(&self) -> bool {
        self.consent_once || self.fields.iter().any(|field| field.once)
    }

    /// The past of somebody who has finished every visit before this one, without its problems.
    pub fn usual_past(&self, visit: u32) -> Past {
        let fields = self.fields.iter().filter(|_| visit > 1);
        Past {
            problems: BTreeSet::new(),
            has_consented: visit > 1,
            answered: fields.map(|field| field.name.clone()).collect(),
        }
    }

    /// Takes out of a plan whatever is asked only once, and has been asked.
    pub fn leave_out_asked(&self, plan: &mut Plan, past: &Past) {
        if self.consent_once && past.has_consented {
            plan.consent = None;
            plan.consent_items.clear();
        }
        plan.fields
            .retain(|field| !(field.once && past.answered.contains(&field.name)));
    }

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
    /// says about the study and the plan.
    pub fn draw_session(
        &self,
        header: &mut Header,
        Assignment { group, latin_row }: Assignment,
        past: &Past,
    ) -> Result<Plan, OutOfProblems> {
        let row = latin_row.unwrap_or(0);
        let mut plan = self.plan(group, header.session_seed(), row, &past.problems)?;
        self.leave_out_asked(&mut plan, past);
        header.study.clone_from(&self.study);
        header.group.clone_from(&group.name);
        header.latin_row = latin_row;
        header.groups = (self.groups.iter())
            .filter(|group| !group.name.is_empty())
            .map(|group| (group.name.clone(), group.formerly.clone()))
            .collect();
        let is_alike =
            |other: &&Group| other.name != group.name && other.is_like(group, header.visit);
        header.groups_alike = self
            .groups
            .iter()
            .filter(is_alike)
            .map(|other| other.name.clone())
            .collect();
        header.describe(&plan);
        let blocks = self.groups.iter().flat_map(|group| &group.blocks);
        header.features = Some(Feature::used_by(
            blocks.map(|block| &block.plan),
            &self.setup,
        ));
        Ok(plan)
    }
}
