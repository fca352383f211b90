//! The setting `sounds`: what is heard at a move, and at the end of a trial.

use serde::{Deserialize, Serialize};

use super::shown::attach_sound;
use crate::study::reader::format::{Custom, OrOff, described};
use crate::study::reader::{Entries, Node, Overrides, Reading, Section, TableKind, names, section};
use crate::study::source::Source;

pub const KIND: TableKind = TableKind {
    shorthand: &["solved", "failed", "violation", "legal"],
    ..TableKind::new("sounds", || Sounds::KEYS.to_vec())
};

section! {
    /// The sound of each event. By default there is none.
    Sounds {
        /// A trial is solved, and passed.
        solved: Option<Effect> { key: "solved", format: EFFECT }

        /// A trial is failed.
        failed: Option<Effect> { key: "failed", format: EFFECT }

        /// A rule is broken.
        violation: Option<Effect> { key: "violation", format: EFFECT }

        /// A legal move is made. It gives way to the sound of the trial's end.
        legal: Option<Effect> { key: "legal", format: EFFECT }
    }
}

/// The sound of one event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    BuiltIn,
    File(String),
}

const EFFECT: OrOff<Custom<Effect>> = OrOff(described("`true`, a sound file", effect));

impl Sounds {
    fn all(effect: Option<Effect>) -> Sounds {
        Sounds {
            solved: effect.clone(),
            failed: effect.clone(),
            violation: effect.clone(),
            legal: effect,
        }
    }

    fn by_key(&self) -> [(&'static str, &Option<Effect>); 4] {
        [
            ("solved", &self.solved),
            ("failed", &self.failed),
            ("violation", &self.violation),
            ("legal", &self.legal),
        ]
    }

    /// The keys of the events that have a sound.
    pub fn events(&self) -> Vec<&'static str> {
        let with_sound = self
            .by_key()
            .into_iter()
            .filter(|(_, effect)| effect.is_some());
        with_sound.map(|(key, _)| key).collect()
    }
}

/// A table changes the events that it names. `true` and `false` change them all.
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

fn all_or_none(node: &Node) -> Reading<Option<Effect>> {
    match node.flag() {
        Ok(is_on) => Ok(is_on.then_some(Effect::BuiltIn)),
        Err(_) if node.is_off() => Ok(None),
        Err(_) => Err("must be true, false or a table such as { solved = \"tada.wav\" }".into()),
    }
}

fn effect(node: &Node) -> Reading<Effect> {
    if node.flag() == Ok(true) {
        return Ok(Effect::BuiltIn);
    }
    node.path().map(Effect::File)
}
