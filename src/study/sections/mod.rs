//! The tables of a session file. Most files here declare one table's keys, and read it. The rest
//! check what spans several tables.

pub mod appearance;
pub mod bindings;
pub mod block;
pub mod feasible;
pub mod generate;
pub mod goal;
pub mod group;
pub mod guises;
pub mod in_effect;
pub mod interrupt;
pub mod key_jobs;
pub mod markers;
pub mod page;
pub mod points;
pub mod probe;
pub mod problem;
pub mod question;
pub mod settings;
pub mod setup;
pub mod shown;
pub mod sounds;
pub mod stopping;
pub mod study;
pub mod tags;
pub mod task;
pub mod text;
pub mod trial;
pub mod trial_list;
pub mod visits;

use super::reader::{AnyKey, Section};

/// Where a key belongs, if it is known but was written somewhere else.
pub fn home_of(name: &str) -> Option<&'static str> {
    let find = |keys: &[&'static dyn AnyKey]| keys.iter().copied().find(|key| key.name() == name);
    if find(settings::Settings::KEYS).is_some() {
        Some("under [settings], or in a group, a block or a trial")
    } else if find(study::KEYS).is_some_and(|key| !key.accepts().is_table()) {
        Some("at the top of the file, above every [heading]")
    } else if find(block::KEYS).is_some() && find(trial::KEYS).is_none() {
        Some("in a [[block]]")
    } else if find(appearance::Appearance::KEYS).is_some() {
        Some("under [appearance], or in a block's `appearance = { … }`")
    } else if find(page::KEYS).is_some() {
        Some("in a page, such as instructions = { file = \"page.md\", min_s = 5 }")
    } else {
        None
    }
}
