//! The widgets of the researcher's "desk": the start screen and the editor. Unlike the
//! participant's widgets, they keep their size as the window grows, and Tab moves the focus among
//! any number of them.

mod boxes;
mod dialog;
mod press;
mod switch;
mod table;

use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::text::Wrapping;
use iced::widget::{container, scrollable, space};
use iced::{Border, Center, Color, Fill, padding};

pub use boxes::{field_box, line_box, lines_box};
pub use dialog::{dialog, with_dialog};
pub use press::{Press, PressStyle};
pub use table::{ROW_HEIGHT, Rows, cell, header, table};

use super::convert::{colour, colours};
use super::{Action, Element};
use crate::base::english::sentence;
use crate::desktop::renderer::{Column, Container, Row, Scrollable, Text};
use crate::engine::plan::Theme;
use crate::player::palette::{Palette, Rgb};

/// The ID of the widget that has the focus when a page appears.
pub const FIRST: &str = "first";

/// The ID of a dialog, which keeps the focus within itself.
pub const DIALOG: &str = "dialog";

pub const COLOURS: Palette<Color> = colours(Palette::of(Theme::Light));
const SIDE: Color = colour(Rgb::hex(0xEAE8E1));
const HAIRLINE: Color = colour(Rgb::hex(0xD3D1C9));
const WARNING: Color = colour(Rgb::hex(0xFCF1CF));
const FAULT: Color = colour(Rgb::hex(0xFBE9E6));

const TEXT_SIZE: f32 = 15.0;
const RADIUS: f32 = 5.0;

/// A coloured strip of text that reports something to the researcher. The text must make sense
/// without the colour.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Note(String),
    Warning(String),
    Alert(String),
}

pub fn text<'a>(words: impl ToString) -> Text<'a> {
    let text = iced::widget::text(words.to_string());
    text.size(TEXT_SIZE).wrapping(Wrapping::WordOrGlyph)
}

/// Text that is smaller and paler than usual.
pub fn quiet<'a>(words: impl ToString) -> Text<'a> {
    text(words).size(13).color(COLOURS.quiet_ink)
}

pub fn heading<'a>(words: impl ToString) -> Text<'a> {
    text(words).size(20)
}

/// Shows a text on one line, and cuts it off where the space ends.
pub fn one_line<'a, M: 'a>(text: Text<'a>) -> Container<'a, Action<M>> {
    container(text.wrapping(Wrapping::None))
        .width(Fill)
        .clip(true)
}

pub fn row<'a, M: 'a>(items: impl IntoIterator<Item = Element<'a, M>>) -> Row<'a, Action<M>> {
    Row::with_children(items).spacing(8).align_y(Center)
}

pub fn column<'a, M: 'a>(
    gap: u32,
    items: impl IntoIterator<Item = Element<'a, M>>,
) -> Column<'a, Action<M>> {
    Column::with_children(items).spacing(gap)
}

/// An empty space that pushes its neighbours in a row apart.
pub fn gap<'a, M: 'a>() -> Element<'a, M> {
    space().width(Fill).into()
}

pub fn rule<'a, M: 'a>() -> Element<'a, M> {
    filled(space().width(Fill).height(1), HAIRLINE).into()
}

/// The sidebar at the left of the window.
pub fn side<'a, M: 'a>(content: impl Into<Element<'a, M>>, width: f32) -> Element<'a, M> {
    filled(content, SIDE).width(width).height(Fill).into()
}

pub fn card<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Container<'a, Action<M>> {
    let style = container::background(COLOURS.card).border(outline(HAIRLINE, 1.0));
    container(content).padding(14).style(move |_| style)
}

pub fn scrolled<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Scrollable<'a, Action<M>> {
    let bar = Scrollbar::new().width(10).scroller_width(10).spacing(0);
    scrollable(content)
        .direction(Direction::Vertical(bar))
        .style(|theme, status| {
            let mut style = scrollable::default(theme, status);
            style.vertical_rail.background = None;
            style.vertical_rail.scroller.background = COLOURS.line.into();
            style
        })
}

/// A row of tabs, one of which is chosen.
pub fn tabs<'a, T, M>(all: &[T], chosen: T, choose: fn(T) -> M) -> Element<'a, M>
where
    T: Copy + PartialEq + ToString,
    M: Clone + 'a,
{
    let tab = |&tab: &T| {
        let press = Press::labelled(tab.to_string(), choose(tab));
        press
            .style(PressStyle::Tab {
                is_chosen: tab == chosen,
            })
            .into()
    };
    row(all.iter().map(tab)).spacing(2).into()
}

impl Notice {
    pub fn view<'a, M: 'a>(&self) -> Element<'a, M> {
        let (words, ink, fill) = match self {
            Notice::Note(words) => (words, COLOURS.ink, COLOURS.highlight),
            Notice::Warning(words) => (words, COLOURS.ink, WARNING),
            Notice::Alert(words) => (words, COLOURS.alert, FAULT),
        };
        let words = text(sentence(words)).size(14).color(ink).width(Fill);
        let words = container(words).padding(padding::vertical(5).horizontal(10));
        filled(scrolled(words), fill).max_height(120).into()
    }
}

pub fn filled<'a, M: 'a>(
    content: impl Into<Element<'a, M>>,
    colour: Color,
) -> Container<'a, Action<M>> {
    container(content).style(move |_| container::background(colour))
}

fn outline(color: Color, width: f32) -> Border {
    Border {
        color,
        width,
        radius: RADIUS.into(),
    }
}
