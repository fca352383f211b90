//! Keys that are pressed with Ctrl, or with Cmd on a Mac.

use iced::{Event, keyboard};

/// One that the program has a use for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    /// Ctrl+Shift+E, which no participant presses by accident.
    Experimenter,
    Save,
    Undo,
    Redo,
}

impl Shortcut {
    pub(super) fn of(event: &Event) -> Option<Shortcut> {
        let Event::Keyboard(keyboard::Event::KeyPressed {
            key,
            physical_key,
            modifiers,
            ..
        }) = event
        else {
            return None;
        };
        // Windows reports AltGr, which types letters, as Ctrl and Alt.
        if modifiers.alt() || !(modifiers.control() || modifiers.command()) {
            return None;
        }
        let letter = key.to_latin(*physical_key)?.to_ascii_lowercase();
        match (letter, modifiers.shift()) {
            ('e', true) => Some(Shortcut::Experimenter),
            ('s', false) => Some(Shortcut::Save),
            ('z', false) => Some(Shortcut::Undo),
            ('z', true) | ('y', false) => Some(Shortcut::Redo),
            _ => None,
        }
    }
}
