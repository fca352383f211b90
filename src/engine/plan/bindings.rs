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
    /// Which key of the keyboard does each job.
    struct Bindings, macro with_bindings_keys {
        /// The keys that choose the pegs, from left to right. By default a fourth and a fifth peg
        /// have the keys 4 and 5.
        pegs: Vec<Binding> {
            key: "pegs",
            label: "Keys for the pegs",
            format: texts("3 to 5 keys", peg_bindings),
            default: DEFAULT_PEG_KEYS[..3].to_vec(),
        }

        /// A key that continues, as Space and Enter do. When it is set, the keys of the outer pegs
        /// act as arrows, so that a button box can [answer questions](questions.md#answering).
        go_on: Option<Binding> {
            key: "continue",
            topic: ButtonBox,
            format: Optional(BINDING),
            stored_as: "continue",
        }

        /// The key that asks for a hint, in trials that offer hints.
        hint: Binding {
            key: "hint",
            shown_if: ["hints"],
            format: BINDING,
            default: Binding::Character('h'),
        }

        /// The key that gives up, in trials that allow giving up.
        give_up: Binding {
            key: "give_up",
            shown_if: ["give_up"],
            format: BINDING,
            default: Binding::Character('g'),
        }

        /// With only a button box, letters and digits are picked from the screen, which needs a key
        /// that continues.
        keyboard: bool {
            key: "keyboard",
            label: "The participant has a full keyboard",
            topic: ButtonBox,
            format: FLAG,
            default: true,
        }

        /// The key that asks for feedback on the last move, in trials that offer feedback.
        feedback: Binding {
            key: "feedback",
            shown_if: ["move_feedback = on_request"],
            format: BINDING,
            default: Binding::Character('f'),
        }

        /// The key that puts the board back to the start, in trials that allow a reset.
        reset: Binding {
            key: "reset",
            label: "Start over",
            shown_if: ["reset"],
            format: BINDING,
            default: Binding::Character('r'),
        }

        /// The key that shows the goal and hides it again, in trials that show the goal only on
        /// request.
        goal: Binding {
            key: "goal",
            label: "Show the goal",
            shown_if: ["show_goal = on_request"],
            format: BINDING,
            default: Binding::Character('v'),
        }

        /// Each press of one of these keys is recorded with its time.
        ///
        /// It is a `key` event in the log.
        log: Vec<Binding> {
            key: "log",
            label: "Other keys to record",
            topic: Rare,
            format: texts("a list of keys", |node| node.list(binding)),
            default: vec![],
        }
    }
}

/// A key of the keyboard, as a session file names it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Binding {
    /// A key that types a character. The character is held in lower case.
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
