//! A part of a study as a plan of its own, to be tried out.

use super::{Address, Document, Step, words};
use crate::base::time::{Micros, Timestamp};
use crate::data::{self, Enrolment, Roster};
use crate::engine::plan::{Block, Markers, Order, Pages, Plan, Repeat};
use crate::engine::session::Session;
use crate::engine::session::event::{Header, Origin};
use crate::study::Protocol;
use crate::study::sections::{block, group, study};

/// It fills `{participant}`.
const PARTICIPANT: &str = "PREVIEW";

/// With this, a trial that is previewed is the one that the overview shows.
const EXAMPLE_SEED: u64 = 0;

/// Whom a preview is played as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Role {
    /// An index among the study's groups.
    pub group: usize,
    pub visit: u32,
}

/// Where a preview begins.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Whole,
    /// At the part with this index, in the list with this key at the top of the file.
    Top(&'static str, usize),
    /// The same in the block with this name. A trial is played alone, and all else to the
    /// block's end.
    InBlock(String, &'static str, usize),
}

/// Why there is nothing to show.
#[derive(Debug, thiserror::Error)]
pub enum NoExcerpt {
    #[error("no group gets the block {0}")]
    Unused(String),
    #[error("there is nothing to show here yet")]
    Empty,
    #[error(transparent)]
    Store(#[from] data::Error),
}

/// What to play.
pub struct Excerpt {
    pub plan: Plan,
    pub header: Header,
}

impl Role {
    pub const FIRST: Role = Role { group: 0, visit: 1 };

    /// In the order of the file.
    pub fn all_in(protocol: &Protocol) -> Vec<Role> {
        let visits = 1..=protocol.visits.unwrap_or(1);
        let roles_of = |group| visits.clone().map(move |visit| Role { group, visit });
        (0..protocol.groups.len()).flat_map(roles_of).collect()
    }

    /// "control, visit 2", as far as the study has groups and visits.
    pub fn describe(self, protocol: &Protocol) -> String {
        let group = match protocol.groups.get(self.group) {
            Some(group) if !group.name.is_empty() => &group.name,
            _ => "Everyone",
        };
        match protocol.visits {
            Some(2..) => format!("{group}, visit {}", self.visit),
            _ => group.to_owned(),
        }
    }

    /// The blocks with the problems that it gets. Those that are drawn for each person are an example.
    pub fn blocks(self, protocol: &Protocol) -> Result<Vec<Block>, data::Error> {
        let (plan, _) = self.assign(protocol, Some(EXAMPLE_SEED))?;
        Ok(plan.blocks)
    }

    fn assign(self, protocol: &Protocol, seed: Option<u64>) -> Result<(Plan, Header), data::Error> {
        let enrolment = Enrolment {
            group: Some(protocol.groups[self.group].name.clone()),
            visit: Some(self.visit),
            seed,
            ..Enrolment::new(PARTICIPANT.into(), Origin::Participant)
        };
        Roster::default().assign(protocol, &enrolment)
    }

    /// As a member of the group that a part belongs to, if it belongs to one.
    pub fn for_part(self, part: &Address) -> Role {
        match *part.steps() {
            [Step::Key(name), Step::Index(group), ..] if name == study::GROUPS.name => {
                Role { group, ..self }
            }
            _ => self,
        }
    }
}

impl Cue {
    pub fn at(document: &Document, part: &Address) -> Cue {
        let is_block = |address: &Address| address.table_kind() == Some(&block::KIND);
        let owner = part.ancestors().find(is_block).unwrap_or_default();
        let (list, index) = match part.steps()[owner.steps().len()..] {
            [Step::Key(list), Step::Index(index), ..] => (list, index),
            [Step::Key(list), ..] => (list, 0),
            _ => (block::INSTRUCTIONS.name, 0),
        };
        if is_block(&owner) {
            return Cue::InBlock(words::block_name(document, &owner), list, index);
        }
        let kind = Address::TOP.key(list).list_kind();
        if kind.is_some_and(|kind| ![&block::KIND, &group::KIND].contains(&kind)) {
            Cue::Top(list, index)
        } else {
            Cue::Whole
        }
    }
}

impl Excerpt {
    /// If `wanted` never meets the part, it is played as the nearest role that does.
    pub fn of(protocol: &Protocol, cue: &Cue, wanted: Role) -> Result<Excerpt, NoExcerpt> {
        let role = nearest_role(protocol, cue, wanted)?;
        let is_one_trial = matches!(cue, Cue::InBlock(_, list, _) if *list == block::TRIALS.name);
        let (whole, header) = role.assign(protocol, is_one_trial.then_some(EXAMPLE_SEED))?;
        let mut plan = cut(whole, cue);
        // No scanner is listened to, and no marker is sent.
        plan.setup.markers = Markers {
            photodiode: plan.setup.markers.photodiode,
            ..Markers::default()
        };
        plan.setup.kiosk = false;
        for block in &mut plan.blocks {
            block.wait_for_scanner = false;
        }
        let session = Session::start(plan.clone(), header.clone(), Timestamp::default());
        if session.is_over() && plan.consent.is_none() {
            return Err(NoExcerpt::Empty);
        }
        Ok(Excerpt { plan, header })
    }
}

fn nearest_role(protocol: &Protocol, cue: &Cue, wanted: Role) -> Result<Role, NoExcerpt> {
    let mut roles = Role::all_in(protocol);
    roles.sort_by_key(|role| (role.group != wanted.group, role.visit != wanted.visit));
    let Cue::InBlock(name, ..) = cue else {
        return Ok(roles[0]);
    };
    let gets_it = |role: &Role| {
        let mut blocks = protocol.groups[role.group].blocks_in(role.visit);
        blocks.any(|block| block.name == *name)
    };
    roles
        .into_iter()
        .find(gets_it)
        .ok_or_else(|| NoExcerpt::Unused(name.clone()))
}

fn cut(whole: Plan, cue: &Cue) -> Plan {
    let mut plan = Plan {
        setup: whole.setup.clone(),
        style: whole.style.clone(),
        ..Plan::default()
    };
    match *cue {
        Cue::Whole => return whole,
        Cue::Top(list, index) if list == study::CONSENT.name => {
            plan.consent = whole.consent.map(|pages| Pages(from(index, pages.0)));
            plan.consent_items = whole.consent_items;
        }
        Cue::Top(list, index) if list == study::FIELDS.name => {
            plan.fields = from(index, whole.fields);
        }
        Cue::Top(_, index) => plan.debrief = Pages(from(index, whole.debrief.0)),
        Cue::InBlock(ref name, list, index) => {
            let named = whole.blocks.into_iter().filter(|block| block.name == *name);
            plan.blocks
                .extend(named.map(|block| cut_block(block, list, index)));
        }
    }
    plan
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
