//! The editor's outline: a study as a tree of its parts. Only the path to the selected part is
//! unfolded.

use super::form::is_worth_offering;
use super::{Address, Document};
use crate::study::sections::{group, top_level};

/// The parts that lead the outline, in the order in which a participant meets them.
const LEADING: [&str; 6] = [
    top_level::SETTINGS.name,
    top_level::CONSENT.name,
    top_level::FIELDS.name,
    top_level::GROUPS.name,
    top_level::BLOCKS.name,
    top_level::DEBRIEF.name,
];

/// One line of the outline. Its title is worked out only when it is in view.
#[derive(Clone, Debug, PartialEq)]
pub struct OutlineRow {
    pub address: Address,
    pub depth: usize,
    /// True if the row is the heading of a list, to which parts can be added.
    pub is_list: bool,
}

pub fn outline(document: &Document, selected: &Address) -> Vec<OutlineRow> {
    let mut top = Address::TOP.keys();
    top.retain(Address::is_part);
    top.sort_by_key(|key| {
        let place = LEADING.iter().position(|&name| Some(name) == key.name());
        place.unwrap_or(LEADING.len())
    });
    let mut rows = vec![row(Address::TOP, 0)];
    for part in top {
        add(document, part, selected, &mut rows);
    }
    rows
}

fn add(document: &Document, part: Address, selected: &Address, rows: &mut Vec<OutlineRow>) {
    let inner = if part.list_kind().is_some() {
        document.parts(&part)
    } else if selected.is_within(&part) {
        let mut keys = part.keys();
        keys.retain(|key| key.is_part() && is_shown(document, key, selected));
        keys
    } else {
        vec![]
    };
    let depth = part.steps().len() - 1;
    rows.push(row(part, depth));
    for part in inner {
        add(document, part, selected, rows);
    }
}

/// Returns true if the outline lists a key under its unfolded part. A block or a question always
/// shows the lists that it is made of. Other keys appear once they are written or selected.
fn is_shown(document: &Document, key: &Address, selected: &Address) -> bool {
    let is_own_list = key.list_kind().is_some() && !key.is_added_setting();
    let is_of_group = key.parent().table_kind() == Some(&group::KIND);
    let is_usual = is_own_list && !is_of_group && is_worth_offering(document, key);
    is_usual || document.has(key) || selected.is_within(key)
}

fn row(address: Address, depth: usize) -> OutlineRow {
    OutlineRow {
        is_list: address.index().is_none() && address.list_kind().is_some(),
        depth,
        address,
    }
}
