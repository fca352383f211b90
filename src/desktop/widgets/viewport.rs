//! The state of the window that widgets need in order to be drawn.

use std::cell::Cell;

use super::long_text::LongText;
use crate::player::geometry::{Point, Size};

/// The window as the widgets see it.
#[derive(Default)]
pub struct Viewport {
    pub size: Size,
    /// How many of the monitor's pixels there are to one of the window's.
    pub scale: f32,
    /// Counts the pages that the window has shown.
    pub page_number: usize,
    /// Counts the times that a key has changed an answer, which may have been scrolled out of view.
    pub changes_by_key: usize,
    /// The text of this page has been in view up to its end.
    pub has_shown_end: bool,
    /// The pointer's position. It changes too often to be sent as a message.
    pub pointer: Cell<Point>,
    pub long_text: LongText,
}
