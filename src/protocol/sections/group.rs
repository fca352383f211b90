//! `[[group]]`: the blocks and the settings that some participants get.

use std::collections::BTreeSet;

use super::block::{self, BlockReader, WrittenBlock};
use super::settings::{self, Settings};
use super::study::{self, MAX_BLOCKS};
use crate::english::suggestion;
use crate::protocol::reader::format::{self, Optional, Tables, described};
use crate::protocol::reader::{Entries, Nested, Node, Reading, Section, keys, names};
use crate::protocol::{Block, MAX_TRIALS, Question};

keys! {
    /// Required. It fills the `group` column.
    NAME: Option<String> { key: "name", format: Optional(format::NAME) }

    /// The group's settings. They may be plain keys of the group too.
    SETTINGS: Nested { key: "settings", format: format::table(), default: Nested }

    /// The blocks that the group gets, in order. By default it gets all.
    BLOCK_NAMES: Option<Vec<String>> {
        key: "blocks",
        format: Optional(described("a list of names", |node| node.list(Node::name))),
    }

    /// `[[group.block]]` adds a block, or replaces the shared one of the same name.
    BLOCKS: Nested { key: "block", format: Tables { max: MAX_BLOCKS }, default: Nested }
}

/// What the participants of one group do.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// Empty in a study without groups.
    pub name: String,
    pub blocks: Vec<Block>,
}

/// There is always at least one.
pub fn read_all(top: Entries, reader: &mut BlockReader, fields: &[Question]) -> Vec<Group> {
    let study_settings = settings_table(top, study::SETTINGS.name, &Settings::default());
    let shared = reader.read_all(top, &study::BLOCKS);
    let mut groups: Vec<Group> = Vec::new();
    for entries in top.tables(&study::GROUPS, &names(&[KEYS, Settings::KEYS])) {
        let name = entries.require(&NAME).unwrap_or_default();
        let is_same = |other: &Group| other.name.to_lowercase() == name.to_lowercase();
        if groups.iter().any(is_same) {
            entries.fault(NAME.name, format!("two groups are named `{name}`"));
        }
        let plain_keys = settings::read(entries);
        let settings = plain_keys.over(&settings_table(entries, SETTINGS.name, &study_settings));
        let own = reader.read_all(entries, &BLOCKS);
        let chosen = choose(entries, merge(&shared, &own));
        let blocks = resolve(entries, &chosen, &settings, fields);
        groups.push(Group { name, blocks });
    }
    if groups.is_empty() {
        let all: Vec<&WrittenBlock> = shared.iter().collect();
        groups.push(Group {
            name: String::new(),
            blocks: resolve(top, &all, &study_settings, fields),
        });
    }
    groups
}

fn settings_table(parent: Entries, name: &str, wider: &Settings) -> Settings {
    match parent.table(name, &names(&[Settings::KEYS])) {
        Some(entries) => settings::read(entries).over(wider),
        None => wider.clone(),
    }
}

/// A group's own block takes the place of a shared one of the same name, or else follows them.
fn merge<'b, 'a>(
    shared: &'b [WrittenBlock<'a>],
    own: &'b [WrittenBlock<'a>],
) -> Vec<&'b WrittenBlock<'a>> {
    let mut blocks: Vec<&WrittenBlock> = shared.iter().collect();
    for block in own {
        match blocks.iter_mut().find(|other| other.name() == block.name()) {
            Some(other) => *other = block,
            None => blocks.push(block),
        }
    }
    blocks
}

/// Those that `blocks` names, or else all.
fn choose<'b, 'a>(group: Entries, all: Vec<&'b WrittenBlock<'a>>) -> Vec<&'b WrittenBlock<'a>> {
    let known: Vec<&str> = all.iter().map(|block| block.name()).collect();
    match group.read(BLOCK_NAMES.name, |node| positions(node, &known)) {
        Some(positions) => positions.into_iter().map(|index| all[index]).collect(),
        None => all,
    }
}

fn positions(listed: &Node, known: &[&str]) -> Reading<Vec<usize>> {
    let positions = listed.list(|item| {
        let name = item.name()?;
        let position = known.iter().position(|other| *other == name);
        position.ok_or_else(|| {
            let advice = suggestion(&name, known);
            format!("names `{name}`, which is no block: {advice}")
        })
    })?;
    let distinct: BTreeSet<_> = positions.iter().collect();
    if distinct.len() < positions.len() {
        return Err("names a block twice: use `repeat`".into());
    }
    Ok(positions)
}

/// Gives the blocks their settings, and checks what depends on all of them together.
fn resolve(
    group: Entries,
    blocks: &[&WrittenBlock],
    settings: &Settings,
    fields: &[Question],
) -> Vec<Block> {
    // After a misspelt heading, this would only hide the real fault.
    if blocks.is_empty() && group.faults.is_empty() {
        let message = "there is nothing to run: add a [[block]] with trials = [{ disks = 3 }]";
        group.fault(BLOCKS.name, message);
    }
    let mut columns: BTreeSet<String> = fields
        .iter()
        .map(|field| field.name.to_lowercase())
        .collect();
    let mut length = 0;
    for written in blocks {
        for Question { name, .. } in written.questions() {
            if !columns.insert(name.to_lowercase()) {
                let message = format!("two answers would be stored as `{name}`");
                written.entries.fault(block::QUESTIONS.name, message);
            }
        }
        length += written.length();
        if length > MAX_TRIALS {
            let key = written.key_that_sets_length();
            let message = format!(
                "`{key}` brings the session to {length} trials, and the limit is {MAX_TRIALS}"
            );
            written.entries.fault(key, message);
            return vec![];
        }
    }
    blocks.iter().map(|block| block.resolve(settings)).collect()
}
