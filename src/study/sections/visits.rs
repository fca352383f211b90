//! Checks what a group does across its visits.

use std::collections::BTreeSet;

use super::block::{self, WrittenBlock};
use super::study;
use crate::study::Group;
use crate::study::fresh;
use crate::study::reader::format::{Custom, Format, Whole, numbers};
use crate::study::reader::{Entries, Node, Reading};

pub const VISIT_NUMBER: Whole = Whole(1..=100);

pub const VISIT_LIST: Custom<Vec<u32>> = numbers("a list such as `[1, 3]`", visit_list);

fn visit_list(node: &Node) -> Reading<Vec<u32>> {
    let visits = node.list(|visit| VISIT_NUMBER.read(visit))?;
    let distinct: BTreeSet<u32> = visits.into_iter().collect();
    Ok(distinct.into_iter().collect())
}

/// `written` are the group's blocks as the file has them. `planned` is the file's `visits`.
pub fn check(top: Entries, group: &Group, written: &[&WrittenBlock], planned: Option<u32>) {
    for block in written {
        let last = block.block.last_visit();
        if let (Some(last), Some(planned)) = (last, planned)
            && last > planned
        {
            let message = format!("`visits` names visit {last}, but the study plans {planned}");
            block.entries.fault(block::VISITS.name, message);
        }
    }
    let count = planned.or(group.last_visit()).unwrap_or(1);
    let empty_visit = (1..=count).find(|&visit| group.blocks_in(visit).next().is_none());
    if let Some(visit) = empty_visit
        && !group.blocks.is_empty()
    {
        let whose = match group.name.as_str() {
            "" => String::new(),
            name => format!(" of the group `{name}`"),
        };
        let message = format!("no block runs in visit {visit}{whose}");
        top.fault(study::VISITS.name, message);
    }
    for (block, written) in group.blocks.iter().zip(written) {
        if let Some(shortage) = fresh::shortage(block, &group.blocks, count) {
            written
                .entries
                .fault(block::GENERATE.name, shortage.to_string());
        }
    }
}
