//! A pressed key, with the same meaning on any keyboard layout.

use super::{KeyValue, Keystroke};
use crate::engine::plan::{Binding, Bindings, NamedKey};
use crate::player::Styling;

const MODIFIERS: [&str; 8] = [
    "Shift", "Control", "Alt", "AltGraph", "Super", "Meta", "CapsLock", "NumLock",
];

/// A key that was pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub name: KeyName,
    /// The letter that the same key has on a Latin keyboard.
    latin: Option<char>,
    /// The character that the key types with Shift as it is, such as `^` on the key of 6.
    typed: Option<char>,
    /// The character that the key's position types on an American keyboard. A button box sends
    /// positions, and its manual names them by these characters.
    american: Option<char>,
}

/// Which key was pressed.
#[derive(Clone, Debug, PartialEq)]
pub enum KeyName {
    /// The character that the key types without Shift, in lower case.
    Character(char),
    /// A key that types several characters at once, or only an accent.
    Text(String),
    Named(Named),
    /// Tab with Shift.
    BackTab,
}

/// A key that types no character.
#[derive(Clone, Debug, PartialEq, strum::EnumString)]
pub enum Named {
    Enter,
    Space,
    Tab,
    Escape,
    Backspace,
    ArrowLeft,
    ArrowRight,
    ArrowUp,
    ArrowDown,
    PageUp,
    PageDown,
    Home,
    End,
    /// Any other key, by its W3C name, such as `F5`.
    #[strum(default)]
    Other(String),
}

impl Key {
    /// Reads a keystroke as a key. Returns `None` for a modifier alone, and for a key that is
    /// pressed as part of a shortcut.
    pub fn new(stroke: &Keystroke) -> Option<Key> {
        if stroke.control || stroke.alt || stroke.logo {
            return None;
        }
        let name = match (stroke.digit(), &stroke.value) {
            (Some(digit), _) => KeyName::Character(digit),
            (None, KeyValue::Text(text)) => match lower_case(text) {
                Some(character) => KeyName::Character(character),
                None => KeyName::Text(text.to_lowercase()),
            },
            (None, KeyValue::Named(name)) if name == "Tab" && stroke.shift => KeyName::BackTab,
            (None, KeyValue::Named(name)) if !MODIFIERS.contains(&name.as_str()) => {
                KeyName::Named(name.parse().ok()?)
            }
            // An unidentified key at a letter's position only puts an accent on the next letter.
            (None, KeyValue::Unidentified) if stroke.american().is_some() => {
                KeyName::Text(String::new())
            }
            (None, _) => return None,
        };
        Some(Key {
            name,
            latin: stroke.latin(),
            typed: stroke.typed.as_deref().and_then(lower_case),
            american: stroke.american(),
        })
    }

    /// Reads this key as the one at its American position, if the study has given that one a job.
    /// A key that has a job by the character that it types keeps that job, unless the study has
    /// only a button box, or the scanner sends that position.
    pub fn for_bindings(
        self,
        bindings: &Bindings,
        of_trial: &[Binding],
        reserved: Option<Binding>,
    ) -> Key {
        let mut jobs = bindings.pegs.clone();
        jobs.extend(bindings.go_on);
        jobs.extend(reserved);
        let other_jobs = [&[bindings.hint, bindings.give_up], of_trial, &bindings.log].concat();
        let has_own_job = jobs
            .iter()
            .chain(&other_jobs)
            .any(|&job| self.is_bound_to(job));
        // Only a button box does these by position. On a keyboard a stray key must not give up.
        if bindings.go_on.is_some() {
            jobs.extend(other_jobs);
        }
        let Some(character) = self.american else {
            return self;
        };
        let position = Binding::Character(character);
        let keeps_own_job = has_own_job && bindings.keyboard && reserved != Some(position);
        if keeps_own_job || !jobs.contains(&position) {
            return self;
        }
        Key {
            name: KeyName::Character(character),
            latin: None,
            typed: None,
            ..self
        }
    }

    pub fn is(&self, named: Named) -> bool {
        self.name == KeyName::Named(named)
    }

    pub fn is_character(&self, character: char) -> bool {
        self.name == KeyName::Character(character)
            || self.typed == Some(character)
            || self.latin == Some(character)
    }

    /// Whether this is the key that a session file names as `binding`.
    pub fn is_bound_to(&self, binding: Binding) -> bool {
        match binding {
            Binding::Character(character) => self.is_character(character),
            Binding::Named(name) => self.is(name.into()),
        }
    }

    /// Returns the first of the bindings that names this key.
    pub fn among(&self, bindings: &[Binding]) -> Option<Binding> {
        let mut bindings = bindings.iter().copied();
        bindings.find(|&binding| self.is_bound_to(binding))
    }

    pub fn digit(&self) -> Option<u32> {
        match self.name {
            KeyName::Character(character) => character.to_digit(10),
            _ => None,
        }
    }

    /// The peg that this key belongs to, counted from 0 on the left.
    pub fn peg(&self, bindings: &Bindings) -> Option<usize> {
        bindings.pegs.iter().position(|&peg| self.is_bound_to(peg))
    }

    pub fn continues(&self, bindings: &Bindings) -> bool {
        let is_own = bindings.go_on.is_some_and(|key| self.is_bound_to(key));
        is_own || self.is(Named::Enter) || self.is(Named::Space)
    }

