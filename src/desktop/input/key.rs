//! A pressed key, with the same meaning on any layout.

use iced::keyboard::key::{Named, Physical};
use iced::keyboard::{self, Modifiers};

use super::position::{american_at, digit_at};
use crate::desktop::widgets::Look;
use crate::engine::plan::{Binding, Bindings, NamedKey};

const MODIFIERS: [Named; 8] = [
    Named::Shift,
    Named::Control,
    Named::Alt,
    Named::AltGraph,
    Named::Super,
    Named::Meta,
    Named::CapsLock,
    Named::NumLock,
];

/// A key that was pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub name: KeyName,
    /// The letter that the same key has on a Latin keyboard.
    latin: Option<char>,
    /// What it types with Shift as it is, such as `^` on the key of 6.
    typed: Option<char>,
    /// What its position types on an American keyboard. A button box sends positions, and its
    /// manual names them so.
    american: Option<char>,
}

/// Which key it is.
#[derive(Clone, Debug, PartialEq)]
pub enum KeyName {
    /// Without Shift, and in lower case.
    Character(char),
    /// A key that types several characters at once.
    Text(String),
    Named(Named),
    /// Tab with Shift.
    BackTab,
}

impl Key {
    /// `None` for a modifier, and for a shortcut that is meant for the system.
    pub fn new(
        key: &keyboard::Key,
        modified: &keyboard::Key,
        physical: Physical,
        modifiers: Modifiers,
    ) -> Option<Key> {
        if modifiers.control() || modifiers.alt() || modifiers.logo() {
            return None;
        }
        let name = match (digit_at(physical), key) {
            (Some(digit), _) => KeyName::Character(digit),
            (None, keyboard::Key::Character(text)) => match lower_case(text) {
                Some(character) => KeyName::Character(character),
                None => KeyName::Text(text.to_lowercase()),
            },
            (None, keyboard::Key::Named(Named::Tab)) if modifiers.shift() => KeyName::BackTab,
            (None, keyboard::Key::Named(named)) if !MODIFIERS.contains(named) => {
                KeyName::Named(*named)
            }
            // A key that only puts an accent on the next letter.
            (None, keyboard::Key::Unidentified) if american_at(physical).is_some() => {
                KeyName::Text(String::new())
            }
            (None, _) => return None,
        };
        let typed = match modified {
            keyboard::Key::Character(text) => lower_case(text),
            _ => None,
        };
        let latin = key.to_latin(physical);
        Some(Key {
            name,
            latin,
            typed,
            american: american_at(physical),
        })
    }

    /// Takes it for the key at its American position, if that has a job. A key that has one by what
    /// it types keeps that, unless there is only a button box, or the scanner sends that position.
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
        // On a keyboard, a stray key must not give up a trial.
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

    /// Whether it is the key that a session file names.
    pub fn is_bound_to(&self, binding: Binding) -> bool {
        match binding {
            Binding::Character(character) => self.is_character(character),
            Binding::Named(name) => self.is(named_in_iced(name)),
        }
    }

    /// The one of these that it is.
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

    /// Which peg's key it is, from 0 on the left.
    pub fn peg(&self, bindings: &Bindings) -> Option<usize> {
        bindings.pegs.iter().position(|&peg| self.is_bound_to(peg))
    }

    pub fn continues(&self, bindings: &Bindings) -> bool {
        let is_own = bindings.go_on.is_some_and(|key| self.is_bound_to(key));
        is_own || self.is(Named::Enter) || self.is(Named::Space)
    }

    /// How far it moves along a row, in reading order. On a button box, which has its own key to
    /// continue, the outer peg keys stand in for the arrows.
    pub fn step(&self, look: &Look) -> Option<i32> {
        let is_button_box = look.keys.go_on.is_some();
        let last_peg = look.keys.pegs.len().saturating_sub(1);
        let rightwards = match self.name {
            KeyName::Named(Named::ArrowRight) => 1,
            KeyName::Named(Named::ArrowLeft) => -1,
            _ if is_button_box && self.peg(&look.keys) == Some(0) => -1,
            _ if is_button_box && self.peg(&look.keys) == Some(last_peg) => 1,
            _ => return None,
        };
        Some(if look.is_right_to_left {
            -rightwards
        } else {
            rightwards
        })
    }

    /// It is the second key of a button box, which is neither an arrow nor Enter.
    pub fn is_middle_of_box(&self, bindings: &Bindings) -> bool {
        bindings.go_on.is_some() && self.peg(bindings) == Some(1)
    }

