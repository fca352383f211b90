//! Makes one pointer of the mouse and any number of fingers.

use std::time::{Duration, Instant};

use iced::touch::Finger;
use iced::{Event, Point, Rectangle, Size, mouse, touch};

use super::Signal;

/// A hand lands as several contacts within this time.
const TOGETHER: Duration = Duration::from_millis(100);

/// How far the pointer may stray and still be in the same place. It is generous, because a child's
/// or a trembling hand slips during a click.
pub fn slip(window: Size) -> f32 {
    window.height.min(window.width) / 20.0
}

/// The mouse, or the one finger that counts.
#[derive(Default)]
pub struct Pointer {
    /// From the events themselves: the cursor that iced passes along is where a whole batch ends.
    pub at: Option<Point>,
    contact: Option<Contact>,
}

/// A button or a finger that is down.
struct Contact {
    /// `None` for the mouse.
    finger: Option<Finger>,
    from: Point,
    since: Instant,
    has_dragged: bool,
}

/// What an event amounts to for the pointer.
#[derive(Debug, PartialEq)]
pub enum PointerEvent {
    /// A second finger or a palm, which no widget should see.
    Noise,
    Nothing,
    Signal(Signal),
}

impl Pointer {
    pub fn is_down(&self) -> bool {
        self.contact.is_some()
    }

    pub fn read(
        &mut self,
        event: &Event,
        window: Rectangle,
        now: Instant,
        holds_disk: bool,
    ) -> PointerEvent {
        match *event {
            Event::Mouse(_) if self.finger().is_some() => PointerEvent::Noise,
            Event::Mouse(event) => self.read_mouse(event, window, now),
            Event::Touch(event) => self.read_touch(event, window, now, holds_disk),
            _ => PointerEvent::Nothing,
        }
    }

    /// After a change of focus, the release of a press may never come.
    pub fn forget(&mut self) {
        self.contact = None;
    }

    fn finger(&self) -> Option<Finger> {
        self.contact.as_ref()?.finger
    }

    fn read_mouse(&mut self, event: mouse::Event, window: Rectangle, now: Instant) -> PointerEvent {
        match event {
            mouse::Event::ButtonPressed(mouse::Button::Left) => return self.press(None, now),
            mouse::Event::ButtonReleased(mouse::Button::Left) => return self.release(window),
            mouse::Event::CursorMoved { position } => self.move_to(position, window),
            mouse::Event::CursorLeft if !self.is_down() => self.at = None,
            _ => {}
        }
        PointerEvent::Nothing
    }

    fn read_touch(
        &mut self,
        event: touch::Event,
        window: Rectangle,
        now: Instant,
        holds_disk: bool,
    ) -> PointerEvent {
        let in_use = self.finger();
        match event {
            touch::Event::FingerPressed { id, position } if self.gives_way(now, holds_disk) => {
                self.at = Some(position);
                self.press(Some(id), now)
            }
            touch::Event::FingerMoved { id, position } if in_use == Some(id) => {
                self.move_to(position, window);
                PointerEvent::Nothing
            }
            touch::Event::FingerLifted { id, position } if in_use == Some(id) => {
                self.move_to(position, window);
                self.release(window)
            }
            touch::Event::FingerLost { id, .. } if in_use == Some(id) => {
                self.contact = None;
                PointerEvent::Signal(Signal::PointerLost)
            }
            _ => PointerEvent::Noise,
        }
    }

    /// Whether a new finger may take over. One that holds no disk is taken for a resting hand.
    fn gives_way(&self, now: Instant, holds_disk: bool) -> bool {
        let Some(contact) = &self.contact else {
            return true;
        };
        !holds_disk && contact.finger.is_some() && now >= contact.since + TOGETHER
    }

    fn move_to(&mut self, position: Point, window: Rectangle) {
        if let Some(contact) = &mut self.contact
            && contact.from.distance(position) > slip(window.size())
        {
            contact.has_dragged = true;
        }
        self.at = Some(position);
    }

    fn press(&mut self, finger: Option<Finger>, since: Instant) -> PointerEvent {
        let Some(at) = self.at else {
            return PointerEvent::Nothing;
        };
        self.contact = Some(Contact {
            finger,
            from: at,
            since,
            has_dragged: false,
        });
        let touch = finger.is_some();
        PointerEvent::Signal(Signal::Press { at, touch })
    }

    fn release(&mut self, window: Rectangle) -> PointerEvent {
        let at = self.at.filter(|&at| window.contains(at));
        let dragged = self
            .contact
            .take()
            .is_some_and(|contact| contact.has_dragged);
        PointerEvent::Signal(Signal::Release { at, dragged })
    }
}

#[cfg(test)]
mod tests {
    use touch::Event::{FingerLifted, FingerPressed};

    use super::*;

    const LEFT: Point = Point::new(170.0, 400.0);
    const RIGHT: Point = Point::new(850.0, 400.0);

    /// One contact on the left, and another on the right that comes and goes while it is down.
    fn two_contacts(apart_ms: u64, holds_disk: bool) -> Vec<Signal> {
        let press = |finger, position| FingerPressed {
            id: Finger(finger),
            position,
        };
        let lift = |finger, position| FingerLifted {
            id: Finger(finger),
            position,
        };
        let events = [
            (0, press(1, LEFT)),
            (apart_ms, press(2, RIGHT)),
            (2000, lift(2, RIGHT)),
            (2100, lift(1, LEFT)),
        ];
        let window = Rectangle::with_size(Size::new(1024.0, 600.0));
        let start = Instant::now();
        let mut pointer = Pointer::default();
        let mut signals = Vec::new();
        for (ms, event) in events {
            let now = start + Duration::from_millis(ms);
            let read = pointer.read(&Event::Touch(event), window, now, holds_disk);
            if let PointerEvent::Signal(signal) = read {
                signals.push(signal);
            }
        }
        signals
    }

    fn tap(at: Point) -> [Signal; 2] {
        [
            Signal::Press { at, touch: true },
            Signal::Release {
                at: Some(at),
                dragged: false,
            },
        ]
    }

    #[test]
    fn a_second_contact_does_not_disturb_a_held_disk_or_a_fresh_press() {
        assert_eq!(two_contacts(1500, true), tap(LEFT));
        assert_eq!(two_contacts(10, false), tap(LEFT));
    }

    #[test]
    fn a_resting_palm_gives_way_to_a_finger() {
        assert_eq!(two_contacts(1500, false)[1..], tap(RIGHT));
    }
}
