//! The equipment that a session's trials were shown on.

use crate::engine::session::event::{Browser, Computer, Event, PieceSizes, Window};

/// The computer, the window and the sizes of the pieces at one moment. Anything that was not logged
/// is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Apparatus {
    pub computer: Computer,
    pub window: Option<Window>,
    pub pieces: Option<PieceSizes>,
}

impl Apparatus {
    pub fn browser(&self) -> Option<&Browser> {
        self.computer.browser.as_ref()
    }

    pub(super) fn follow(&mut self, event: &Event) {
        match event {
            Event::Computer(computer) => self.computer.clone_from(computer),
            Event::Window(window) => self.window = Some(*window),
            Event::PieceSizes(sizes) => self.pieces = Some(*sizes),
            _ => {}
        }
    }
}
