//! Translates iced's events into the player's terms.

use iced::keyboard::key::Physical;
use iced::{Event, keyboard, mouse, touch};

use crate::player::input::{KeyValue, Keystroke, PointerEvent};

/// Returns the key that an event presses, and whether it only repeats because it is held down.
pub fn keystroke(event: &Event) -> Option<(Keystroke, bool)> {
    let Event::Keyboard(keyboard::Event::KeyPressed {
        key,
        modified_key,
        physical_key,
        modifiers,
        repeat,
        ..
    }) = event
    else {
        return None;
    };
    // iced's variants for keys and positions have the W3C's names, which the player goes by.
    let stroke = Keystroke {
        value: match key {
            keyboard::Key::Character(text) => KeyValue::Text(text.to_string()),
            keyboard::Key::Named(named) => KeyValue::Named(format!("{named:?}")),
            keyboard::Key::Unidentified => KeyValue::Unidentified,
        },
        typed: match modified_key {
            keyboard::Key::Character(text) => Some(text.to_string()),
            _ => None,
        },
        position: match physical_key {
            Physical::Code(code) => format!("{code:?}"),
            Physical::Unidentified(_) => String::new(),
        },
        shift: modifiers.shift(),
        control: modifiers.control(),
        alt: modifiers.alt(),
        logo: modifiers.logo(),
        command: modifiers.command(),
    };
    Some((stroke, *repeat))
}

/// Positions are taken from the events themselves. The cursor that iced passes to a widget is the
/// position at the end of a whole batch of events.
pub fn pointer_event(event: &Event) -> Option<PointerEvent> {
    Some(match *event {
        Event::Mouse(event) => match event {
            mouse::Event::CursorMoved { position } => PointerEvent::MouseMoved(position.into()),
            mouse::Event::ButtonPressed(mouse::Button::Left) => PointerEvent::MousePressed,
            mouse::Event::ButtonReleased(mouse::Button::Left) => PointerEvent::MouseReleased,
            mouse::Event::CursorLeft => PointerEvent::MouseLeftWindow,
            _ => PointerEvent::OtherMouseEvent,
        },
        Event::Touch(event) => match event {
            touch::Event::FingerPressed { id, position } => {
                PointerEvent::FingerPressed(id.0, position.into())
            }
            touch::Event::FingerMoved { id, position } => {
                PointerEvent::FingerMoved(id.0, position.into())
            }
            touch::Event::FingerLifted { id, position } => {
                PointerEvent::FingerLifted(id.0, position.into())
            }
            touch::Event::FingerLost { id, .. } => PointerEvent::FingerLost(id.0),
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use iced::keyboard::key::{self, Code};

    use super::*;
    use crate::engine::plan::{Binding, NamedKey};
    use crate::player::input::{Key, Named};

    fn pressed(key: keyboard::Key, code: Code) -> Option<Key> {
        let event = keyboard::Event::KeyPressed {
            modified_key: key.clone(),
            key,
            physical_key: Physical::Code(code),
            location: keyboard::Location::Standard,
            modifiers: keyboard::Modifiers::empty(),
            text: None,
            repeat: false,
        };
        Key::new(&keystroke(&Event::Keyboard(event))?.0)
    }

    #[test]
    fn the_player_knows_the_names_of_iceds_keys_and_positions() {
        let named = |name: key::Named| pressed(name.into(), Code::Fn);
        for (theirs, ours) in [
            (key::Named::Enter, Named::Enter),
            (key::Named::Space, Named::Space),
            (key::Named::Tab, Named::Tab),
            (key::Named::Escape, Named::Escape),
            (key::Named::Backspace, Named::Backspace),
            (key::Named::ArrowLeft, Named::ArrowLeft),
            (key::Named::PageDown, Named::PageDown),
            (key::Named::F12, NamedKey::F12.into()),
        ] {
            assert!(named(theirs).unwrap().is(ours));
        }
        assert_eq!(named(key::Named::AltGraph), None);

        let typing =
            |text: &str, code| pressed(keyboard::Key::Character(text.into()), code).unwrap();
        assert_eq!(typing("é", Code::Digit2).digit(), Some(2));
        assert_eq!(typing("é", Code::Numpad7).digit(), Some(7));
        assert!(typing("р", Code::KeyH).is_character('h'));
        let slash = Binding::Character('/');
        let by_position =
            typing("-", Code::Slash).for_bindings(&Default::default(), &[], Some(slash));
        assert!(by_position.is_bound_to(slash));
    }
}