    /// Whether a text field has a use for it that would clash with the buttons'.
    pub fn is_for_text(&self) -> bool {
        matches!(
            self.name,
            KeyName::Character(_)
                | KeyName::Named(Named::Space | Named::ArrowLeft | Named::ArrowRight)
        )
    }
}

/// `None` unless that is one character.
fn lower_case(text: &str) -> Option<char> {
    text.to_lowercase().parse().ok()
}

fn named_in_iced(name: NamedKey) -> Named {
    match name {
        NamedKey::Left => Named::ArrowLeft,
        NamedKey::Right => Named::ArrowRight,
        NamedKey::Up => Named::ArrowUp,
        NamedKey::Down => Named::ArrowDown,
        NamedKey::Space => Named::Space,
        NamedKey::Enter => Named::Enter,
        NamedKey::F1 => Named::F1,
        NamedKey::F2 => Named::F2,
        NamedKey::F3 => Named::F3,
        NamedKey::F4 => Named::F4,
        NamedKey::F5 => Named::F5,
        NamedKey::F6 => Named::F6,
        NamedKey::F7 => Named::F7,
        NamedKey::F8 => Named::F8,
        NamedKey::F9 => Named::F9,
        NamedKey::F10 => Named::F10,
        NamedKey::F11 => Named::F11,
        NamedKey::F12 => Named::F12,
    }
}

#[cfg(test)]
mod tests {
    use iced::keyboard::key::Code;

    use super::*;

    fn key(logical: keyboard::Key, code: Code) -> Option<Key> {
        Key::new(&logical, &logical, Physical::Code(code), Modifiers::empty())
    }

    #[test]
    fn keys_keep_their_meaning_on_any_layout() {
        let character = |text: &str| keyboard::Key::Character(text.into());
        let down = || keyboard::Key::Named(Named::ArrowDown);
        assert_eq!(key(character("é"), Code::Digit2).unwrap().digit(), Some(2));
        assert_eq!(key(down(), Code::Numpad2).unwrap().digit(), Some(2));
        let arrow = key(down(), Code::ArrowDown).unwrap();
        assert!(arrow.is_bound_to(Binding::Named(NamedKey::Down)));
        assert!(key(character("р"), Code::KeyH).unwrap().is_character('h'));
        assert_eq!(key(Named::Shift.into(), Code::ShiftLeft), None);
    }

    #[test]
    fn a_button_box_works_by_position_unless_that_key_has_a_job_of_its_own() {
        let peg = |pegs: [char; 3], types: &str, code| {
            let bindings = Bindings {
                pegs: pegs.map(Binding::Character).to_vec(),
                ..Bindings::default()
            };
            let key = key(keyboard::Key::Character(types.into()), code).unwrap();
            key.for_bindings(&bindings, &[], None).peg(&bindings)
        };
        // German, French and Dvorak.
        assert_eq!(peg(['b', 'y', 'r'], "z", Code::KeyY), Some(1));
        assert_eq!(peg(['b', 'y', 'r'], "y", Code::KeyZ), Some(1));
        assert_eq!(peg(['a', 'b', 'c'], "q", Code::KeyA), Some(0));
        assert_eq!(peg(['b', 'y', 'r'], "p", Code::KeyR), Some(2));
        assert_eq!(peg([',', '.', '/'], "-", Code::Slash), Some(2));
        assert_eq!(peg(['y', 'x', 'z'], "z", Code::KeyY), Some(2));
    }

    #[test]
    fn only_a_box_gives_up_by_position_and_a_box_alone_goes_by_nothing_else() {
        let dvorak = |types: &str, code, bindings: &Bindings| {
            let key = key(keyboard::Key::Character(types.into()), code).unwrap();
            key.for_bindings(bindings, &[], None)
        };
        let keyboard = Bindings::default();
        let only_box = Bindings {
            pegs: ['b', 'y', 'r'].map(Binding::Character).to_vec(),
            go_on: Some(Binding::Character('t')),
            keyboard: false,
            ..Bindings::default()
        };
        assert!(!dvorak("i", Code::KeyG, &keyboard).is_bound_to(keyboard.give_up));
        assert!(dvorak("i", Code::KeyG, &only_box).is_bound_to(only_box.give_up));
        let go_on = dvorak("y", Code::KeyT, &only_box);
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
        let on_dvorak = key(keyboard::Key::Character("y".into()), Code::KeyT).unwrap();
        let pressed = on_dvorak.for_bindings(&bindings, &[], Some(pulse));
        assert!(pressed.is_bound_to(pulse));
        assert_eq!(pressed.peg(&bindings), None);
    }
}
