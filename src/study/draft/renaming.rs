//! Updates everything in the file that refers to a renamed block, group or choice, so that renaming
//! does not change the design.

use toml_edit::{Array, Value};

use super::typing::text_of;
use super::{Address, Document, Edit, words};
use crate::study::Accepts;
use crate::study::sections::{block, generate, group, question, top_level};

/// The keys of a question that name some of its choices.
const NAMING_CHOICES: [&str; 3] = [
    question::MISSING.name,
    question::EXCLUSIVE.name,
    question::CORRECT.name,
];

/// Returns the further edits that are needed after `key` has changed between two versions of a
/// document. `groups_with_data` are the group names that the study's sessions are stored under.
pub fn following(
    key: &Address,
    before: &Document,
    after: &Document,
    groups_with_data: &[String],
) -> Vec<Edit> {
    let part = key.parent();
    let is = |kind, name| part.table_kind() == Some(kind) && key.name() == Some(name);
    if is(&block::KIND, block::NAME.name) {
        let old = words::block_name(before, &part);
        let new = words::block_name(after, &part);
        let mut edits = rename_block(before, &part, &old, &new);
        if !groups_with_data.is_empty() {
            edits.extend(keep_problems(before, &part, &old, &new));
        }
        edits
    } else if is(&group::KIND, group::NAME.name) {
        Vec::from_iter(keep_former_name(&part, before, after, groups_with_data))
    } else if is(&question::KIND, question::CHOICES.name) {
        rename_choices(&part, &texts(before, key), &texts(after, key), before)
    } else {
        vec![]
    }
}

/// A block with no name is known by its position, as in `block2`. If the file or the study's data
/// may use such a name, or another block has been given one, these edits write every such name into
/// the file, so that blocks can safely be added, moved and deleted.
pub fn pinning_block_names(document: &Document, has_data: bool) -> Vec<Edit> {
    let (named, unnamed): (Vec<_>, Vec<_>) = words::all_blocks(document)
        .into_iter()
        .partition(|block| document.has(&block.key(block::NAME.name)));
    let is_like_a_position = |block| {
        let name = words::block_name(document, block).to_lowercase();
        let number = name.strip_prefix("block");
        number.is_some_and(|number| number.parse::<usize>().is_ok())
    };
    let is_used = |block| {
        let name = words::block_name(document, block);
        !rename_block(document, block, &name, &name).is_empty()
    };
    if !has_data && !unnamed.iter().any(is_used) && !named.iter().any(is_like_a_position) {
        return vec![];
    }
    let pin = |block: &Address| {
        Edit::Set(
            block.key(block::NAME.name),
            words::block_name(document, block).into(),
        )
    };
    unnamed.iter().map(pin).collect()
}

fn rename_block(document: &Document, renamed: &Address, old: &str, new: &str) -> Vec<Edit> {
    let family = family_of(document, renamed);
    let set_name =
        |block: &Address, name: &str| Edit::Set(block.key(block::NAME.name), name.into());
    let others = family.iter().filter(|block| *block != renamed);
    let mut edits = Vec::from_iter(others.map(|block| set_name(block, new)));
    let is_shared = family.iter().any(|block| owner_of(block) == Address::TOP);
    let spare = spare_name(document, new);
    for group in document.parts(&Address::TOP.key(top_level::GROUPS.name)) {
        if !is_shared && owner_of(renamed) != group {
            continue;
        }
        // If the group has a block of its own with the new name, that block would replace the
        // shared one, so it gets another name.
        let mut own = document.parts(&group.key(group::BLOCKS.name)).into_iter();
        let in_the_way =
            own.find(|block| is_shared && old != new && words::block_name(document, block) == new);
        let mut changes = vec![(old, new)];
        if let Some(block) = in_the_way {
            edits.push(set_name(&block, &spare));
            changes.push((new, &spare));
        }
        edits.extend(replace_in(
            document,
            &group.key(group::BLOCK_NAMES.name),
            &changes,
        ));
    }
    edits
}

/// Returns the blocks that must be renamed together: a shared block and the groups' replacements
/// for it. A group's block that replaces nothing is renamed alone.
fn family_of(document: &Document, block: &Address) -> Vec<Address> {
    let name = words::block_name(document, block);
    let mut namesakes = words::all_blocks(document);
    namesakes.retain(|other| words::block_name(document, other) == name);
    if namesakes
        .iter()
        .any(|other| owner_of(other) == Address::TOP)
    {
        namesakes
    } else {
        vec![block.clone()]
    }
}

