//! Draws one participant's plan from a study: the order of the blocks, and any problems that are
//! generated for that participant alone.

mod entropy;
mod order;
mod problems;
mod shortage;
mod visit_shares;

use std::collections::BTreeSet;

use problems::{ShareTest, draw_problems};
use visit_shares::VisitShares;

use super::{Blueprint, DEFAULT_SEED, Group, StudyBlock};
use crate::engine::plan::{Block, Plan, SessionSeed, Style};
use crate::engine::session::event::Device;
use crate::engine::tower::Problem;

pub use problems::OutOfProblems;
pub use shortage::shortage;

impl Blueprint {
    /// Draws the plan of one session. `given` holds the problems of the participant's other
    /// sessions, which `fresh` blocks avoid.
    pub fn plan(
        &self,
        group: &Group,
        seed: SessionSeed,
        latin_row: usize,
        given: &BTreeSet<Problem>,
    ) -> Result<Plan, OutOfProblems> {
        let blocks = group.ordered_blocks(self.block_order, seed, latin_row);
        let mut taken = given.clone();
        if blocks.iter().any(StudyBlock::is_fresh) {
            taken.extend(group.fixed_problems());
        }
        let file_seed = self.seed.unwrap_or(DEFAULT_SEED);
        let shares = VisitShares::of(group, self.visits.unwrap_or(1), file_seed);
        let is_in_share = shares.as_ref().map(|shares| {
            move |block: &str, problem: &Problem| shares.allows(seed.visit, block, problem)
        });
        let is_in_share = is_in_share.as_ref().map(|test| test as ShareTest);
        let blocks = draw_problems(blocks, taken, seed, file_seed, is_in_share)?;
        Ok(self.plan_of(blocks, group.style.clone()))
    }

    /// The kinds of device on which the study may be done in a browser.
    pub fn devices(&self) -> Vec<Device> {
        match &self.online.devices {
            Some(devices) => devices.clone(),
            None if self.everything().needs_keyboard() => vec![Device::Computer],
            None => vec![Device::Computer, Device::Tablet, Device::Phone],
        }
    }

    /// Puts every block of every group and visit into one plan, for checking which fonts and
    /// devices the study needs.
    pub fn everything(&self) -> Plan {
        let mut blocks = Vec::new();
        for group in &self.groups {
            blocks.extend(group.blocks.iter().map(|block| block.plan.clone()));
            // An empty block carries the group's style, which may differ from the style of all its
            // blocks.
            blocks.push(Block {
                style: group.style.clone(),
                ..Block::plain(&group.name, vec![])
            });
        }
        self.plan_of(blocks, Style::default())
    }

    fn plan_of(&self, blocks: Vec<Block>, style: Style) -> Plan {
        Plan {
            consent: self.consent.clone(),
            consent_items: self.consent_items.clone(),
            fields: self.fields.clone(),
            blocks,
            debrief: self.debrief.clone(),
            setup: self.setup.clone(),
            style,
        }
    }
}
