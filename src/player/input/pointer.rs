//! Makes one pointer of the mouse and any number of fingers.

use std::time::Duration;

use super::Signal;
use crate::player::geometry::{Point, Size};
use crate::player::time::HostTime;

/// Contacts that begin within this time of each other are taken for one hand.
const SAME_HAND: Duration = Duration::from_millis(100);

/// How far the pointer may stray and still count as being in the same place. The distance is
/// generous, because a child's hand or a trembling hand slips during a click.
pub fn slip(window: Size) -> f32 {
    window.height.min(window.width) / 20.0
}

/// Something that the mouse or a finger has done. Each finger has a number of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    MouseMoved(Point),
    /// The main button has come down.
    MousePressed,
    MouseReleased,
    MouseLeftWindow,
    /// The wheel, or another of the mouse's buttons, has been used.
    OtherMouseEvent,
    FingerPressed(u64, Point),
    FingerMoved(u64, Point),
    FingerLifted(u64, Point),
    /// The system has taken the finger's contact away.
    FingerLost(u64),
}

/// What a [`PointerEvent`] amounts to.
#[derive(Debug, PartialEq)]
pub enum PointerOutcome {
    /// The event came from a second finger or a palm, and no widget should see it.
    Noise,
    /// The event may matter to a widget, but not to the screen.
    Nothing,
    Signal(Signal),
}

/// The mouse, or the one finger that counts.
#[derive(Default)]
pub struct Pointer {
    /// The position as of the latest event, or `None` once the mouse has left the window.
    pub at: Option<Point>,
    contact: Option<Contact>,
}

/// A mouse button or a finger that is down.
struct Contact {
    /// The finger's number, or `None` for the mouse.
    finger: Option<u64>,
    from: Point,
    since: HostTime,
    /// The window's size at the press.
    window: Size,
    has_dragged: bool,
}

impl Pointer {
    pub fn is_down(&self) -> bool {
        self.contact.is_some()
    }

    pub fn read(
        &mut self,
        event: PointerEvent,
        window: Size,
        now: HostTime,
        holds_piece: bool,
    ) -> PointerOutcome {
        let finger_in_use = self.contact.as_ref().and_then(|contact| contact.finger);
        match (event, finger_in_use) {
            (PointerEvent::MouseMoved(to), None) => {
                let had_dragged = self.has_dragged();
                self.move_to(to, window);
                if self.has_dragged() && !had_dragged {
                    return PointerOutcome::Signal(Signal::DragBegan);
                }
            }
            (PointerEvent::MousePressed, None) => return self.press(None, now, window),
            (PointerEvent::MouseReleased, None) => return self.release(window),
            (PointerEvent::MouseLeftWindow, None) if !self.is_down() => self.at = None,
            (PointerEvent::MouseLeftWindow | PointerEvent::OtherMouseEvent, None) => {}
            (PointerEvent::FingerPressed(finger, at), _) if self.gives_way(now, holds_piece) => {
                self.at = Some(at);
                return self.press(Some(finger), now, window);
            }
            (PointerEvent::FingerMoved(finger, to), Some(in_use)) if finger == in_use => {
                self.move_to(to, window);
            }
            (PointerEvent::FingerLifted(finger, at), Some(in_use)) if finger == in_use => {
                self.move_to(at, window);
                return self.release(window);
            }
            (PointerEvent::FingerLost(finger), Some(in_use)) if finger == in_use => {
                self.contact = None;
                return PointerOutcome::Signal(Signal::PointerLost);
            }
            _ => return PointerOutcome::Noise,
        }
        PointerOutcome::Nothing
    }

    /// Forgets a press whose release may never come, as happens when the window loses the focus.
    pub fn forget_press(&mut self) {
        self.contact = None;
    }

    /// Whether a new finger may take over. A finger that holds no piece is taken for a resting
    /// hand.
    fn gives_way(&self, now: HostTime, holds_piece: bool) -> bool {
        let Some(contact) = &self.contact else {
            return true;
        };
        !holds_piece && contact.finger.is_some() && now >= contact.since + SAME_HAND
    }

    fn has_dragged(&self) -> bool {
        self.contact.as_ref().is_some_and(|own| own.has_dragged)
    }

    fn move_to(&mut self, position: Point, window: Size) {
        if let Some(contact) = &mut self.contact
            && contact.from.distance(position) > slip(window)
        {
            contact.has_dragged = true;
        }
        self.at = Some(position);
    }

    fn press(&mut self, finger: Option<u64>, since: HostTime, window: Size) -> PointerOutcome {
        let Some(at) = self.at else {
            return PointerOutcome::Nothing;
        };
        self.contact = Some(Contact {
            finger,
            from: at,
            since,
            window,
            has_dragged: false,
        });
        let touch = finger.is_some();
        PointerOutcome::Signal(Signal::Press { at, touch })
    }

    fn release(&mut self, window: Size) -> PointerOutcome {
        let contact = self.contact.take();
        // When a phone is turned, other pegs come under the finger than those that it aimed at.
        let is_turned = |own: &Contact| own.finger.is_some() && own.window != window;
        if contact.as_ref().is_some_and(is_turned) {
            return PointerOutcome::Signal(Signal::PointerLost);
        }
        let at = self.at.filter(|&at| window.contains(at));
        let dragged = contact.is_some_and(|contact| contact.has_dragged);
        PointerOutcome::Signal(Signal::Release { at, dragged })
    }
}

#[cfg(test)]
mod tests {
    use super::PointerEvent::{FingerLifted, FingerPressed};
    use super::*;

    const LEFT: Point = Point::new(170.0, 400.0);
    const RIGHT: Point = Point::new(850.0, 400.0);

    /// The signals of a contact on the left, during which another on the right comes and goes.
    fn two_contacts(apart_ms: u64, holds_piece: bool) -> Vec<Signal> {
        let events = [
            (0, FingerPressed(1, LEFT)),
            (apart_ms, FingerPressed(2, RIGHT)),
            (2000, FingerLifted(2, RIGHT)),
            (2100, FingerLifted(1, LEFT)),
        ];
        let mut pointer = Pointer::default();
        let mut signals = Vec::new();
        for (ms, event) in events {
            let now = HostTime(Duration::from_millis(ms));
            let outcome = pointer.read(event, Size::new(1024.0, 600.0), now, holds_piece);
            if let PointerOutcome::Signal(signal) = outcome {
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
    fn a_second_contact_does_not_disturb_a_held_piece_or_a_fresh_press() {
        assert_eq!(two_contacts(1500, true), tap(LEFT));
        assert_eq!(two_contacts(10, false), tap(LEFT));
    }

    #[test]
    fn a_resting_palm_gives_way_to_a_finger() {
        assert_eq!(two_contacts(1500, false)[1..], tap(RIGHT));
    }
}
