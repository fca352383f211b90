//! iced's software renderer, with a compositor written for this program.
//!
//! iced's own compositor sends the whole window for every frame, and a display server takes no
//! input while it copies that. iced's compositor also does not report when a frame was handed over,
//! and that moment is a trial's onset.

mod changed_regions;
mod compositor;
mod forward;
mod own_pixels;
mod types;

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

pub use types::*;

use crate::desktop::device::system::Handles;

/// The renderer that every widget draws with. iced finds this program's compositor through this
/// type.
pub struct Renderer {
    inner: iced_tiny_skia::Renderer,
    /// The scale of each transformation that is in effect, the innermost last.
    scales: Vec<f32>,
}

impl Renderer {
    fn around(inner: iced_tiny_skia::Renderer) -> Renderer {
        let scales = vec![];
        Renderer { inner, scales }
    }
}

/// Is told when the window opens and when each frame is presented.
pub trait Observer {
    fn window_opened(&self, handles: Handles);

    /// Returns true if all of the frame that is being drawn has to be sent, because the display server
    /// may have lost pixels of earlier frames.
    fn must_send_all(&self) -> bool;

    /// Is called just before a frame is handed over.
    fn frame_drawn(&self);

    fn frame_presented(&self, frame: Presented);
}

/// A frame that has been handed to the display server.
#[derive(Clone, Copy)]
pub struct Presented {
    /// `from` is when handing the frame over began, and `until` is when it ended.
    pub from: Instant,
    pub until: Instant,
    /// How long the program had to wait for the display server to finish with a frame.
    pub waited: Duration,
}

thread_local! {
    /// The observer for the next window. iced creates the compositor itself and passes it no
    /// arguments of ours, so the compositor takes its observer from here.
    static NEXT_OBSERVER: Cell<Option<Rc<dyn Observer>>> = const { Cell::new(None) };
}

/// Makes the next window that this thread opens report its frames to `observer`.
pub fn observe(observer: Rc<dyn Observer>) {
    NEXT_OBSERVER.set(Some(observer));
}