    /// How far this key moves along a row, in reading order. On a button box, which has its own key
    /// to continue, the keys of the outer pegs stand in for the arrow keys.
    pub fn step(&self, styling: &Styling) -> Option<i32> {
        let keys = &styling.keys;
        let is_button_box = keys.go_on.is_some();
        let last_peg = keys.pegs.len().saturating_sub(1);
        let rightwards = match self.name {
            KeyName::Named(Named::ArrowRight) => 1,
            KeyName::Named(Named::ArrowLeft) => -1,
            _ if is_button_box && self.peg(keys) == Some(0) => -1,
            _ if is_button_box && self.peg(keys) == Some(last_peg) => 1,
            _ => return None,
        };
        Some(if styling.is_right_to_left {
            -rightwards
        } else {
            rightwards
        })
    }

    /// Whether this is the second key of a button box, which stands for neither an arrow nor Enter.
    pub fn is_middle_of_box(&self, bindings: &Bindings) -> bool {
        bindings.go_on.is_some() && self.peg(bindings) == Some(1)
    }

    /// Whether a text field needs this key, so that it must not also work the buttons.
    pub fn is_for_text(&self) -> bool {
        matches!(
            self.name,
            KeyName::Character(_)
                | KeyName::Named(Named::Space | Named::ArrowLeft | Named::ArrowRight)
        )
    }
}

/// Returns the text's character in lower case, or `None` unless it has exactly one.
fn lower_case(text: &str) -> Option<char> {
    text.to_lowercase().parse().ok()
}

impl From<NamedKey> for Named {
    fn from(name: NamedKey) -> Named {
        match name {
            NamedKey::Left => Named::ArrowLeft,
            NamedKey::Right => Named::ArrowRight,
            NamedKey::Up => Named::ArrowUp,
            NamedKey::Down => Named::ArrowDown,
            NamedKey::Space => Named::Space,
            NamedKey::Enter => Named::Enter,
            function_key => Named::Other(function_key.to_string().to_uppercase()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(value: KeyValue, position: &str) -> Option<Key> {
        Key::new(&Keystroke {
            value,
            position: position.into(),
            ..Keystroke::default()
        })
    }

    fn typing(text: &str, position: &str) -> Key {
        key(KeyValue::Text(text.into()), position).unwrap()
    }

    #[test]
    fn keys_keep_their_meaning_on_any_layout() {
        let named = |name: &str, position| key(KeyValue::Named(name.into()), position);
        assert_eq!(typing("é", "Digit2").digit(), Some(2));
        assert_eq!(named("ArrowDown", "Numpad2").unwrap().digit(), Some(2));
        let arrow = named("ArrowDown", "ArrowDown").unwrap();
        assert!(arrow.is_bound_to(Binding::Named(NamedKey::Down)));
        let function_key = named("F11", "F11").unwrap();
        assert!(function_key.is_bound_to(Binding::Named(NamedKey::F11)));
        assert!(!function_key.is_bound_to(Binding::Named(NamedKey::F1)));
        assert!(named("Enter", "NumpadEnter").unwrap().is(Named::Enter));
        assert!(typing("р", "KeyH").is_character('h'));
        assert_eq!(named("Shift", "ShiftLeft"), None);
    }

    #[test]
    fn a_button_box_works_by_position_unless_that_key_has_a_job_of_its_own() {
        let peg = |pegs: [char; 3], types: &str, position| {
            let bindings = Bindings {
                pegs: pegs.map(Binding::Character).to_vec(),
                ..Bindings::default()
            };
            let key = typing(types, position);
            key.for_bindings(&bindings, &[], None).peg(&bindings)
        };
        // These are keys of the German, French and Dvorak layouts.
        assert_eq!(peg(['b', 'y', 'r'], "z", "KeyY"), Some(1));
        assert_eq!(peg(['b', 'y', 'r'], "y", "KeyZ"), Some(1));
        assert_eq!(peg(['a', 'b', 'c'], "q", "KeyA"), Some(0));
        assert_eq!(peg(['b', 'y', 'r'], "p", "KeyR"), Some(2));
        assert_eq!(peg([',', '.', '/'], "-", "Slash"), Some(2));
        assert_eq!(peg(['y', 'x', 'z'], "z", "KeyY"), Some(2));
    }

    #[test]
    fn only_a_box_gives_up_by_position_and_a_box_alone_goes_by_nothing_else() {
        let dvorak = |types: &str, position, bindings: &Bindings| {
            typing(types, position).for_bindings(bindings, &[], None)
        };
        let keyboard = Bindings::default();
        let only_box = Bindings {
            pegs: ['b', 'y', 'r'].map(Binding::Character).to_vec(),
            go_on: Some(Binding::Character('t')),
            keyboard: false,
            ..Bindings::default()
        };
        assert!(!dvorak("i", "KeyG", &keyboard).is_bound_to(keyboard.give_up));
        assert!(dvorak("i", "KeyG", &only_box).is_bound_to(only_box.give_up));
        let go_on = dvorak("y", "KeyT", &only_box);
        assert!(go_on.continues(&only_box));
        assert_eq!(go_on.peg(&only_box), None);
    }

    #[test]
    fn a_scanners_pulse_is_never_taken_for_the_peg_that_it_types() {
        let bindings = Bindings {
            pegs: ['b', 'y', 'r'].map(Binding::Character).to_vec(),
            ..Bindings::default()
        };
        let pulse = Binding::Character('t');
        let pressed = typing("y", "KeyT").for_bindings(&bindings, &[], Some(pulse));
        assert!(pressed.is_bound_to(pulse));
        assert_eq!(pressed.peg(&bindings), None);
    }
}
