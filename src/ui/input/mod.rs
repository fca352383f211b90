//! Input as the screens see it: stamped, in order, and with nothing lost.

mod echo;
mod key;
mod pace;
mod pointer;
mod surface;
mod upkeep;

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use echo::{EchoFilter, Gesture};
use iced::Point;
pub use key::Key;
pub use surface::Surface;

use crate::device::Stamper;

/// Moving things are drawn this often, however fast the pointer reports.
pub const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Key(Key),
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
    /// A frame that the screen asked for is about to be drawn. All input from before `settled` has been delivered.
    Frame {
        settled: Instant,
    },
    FileDropped(PathBuf),
    CloseRequested,
}

/// What changes too often to be worth a message.
pub struct Sensors {
    pub stamper: Stamper,
    pub pointer: Cell<Point>,
    pub pace: RefCell<pace::Pace>,
}

impl Sensors {
    pub fn new(stamper: Stamper) -> Sensors {
        Sensors {
            stamper,
            pointer: Cell::default(),
            pace: RefCell::default(),
        }
    }
}
