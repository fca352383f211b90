//! Makes one pointer of the mouse and any number of fingers.

use iced::{Event, Point, Rectangle, mouse, touch};

use super::Signal;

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

    pub fn read(&mut self, event: &Event, window: Rectangle) -> Reading {
        let finger_in_use = self.contact.as_ref().and_then(|contact| contact.finger);
        let signals = match *event {
            Event::Mouse(_) if finger_in_use.is_some() => return Reading::Noise,
            Event::Mouse(mouse::Event::CursorMoved { position }) => self.go(position, window),
            Event::Mouse(mouse::Event::CursorLeft) if !self.is_down() => {
                self.at = None;
                vec![]
            }
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) => self.press(None),
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left)) => self.release(window),
            Event::Touch(touch::Event::FingerPressed { id, position }) => return self.touch(id.0, position),
            Event::Touch(touch::Event::FingerMoved { id, position }) if finger_in_use == Some(id.0) => {
                self.go(position, window)
            }
            Event::Touch(touch::Event::FingerLifted { id, position }) if finger_in_use == Some(id.0) => {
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

    /// A drag is never disturbed. A contact that lies still is taken for a resting hand, and gives way.
    fn touch(&mut self, finger: u64, position: Point) -> Reading {
        if self.contact.as_ref().is_some_and(|contact| contact.has_dragged || contact.finger.is_none()) {
            return Reading::Noise;
        }
        let lost = self.contact.take().map(|_| Signal::PointerLost);
        self.at = Some(position);
        Reading::Signals(lost.into_iter().chain(self.press(Some(finger))).collect())
    }

    fn go(&mut self, position: Point, window: Rectangle) -> Vec<Signal> {
        // Generous, because a child's or a trembling hand slips during a click.
        let slip = window.height.min(window.width) / 20.0;
        self.contact
            .iter_mut()
            .for_each(|contact| contact.has_dragged |= contact.from.distance(position) > slip);
        self.at = Some(position);
        vec![]
    }

    fn press(&mut self, finger: Option<u64>) -> Vec<Signal> {
        self.contact = self.at.map(|from| Contact { finger, from, has_dragged: false });
        Vec::from_iter(self.at.map(|at| Signal::Press { at, touch: finger.is_some() }))
    }

    fn release(&mut self, window: Rectangle) -> Vec<Signal> {
        let dragged = self.contact.take().is_some_and(|contact| contact.has_dragged);
        vec![Signal::Release { at: self.at.filter(|&at| window.contains(at)), dragged }]
    }
}

#[cfg(test)]
mod tests {
    use touch::Event::{FingerLifted, FingerMoved, FingerPressed};
    use touch::Finger;

    use super::*;

    fn read_all<const N: usize>(events: [touch::Event; N]) -> Vec<Signal> {
        let (mut pointer, window) = (Pointer::default(), Rectangle::with_size([1024.0, 600.0].into()));
        let readings = events.map(|event| pointer.read(&Event::Touch(event), window));
        readings
            .into_iter()
            .flat_map(|reading| if let Reading::Signals(signals) = reading { signals } else { vec![] })
            .collect()
    }

    const LEFT: Point = Point::new(170.0, 400.0);
    const RIGHT: Point = Point::new(850.0, 400.0);

    #[test]
    fn a_second_finger_does_not_disturb_a_drag() {
        let signals = read_all([
            FingerPressed { id: Finger(1), position: LEFT },
            FingerMoved { id: Finger(1), position: Point::new(400.0, 300.0) },
            FingerPressed { id: Finger(2), position: LEFT },
            FingerLifted { id: Finger(2), position: LEFT },
            FingerLifted { id: Finger(1), position: RIGHT },
        ]);
        assert_eq!(
            signals,
            [Signal::Press { at: LEFT, touch: true }, Signal::Release { at: Some(RIGHT), dragged: true }]
        );
    }

    #[test]
    fn a_resting_palm_gives_way_to_a_finger() {
        let signals = read_all([
            FingerPressed { id: Finger(1), position: RIGHT },
            FingerPressed { id: Finger(2), position: LEFT },
            FingerLifted { id: Finger(1), position: RIGHT },
            FingerLifted { id: Finger(2), position: LEFT },
        ]);
        let tap = [
            Signal::PointerLost,
            Signal::Press { at: LEFT, touch: true },
            Signal::Release { at: Some(LEFT), dragged: false },
        ];
        assert_eq!(signals[1..], tap);
    }
}
