//! Sends input that the X server treats as coming from a real mouse or keyboard.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ConnectionExt as _};
use x11rb::protocol::xtest::ConnectionExt as _;

use super::Desktop;

/// A point on the screen, given as fractions of the screen's width and height.
#[derive(Clone, Copy)]
pub struct Place {
    pub x: f32,
    pub y: f32,
}

impl Place {
    pub const fn new(x: f32, y: f32) -> Place {
        Place { x, y }
    }
}

/// A mouse button. Each value is the button's number in X11.
#[derive(Clone, Copy)]
pub enum MouseButton {
    Left = 1,
    Right = 3,
}

/// A key identified by its position on the keyboard, whichever character the layout gives it.
#[derive(Clone, Copy)]
pub struct KeyCode(u8);

impl KeyCode {
    pub const DIGIT_1: KeyCode = KeyCode(10);
    pub const SHIFT: KeyCode = KeyCode(50);
    pub const SPACE: KeyCode = KeyCode(65);
}

/// Returns the X11 keysym for the name of a key, or for a single character.
fn key_symbol(name: &str) -> u32 {
    match name {
        "backspace" => 0xFF08,
        "ctrl" => 0xFFE3,
        "down" => 0xFF54,
        "enter" => 0xFF0D,
        "escape" => 0xFF1B,
        "home" => 0xFF50,
        "left" => 0xFF51,
        "pad3" => 0xFF9B,
        "pagedown" => 0xFF56,
        "right" => 0xFF53,
        "shift" => 0xFFE1,
        "space" => 0x20,
        "tab" => 0xFF09,
        character => character.parse::<char>().expect("a known key").into(),
    }
}

impl Desktop {
    pub fn point_at(&self, place: Place) {
        let x = (place.x * f32::from(self.width)) as i16;
        let y = (place.y * f32::from(self.height)) as i16;
        self.point_at_pixel(x, y);
    }

    pub fn point_at_pixel(&self, x: i16, y: i16) {
        self.send_input(xproto::MOTION_NOTIFY_EVENT, 0, x, y);
    }

    pub fn press_button(&self, button: MouseButton) {
        self.send_input(xproto::BUTTON_PRESS_EVENT, button as u8, 0, 0);
    }

    pub fn release_button(&self, button: MouseButton) {
        self.send_input(xproto::BUTTON_RELEASE_EVENT, button as u8, 0, 0);
    }

    pub fn press_key(&self, KeyCode(code): KeyCode) {
        self.send_input(xproto::KEY_PRESS_EVENT, code, 0, 0);
    }

    pub fn release_key(&self, KeyCode(code): KeyCode) {
        self.send_input(xproto::KEY_RELEASE_EVENT, code, 0, 0);
    }

    /// Finds a key by its name or its character.
    pub fn key_named(&self, name: &str) -> KeyCode {
        let first_code = self.connection.setup().min_keycode;
        let code_count = self.connection.setup().max_keycode - first_code;
        let request = self.connection.get_keyboard_mapping(first_code, code_count);
        let layout = request.unwrap().reply().unwrap();
        // The first of a key's symbols is the one that it types without Shift.
        let index = layout
            .keysyms
            .chunks(layout.keysyms_per_keycode.into())
            .position(|symbols| symbols[0] == key_symbol(name))
            .expect(name);
        KeyCode(first_code + index as u8)
    }

    /// Presses and releases keys. Each key is given by its name or its character, with spaces
    /// between keys. Keys that are joined by + are held down together.
    pub fn keys(&self, names: &str) {
        let keys_of = |chord: &str| Vec::from_iter(chord.split('+').map(|key| self.key_named(key)));
        for keys in Vec::from_iter(names.split_whitespace().map(keys_of)) {
            for &key in &keys {
                self.press_key(key);
            }
            for &key in keys.iter().rev() {
                self.release_key(key);
            }
        }
    }

    /// Sends one input event. `x` and `y` matter only for a motion, and `button_or_key` only for a
    /// press or a release.
    fn send_input(&self, kind: u8, button_or_key: u8, x: i16, y: i16) {
        self.connection
            .xtest_fake_input(kind, button_or_key, x11rb::CURRENT_TIME, self.root, x, y, 0)
            .unwrap();
        self.connection.flush().unwrap();
    }
}
