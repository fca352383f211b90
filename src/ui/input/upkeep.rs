//! What iced leaves to the application: keeping the text field focused, and the right part of a page in view.

use iced::Rectangle;
use iced::advanced::widget::operation::{Focusable, Scrollable, scrollable::AbsoluteOffset};
use iced::advanced::widget::{Id, Operation};

use crate::ui::kit::REVEALED;

/// A screen has at most one text field, and typing always goes there.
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

/// Looks at the scrolled part of a page, and first moves it to `scroll_to` if that is set.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    scroll_to: Option<f32>,
    view: Rectangle,
    content_height: f32,
    offset: f32,
    revealed: Option<Rectangle>,
}

impl Survey {
    pub fn from_the_top() -> Survey {
        Survey {
            scroll_to: Some(0.0),
            ..Survey::default()
        }
    }

    /// False where there is nothing to scroll, as on a board.
    pub fn shows_the_end(&self) -> bool {
        self.content_height > 0.0 && self.offset + self.view.height + 2.0 >= self.content_height
    }

    /// A newly chosen answer or a complaint comes into view, and new content starts at its top.
    pub fn correction(&self, earlier: &Survey) -> Option<Survey> {
        let offset = match self.revealed {
            Some(part) if self.revealed != earlier.revealed => {
                let top = part.y - self.view.y;
                self.offset
                    .max(top + part.height - self.view.height)
                    .min(top)
            }
            None if self.content_height != earlier.content_height => 0.0,
            _ => return None,
        };
        Some(Survey {
            scroll_to: Some(offset),
            ..*self
        })
    }
}

impl Operation for Survey {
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
        offset: iced::Vector,
        state: &mut dyn Scrollable,
    ) {
        (self.view, self.content_height, self.offset) =
            (view, content.height, self.scroll_to.unwrap_or(offset.y));
        if self.scroll_to.is_some() {
            state.scroll_to(AbsoluteOffset {
                x: None,
                y: self.scroll_to,
            });
        }
    }
}
