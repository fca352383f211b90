//! A modal dialog, which lies over a screen until it is answered.

use iced::widget::{center, container, opaque, stack};
use iced::{Fill, Length};

use super::{COLOURS, DIALOG, Press, card, column, gap, heading, row};
use crate::desktop::widgets::Element;

/// Lays out a dialog. The buttons stay in view below the body, so a body that can be long must
/// scroll.
pub fn dialog<'a, M: Clone + 'a>(
    title: impl ToString,
    width: f32,
    body: impl Into<Element<'a, M>>,
    buttons: Vec<Press<'a, M>>,
) -> Element<'a, M> {
    let buttons = row([gap()]
        .into_iter()
        .chain(buttons.into_iter().map(Into::into)));
    let content = column(14, [heading(title).into(), body.into(), buttons.into()]);
    card(content.height(Length::Shrink))
        .padding(20)
        .width(Fill)
        .max_width(width)
        .id(DIALOG)
        .into()
}

/// Puts a dialog, if there is one, over a screen. The widget tree has the same shape with and
/// without a dialog, so the screen's widgets keep their state.
pub fn with_dialog<'a, M: 'a>(
    screen: impl Into<Element<'a, M>>,
    dialog: Option<Element<'a, M>>,
) -> Element<'a, M> {
    let shade = container::background(COLOURS.ink.scale_alpha(0.45));
    let over = dialog.map(|dialog| opaque(center(dialog).padding(16).style(move |_| shade)));
    stack![screen.into(), over].into()
}
