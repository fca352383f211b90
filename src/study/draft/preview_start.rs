//! Where in a study a preview begins, and how a plan is cut down to begin there.

use super::keys::opening_questions;
use super::{Address, Document, Step, words};
use crate::base::time::Micros;
use crate::engine::plan::{Block, Order, Pages, Plan, Repeat};
use crate::study::Role;
use crate::study::sections::{block, group, top_level};

/// Where a preview begins.
#[derive(Clone, Debug, PartialEq)]
pub enum PreviewStart {
    Whole,
    /// At a page or question outside the blocks. The fields are the key of its list at the top of
    /// the file, and its index in the order in which a session shows that list.
    Top(&'static str, usize),
    /// At a part of a block. The fields are the block's name, the key of the part's list, and the
    /// part's index. A trial is played alone, and any other part is played on to the end of the
    /// block.
    InBlock(String, &'static str, usize),
}

impl PreviewStart {
    pub fn at(document: &Document, part: &Address) -> PreviewStart {
        let is_block = |address: &Address| address.table_kind() == Some(&block::KIND);
        let owner = part.ancestors().find(is_block).unwrap_or_default();
        let (list, index) = match part.steps()[owner.steps().len()..] {
            [Step::Key(list), Step::Index(index), ..] => (list, index),
            [Step::Key(list), ..] => (list, 0),
            _ => (block::INSTRUCTIONS.name, 0),
        };
        if is_block(&owner) {
            return PreviewStart::InBlock(words::block_name(document, &owner), list, index);
        }
        if list == top_level::FIELDS.name {
            let mut asked = opening_questions(document).into_iter();
            return PreviewStart::Top(
                list,
                asked.position(|own| part.is_within(&own)).unwrap_or(0),
            );
        }
        let kind = Address::TOP.key(list).list_kind();
        if kind.is_some_and(|kind| ![&block::KIND, &group::KIND].contains(&kind)) {
            PreviewStart::Top(list, index)
        } else {
            PreviewStart::Whole
        }
    }

    /// Returns the part of the session file at which this preview begins, for one group.
    pub fn part(&self, document: &Document, group: usize) -> Address {
        let own = Address::TOP.key(top_level::GROUPS.name).at(group);
        match self {
            PreviewStart::Whole if document.has(&own) => own,
            PreviewStart::Whole => Address::TOP,
            PreviewStart::Top(list, index) if *list == top_level::FIELDS.name => {
                opening_questions(document)
                    .into_iter()
                    .nth(*index)
                    .unwrap_or_default()
            }
            PreviewStart::Top(list, index) => Address::TOP.key(list).at(*index),
            PreviewStart::InBlock(name, ..) => {
                let lists = [own, Address::TOP].map(|owner| owner.key(top_level::BLOCKS.name));
                let mut blocks = lists.iter().flat_map(|list| document.parts(list));
                let named = blocks.find(|block| words::block_name(document, block) == *name);
                named.unwrap_or_default()
            }
        }
    }

    /// Cuts a whole plan down to what the preview plays.
    pub fn cut(&self, whole: Plan) -> Plan {
        let mut plan = Plan {
            setup: whole.setup.clone(),
            style: whole.style.clone(),
            ..Plan::default()
        };
        match *self {
            PreviewStart::Whole => return whole,
            PreviewStart::Top(list, index) if list == top_level::CONSENT.name => {
                plan.consent = whole.consent.map(|pages| Pages(from(index, pages.0)));
                plan.consent_items = whole.consent_items;
            }
            PreviewStart::Top(list, index) if list == top_level::FIELDS.name => {
                plan.fields = from(index, whole.fields);
            }
            PreviewStart::Top(_, index) => plan.debrief = Pages(from(index, whole.debrief.0)),
            PreviewStart::InBlock(ref name, list, index) => {
                let named = whole.blocks.into_iter().filter(|block| block.name == *name);
                plan.blocks
                    .extend(named.map(|block| cut_block(block, list, index)));
            }
        }
        plan
    }
}

fn cut_block(mut block: Block, list: &str, index: usize) -> Block {
    if list == block::INSTRUCTIONS.name {
        block.instructions = block.instructions.map(|pages| Pages(from(index, pages.0)));
        return block;
    }
    block.instructions = Some(Pages::default());
    if list == block::QUIZ.name {
        block.quiz = from(index, block.quiz);
        return block;
    }
    block.quiz.clear();
    block.order = Order::Fixed;
    block.repeat = Repeat::Times(1);
    if list == block::QUESTIONS.name {
        block.trials.clear();
        block.questions = from(index, block.questions);
    } else if list == block::TRIALS.name {
        block.trials = block.trials.into_iter().nth(index).into_iter().collect();
        block.questions.clear();
        block.rest = Micros::ZERO;
    }
    block
}

fn from<T>(index: usize, parts: Vec<T>) -> Vec<T> {
    parts.into_iter().skip(index).collect()
}

impl Role {
    /// Returns this role with the group that `part` belongs to. A part that belongs to no group
    /// leaves the role as it is.
    pub fn for_part(self, part: &Address) -> Role {
        match *part.steps() {
            [Step::Key(name), Step::Index(group), ..] if name == top_level::GROUPS.name => {
                Role { group, ..self }
            }
            _ => self,
        }
    }
}
