//! The keys of the keyboard that a participant presses, and what each does.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::section::section;
use crate::base::keyword::keyword_enum;

pub const DEFAULT_PEG_KEYS: [Binding; 5] = [
    Binding::Character('1'),
    Binding::Character('2'),
    Binding::Character('3'),
    Binding::Character('4'),
    Binding::Character('5'),
];

section! {
    /// What each job's key on the keyboard is.
    struct Bindings, macro with_bindings_keys {
        /// The pegs, from left to right. By default a fourth and a fifth peg have `4` and `5`.
        pegs: Vec<Binding> {
            key: "pegs",
            format: texts("3 to 5 keys", peg_bindings),
            default: DEFAULT_PEG_KEYS[..3].to_vec(),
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

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(name: String) -> Result<Binding, String> {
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
