//! Scrolling lists of any length. Widgets are built only for the rows that can be in view.

use iced::widget::operation::{AbsoluteOffset, scroll_to};
use iced::widget::{container, space};
use iced::{Fill, Length, Task, padding};

use super::{SIDE, column, filled, one_line, row, rule, scrolled};
use crate::desktop::renderer::Text;
use crate::desktop::widgets::{Action, Element};

pub const ROW_HEIGHT: f32 = 28.0;

/// The scroll position of a list whose rows all have the same height.
pub struct Rows {
    id: &'static str,
    row_height: f32,
    /// The distance in pixels from the top of the list to the top of the visible part.
    pub offset: f32,
}

impl Rows {
    pub fn new(id: &'static str, row_height: f32) -> Rows {
        Rows {
            id,
            row_height,
            offset: 0.0,
        }
    }

    /// Builds the visible rows of a list of `count` rows. `room` must be at least the height that
    /// the list will get, and the `on_scroll` message must update `offset`.
    pub fn view<'a, M: 'a>(
        &self,
        count: usize,
        room: f32,
        on_scroll: fn(f32) -> M,
        make_row: impl Fn(usize) -> Element<'a, M>,
    ) -> Element<'a, M> {
        let in_view = (room / self.row_height) as usize + 2;
        let first = ((self.offset / self.row_height) as usize).min(count.saturating_sub(in_view));
        let end = count.min(first + in_view);
        let unmade = |rows: usize| {
            space()
                .width(Fill)
                .height(rows as f32 * self.row_height)
                .into()
        };
        let rows =
            (first..end).map(|index| container(make_row(index)).height(self.row_height).into());
        let content = column(
            0,
            [unmade(first), column(0, rows).into(), unmade(count - end)],
        );
        scrolled(content)
            .id(self.id)
            .height(Fill)
            .on_scroll(move |view| Action::Screen(on_scroll(view.absolute_offset().y)))
            .into()
    }

    /// Scrolls just far enough to bring a row within the top `room` pixels of the list.
    pub fn reveal<M>(&mut self, index: usize, room: f32) -> Task<M> {
        let top = index as f32 * self.row_height;
        self.offset = self.offset.max(top + self.row_height - room).min(top);
        scroll_to(
            self.id,
            AbsoluteOffset {
                x: 0.0,
                y: self.offset,
            },
        )
    }
}

/// Puts a header above some rows. The table has no background colour, because iced would repaint
/// the whole background for each cell that changes.
pub fn table<'a, M: 'a>(header: Element<'a, M>, rows: Element<'a, M>) -> Element<'a, M> {
    column(0, [header, rows, rule()]).height(Fill).into()
}

pub fn header<'a, M: 'a>(cells: impl IntoIterator<Item = Element<'a, M>>) -> Element<'a, M> {
    filled(row(cells).spacing(0), SIDE)
        .height(ROW_HEIGHT)
        .into()
}

pub fn cell<'a, M: 'a>(text: Text<'a>, width: Length) -> Element<'a, M> {
    container(one_line(text))
        .width(width)
        .center_y(Fill)
        .padding(padding::left(8))
        .into()
}