/// Returns the group that a block belongs to, or the top of the file for a shared block.
fn owner_of(block: &Address) -> Address {
    block.parent().parent()
}

fn spare_name(document: &Document, name: &str) -> String {
    let blocks = words::all_blocks(document).into_iter();
    let taken = blocks.map(|block| words::block_name(document, &block).to_lowercase());
    numbered_name(name, &Vec::from_iter(taken))
}

/// Appends to `stem` the lowest number from 2 up that gives a free name. The names in `taken` must
/// be in lower case.
pub fn numbered_name(stem: &str, taken: &[String]) -> String {
    let mut names = (2..).map(|number| format!("{stem}{number}"));
    names
        .find(|name| !taken.contains(&name.to_lowercase()))
        .unwrap_or_default()
}

/// Records a renamed block's old name as `drawn_as`, so that later participants get the same
/// generated problems as earlier ones.
fn keep_problems(document: &Document, renamed: &Address, old: &str, new: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for block in family_of(document, renamed) {
        let table = block.key(block::GENERATE.name);
        let key = table.key(generate::DRAWN_AS.name);
        match document.text_at(&key) {
            Some(earlier) if earlier == new => edits.push(Edit::Remove(key)),
            None if document.has(&table) && old != new => edits.push(Edit::Set(key, old.into())),
            _ => {}
        }
    }
    edits
}

/// Records a renamed group's old name under `formerly`, so that the participants who are stored
/// under that name stay in the group.
fn keep_former_name(
    group: &Address,
    before: &Document,
    after: &Document,
    groups_with_data: &[String],
) -> Option<Edit> {
    let name_in = |document| texts(document, &group.key(group::NAME.name)).pop();
    let is_same = |one: &str, other: &str| one.to_lowercase() == other.to_lowercase();
    let key = group.key(group::FORMERLY.name);
    let written = texts(before, &key);
    let mut formerly = written.clone();
    let has_data = |old: &String| groups_with_data.iter().any(|name| is_same(name, old));
    formerly.extend(name_in(before).filter(has_data));
    let new = name_in(after).unwrap_or_default();
    formerly.retain(|former| !is_same(former, &new));
    match formerly.len() {
        _ if formerly == written => None,
        0 => Some(Edit::Remove(key)),
        _ => Some(Edit::Set(key, Array::from_iter(formerly).into())),
    }
}

/// Updates the keys that name a question's choices after a choice is reworded. A choice counts as
/// reworded if a new text stands in the position of a text that is gone.
fn rename_choices(
    question: &Address,
    old: &[String],
    new: &[String],
    document: &Document,
) -> Vec<Edit> {
    if old.len() != new.len() {
        return vec![];
    }
    let pairs = old.iter().zip(new);
    let reworded: Vec<(&str, &str)> = pairs
        .filter(|(was, is)| !new.contains(was) && !old.contains(is))
        .map(|(was, is)| (was.as_str(), is.as_str()))
        .collect();
    let keys = NAMING_CHOICES.iter().map(|name| question.key(name));
    keys.filter_map(|key| replace_in(document, &key, &reworded))
        .collect()
}

/// Returns the edit that replaces old names with new ones in a key's value, or `None` if the value
/// has none of the old names.
fn replace_in(document: &Document, key: &Address, changes: &[(&str, &str)]) -> Option<Edit> {
    let new_name = |name: &String| Some(changes.iter().find(|(old, _)| old == name)?.1);
    let names = texts(document, key);
    names.iter().find_map(new_name)?;
    let mut values = names
        .iter()
        .map(|name| Value::from(new_name(name).unwrap_or(name)));
    let value = if document.get(key)?.is_array() {
        Array::from_iter(values).into()
    } else {
        values.next()?
    };
    Some(Edit::Set(key.clone(), value))
}

/// Returns the texts in a key's list. A single text counts as a list of one.
fn texts(document: &Document, key: &Address) -> Vec<String> {
    let lines = document
        .get(key)
        .map(|item| text_of(item, &Accepts::Texts("")));
    let lines = lines.unwrap_or_default();
    lines.lines().map(|line| line.trim().to_owned()).collect()
}
