//! The tables of a session file. Each module declares the keys of one kind of table, reads that
//! table, and checks it. `top_level` reads the whole file.

mod appearance;
mod bindings;
pub mod block;
pub mod generate;
pub mod group;
mod markers;
pub mod online;
pub mod page;
mod placeholders;
pub mod problem;
pub mod question;
pub mod settings;
mod shown_text;
mod text;
pub mod top_level;
pub mod trial;

use super::reader::{AnyKey, Section};
use crate::engine::plan::{Appearance, Settings};

/// Says where a key belongs, for a key that exists but was written in the wrong table.
pub fn where_key_belongs(name: &str) -> Option<&'static str> {
    let find = |keys: &[&'static dyn AnyKey]| keys.iter().copied().find(|key| key.name() == name);
    if find(Settings::KEYS).is_some() {
        Some("under [settings], or in a group, a block or a trial")
    } else if find(top_level::KEYS).is_some_and(|key| !key.accepts().is_table()) {
        Some("at the top of the file, above every [heading]")
    } else if find(block::KEYS).is_some() && find(trial::KEYS).is_none() {
        Some("in a [[block]]")
    } else if find(generate::KEYS).is_some() && find(trial::KEYS).is_none() {
        Some("in a block's `generate = { … }`")
    } else if find(Appearance::KEYS).is_some() {
        Some("under [appearance], or in a block's `appearance = { … }`")
    } else if find(online::KEYS).is_some() {
        Some("under [online]")
    } else if find(page::KEYS).is_some() {
        Some("in a page, such as instructions = { file = \"page.md\", min_s = 5 }")
    } else {
        None
    }
}
