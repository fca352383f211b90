//! Groups, and the order in which a participant meets their blocks.

use std::collections::BTreeSet;

use super::block::{Draft, Reader};
use super::plan::{Block, SessionSeed, Task};
use super::settings::{self, Overrides, Settings};
use super::value::{Keys, Node};
use super::{MAX_TRIALS, Question};
use crate::english::suggestion;
use crate::keyword::keyword_enum;

pub const KEYS: &[&str] = &["name", "settings", "blocks", "block"];

keyword_enum! { BlockOrder { Fixed, Random, Latin } }

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// Empty in a study without groups.
    pub name: String,
    pub blocks: Vec<Block>,
}

/// There is always at least one.
pub(super) fn read_all(top: Keys, reader: &mut Reader, fields: &[Question]) -> Vec<Group> {
    let study = own_settings(top, &Settings::default());
    let shared = reader.blocks(top);
    let mut groups: Vec<Group> = Vec::new();
    for keys in top.tables("group", &[KEYS, settings::KEYS], 100) {
        let name = keys.require("name", Node::name).unwrap_or_default();
        if groups
            .iter()
            .any(|earlier| earlier.name.to_lowercase() == name.to_lowercase())
        {
            keys.fault("name", format!("two groups are named `{name}`"));
        }
        let settings = Overrides::read(keys).over(&own_settings(keys, &study));
        let own = reader.blocks(keys);
        groups.push(Group {
            name,
            blocks: resolve(keys, &choose(keys, &shared, &own), &settings, fields),
        });
    }
    if groups.is_empty() {
        groups.push(Group {
            name: String::new(),
            blocks: resolve(top, &Vec::from_iter(&shared), &study, fields),
        });
    }
    groups
}

fn own_settings(keys: Keys, wider: &Settings) -> Settings {
    keys.table("settings", &[settings::KEYS])
        .map(Overrides::read)
        .unwrap_or_default()
        .over(wider)
}

/// A group's own block takes the place of a shared one of the same name, and otherwise follows them.
fn choose<'d, 'a>(keys: Keys, shared: &'d [Draft<'a>], own: &'d [Draft<'a>]) -> Vec<&'d Draft<'a>> {
    let mut drafts: Vec<&Draft> = shared.iter().collect();
    for draft in own {
        match drafts
            .iter_mut()
            .find(|other| other.block.name == draft.block.name)
        {
            Some(other) => *other = draft,
            None => drafts.push(draft),
        }
    }
    let names: Vec<&str> = drafts
        .iter()
        .map(|draft| draft.block.name.as_str())
        .collect();
    let index = |node: &Node| {
        let name = node.name()?;
        let found = names.iter().position(|known| *known == name);
        found.ok_or_else(|| {
            format!(
                "names `{name}`, which is no block: {}",
                suggestion(&name, &names)
            )
        })
    };
    let listed = keys.get("blocks", |node| {
        let listed = node.list(index)?;
        if BTreeSet::from_iter(&listed).len() == listed.len() {
            Ok(listed)
        } else {
            Err("names a block twice: use `repeat`".into())
        }
    });
    listed.map_or(drafts.clone(), |listed| {
        listed.into_iter().map(|index| drafts[index]).collect()
    })
}

fn resolve(keys: Keys, drafts: &[&Draft], settings: &Settings, fields: &[Question]) -> Vec<Block> {
    // After a misspelt heading, this would only hide the real fault.
    if drafts.is_empty() && keys.faults.is_empty() {
        keys.fault(
            "block",
            "there is nothing to run: add a [[block]] with trials = [{ disks = 3 }]",
        );
    }
    let mut names: BTreeSet<String> = fields
        .iter()
        .map(|field| field.name.to_lowercase())
        .collect();
    let mut length = 0;
    for draft in drafts {
        for question in draft
            .block
            .questions
            .iter()
            .filter(|question| !names.insert(question.name.to_lowercase()))
        {
            draft.keys.fault(
                "questions",
                format!("two answers would be stored as `{}`", question.name),
            );
        }
        length += draft.length();
        if length > MAX_TRIALS {
            let key = ["repeat", "generate", "trials_file"]
                .into_iter()
                .find(|key| draft.keys.has(key))
                .unwrap_or("trials");
            draft.keys.fault(
                key,
                format!(
                    "`{key}` brings the session to {length} trials, and the limit is {MAX_TRIALS}"
                ),
            );
            return vec![];
        }
    }
    drafts.iter().map(|draft| draft.resolve(settings)).collect()
}

impl Group {
    /// Practice blocks keep their places whatever the order.
    fn movable(&self) -> Vec<usize> {
        (0..self.blocks.len())
            .filter(|&index| !self.blocks[index].practice)
            .collect()
    }

    /// How many participants make one full balanced Latin square.
    pub fn latin_rows(&self) -> usize {
        let size = self.movable().len();
        if size > 1 && size % 2 == 1 {
            2 * size
        } else {
            size.max(1)
        }
    }

    pub(super) fn blocks_for(
        &self,
        order: BlockOrder,
        session_seed: SessionSeed,
        latin_row: usize,
    ) -> Vec<Block> {
        let places = self.movable();
        let mut arranged = places.clone();
        match order {
            BlockOrder::Fixed => {}
            BlockOrder::Random => session_seed.random_for(&["blocks"]).shuffle(&mut arranged),
            BlockOrder::Latin => {
                arranged = williams_row(places.len(), latin_row)
                    .into_iter()
                    .map(|n| places[n])
                    .collect()
            }
        }
        let mut blocks = self.blocks.clone();
        for (place, index) in places.into_iter().zip(arranged) {
            blocks[place] = self.blocks[index].clone();
        }
        for block in &mut blocks {
            let Some(generator) = block
                .generator
                .take()
                .filter(|generator| generator.per_participant)
            else {
                continue;
            };
            let problems =
                generator.problems(&mut session_seed.random_for(&["problems", &block.name]));
            block
                .trials
                .iter_mut()
                .zip(problems)
                .for_each(|(trial, problem)| trial.task = Task::Fixed(problem));
        }
        blocks
    }
}

/// Each block comes equally often in each place and after each other block. An odd size needs the mirrored
/// rows as well.
fn williams_row(size: usize, row: usize) -> Vec<usize> {
    let first = (0..size).map(|place| {
        if place % 2 == 1 {
            place.div_ceil(2)
        } else {
            size - place / 2
        }
    });
    let mut order: Vec<usize> = first.map(|block| (block + row) % size).collect();
    if row >= size {
        order.reverse();
    }
    order
}
