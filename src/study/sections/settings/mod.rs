//! Reads the settings of a trial, from `[settings]` or from a group, a block or a trial. The
//! settings are declared in `engine/plan/settings`, and the formats that they name are imported
//! here.

mod goal;
pub mod interrupt;
mod points;
mod probe;
mod sounds;
mod tags;

use goal::{SHOW_GOAL, SUBGOAL};
use strum::VariantNames;

use super::problem::{CAPACITIES, PEG_COUNT};
use super::question::{self, WhenAsked};
use super::{appearance, text};
use crate::engine::plan::{
    Control, Interrupt, MAX_MOVES, MoveLimit, Settings, TrialPlan, with_settings_keys,
};
use crate::study::reader::format::{
    Custom, FLAG, Jittered, Mapped, Number, OrOff, Whole, keyword, milliseconds, read_separately,
    seconds, table,
};
use crate::study::reader::{
    Accepts, Entries, Key, Node, Overrides, Parsed, Section, TableKind, impl_section, key, names,
};
use crate::study::source::Source;

pub const KIND: TableKind = TableKind::new("settings", || Settings::KEYS.to_vec());

with_settings_keys!(impl_section);

const MOVE_LIMIT_FACTOR: Key<Option<MoveLimit>> = key!(
    Option<MoveLimit>,
    "move_limit_factor",
    ["Move limit, as a multiple of the minimum"; ; Limits; ; "mode = play", "mode = follow"],
    ["In place of a fixed move limit: so many times the fewest possible moves, rounded up."],
    OrOff(Mapped(Number(1.0..=900.0), MoveLimit::Factor))
);

/// Reads the settings that are written in this table.
pub fn read(entries: Entries, source: &mut Source) -> Overrides<Settings> {
    if entries.has("move_limit") && entries.has(MOVE_LIMIT_FACTOR.name) {
        let message = "give `move_limit` or `move_limit_factor`, not both";
        entries.fault(MOVE_LIMIT_FACTOR.name, message);
    }
    let mut overrides = Settings::overrides(entries);
    let asked = WhenAsked::AfterTrial;
    if let Some(questions) = question::read_setting(entries, "trial_questions", asked, source) {
        overrides.add(move |own| own.trial_questions.clone_from(&questions));
    }
    // The following settings are tables, which are merged key by key with those of the wider level.
    if let Some(tags) = tags::read(entries, "tags") {
        overrides.add(move |own| own.tags.extend(tags.clone()));
    }
    if let Some(sounds) = sounds::read(entries, "sounds", source) {
        overrides.add(move |own| own.sounds = sounds.over(&own.sounds));
    }
    if let Some(changes) = appearance::read(entries, "appearance", source) {
        overrides.add(move |own| changes.apply_to(&mut own.appearance));
    }
    if let Some(changes) = points::read(entries, "points") {
        overrides.add(move |own| changes.apply_to(&mut own.points));
    }
    if let Some(changes) = interrupt::read(entries, "interrupt", source) {
        overrides.add(move |own| changes.apply_to(&mut own.interrupt));
    }
    if let Some(changes) = probe::read(entries, "probe") {
        overrides.add(move |own| changes.apply_to(&mut own.probe));
    }
    if let Some(wordings) = text::read(entries, "text", source) {
        overrides.add(move |own| own.text.extend(wordings.clone()));
    }
    overrides
}

const CONTROLS: Custom<Vec<Control>> = Custom {
    accepts: Accepts::SomeOf(Control::VARIANTS),
    read: controls,
};

fn controls(node: &Node) -> Parsed<Vec<Control>> {
    if node.is_word("all") {
        return Ok(Control::ALL.to_vec());
    }
    node.list(Node::keyword)
}

/// Reads a `settings` table, and applies it on top of the settings of the `wider` level.
pub fn read_table(parent: Entries, name: &str, wider: &Settings, source: &mut Source) -> Settings {
    match parent.table(name, &names(&[Settings::KEYS])) {
        Some(entries) => read(entries, source).over(wider),
        None => wider.clone(),
    }
}

/// Warns if a block or a group describes an interruption or a probe that none of its trials will
/// have, because the key that says when it comes is missing.
pub fn warn_if_never_due<'a>(level: Entries, trials: impl Iterator<Item = &'a TrialPlan> + Clone) {
    let has_interruption: fn(&Settings) -> bool =
        |own| own.interrupt.as_ref().is_some_and(Interrupt::is_ever_due);
    let has_probes: fn(&Settings) -> bool =
        |own| own.probe.as_ref().is_some_and(|own| own.every.is_some());
    for (key, triggers, is_due) in [
        ("interrupt", &["after_move", "every"][..], has_interruption),
        ("probe", &["every_s"], has_probes),
    ] {
        let is_described = level.node(key).is_some_and(|node| {
            node.is_table() && !triggers.iter().any(|trigger| node.has(trigger))
        });
        if is_described && !trials.clone().any(|trial| is_due(&trial.settings)) {
            let triggers = triggers.join("` or `");
            let message =
                format!("`{key}` has no `{triggers}`, so it never happens in these trials");
            level.warn(key, message);
        }
    }
}
