//! Keys by the names that a session file gives them.

use iced::keyboard::key::{Code, Named, Physical};
use iced::keyboard::{self, Modifiers};

use crate::protocol::Bindings;
use crate::ui::kit::Look;

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    name: String,
    /// The letter that the same key has on a Latin keyboard.
    latin: Option<char>,
    /// What it types with Shift as it is, such as `^` on the key of 6.
    typed: Option<String>,
}

impl Key {
    /// `None` for a modifier, and for a shortcut that is meant for the system.
    pub fn new(
        key: &keyboard::Key,
        modified: &keyboard::Key,
        physical: Physical,
        modifiers: Modifiers,
    ) -> Option<Key> {
        use Named::*;
        let name = match (digit(physical), key) {
            _ if modifiers.control() || modifiers.alt() || modifiers.logo() => return None,
            (Some(digit), _) => digit.to_string(),
            (_, keyboard::Key::Character(text)) => text.to_lowercase(),
            (_, keyboard::Key::Named(Tab)) if modifiers.shift() => "backtab".into(),
            (
                _,
                keyboard::Key::Named(
                    Shift | Control | Alt | AltGraph | Super | Meta | CapsLock | NumLock,
                ),
            ) => return None,
            (_, keyboard::Key::Named(named)) => format!("{named:?}")
                .trim_start_matches("Arrow")
                .to_lowercase(),
            (_, keyboard::Key::Unidentified) => return None,
        };
        let typed = if let keyboard::Key::Character(text) = modified {
            Some(text.to_lowercase())
        } else {
            None
        };
        Some(Key {
            name,
            latin: key.to_latin(physical),
            typed,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is(&self, binding: impl std::fmt::Display) -> bool {
        let binding = &*binding.to_string();
        self.name == binding
            || self.typed.as_deref() == Some(binding)
            || self
                .latin
                .is_some_and(|letter| binding.chars().eq([letter]))
    }

    pub fn digit(&self) -> Option<u8> {
        self.name.parse().ok()
    }

    pub fn continues(&self, bindings: &Bindings) -> bool {
        self.is("enter")
            || self.is("space")
            || bindings.go_on.as_ref().is_some_and(|key| self.is(key))
    }

    /// How far it moves along a row, in reading order. On a button box, which has its own key to continue, the
    /// outer peg keys stand in for the arrows.
    pub fn step(&self, look: &Look) -> Option<i32> {
        let rightwards = match self.name() {
            "right" => 1,
            "left" => -1,
            _ => {
                look.keys
                    .go_on
                    .as_ref()
                    .and(look.keys.pegs.iter().position(|peg| self.is(peg)))? as i32
                    - 1
            }
        };
        Some(if look.is_right_to_left {
            -rightwards
        } else {
            rightwards
        })
    }

    pub fn is_for_text(&self) -> bool {
        self.name.chars().count() == 1 || ["space", "left", "right"].contains(&self.name())
    }
}

/// By position, because the digit row needs Shift in French and the keypad sends arrows without Num Lock.
fn digit(physical: Physical) -> Option<usize> {
    use Code::*;
    let row = [
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    ];
    let pad = [
        Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    ];
    row.into_iter()
        .chain(pad)
        .position(|code| physical == code)
        .map(|place| place % 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(logical: keyboard::Key, code: Code) -> Option<Key> {
        Key::new(&logical, &logical, Physical::Code(code), Modifiers::empty())
    }

    #[test]
    fn keys_keep_their_meaning_on_any_layout() {
        let character = |text: &str| keyboard::Key::Character(text.into());
        assert_eq!(key(character("é"), Code::Digit2).unwrap().name(), "2");
        assert_eq!(
            key(Named::ArrowDown.into(), Code::Numpad2).unwrap().name(),
            "2"
        );
        assert_eq!(
            key(Named::ArrowDown.into(), Code::ArrowDown)
                .unwrap()
                .name(),
            "down"
        );
        assert!(key(character("р"), Code::KeyH).unwrap().is("h"));
        assert_eq!(key(Named::Shift.into(), Code::ShiftLeft), None);
    }
}
