//! Operations on iced's widgets that keep the text field focused, and the right part of a page in
//! view.

use iced::advanced::widget::operation::scrollable::AbsoluteOffset;
use iced::advanced::widget::operation::{Focusable, Scrollable};
use iced::advanced::widget::{Id, Operation};
use iced::{Rectangle, Vector};

use crate::desktop::widgets::REVEALED;

/// Rounding can leave the end of a page this many pixels out of reach.
const SLACK: f32 = 2.0;

/// Gives the focus to a screen's only text field, so that typing always goes there. Screens of desk
/// widgets have several fields, and do not use this.
pub struct KeepFocus;

impl Operation for KeepFocus {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, field: &mut dyn Focusable) {
        if !field.is_focused() {
            field.focus();
        }
    }
}

/// How far a page has been scrolled. It is also the operation that measures this.
#[derive(Clone, Copy, Default)]
pub struct ScrollPosition {
    /// Where to scroll before measuring.
    target: Option<f32>,
    view: Rectangle,
    content_height: f32,
    offset: f32,
    revealed: Option<Rectangle>,
}

impl ScrollPosition {
    /// An operation that scrolls to `target`, if there is one, and then measures.
    pub fn at(target: Option<f32>) -> ScrollPosition {
        ScrollPosition {
            target,
            ..ScrollPosition::default()
        }
    }

    /// Whether the end of the page is in view. It is false on a screen that cannot scroll.
    pub fn shows_the_end(&self) -> bool {
        self.content_height > 0.0 && self.offset + self.view.height + SLACK >= self.content_height
    }

    /// Where to scroll so that a newly chosen answer or a complaint comes into view, and new
    /// content starts at its top.
    pub fn correction(&self, earlier: &ScrollPosition, is_changed_by_key: bool) -> Option<f32> {
        match self.revealed {
            Some(part) if is_changed_by_key || self.revealed != earlier.revealed => {
                let top = part.y - self.view.y;
                let least = top + part.height - self.view.height;
                Some(self.offset.max(least).min(top))
            }
            None if self.content_height != earlier.content_height => Some(0.0),
            _ => None,
        }
    }
}

impl Operation for ScrollPosition {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn container(&mut self, id: Option<&Id>, bounds: Rectangle) {
        if id == Some(&Id::new(REVEALED)) {
            self.revealed = Some(bounds);
        }
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        view: Rectangle,
        content: Rectangle,
        offset: Vector,
        state: &mut dyn Scrollable,
    ) {
        self.view = view;
        self.content_height = content.height;
        self.offset = self.target.unwrap_or(offset.y);
        if self.target.is_some() {
            state.scroll_to(AbsoluteOffset {
                x: None,
                y: self.target,
            });
        }
    }
}
