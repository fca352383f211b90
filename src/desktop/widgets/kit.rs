//! What every widget needs in order to be drawn. Sizes are in units of a 1024 × 600 window, so that
//! every screen scales whole.

use std::cell::Cell;
use std::rc::Rc;

use iced::{Point, Size};

use super::{Action, Element, Look};
use crate::engine::language::Phrase;

/// The window as the widgets see it.
#[derive(Default)]
pub struct Viewport {
    pub size: Size,
    /// The display's scale factor.
    pub scale: f32,
    /// Counts the pages that the window has shown.
    pub page_number: usize,
    /// Counts the times that a key has changed an answer, which may have been scrolled away.
    pub changes_by_key: usize,
    /// This page's text has been in view to its end.
    pub has_shown_end: bool,
    /// It changes too often to be worth a message.
    pub pointer: Cell<Point>,
}

/// How many pixels a unit has in this window.
pub fn unit(window: Size) -> f32 {
    (window.width / 1024.0).min(window.height / 600.0).max(0.1)
}

/// Tells whether the keyboard's focus is on the button with an action.
type HasFocus<'a, M> = Rc<dyn Fn(&Action<M>) -> bool + 'a>;

/// Makes the widgets of a screen whose messages are `M`. Its methods are in the files beside this.
pub struct Kit<'a, M> {
    pub look: &'a Look,
    pub viewport: &'a Viewport,
    pub(super) has_focus: HasFocus<'a, M>,
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    pub fn new(look: &'a Look, viewport: &'a Viewport, focus: Option<&'a Action<M>>) -> Kit<'a, M>
    where
        M: PartialEq,
    {
        Kit {
            look,
            viewport,
            has_focus: Rc::new(move |action| Some(action) == focus),
        }
    }

    /// Draws a part that has messages of its own, which `wrap` turns into this screen's.
    pub fn embed<N: Clone + 'static>(
        &self,
        wrap: fn(N) -> M,
        view: impl FnOnce(&Kit<'a, N>) -> Element<'a, N>,
    ) -> Element<'a, M> {
        let has_focus = self.has_focus.clone();
        let inner = Kit {
            look: self.look,
            viewport: self.viewport,
            has_focus: Rc::new(move |action: &Action<N>| has_focus(&action.clone().map(wrap))),
        };
        view(&inner).map(move |action| action.map(wrap))
    }

    /// Whether the keyboard's focus is on the button with this message.
    pub fn is_focused_on(&self, message: M) -> bool {
        (self.has_focus)(&Action::Screen(message))
    }

    pub fn px(&self, units: f32) -> f32 {
        if self.look.is_desk {
            return units;
        }
        units * unit(self.viewport.size)
    }

    /// The same, times the session's size of text.
    pub fn font_px(&self, units: f32) -> f32 {
        self.px(units * self.look.appearance.text_size)
    }

    pub fn say(&self, phrase: Phrase) -> String {
        self.look.words.get(phrase)
    }
}
