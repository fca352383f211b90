//! A key press as the host reports it, and the shortcuts among such presses. Keys and their
//! positions have the names of the W3C's UI Events, which both iced and browsers use.

/// The signs of an American keyboard, by the names of their positions.
const AMERICAN_SIGNS: [(&str, char); 11] = [
    ("Backquote", '`'),
    ("Minus", '-'),
    ("Equal", '='),
    ("BracketLeft", '['),
    ("BracketRight", ']'),
    ("Backslash", '\\'),
    ("Semicolon", ';'),
    ("Quote", '\''),
    ("Comma", ','),
    ("Period", '.'),
    ("Slash", '/'),
];

/// The Latin scripts end before this character, with which Greek begins.
const END_OF_LATIN: char = '\u{370}';

/// One press of a key, before the layout has been allowed for.
#[derive(Clone, Debug, Default)]
pub struct Keystroke {
    /// What the key is with no modifier held.
    pub value: KeyValue,
    /// What the key types with the modifiers as they are, such as `^` on the key of 6.
    pub typed: Option<String>,
    /// Where the key lies, such as `KeyA` or `Numpad2`. It is empty if the host does not know.
    pub position: String,
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    /// The Windows key, or Cmd on a Mac.
    pub logo: bool,
    /// The modifier of the system's shortcuts: Cmd on a Mac, and Ctrl elsewhere.
    pub command: bool,
}

/// What a key stands for in the keyboard's layout.
#[derive(Clone, Debug, Default)]
pub enum KeyValue {
    Text(String),
    /// A key that types nothing, such as `Enter` or `ArrowLeft`. The space bar is `Space`.
    Named(String),
    /// A key that only puts an accent on the next letter, or that the host does not know.
    #[default]
    Unidentified,
}

/// A key with Ctrl or Cmd that the program has a use for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    /// Ctrl+Shift+E, which no participant presses by accident.
    Experimenter,
    Save,
    Undo,
    Redo,
}

impl Keystroke {
    pub fn shortcut(&self) -> Option<Shortcut> {
        // Windows reports AltGr, which types letters, as Ctrl and Alt.
        if self.alt || !(self.control || self.command) {
            return None;
        }
        match (self.latin()?.to_ascii_lowercase(), self.shift) {
            ('e', true) => Some(Shortcut::Experimenter),
            ('s', false) => Some(Shortcut::Save),
            ('z', false) => Some(Shortcut::Undo),
            ('z', true) | ('y', false) => Some(Shortcut::Redo),
            _ => None,
        }
    }

    /// The digit at the key's position. Digits go by position, because the digit row needs Shift in
    /// French, and the keypad sends arrows without Num Lock.
    pub(super) fn digit(&self) -> Option<char> {
        self.character_after("Digit")
            .or(self.character_after("Numpad"))
    }

    /// The letter or sign that the key's position types on an American keyboard.
    pub(super) fn american(&self) -> Option<char> {
        let sign = AMERICAN_SIGNS
            .iter()
            .find(|(position, _)| *position == self.position);
        self.character_after("Key").or(sign.map(|&(_, sign)| sign))
    }

    /// The key's own character if that is Latin, or else the letter or digit at its position.
    pub(super) fn latin(&self) -> Option<char> {
        let KeyValue::Text(text) = &self.value else {
            return None;
        };
        let own = text.parse().ok().filter(|&own| own < END_OF_LATIN);
        own.or(self.character_after("Key"))
            .or(self.character_after("Digit"))
    }

    /// The one character that follows `prefix` in the name of the position, in lower case.
    fn character_after(&self, prefix: &str) -> Option<char> {
        let character: char = self.position.strip_prefix(prefix)?.parse().ok()?;
        Some(character.to_ascii_lowercase())
    }
}
