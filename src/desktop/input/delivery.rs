//! The messages that the surface sends to the app.

use crate::player::geometry::Size;
use crate::player::input::{Gesture, Signal};
use crate::player::time::Moment;

/// A message from the surface. `M` is the message of the widgets inside it.
#[derive(Clone, Debug)]
pub struct Delivery<M> {
    /// The press that caused the message. It may yet prove to have been meant for the page before.
    pub gesture: Option<Gesture>,
    pub news: News<M>,
}

/// Something that the surface has noticed.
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
