//! `[keys]`: the keys of the keyboard that a participant presses.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::keyword::keyword_enum;
use crate::protocol::reader::format::{Accepts, Custom, FLAG, Optional, texts};
use crate::protocol::reader::{Node, Reading, Section, TableKind, section};

pub const KIND: TableKind = TableKind::new("keys", || Bindings::KEYS.to_vec());

section! {
    /// What each job's key on the keyboard is.
    Bindings {
        /// The pegs, from left to right.
        pegs: [Binding; 3] {
            key: "pegs",
            format: texts("three keys", three_bindings),
            default: ['1', '2', '3'].map(Binding::Character),
        }

        /// Works beside Space and Enter. With it set, the outer peg keys act as arrows, so a
        /// button box can [answer questions](questions.md#answering).
        go_on: Option<Binding> { key: "continue", format: Optional(BINDING), stored_as: "continue" }

        /// Asks for a hint, where they are offered.
        hint: Binding { key: "hint", format: BINDING, default: Binding::Character('h') }

        /// Gives up, where that is offered.
        give_up: Binding { key: "give_up", format: BINDING, default: Binding::Character('g') }

        /// With `false` there is only a button box, and it picks letters and digits from the
        /// screen. That needs `continue`.
        keyboard: bool { key: "keyboard", format: FLAG, default: true }

        /// Asks for feedback on the last move, where that is offered.
        feedback: Binding { key: "feedback", format: BINDING, default: Binding::Character('f') }

        /// Puts the board back to the start, where that is offered.
        reset: Binding { key: "reset", format: BINDING, default: Binding::Character('r') }

        /// Shows the goal and hides it again, where it must be asked for.
        goal: Binding { key: "goal", format: BINDING, default: Binding::Character('v') }

        /// Further keys, each press of which is a `key` event in the log.
        log: Vec<Binding> {
            key: "log",
            format: texts("a list of keys", |node| node.list(binding)),
            default: vec![],
        }
    }
}

/// A key of the keyboard, as a session file names it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Binding {
    /// In lower case.
    Character(char),
    Named(NamedKey),
}

keyword_enum! {
    /// A key that a session file may name by a word.
    NamedKey {
        Left, Right, Up, Down, Space, Enter,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    }
}

pub const BINDING: Custom<Binding> = Custom {
    accepts: Accepts::Other("a key"),
    read: binding,
};

fn binding(node: &Node) -> Reading<Binding> {
    node.name()?.to_lowercase().try_into()
}

fn three_bindings(node: &Node) -> Reading<[Binding; 3]> {
    node.list(binding)?
        .try_into()
        .map_err(|_| "must list three keys, left to right".to_owned())
}

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(name: String) -> Reading<Binding> {
        if let Ok(character) = char::from_str(&name) {
            return Ok(Binding::Character(character));
        }
        name.parse().map(Binding::Named).map_err(|_| {
            let known = NamedKey::VARIANTS.join(", ");
            format!("must be one character or one of {known}, not `{name}`")
        })
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> String {
        binding.to_string()
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Binding::Character(character) => character.fmt(f),
            Binding::Named(name) => name.fmt(f),
        }
    }
}
