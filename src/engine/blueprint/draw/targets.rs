//! Sets the predicted difficulty that each block's parallel forms are matched on.

use std::collections::BTreeSet;

use super::form_warnings::{self, FormWarning};
use super::problems::example_forms;
use crate::engine::blueprint::generator::{Generator, Matching, is_on_target, total_prediction};
use crate::engine::blueprint::{Blueprint, Group, StudyBlock};

/// The first block of a study that asks for some kind and number of problems. Its listed set is the
/// target of all the blocks that ask for the same.
struct Reference {
    generator: Generator,
    name: String,
    total: u32,
    /// Whether a block of another name is matched to this one.
    has_partner: bool,
}

impl Blueprint {
    /// Gives a target to each block whose forms are matched, and lists problems that meet it. Call
    /// this once, when the study has been read.
    pub fn match_forms(&mut self) -> BTreeSet<FormWarning> {
        let mut references = Vec::new();
        for block in self.groups.iter_mut().flat_map(|group| &mut group.blocks) {
            set_target(block, &mut references);
        }
        let (visits, file_seed) = (self.visits.unwrap_or(1), self.file_seed());
        let mut warnings = BTreeSet::new();
        for group in &mut self.groups {
            follow_first_forms(group, file_seed);
            if group.blocks.iter().any(StudyBlock::can_miss_its_target) {
                group.matched_forms = example_forms(group, visits, file_seed).unwrap_or_default();
            }
            warnings.extend(form_warnings::of(group, &group.matched_forms));
            for block in &mut group.blocks {
                block.plan.is_matched = has_form_to_match(block, visits, &references)
                    && block.sample.is_none()
                    && form_warnings::difference(&[block], &group.matched_forms).is_none();
            }
        }
        warnings
    }

    /// A `fresh` block with the problems that everybody gets at its first visit, if they have
    /// predictions. Those may differ from the listed ones, which take no account of other blocks.
    pub fn as_first_given(&self, group: &Group, block: &StudyBlock) -> Option<StudyBlock> {
        let is_shared_form = block.is_fresh() && !block.is_per_participant();
        total_prediction(block.problems()).filter(|_| is_shared_form)?;
        let visit = block.first_visit();
        let mut forms = self.forms_up_to(group, visit)?;
        let mut given = block.clone();
        given.set_problems(forms.remove(&(visit, block.name.clone()))?);
        Some(given)
    }
}

fn set_target(block: &mut StudyBlock, references: &mut Vec<Reference>) {
    let is_a_form = block.is_drawn_anew();
    let Some(generator) = block.generator.as_mut() else {
        return;
    };
    if !is_a_form || generator.matching == Matching::Off {
        return;
    }
    let Some(total) = total_prediction(block.plan.problems()) else {
        return;
    };
    generator.target = Some(total);
    let mut earlier = references.iter_mut();
    match earlier.find(|reference| reference.generator.is_like(generator)) {
        Some(reference) if generator.matching == Matching::EveryForm => {
            generator.target = Some(reference.total);
            reference.has_partner |= reference.name != block.plan.name;
        }
        Some(_) => {}
        None => references.push(Reference {
            generator: generator.clone(),
            name: block.plan.name.clone(),
            total,
            has_partner: false,
        }),
    }
}

/// A block's first form may differ from the set that was drawn for its list, because it is matched
/// and avoids the problems of other blocks. The list then follows the form. If the form must stay as
/// it is drawn, the target follows it.
fn follow_first_forms(group: &mut Group, file_seed: u64) {
    let matched = group.blocks.iter().filter(|block| block.target().is_some());
    let visits = matched.map(StudyBlock::first_visit).max().unwrap_or(0);
    // A study that runs out of problems has a fault already.
    let mut forms = example_forms(group, visits, file_seed).unwrap_or_default();
    for block in &mut group.blocks {
        let form = forms.remove(&(block.first_visit(), block.name.clone()));
        let (Some(form), Some(target)) = (form, block.target()) else {
            continue;
        };
        let listed = total_prediction(block.problems()).unwrap_or(0);
        let is_a_fair_example =
            block.is_per_participant() && is_on_target(listed, target, form.len());
        match &mut block.generator {
            Some(generator) if generator.matching == Matching::LaterForms => {
                generator.target = total_prediction(form);
            }
            _ if is_a_fair_example => {}
            _ => block.set_problems(form),
        }
    }
}

/// Whether the block's form is matched with any other: another participant's, another visit's or
/// another block's.
fn has_form_to_match(block: &StudyBlock, visits: u32, references: &[Reference]) -> bool {
    let Some(target) = block.target() else {
        return false;
    };
    let is_partner = |reference: &Reference| reference.has_partner && reference.total == target;
    block.is_per_participant() || block.runs_among(visits) > 1 || references.iter().any(is_partner)
}
