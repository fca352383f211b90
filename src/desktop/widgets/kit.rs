//! What every widget needs in order to be drawn. Sizes are given in the player's units, so that
//! every screen scales as a whole.

use std::rc::Rc;

use super::primitives::Brush;
use super::{Element, Look, Viewport};
use crate::engine::language::Phrase;
use crate::player::geometry::unit;
use crate::player::view::{Button, ButtonAction};

/// Tells whether the keyboard's focus is on the button that has a given action.
type HasFocus<'a, M> = Rc<dyn Fn(&ButtonAction<M>) -> bool + 'a>;

/// Makes the widgets of a screen whose messages are `M`. Each file of this folder adds the methods
/// for its own kind of widget.
pub struct Kit<'a, M> {
    pub look: &'a Look,
    pub viewport: &'a Viewport,
    has_focus: HasFocus<'a, M>,
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    pub fn new(
        look: &'a Look,
        viewport: &'a Viewport,
        focus: Option<&'a ButtonAction<M>>,
    ) -> Kit<'a, M>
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
            has_focus: Rc::new(move |action: &ButtonAction<N>| {
                has_focus(&action.clone().map(wrap))
            }),
        };
        view(&inner).map(move |action| action.map(wrap))
    }

    pub fn has_focus_on(&self, button: &Button<M>) -> bool {
        let action = button.action(self.viewport.has_shown_end);
        action.is_some_and(|action| (self.has_focus)(&action))
    }

    /// Converts a length from units to pixels. A researcher's desk does not scale with the window.
    pub fn px(&self, units: f32) -> f32 {
        if self.look.is_desk {
            return units;
        }
        units * unit(self.viewport.size)
    }

    /// Converts a size of text from units to pixels, and applies the study's `text_size`.
    pub fn font_px(&self, units: f32) -> f32 {
        self.px(units * self.look.styling.appearance.text_size)
    }

    pub fn say(&self, phrase: Phrase) -> String {
        self.look.styling.say(phrase)
    }

    pub fn brush(&self) -> Brush<'a> {
        Brush {
            look: self.look,
            viewport: self.viewport,
        }
    }
}
