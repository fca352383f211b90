//! Input as the screens see it: stamped, in order, and with nothing lost.

mod echo;
mod focus;
mod heartbeat;
mod key;
mod operations;
mod pace;
mod pointer;
mod position;
mod sensors;
mod shortcut;
mod surface;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use echo::{Activity, EchoFilter, Gesture};
use iced::{Point, Size};
pub use key::{Key, KeyName};
pub use sensors::Sensors;
pub use shortcut::Shortcut;
pub use surface::{Needs, Surface};

use crate::desktop::device::Moment;

/// Moving things are drawn this often, however fast the pointer reports.
pub const FRAME: Duration = Duration::from_micros(16_667);

/// Input that a screen may act on itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Key(Key),
    Shortcut(Shortcut),
    /// On no button.
    Press {
        at: Point,
        touch: bool,
    },
    /// `at` is `None` outside the window.
    Release {
        at: Option<Point>,
        dragged: bool,
    },
    PointerLost,
    Focus(bool),
    /// A frame that the screen asked for is about to be drawn. All input from before `settled` has
    /// been delivered.
    Frame {
        settled: Instant,
    },
    /// The screen should have acted by `settled`, but no frame has come: the window may be hidden.
    Overdue {
        settled: Instant,
    },
    /// The display server has taken the first frame of a page, or that of a probe.
    Shown,
    FileDropped(PathBuf),
    CloseRequested,
}

/// A message from the surface, around widgets whose own messages are `M`.
#[derive(Clone, Debug)]
pub struct Delivery<M> {
    /// The press that caused it, which may yet prove to be meant for the last page.
    pub gesture: Option<Gesture>,
    pub news: News<M>,
}

/// What the surface has noticed.
#[derive(Clone, Debug)]
pub enum News<M> {
    Signal(Moment, Signal),
    Widget(M),
    /// The end of a page's text has come into view.
    EndShown {
        page_number: usize,
    },
    Resized(Size),
    Rescaled(f32),
}
