//! Reads each `[[group]]`, and gives the group its blocks and settings.

mod visits;

use std::collections::BTreeSet;

use super::block::{self, BlockReader, WrittenBlock};
use super::question::{TakenNames, clash_message};
use super::settings;
use super::trial::SearchBudget;
use crate::base::english::suggestion;
use crate::engine::blueprint::{Forms, Group, StudyBlock};
use crate::engine::plan::{Block, Question, Settings};
use crate::study::MAX_TRIALS;
use crate::study::limits::MAX_BLOCKS;
use crate::study::reader::format::{self, Custom, Optional, Tables, texts};
use crate::study::reader::{
    Entries, Key, Nested, Node, Parsed, Place, Section, TableKind, keys, names,
};

pub const KIND: TableKind = TableKind {
    takes_settings: true,
    initial_toml: r#"{ name = "group1" }"#,
    ..TableKind::new("group", || KEYS.to_vec())
};

const NAMES: Custom<Vec<String>> = texts("a list of names", |node| node.list(Node::name));

keys! {
    /// The data and the report use this name. Participants do not see it.
    ///
    /// It is required.
    NAME: Option<String> { key: "name", format: Optional(format::NAME) }

    /// The group's [earlier names](#changing-a-study-that-has-data). Participants who are stored
    /// under one of them belong to this group.
    FORMERLY: Vec<String> {
        key: "formerly",
        label: "Earlier names",
        topic: Rare,
        format: NAMES,
        default: vec![],
    }

    /// The group's settings. They may also be written directly as keys of the group.
    SETTINGS: Nested {
        key: "settings",
        label: "Trial settings",
        format: format::table(&settings::KIND),
        default: Nested,
    }

    /// The blocks that the group gets, in order. By default it gets every block.
    BLOCK_NAMES: Option<Vec<String>> {
        key: "blocks",
        label: "Blocks that the group gets",
        topic: Blocks,
        format: Optional(NAMES),
    }

    /// Blocks for this group alone. A block that has the name of a shared block replaces that
    /// block.
    BLOCKS: Nested {
        key: "block",
        label: "The group's own blocks",
        topic: Blocks,
        format: Tables { of: &block::KIND, max: MAX_BLOCKS },
        default: Nested,
    }
}

/// What the top level of the file gives every group.
pub struct Shared<'a> {
    pub fields: &'a [Question],
    pub settings: Settings,
    pub blocks: Vec<WrittenBlock<'a>>,
    /// How many visits the file plans, if it says so.
    pub visits: Option<u32>,
    /// Where to report a visit in which no block runs.
    pub visits_place: &'a Place,
}

/// Reads the groups under `key`. A file without groups gets one group with an empty name.
pub fn read_all(
    top: Entries,
    key: &Key<Nested>,
    reader: &mut BlockReader,
    shared: &Shared,
) -> Vec<Group> {
    let mut searches = SearchBudget::default();
    let mut assemble = |entries, name, formerly, blocks: &[&WrittenBlock], settings: &Settings| {
        let group = Group {
            matched_forms: Forms::new(),
            name,
            formerly,
            blocks: resolve(entries, blocks, settings, shared.fields, &mut searches),
            style: settings.style(),
        };
        settings::warn_if_never_due(entries, group.trials());
        visits::check(&group, blocks, shared, top.faults);
        group
    };
    let mut groups: Vec<Group> = Vec::new();
    for entries in top.tables(key, &names(&[KEYS, Settings::KEYS])) {
        let name = entries.require(&NAME).unwrap_or_default();
        let formerly = entries.get(&FORMERLY);
        check_names(entries, &name, &formerly, &groups);
        let plain_keys = settings::read(entries, reader.source);
        let in_table =
            settings::read_table(entries, SETTINGS.name, &shared.settings, reader.source);
        let own = reader.read_all(entries, &BLOCKS);
        check_near_names(&shared.blocks, &own);
        let chosen = choose(entries, merge(&shared.blocks, &own));
        groups.push(assemble(
            entries,
            name,
            formerly,
            &chosen,
            &plain_keys.over(&in_table),
        ));
    }
    if groups.is_empty() {
        let all: Vec<&WrittenBlock> = shared.blocks.iter().collect();
        groups.push(assemble(top, String::new(), vec![], &all, &shared.settings));
    }
    groups
}

