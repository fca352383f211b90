//! What the surface remembers from one event to the next.

use std::time::Instant;

use iced::{Size, mouse};

use crate::desktop::input::Signal;
use crate::desktop::input::echo::{Gesture, PressedWith, Purpose};
use crate::desktop::input::operations::ScrollPosition;
use crate::desktop::input::pointer::Pointer;
use crate::engine::plan::Bindings;

/// The surface's state, which outlives each view.
pub struct Tracker {
    pub pointer: Pointer,
    /// When the last two frames began, latest first.
    frames: [Instant; 2],
    pub scroll: ScrollPosition,
    /// The page that `scroll` was measured on, or that a desk was last given its focus on.
    pub page_number: usize,
    /// The viewport's count, when `scroll` was measured.
    pub changes_by_key: usize,
    /// The pointer's latest press. The next release belongs to it.
    gesture: Option<Gesture>,
    /// `None` until the window first has the keyboard.
    is_focused: Option<bool>,
}

impl Tracker {
    pub fn new() -> Tracker {
        Tracker {
            pointer: Pointer::default(),
            frames: [Instant::now(); 2],
            scroll: ScrollPosition::default(),
            page_number: 0,
            changes_by_key: 0,
            gesture: None,
            is_focused: None,
        }
    }

    pub fn cursor(&self) -> mouse::Cursor {
        match self.pointer.at {
            Some(position) => mouse::Cursor::Available(position),
            None => mouse::Cursor::Unavailable,
        }
    }

    pub fn latest_frame(&self) -> Instant {
        self.frames[0]
    }

    /// Returns the time up to which all input has been delivered. Each turn of the loop reads
    /// input, draws, and only then delivers the input, so that is two frames back.
    pub fn begin_frame(&mut self, now: Instant) -> Instant {
        let [last, before_last] = self.frames;
        self.frames = [now, last];
        before_last
    }

    /// Getting the keyboard for the first time is no change.
    pub fn change_focus(&mut self, is_focused: bool) -> Option<Signal> {
        let was_focused = self.is_focused;
        if is_focused || was_focused.is_some() {
            self.is_focused = Some(is_focused);
        }
        if was_focused != Some(!is_focused) {
            return None;
        }
        self.pointer.forget();
        Some(Signal::Focus(is_focused))
    }

    /// The gesture that a signal belongs to.
    pub fn gesture_of(
        &mut self,
        signal: &Signal,
        began: Instant,
        window: Size,
        keys: &Bindings,
    ) -> Option<Gesture> {
        let (pressed_with, purpose) = match signal {
            // Each press is data, and none can leave a page, so none is dropped.
            Signal::Key(key) if key.among(&keys.log).is_some() => return None,
            Signal::Key(key) if key.continues(keys) => (PressedWith::ContinueKey, Purpose::Command),
            Signal::Key(key) if key.peg(keys).is_some() => {
                (PressedWith::OtherKey(key.name.clone()), Purpose::Move)
            }
            Signal::Key(key) => (PressedWith::OtherKey(key.name.clone()), Purpose::Command),
            // The board acts on the press, and a button on the release.
            &Signal::Press { at, .. } => (PressedWith::Pointer { at, window }, Purpose::Move),
            &Signal::Release { dragged, .. } => {
                let mut gesture = self.gesture.clone()?;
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
        // A key that is pressed during a drag is no part of it.
        if let Signal::Press { .. } = signal {
            self.gesture = Some(gesture.clone());
        }
        Some(gesture)
    }
}
