//! Draws one participant's plan from a study: the order of the blocks, and any problems that are
//! generated for that participant alone.

mod entropy;
mod form_warnings;
mod order;
mod problems;
mod sample;
mod shortage;
mod targets;
mod visit_shares;

use std::collections::BTreeSet;

use problems::{ProblemDraw, example_forms};
use visit_shares::VisitShares;

use super::{Blueprint, DEFAULT_SEED, Forms, Group, StudyBlock};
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
        let mut blocks = group.ordered_blocks(self.block_order, seed, latin_row);
        let shares = self.visit_shares(group);
        let mut draw = ProblemDraw {
            seed,
            file_seed: self.file_seed(),
            shares: shares.as_ref(),
            taken: given | &group.fixed_problems(),
        };
        draw.fill(&mut blocks)?;
        let sampled = |block: StudyBlock| block.sampled(seed);
        Ok(self.plan_of(
            blocks.into_iter().map(sampled).collect(),
            group.style.clone(),
        ))
    }

    /// A plan like a participant's, but with the problems that the study lists and the blocks in the
    /// order of the file. It needs no search, however large the puzzle.
    pub fn plan_as_listed(&self, group: &Group, seed: SessionSeed) -> Plan {
        let blocks = group.blocks_in(seed.visit);
        let sampled = blocks.map(|block| block.clone().sampled(seed));
        let mut plan = self.plan_of(sampled.collect(), group.style.clone());
        self.leave_out_asked(&mut plan, &self.usual_past(seed.visit));
        plan
    }

    fn file_seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    /// Divides the problems among a group's visits, if a block has to avoid those of another visit.
    fn visit_shares(&self, group: &Group) -> Option<VisitShares> {
        let visits = self.visits.filter(|&visits| visits > 1)?;
        group.blocks.iter().find(|block| block.is_fresh())?;
        let forms = self.forms_up_to(group, visits)?;
        Some(VisitShares::around(forms, visits, self.file_seed()))
    }

    /// A group's example forms, for at least its first `visits` visits.
    fn forms_up_to(&self, group: &Group, visits: u32) -> Option<Forms> {
        if !group.matched_forms.is_empty() {
            return Some(group.matched_forms.clone());
        }
        // This draw succeeds, because a study that could run out of problems within its planned
        // visits is refused when it is loaded.
        example_forms(group, visits, self.file_seed()).ok()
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
