//! Works out the value that applies where a key is not written, and where that value comes from.

use super::typing::{text_of, text_of_default};
use super::{Address, Document, Step, words};
use crate::base::english::counted;
use crate::study::AnyKey;
use crate::study::sections::{group, settings, top_level};

/// Pairs of keys that set the same thing in two ways. Writing either one overrides both at any wider
/// level.
const ALTERNATIVES: [[&str; 2]; 2] = [["move_limit", "move_limit_factor"], ["after_move", "every"]];

/// The value that a key would have if it were not written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fallback {
    /// The value as the key's box would show it. It is empty if there is no value.
    pub text: String,
    /// The wider level that sets the value, such as "the block test". `None` means that the value
    /// is the default.
    pub from: Option<String>,
    /// For a part that all groups share: the name of each group that sets a different value, with
    /// that value.
    pub exceptions: Vec<(String, String)>,
}

pub fn fallback(document: &Document, key: &Address) -> Fallback {
    let default = key.declaration().map(|key| key.written_default());
    let mut fallback = Fallback {
        text: text_of_default(&default.unwrap_or_default()),
        ..Fallback::default()
    };
    let Some(level) = key.ancestors().skip(1).find(is_level) else {
        return fallback;
    };
    let path = &key.steps()[level.steps().len()..];
    let is_setting = |key: &&dyn AnyKey| Step::Key(key.name()) == path[0];
    if !(settings::KIND.keys)().iter().any(is_setting) || has_alternative(document, key) {
        return fallback;
    }
    let groups = Address::TOP.key(top_level::GROUPS.name);
    let wider = wider_levels(&level);
    let nearest = wider
        .iter()
        .find_map(|wider| Some((wider, written(document, wider, path)?)));
    let is_from_block = nearest
        .as_ref()
        .is_some_and(|(wider, _)| wider.index().is_some());
    if let Some((wider, text)) = nearest {
        fallback.text = text;
        fallback.from = Some(name_of(document, wider));
    }
    if level.index().is_some() && !level.is_within(&groups) && !is_from_block {
        for group in document.parts(&groups) {
            let own = [group.clone(), group.key(group::SETTINGS.name)];
            let text = own.iter().find_map(|level| written(document, level, path));
            fallback
                .exceptions
                .extend(text.map(|text| (words::title(document, &group), text)));
        }
    }
    fallback
}

/// Returns true for the address of a table in which trial settings can be written.
fn is_level(address: &Address) -> bool {
    let kind = address.table_kind();
    kind.is_some_and(|kind| kind.takes_settings || *kind == settings::KIND)
}

/// Returns the levels that `level` inherits from, nearest first. The top of the file is the last,
/// because it can set the appearance and the wording.
fn wider_levels(level: &Address) -> Vec<Address> {
    let mut levels = Vec::new();
    for address in level.ancestors() {
        let own_table = address.key(top_level::SETTINGS.name);
        if is_level(&address) {
            levels.push(address);
        }
        if is_level(&own_table) {
            levels.push(own_table);
        }
    }
    levels.push(Address::TOP);
    let own_place = levels.iter().rposition(|address| address == level);
    levels.split_off(own_place.map_or(0, |place| place + 1))
}

fn written(document: &Document, level: &Address, path: &[Step]) -> Option<String> {
    let address = level.join(path);
    let accepts = address.declaration()?.accepts();
    let Some(item) = document.get(&address) else {
        return has_alternative(document, &address).then(String::new);
    };
    Some(match address.list_kind() {
        Some(kind) => counted(document.parts(&address).len(), kind.noun),
        None if address.is_part() => String::new(),
        None => text_of(item, &accepts).replace('\n', ", "),
    })
}

fn has_alternative(document: &Document, key: &Address) -> bool {
    let own = key.name().unwrap_or_default();
    let mut names = ALTERNATIVES
        .iter()
        .filter(|pair| pair.contains(&own))
        .flatten();
    names.any(|&name| name != own && document.has(&key.parent().key(name)))
}

fn name_of(document: &Document, level: &Address) -> String {
    match level.ancestors().find(|address| address.index().is_some()) {
        Some(part) => {
            let noun = part.table_kind().map_or("", |kind| kind.noun);
            format!("the {noun} {}", words::title(document, &part))
        }
        None => "the study".to_owned(),
    }
}
