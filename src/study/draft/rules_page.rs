//! Keeps the page of rules when a block is given pages of its own, which would otherwise replace it.

use super::keys::has_problems;
use super::problem::in_effect;
use super::{Address, Document, Edit};
use crate::study::sections::{block, group, top_level};

/// Returns the edit that lists the rules after a block's first page, if the block may have shown them.
/// `list` is the list that is about to get a part.
pub fn after_first_page(document: &Document, list: &Address) -> Option<Edit> {
    let block = list.parent();
    let is_first_page = block.table_kind() == Some(&block::KIND)
        && list.name() == Some(block::INSTRUCTIONS.name)
        && !document.has(list);
    let is_due = is_first_page && has_problems(document, &block) && !is_explained(document, &block);
    is_due.then(|| Edit::Append(list.clone(), "{rules}".into()))
}

/// Whether every participant is sure to have met this block's puzzle in an earlier block.
fn is_explained(document: &Document, block: &Address) -> bool {
    let groups = document.parts(&Address::TOP.key(top_level::GROUPS.name));
    let chooses_blocks = |own: &Address| document.has(&own.key(group::BLOCK_NAMES.name));
    let order = in_effect(document, &Address::TOP.key(top_level::BLOCK_ORDER.name));
    let look = |own: &Address| {
        let keys = [own.key("puzzle"), own.key("appearance").key("skin")];
        keys.map(|key| in_effect(document, &key))
    };
    let explains = |earlier: &Address| {
        let is_practice = in_effect(document, &earlier.key(block::PRACTICE.name)) == "true";
        has_problems(document, earlier)
            && (is_practice || order == "fixed")
            && !document.has(&earlier.key(block::VISITS.name))
            && look(earlier) == look(block)
    };
    let blocks = document.parts(&block.parent());
    let mut earlier = blocks.iter().take_while(|own| *own != block);
    earlier.any(explains) && !groups.iter().any(chooses_blocks)
}
