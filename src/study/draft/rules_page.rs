//! Keeps the page of rules when a block or a trial is given pages of its own, which would otherwise
//! replace it. In doubt the page is kept, because one too many shows in the outline and one too few
//! does not.

use super::keys::has_problems;
use super::problem::in_effect;
use super::{Address, Document, Edit};
use crate::study::sections::{block, group, top_level, trial};

/// Returns the edit that lists the rules after a first page, if the page's owner may have shown them.
/// `list` is the list that is about to get a part.
pub fn after_first_page(document: &Document, list: &Address) -> Option<Edit> {
    if list.name() != Some(block::INSTRUCTIONS.name) || document.has(list) {
        return None;
    }
    let owner = list.parent();
    let kind = owner.table_kind()?;
    let shows_rules = if *kind == trial::KIND {
        let look = |own: &Address| keys_of_look(own).map(|key| in_effect(document, &key));
        look(&owner) != look(&owner.parent().at(0))
    } else {
        *kind == block::KIND && has_problems(document, &owner) && !is_explained(document, &owner)
    };
    shows_rules.then(|| Edit::Append(list.clone(), "{rules}".into()))
}

/// Whether every participant is sure to have met this block's puzzle in an earlier block.
fn is_explained(document: &Document, block: &Address) -> bool {
    let groups = document.parts(&Address::TOP.key(top_level::GROUPS.name));
    let chooses_blocks = |own: &Address| document.has(&own.key(group::BLOCK_NAMES.name));
    let order = in_effect(document, &Address::TOP.key(top_level::BLOCK_ORDER.name));
    let explains = |earlier: &Address| {
        let is_practice = in_effect(document, &earlier.key(block::PRACTICE.name)) == "true";
        has_problems(document, earlier)
            && (is_practice || order == "fixed")
            && !document.has(&earlier.key(block::VISITS.name))
            && inherits_look(document, earlier)
    };
    let blocks = document.parts(&block.parent());
    let mut earlier = blocks.iter().take_while(|own| *own != block);
    inherits_look(document, block) && earlier.any(explains) && !groups.iter().any(chooses_blocks)
}

/// Whether all of a block's trials have the puzzle and the skin of their study or group. The rows of
/// a table may have any.
fn inherits_look(document: &Document, block: &Address) -> bool {
    let trials = document.parts(&block.key(block::TRIALS.name));
    let mut keys = trials.iter().chain([block]).flat_map(keys_of_look);
    !keys.any(|key| document.has(&key)) && !document.has(&block.key(block::TRIALS_FILE.name))
}

/// The settings that decide which rules a block or a trial has.
fn keys_of_look(level: &Address) -> [Address; 2] {
    [level.key("puzzle"), level.key("appearance").key("skin")]
}
