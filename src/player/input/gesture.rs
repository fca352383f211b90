//! Sorts signals into gestures, which the echo filter admits or drops as wholes.

use super::pointer::slip;
use super::{KeyName, Signal};
use crate::engine::plan::Bindings;
use crate::player::geometry::{Point, Size};
use crate::player::time::HostTime;

/// One press of a key or of the pointer, up to its release.
#[derive(Clone, Debug, PartialEq)]
pub struct Gesture {
    pub began: HostTime,
    pub pressed_with: PressedWith,
    pub purpose: Purpose,
}

/// What a gesture is for, which decides how likely a person is to repeat it by accident.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// The press of a button, or of a key that stands for one. Many people double these by habit.
    Command,
    /// A press on a peg. The next problem may well begin with a press on the same peg.
    Move,
    /// The end of a drag, which nobody doubles.
    Drag,
}

/// What a gesture is made with.
#[derive(Clone, Debug, PartialEq)]
pub enum PressedWith {
    /// Space, Enter, or the key with which a button box continues.
    ContinueKey,
    OtherKey(KeyName),
    Pointer {
        at: Point,
        window: Size,
    },
}

/// Finds the gesture that each signal belongs to.
#[derive(Default)]
pub struct Gestures {
    /// The pointer's latest press, to which the next release belongs.
    pub latest_press: Option<Gesture>,
}

impl PressedWith {
    /// Whether this is the same key as the earlier press, or the pointer in the same place.
    pub fn repeats(&self, earlier: &PressedWith) -> bool {
        if let PressedWith::Pointer { at, window } = self
            && let PressedWith::Pointer {
                at: earlier_at,
                window: earlier_window,
            } = earlier
        {
            // In a window that has just filled the monitor, the same place has other coordinates.
            return window != earlier_window || at.distance(*earlier_at) <= slip(*window);
        }
        self == earlier
    }
}

impl Gestures {
    /// Finds the gesture that a signal belongs to. Returns `None` for a signal that the echo filter
    /// must never drop.
    pub fn of(
        &mut self,
        signal: &Signal,
        began: HostTime,
        window: Size,
        keys: &Bindings,
    ) -> Option<Gesture> {
        let (pressed_with, purpose) = match signal {
            // Every press of a key that the study logs is data, and such a key cannot leave a page.
            Signal::Key(key) if key.among(&keys.log).is_some() => return None,
            Signal::Key(key) if key.continues(keys) => (PressedWith::ContinueKey, Purpose::Command),
            Signal::Key(key) if key.peg(keys).is_some() => {
                (PressedWith::OtherKey(key.name.clone()), Purpose::Move)
            }
            Signal::Key(key) => (PressedWith::OtherKey(key.name.clone()), Purpose::Command),
            // The board acts on the press of the pointer, and a button acts on its release.
            &Signal::Press { at, .. } => (PressedWith::Pointer { at, window }, Purpose::Move),
            &Signal::Release { dragged, .. } => {
                let mut gesture = self.latest_press.clone()?;
                gesture.purpose = if dragged {
                    Purpose::Drag
                } else {
                    Purpose::Command
                };
                return Some(gesture);
            }
            _ => return None,
        };
        let gesture = Gesture {
            began,
            pressed_with,
            purpose,
        };
        // A key that is pressed during a drag is not part of that drag.
        if let Signal::Press { .. } = signal {
            self.latest_press = Some(gesture.clone());
        }
        Some(gesture)
    }
}
