//! Reads the setting `sounds`, and loads the sound files that it names.

use crate::engine::plan::{Effect, Sounds, with_sounds_keys};
use crate::study::reader::format::{Custom, OrOff};
use crate::study::reader::{
    Accepts, Entries, Node, Overrides, Parsed, Section, TableKind, impl_section, names,
};
use crate::study::sections::shown_text::attach_sound;
use crate::study::source::Source;

pub const KIND: TableKind = TableKind {
    shorthand: &["solved", "failed", "violation", "legal"],
    ..TableKind::new("sounds", || Sounds::KEYS.to_vec())
};

with_sounds_keys!(impl_section);

const EFFECT: OrOff<Custom<Effect>> = OrOff(Custom {
    accepts: Accepts::PathOr("`true`, a sound file"),
    read: effect,
});

/// Reads `sounds`. A table overrides only the events that it names, and `true` or `false` sets all
/// of them.
pub fn read(parent: Entries, key: &str, source: &mut Source) -> Option<Overrides<Sounds>> {
    if !parent.node(key)?.is_table() {
        let all = Sounds::all(parent.read(key, all_or_none)?);
        return Some(Overrides::of(move |own: &mut Sounds| own.clone_from(&all)));
    }
    let entries = parent.table(key, &names(&[Sounds::KEYS]))?;
    let overrides = Sounds::overrides(entries);
    for (event, effect) in overrides.over(&Sounds::default()).by_key() {
        if let Some(Effect::File(name)) = effect {
            attach_sound(entries, event, name, source);
        }
    }
    Some(overrides)
}

fn all_or_none(node: &Node) -> Parsed<Option<Effect>> {
    match node.flag() {
        Ok(is_on) => Ok(is_on.then_some(Effect::BuiltIn)),
        Err(_) if node.is_off() => Ok(None),
        Err(_) => Err("must be true, false or a table such as { solved = \"tada.wav\" }".into()),
    }
}

fn effect(node: &Node) -> Parsed<Effect> {
    if node.flag() == Ok(true) {
        return Ok(Effect::BuiltIn);
    }
    node.path().map(Effect::File)
}
