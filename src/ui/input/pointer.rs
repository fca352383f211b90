//! Makes one pointer of the mouse and any number of fingers.

use std::time::{Duration, Instant};

use iced::{Event, Point, Rectangle, Size, mouse, touch};

use super::Signal;

/// A hand lands as several contacts within this time.
const TOGETHER: Duration = Duration::from_millis(100);

/// How far the pointer may stray and still be in the same place. It is generous, because a child's or a trembling
/// hand slips during a click.
pub fn slip(window: Size) -> f32 {
    window.height.min(window.width) / 20.0
}

#[derive(Default)]
pub struct Pointer {
    /// From the events themselves: the cursor that iced passes along is where a whole batch ends.
    pub at: Option<Point>,
    contact: Option<Contact>,
}

struct Contact {
    /// `None` for the mouse.
    finger: Option<u64>,
    from: Point,
    since: Instant,
    has_dragged: bool,
}

/// What an event amounts to.
#[derive(Debug, PartialEq)]
pub enum Reading {
    /// A second finger or a palm, which no widget should see.
    Noise,
    Signals(Vec<Signal>),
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
    ) -> Reading {
        let finger_in_use = self.contact.as_ref().and_then(|contact| contact.finger);
        let signals = match *event {
            Event::Mouse(_) if finger_in_use.is_some() => return Reading::Noise,
            Event::Mouse(mouse::Event::CursorMoved { position }) => {
                self.go(position, window);
                vec![]
            }
            Event::Mouse(mouse::Event::CursorLeft) if !self.is_down() => {
                self.at = None;
                vec![]
            }
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) => self.press(None, now),
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left)) => self.release(window),
            Event::Touch(touch::Event::FingerPressed { id, position }) => {
                return self.touch(id.0, position, now, holds_disk);
            }
            Event::Touch(touch::Event::FingerMoved { id, position })
                if finger_in_use == Some(id.0) =>
            {
                self.go(position, window);
                vec![]
            }
            Event::Touch(touch::Event::FingerLifted { id, position })
                if finger_in_use == Some(id.0) =>
            {
                self.go(position, window);
                self.release(window)
            }
            Event::Touch(touch::Event::FingerLost { id, .. }) if finger_in_use == Some(id.0) => {
                self.contact = None;
                vec![Signal::PointerLost]
            }
            Event::Touch(_) => return Reading::Noise,
            _ => vec![],
        };
        Reading::Signals(signals)
    }

    /// After a change of focus, the release of a press may never come.
    pub fn forget(&mut self) {
        self.contact = None;
    }

    /// A contact that holds no disk is taken for a resting hand, and gives way.
    fn touch(&mut self, finger: u64, position: Point, now: Instant, holds_disk: bool) -> Reading {
        let is_firm = |contact: &Contact| {
            holds_disk || contact.finger.is_none() || now < contact.since + TOGETHER
        };
        if self.contact.as_ref().is_some_and(is_firm) {
            return Reading::Noise;
        }
        self.at = Some(position);
        Reading::Signals(self.press(Some(finger), now))
    }

    fn go(&mut self, position: Point, window: Rectangle) {
        let slip = slip(window.size());
        self.contact
            .iter_mut()
            .for_each(|contact| contact.has_dragged |= contact.from.distance(position) > slip);
        self.at = Some(position);
    }

    fn press(&mut self, finger: Option<u64>, since: Instant) -> Vec<Signal> {
        self.contact = self.at.map(|from| Contact {
            finger,
            from,
            since,
            has_dragged: false,
        });
        Vec::from_iter(self.at.map(|at| Signal::Press {
            at,
            touch: finger.is_some(),
        }))
    }

    fn release(&mut self, window: Rectangle) -> Vec<Signal> {
        let dragged = self
            .contact
            .take()
            .is_some_and(|contact| contact.has_dragged);
        vec![Signal::Release {
            at: self.at.filter(|&at| window.contains(at)),
            dragged,
        }]
    }
}

#[cfg(test)]
mod tests {
    use touch::Event::{FingerLifted, FingerPressed};
    use touch::Finger;

    use super::*;

    const LEFT: Point = Point::new(170.0, 400.0);
    const RIGHT: Point = Point::new(850.0, 400.0);

    /// One contact on the left, and another on the right that comes and goes while it is down.
    fn two_contacts(apart_ms: u64, holds_disk: bool) -> Vec<Signal> {
        let (mut pointer, window, start) = (
            Pointer::default(),
            Rectangle::with_size([1024.0, 600.0].into()),
            Instant::now(),
        );
        let events = [
            (
                0,
                FingerPressed {
                    id: Finger(1),
                    position: LEFT,
                },
            ),
            (
                apart_ms,
                FingerPressed {
                    id: Finger(2),
                    position: RIGHT,
                },
            ),
            (
                2000,
                FingerLifted {
                    id: Finger(2),
                    position: RIGHT,
                },
            ),
            (
                2100,
                FingerLifted {
                    id: Finger(1),
                    position: LEFT,
                },
            ),
        ];
        let readings = events.map(|(ms, event)| {
            pointer.read(
                &Event::Touch(event),
                window,
                start + Duration::from_millis(ms),
                holds_disk,
            )
        });
        readings
            .into_iter()
            .flat_map(|reading| {
                if let Reading::Signals(signals) = reading {
                    signals
                } else {
                    vec![]
                }
            })
            .collect()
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
