//! The changes that a researcher can make in the editor, and the edits of the document that each
//! one needs.

use toml_edit::{Array, Value};

use super::keys::{answer_type, is_source};
use super::typing::value_of;
use super::{Address, Boards, Document, Edit, problem, renaming, rules_page, words};
use crate::study::sections::{block, generate, group, question, trial};

const NAME: &str = "name";

/// One change in the editor, which Undo takes back as one step.
#[derive(Clone, Debug, PartialEq)]
pub enum DraftChange {
    /// The text in a key's box has been changed by typing.
    Type(Address, String),
    /// A key's value has been chosen with a button or a file dialog.
    Choose(Address, String),
    /// Removes a key, or a part of a list.
    Remove(Address),
    /// Adds a new part to a list.
    Add(Address),
    /// Writes an empty list, which overrides a list that would be inherited.
    Empty(Address),
    Duplicate(Address),
    MoveUp(Address),
    MoveDown(Address),
    SetBoards(Address, Boards),
    /// Makes a block take its trials from this key, and removes its other sources of trials.
    UseSource(Address),
    /// Removes a block's source of trials, so that the block has only pages and questions.
    UseNoSource(Address),
}

impl DraftChange {
    pub(super) fn typed_key(&self) -> Option<&Address> {
        match self {
            DraftChange::Type(key, _) => Some(key),
            _ => None,
        }
    }

    /// Returns the changed document, and the part to select if the selection changes.
    /// `groups_with_data` are the group names that the study's sessions are stored under.
    pub(super) fn applied_to(
        &self,
        mut before: Document,
        groups_with_data: &[String],
    ) -> Option<(Document, Option<Address>)> {
        if self.renumbers_blocks() {
            let has_data = !groups_with_data.is_empty();
            before = before.with_edits(&renaming::pinning_block_names(&before, has_data))?;
        }
        let (edits, selected) = self.edits(&before)?;
        let mut document = before.with_edits(&edits)?;
        if let DraftChange::Type(key, _) | DraftChange::Choose(key, _) | DraftChange::Remove(key) =
            self
        {
            let edits = renaming::following(key, &before, &document, groups_with_data);
            document = document.with_edits(&edits)?;
        }
        if let DraftChange::Choose(key, _) | DraftChange::Remove(key) = self {
            document = document.with_edits(&following_type(&document, key))?;
            document = document.with_edits(&problem::following_puzzle(key, &before, &document))?;
        }
        if let (DraftChange::Add(_) | DraftChange::Duplicate(_), Some(new)) = (self, &selected)
            && let Some(name) = unused_name(&document, new)
        {
            document = document.edited(&Edit::Set(new.key(NAME), name.into()))?;
        }
        // A copy must not inherit the original's former names, which tie a group to its earlier
        // members and a block to its earlier problems.
        if let (DraftChange::Duplicate(_), Some(new)) = (self, &selected) {
            let earlier_names = [
                new.key(group::FORMERLY.name),
                new.key(block::GENERATE.name).key(generate::DRAWN_AS.name),
            ];
            document = document.with_edits(&earlier_names.map(Edit::Remove))?;
        }
        // A new trial starts as a tower of disks. In a Tower of London block it needs example
        // boards instead.
        if let Some(trial) = self.new_trial(&before, selected.as_ref())
            && Boards::of(&document, &trial).is_none()
            && let Some(example) = Boards::example(&document, &trial)
        {
            document = document.with_edits(&example.edits(&document, &trial))?;
        }
        Some((document, selected))
    }

    fn renumbers_blocks(&self) -> bool {
        let kind = match self {
            DraftChange::Add(list) => list.list_kind(),
            DraftChange::Remove(part) => part.table_kind().or(part.list_kind()),
            DraftChange::Duplicate(part)
            | DraftChange::MoveUp(part)
            | DraftChange::MoveDown(part) => part.table_kind(),
            _ => None,
        };
        kind.is_some_and(|kind| [&block::KIND, &group::KIND].contains(&kind))
    }

    /// Returns the address of the trial that this change has created, either alone or within a new
    /// block or list.
    fn new_trial(&self, before: &Document, selected: Option<&Address>) -> Option<Address> {
        match self {
            DraftChange::Add(list) if list.list_kind() == Some(&trial::KIND) => selected.cloned(),
            DraftChange::Add(list) if list.list_kind() == Some(&block::KIND) => {
                Some(selected?.key(block::TRIALS.name).at(0))
            }
            DraftChange::UseSource(source)
                if source.list_kind().is_some() && !before.has(source) =>
            {
                Some(source.at(0))
            }
            _ => None,
        }
    }

