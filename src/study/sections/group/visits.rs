//! Checks what a group does across its visits.

use super::Shared;
use crate::engine::blueprint::{Group, draw};
use crate::study::reader::Faults;
use crate::study::sections::block::{self, WrittenBlock};

/// Checks that every planned visit has a block, that no block names an unplanned visit, and that no
/// `fresh` block can run out of problems. `written` holds the group's blocks as the file has them.
pub fn check(group: &Group, written: &[&WrittenBlock], shared: &Shared, faults: &Faults) {
    let planned = shared.visits;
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
        faults.add(shared.visits_place, message);
    }
    for (block, written) in group.blocks.iter().zip(written) {
        if let Some(shortage) = draw::shortage(block, group, count) {
            written
                .entries
                .fault(block::GENERATE.name, shortage.to_string());
        }
    }
}
