//! What the surface remembers from one event to the next.

use std::time::Instant;

use iced::mouse;

use crate::desktop::input::operations::ScrollPosition;
use crate::player::input::{Gestures, Pointer, Signal};

/// The surface's state, which outlives each view.
pub struct Tracker {
    pub pointer: Pointer,
    /// When the last two frames began, latest first.
    frames: [Instant; 2],
    pub scroll: ScrollPosition,
    /// The number of the page on which `scroll` was measured, or on which a screen of desk widgets
    /// was last given its first focus.
    pub page_number: usize,
    /// How many times a key had changed an answer when `scroll` was measured.
    pub changes_by_key: usize,
    pub gestures: Gestures,
    /// Whether the window has the keyboard's focus. It is `None` until it first gets it.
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
            gestures: Gestures::default(),
            is_focused: None,
        }
    }

    pub fn cursor(&self) -> mouse::Cursor {
        match self.pointer.at {
            Some(position) => mouse::Cursor::Available(position.into()),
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

    /// Returns the signal for a change of focus. Getting the focus for the first time is not a
    /// change.
    pub fn change_focus(&mut self, is_focused: bool) -> Option<Signal> {
        let was_focused = self.is_focused;
        if is_focused || was_focused.is_some() {
            self.is_focused = Some(is_focused);
        }
        if was_focused != Some(!is_focused) {
            return None;
        }
        self.pointer.forget_press();
        Some(Signal::Focus(is_focused))
    }
}