    fn edits(&self, document: &Document) -> Option<(Vec<Edit>, Option<Address>)> {
        let neighbour =
            |part: &Address, step| Some(part.parent().at(part.index()?.checked_add_signed(step)?));
        Some(match self {
            DraftChange::Type(key, text) | DraftChange::Choose(key, text) => {
                let edit = match value_of(text, &key.declaration()?.accepts()) {
                    Some(value) => Edit::Set(key.clone(), value),
                    None => Edit::Remove(key.clone()),
                };
                (vec![edit], None)
            }
            DraftChange::Remove(address) => (vec![Edit::Remove(address.clone())], None),
            DraftChange::Add(list) => {
                let initial = list.list_kind()?.initial_toml.parse().ok()?;
                let new = list.at(document.parts(list).len());
                let mut edits = vec![Edit::Append(list.clone(), initial)];
                edits.extend(rules_page::after_first_page(document, list));
                (edits, Some(new))
            }
            DraftChange::Empty(list) => (vec![Edit::Set(list.clone(), Array::new().into())], None),
            DraftChange::Duplicate(part) => {
                (vec![Edit::Duplicate(part.clone())], neighbour(part, 1))
            }
            DraftChange::MoveUp(part) => (vec![Edit::MoveUp(part.clone())], neighbour(part, -1)),
            DraftChange::MoveDown(part) => {
                (vec![Edit::MoveUp(neighbour(part, 1)?)], neighbour(part, 1))
            }
            DraftChange::SetBoards(trial, boards) => (boards.edits(document, trial), None),
            DraftChange::UseSource(source) => use_source(document, source)?,
            DraftChange::UseNoSource(block) => {
                let sources = block::SOURCES.map(|source| Edit::Remove(block.key(source)));
                (sources.into(), Some(block.clone()))
            }
        })
    }
}

/// Returns the edits that make a question's keys suit its newly chosen type.
fn following_type(document: &Document, key: &Address) -> Vec<Edit> {
    let table = key.parent();
    if table.table_kind() != Some(&question::KIND) || key.name() != Some(question::TYPE.name) {
        return vec![];
    }
    let chosen = answer_type(document, &table);
    let mut keys = table.keys();
    keys.retain(|key| document.has(key) && !key.name().is_some_and(|name| chosen.takes(name)));
    let mut edits = Vec::from_iter(keys.into_iter().map(Edit::Remove));
    let choices = table.key(question::CHOICES.name);
    if chosen.takes(question::CHOICES.name) && !document.has(&choices) {
        edits.push(Edit::Set(choices, Array::from_iter(["Yes", "No"]).into()));
    }
    edits
}

fn use_source(document: &Document, source: &Address) -> Option<(Vec<Edit>, Option<Address>)> {
    let mut others = source.parent().keys();
    others.retain(|key| is_source(key) && key != source);
    let mut edits: Vec<Edit> = others.into_iter().map(Edit::Remove).collect();
    let initial: Value = match (source.list_kind(), source.table_kind()) {
        (Some(kind), _) => format!("[{}]", kind.initial_toml).parse().ok()?,
        (_, Some(kind)) => kind.initial_toml.parse().ok()?,
        (None, None) => "".into(),
    };
    if !document.has(source) {
        edits.push(Edit::Set(source.clone(), initial));
        if source.table_kind() == Some(&generate::KIND) {
            edits.extend(problem::keeping_puzzle(document, source));
        }
    }
    let form = source.ancestors().find(Address::is_part);
    Some((edits, form))
}

/// Returns a numbered name for a new part whose name is taken, or `None` if its name is free.
fn unused_name(document: &Document, new: &Address) -> Option<String> {
    let name = document.text_at(&new.key(NAME))?;
    // A block's name must differ from every other block's in the file, because a group's block
    // replaces a shared block of the same name.
    let mut others = if new.table_kind() == Some(&block::KIND) {
        words::all_blocks(document)
    } else {
        document.parts(&new.parent())
    };
    others.retain(|other| other != new);
    let name_of = |other: &Address| match other.table_kind() {
        Some(kind) if *kind == block::KIND => Some(words::block_name(document, other)),
        _ => document.text_at(&other.key(NAME)).map(String::from),
    };
    let taken: Vec<String> = others
        .iter()
        .filter_map(name_of)
        .map(|name| name.to_lowercase())
        .collect();
    if !taken.contains(&name.to_lowercase()) {
        return None;
    }
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    Some(renaming::numbered_name(stem, &taken))
}
