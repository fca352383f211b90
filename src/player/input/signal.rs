//! The input that a host passes to a screen, apart from presses of its buttons.

use std::path::PathBuf;

use super::{Key, Shortcut};
use crate::player::geometry::Point;
use crate::player::time::HostTime;

/// Something that has happened in the window, which a screen may act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Key(Key),
    /// A key that was meant for an earlier page. It may be logged, but must do nothing else.
    StaleKey(Key),
    Shortcut(Shortcut),
    /// The mouse or a finger has come down somewhere other than on a button.
    Press {
        at: Point,
        touch: bool,
    },
    /// The mouse has moved too far since its press for that to be a click.
    DragBegan,
    /// The mouse or the finger has come up. `at` is `None` outside the window.
    Release {
        at: Option<Point>,
        dragged: bool,
    },
    /// The system has taken the pointer or the finger away.
    PointerLost,
    Focus(bool),
    /// A browser's tab has been hidden, or has come into view again.
    Visible(bool),
    /// A frame that the screen asked for is about to be drawn. All input from before `settled` has
    /// been delivered.
    Frame {
        settled: HostTime,
    },
    /// The screen should have acted by `settled`, but no frame has come. The window may be hidden.
    Overdue {
        settled: HostTime,
    },
    /// The first frame of a page, or the frame of a probe, has reached the display.
    Shown,
    FileDropped(PathBuf),
    CloseRequested,
}

impl Signal {
    /// What is left of a signal that was meant for an earlier page. Only a key may still be data.
    pub fn into_stale(self) -> Option<Signal> {
        match self {
            Signal::Key(key) => Some(Signal::StaleKey(key)),
            _ => None,
        }
    }
}
