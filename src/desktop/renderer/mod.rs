//! iced's software renderer, with a compositor of its own.
//!
//! iced's compositor sends the whole window for every frame, and a display server takes no input
//! while it copies that. Nor does it tell when a frame was handed over, which is a trial's onset.

mod compositor;
mod damage;
mod forward;
mod types;

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

pub use types::*;

use crate::desktop::device::system::Handles;

/// What every widget draws with. iced finds its compositor by this type.
pub struct Renderer(iced_tiny_skia::Renderer);

/// Whoever follows the window's frames.
pub trait Observer {
    fn window_opened(&self, handles: Handles);

    /// Whether another frame will soon follow the one that is being drawn.
    fn is_animating(&self) -> bool;

    fn frame_presented(&self, frame: Presented);
}

/// A frame that has been handed to the display server.
#[derive(Clone, Copy)]
pub struct Presented {
    /// When the handing over began, and when it ended.
    pub from: Instant,
    pub until: Instant,
    /// How long it had to wait for the server to be done with a frame.
    pub waited: Duration,
}

thread_local! {
    /// iced makes the compositor itself and passes nothing on to it, so it looks here.
    static NEXT_OBSERVER: Cell<Option<Rc<dyn Observer>>> = const { Cell::new(None) };
}

/// Has the next window that this thread opens tell `observer` of its frames.
pub fn observe(observer: Rc<dyn Observer>) {
    NEXT_OBSERVER.set(Some(observer));
}
