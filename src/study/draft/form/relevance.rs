//! Decides whether a key can have an effect, from the conditions that it is declared with.

use super::as_keyword;
use crate::study::draft::inherit::fallback;
use crate::study::draft::keys::nearest_key;
use crate::study::draft::typing::text_of;
use crate::study::draft::{Address, Document, words};
use crate::study::sections::{block, group, top_level};

/// How many of a block's first trials are looked at.
const TRIALS_LOOKED_AT: usize = 30;

/// Returns true if the key has no conditions, or if one of them holds anywhere that the key reaches.
pub fn applies(document: &Document, key: &Address) -> bool {
    let conditions = key
        .declaration()
        .map_or(&[][..], |own| own.in_form().shown_if);
    conditions.is_empty() || conditions.iter().any(|own| holds(document, key, own))
}

fn holds(document: &Document, key: &Address, condition: &'static str) -> bool {
    let (name, wanted) = match condition.split_once(" = ") {
        Some((name, wanted)) => (name, Some(wanted)),
        None => (condition, None),
    };
    let Some(other) = nearest_key(key, name) else {
        return false;
    };
    let is_met = |value: &str| match wanted {
        Some(wanted) => as_keyword(value) == wanted,
        None => !["", "false", "off", "none", "[]"].contains(&value),
    };
    let written = |address: &Address| match document.get(address)? {
        item if item.is_value() && !item.is_array() && !item.is_table_like() => {
            Some(text_of(item, &address.declaration()?.accepts()))
        }
        item => Some(
            item.as_array()
                .is_none_or(|own| !own.is_empty())
                .to_string(),
        ),
    };
    let holds_here = match written(&other) {
        Some(value) => is_met(&value),
        None => {
            let inherited = fallback(document, &other);
            let has_table = inherited.from.is_some() && other.table_kind().is_some();
            let of_groups = inherited.exceptions.iter().map(|(_, value)| value);
            has_table || of_groups.chain([&inherited.text]).any(|own| is_met(own))
        }
    };
    let holds_within = || {
        let levels = narrower_levels(document, &other).into_iter();
        let mut values = levels.filter_map(|level| written(&level.key(name)));
        values.any(|value| is_met(&value))
    };
    holds_here || holds_within()
}

/// Lists the groups, blocks and trials that can override a trial setting.
fn narrower_levels(document: &Document, setting: &Address) -> Vec<Address> {
    let level = setting.parent();
    let is_of_study = level == Address::TOP.key(top_level::SETTINGS.name);
    if !is_of_study && !setting.is_added_setting() {
        return vec![];
    }
    let mut levels = Vec::new();
    if is_of_study {
        for group in document.parts(&Address::TOP.key(top_level::GROUPS.name)) {
            levels.extend([group.key(group::SETTINGS.name), group]);
        }
    }
    let blocks = if is_of_study || level.table_kind() == Some(&group::KIND) {
        words::all_blocks(document)
    } else {
        vec![level]
    };
    let trials_of = |block: &Address| document.parts(&block.key(block::TRIALS.name));
    levels.extend(blocks.iter().flat_map(trials_of).take(TRIALS_LOOKED_AT));
    levels.extend(blocks);
    levels
}
