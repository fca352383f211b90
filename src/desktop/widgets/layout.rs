//! Rows, columns and pages. They are mirrored in a right-to-left language.

use iced::alignment::Horizontal;
use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::{container, scrollable, space};
use iced::{Border, Center, Fill, Padding, padding};

use super::{Action, Element, Kit};
use crate::desktop::renderer::{Column, Container, Row, Scrollable};
use crate::player::view::Button;

/// The ID of the one part of a screen that the arrow keys scroll.
pub const SCROLLED: &str = "scrolled";

/// The ID of the widget that is scrolled into view when it appears.
pub const REVEALED: &str = "revealed";

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// The margins around whatever stands in the top corners. `inset` adds units at each side.
    pub fn corner_margins(&self, inset: f32) -> Padding {
        padding::horizontal(self.px(20.0 + inset)).top(self.px(24.0))
    }

    /// A row whose items stand in reading order.
    pub fn row(&self, items: impl IntoIterator<Item = Element<'a, M>>) -> Row<'a, Action<M>> {
        let mut items: Vec<_> = items.into_iter().collect();
        if self.look.styling.is_right_to_left {
            items.reverse();
        }
        Row::with_children(items)
            .spacing(self.px(10.0))
            .align_y(Center)
    }

    pub fn column(
        &self,
        gap: f32,
        items: impl IntoIterator<Item = Element<'a, M>>,
    ) -> Column<'a, Action<M>> {
        Column::with_children(items).spacing(self.px(gap))
    }

    /// An empty space that pushes its neighbours in a row apart.
    pub fn gap(&self) -> Element<'a, M> {
        space().width(Fill).into()
    }

    /// The side where reading starts.
    pub fn near_side(&self) -> Horizontal {
        if self.look.styling.is_right_to_left {
            Horizontal::Right
        } else {
            Horizontal::Left
        }
    }

    pub fn far_side(&self) -> Horizontal {
        if self.look.styling.is_right_to_left {
            Horizontal::Left
        } else {
            Horizontal::Right
        }
    }

    pub fn card(&self, content: impl Into<Element<'a, M>>) -> Container<'a, Action<M>> {
        let palette = self.look.palette;
        let border = Border {
            color: palette.line,
            width: self.px(1.0).round().max(1.0),
            radius: self.px(10.0).into(),
        };
        container(content)
            .padding(self.px(8.0))
            .style(move |_| container::background(palette.card).border(border))
    }

    /// Has `content` scrolled into view if `is_revealed`. The content is put in a container either
    /// way, so that the widgets inside it keep their state.
    pub fn revealed(&self, content: Element<'a, M>, is_revealed: bool) -> Element<'a, M> {
        let mut wrapped = container(content);
        if is_revealed {
            wrapped = wrapped.id(REVEALED);
        }
        wrapped.into()
    }

    pub fn scrolled(&self, content: impl Into<Element<'a, M>>) -> Scrollable<'a, Action<M>> {
        let palette = self.look.palette;
        let width = self.px(14.0);
        let bar = Scrollbar::new()
            .width(width)
            .scroller_width(width)
            .spacing(width);
        scrollable(content)
            .id(SCROLLED)
            .direction(Direction::Vertical(bar))
            .style(move |theme, status| {
                let mut style = scrollable::default(theme, status);
                style.vertical_rail.background = Some(palette.highlight.into());
                style.vertical_rail.scroller.background = palette.line.into();
                style
            })
    }

    /// A page to read or to answer. Its body scrolls, and its buttons are always in view beneath
    /// it.
    pub fn page(
        &self,
        body: impl IntoIterator<Item = Element<'a, M>>,
        buttons: Vec<Button<M>>,
    ) -> Element<'a, M> {
        let body = self.column(18.0, body).width(Fill).align_x(Center);
        let body = container(self.scrolled(body)).center_y(Fill);
        let (buttons, gap) = Button::under_page(buttons);
        let buttons = self.button_row(buttons).spacing(self.px(gap));
        let buttons = container(buttons.wrap().align_x(Center)).center_x(Fill);
        let page = self
            .column(14.0, [body.into(), buttons.into()])
            .max_width(self.px(860.0))
            .height(self.px(600.0).min(self.viewport.size.height))
            .padding(padding::top(self.px(74.0)).bottom(self.px(34.0)));
        container(page).center(Fill).into()
    }
}