/// Checks that no name, present or earlier, belongs to two groups.
fn check_names(entries: Entries, name: &str, formerly: &[String], earlier: &[Group]) {
    let names = formerly.iter().map(|own| (FORMERLY.name, own.as_str()));
    for (key, name) in names.chain([(NAME.name, name)]) {
        let Some(other) = earlier.iter().find(|other| other.goes_by(name)) else {
            continue;
        };
        let is_present_name = key == NAME.name && other.name.to_lowercase() == name.to_lowercase();
        let message = if is_present_name {
            format!("two groups are named `{name}`")
        } else {
            format!(
                "`{name}` is under one group's `formerly`, so no other group can go by that name"
            )
        };
        entries.fault(key, message);
    }
}

/// Refuses a group's block whose name differs from a shared block's only in letter case. Such a
/// block is meant to replace the shared one, but both would be run.
fn check_near_names(shared: &[WrittenBlock], own: &[WrittenBlock]) {
    for block in own {
        let name = block.name();
        let names = || shared.iter().map(WrittenBlock::name);
        let near = names().find(|other| other.to_lowercase() == name.to_lowercase());
        if let Some(near) = near.filter(|_| !names().any(|other| other == name)) {
            let message = format!(
                "the name `{name}` differs only in letter case from the shared block `{near}`. To \
                 replace that block, name this one `{near}`. To run both, choose another name"
            );
            block.entries.fault(block::NAME.name, message);
        }
    }
}

/// Merges a group's own blocks with the shared ones. An own block replaces the shared block of the
/// same name. Any other own block comes after the shared blocks.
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

/// Selects and orders the blocks that the group's key `blocks` names. Without that key, the group
/// gets every block.
fn choose<'b, 'a>(group: Entries, all: Vec<&'b WrittenBlock<'a>>) -> Vec<&'b WrittenBlock<'a>> {
    let known: Vec<&str> = all.iter().map(|block| block.name()).collect();
    match group.read(BLOCK_NAMES.name, |node| positions(node, &known)) {
        Some(positions) => positions.into_iter().map(|index| all[index]).collect(),
        None => all,
    }
}

fn positions(listed: &Node, known: &[&str]) -> Parsed<Vec<usize>> {
    let positions = listed.list(|item| {
        let name = item.name()?;
        let position = known.iter().position(|other| *other == name);
        position.ok_or_else(|| {
            let advice = suggestion(&name, known);
            format!("names `{name}`, but there is no such block: {advice}")
        })
    })?;
    let distinct: BTreeSet<_> = positions.iter().collect();
    if distinct.len() < positions.len() {
        return Err("names a block twice: use `repeat`".into());
    }
    Ok(positions)
}

/// Applies a group's settings to its blocks, and checks what depends on all of them together: the
/// names of answers, and the length of the session.
fn resolve(
    group: Entries,
    blocks: &[&WrittenBlock],
    settings: &Settings,
    fields: &[Question],
    searches: &mut SearchBudget,
) -> Vec<StudyBlock> {
    // An earlier fault, such as a misspelt heading, may be why there are no blocks. This message
    // would then only distract from it.
    if blocks.is_empty() && group.faults.is_empty() {
        let message = "there is nothing to run: add a [[block]] with trials = [{ disks = 3 }]";
        group.fault(BLOCKS.name, message);
    }
    let mut taken = TakenNames::default();
    for field in fields {
        // A clash between two opening questions was reported when they were read.
        taken.clash_with(field);
    }
    let mut length = 0;
    for written in blocks {
        let Block {
            quiz, questions, ..
        } = &written.block.plan;
        for (key, questions) in [(block::QUIZ.name, quiz), (block::QUESTIONS.name, questions)] {
            for name in questions
                .iter()
                .filter_map(|question| taken.clash_with(question))
            {
                written.entries.fault(key, clash_message(&name));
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
    blocks
        .iter()
        .map(|block| block.resolve(settings, searches))
        .collect()
}
