//! The parts that screens are built of. Sizes are in units of a 1024 × 600 window, so every screen scales whole.

mod button;
mod field;
pub mod fonts;
mod look;
pub mod palette;
mod prose;

use std::cell::RefCell;

pub use field::{Edit, Field};
use iced::widget::text::{Alignment, Wrapping};
use iced::widget::{Column, Row, Text, container, scrollable, space, text};
use iced::{Border, Center, Fill, Size, alignment};
pub use look::Look;
use unicode_bidi::BidiClass;

use super::app::{Element, Message};
use super::screens::{Action, Context};

use crate::language::Phrase;

/// The one part of a screen that the arrow keys scroll.
pub const SCROLLED: &str = "scrolled";

/// What is scrolled into view when it appears.
pub const REVEALED: &str = "revealed";

pub fn unit(window: Size) -> f32 {
    (window.width / 1024.0).min(window.height / 600.0).max(0.1)
}

fn has_right_to_left(words: &str) -> bool {
    words.chars().any(|character| {
        matches!(
            unicode_bidi::bidi_class(character),
            BidiClass::R | BidiClass::AL
        )
    })
}

/// What the keyboard can do on a screen.
#[derive(Default)]
pub struct Targets {
    pub buttons: Vec<Action>,
    /// The button that Enter presses.
    pub main: Option<Action>,
}

pub struct Kit<'a> {
    pub look: &'a Look,
    pub context: &'a Context,
    focus: Option<&'a Action>,
    /// Filled in as the screen is built.
    targets: RefCell<Targets>,
}

impl<'a> Kit<'a> {
    pub fn new(look: &'a Look, context: &'a Context, focus: Option<&'a Action>) -> Kit<'a> {
        Kit {
            look,
            context,
            focus,
            targets: RefCell::default(),
        }
    }

    pub fn into_targets(self) -> Targets {
        self.targets.into_inner()
    }

    pub fn px(&self, units: f32) -> f32 {
        units * unit(self.context.size)
    }

    pub fn font_px(&self, units: f32) -> f32 {
        self.px(units * self.look.appearance.text_size)
    }

    pub fn say(&self, phrase: Phrase) -> String {
        self.look.words.get(phrase)
    }

    /// The direction of a line comes from its first letter, which may be a Latin one in any language.
    fn directed(&self, words: &str) -> String {
        let is_marked = self.look.is_right_to_left && has_right_to_left(words);
        if is_marked {
            format!("\u{200f}{}", words.replace('\n', "\n\u{200f}"))
        } else {
            words.to_owned()
        }
    }

    pub fn text(&self, size: f32, words: impl AsRef<str>) -> Text<'a> {
        text(self.directed(words.as_ref()))
            .size(self.font_px(size))
            .font(self.look.font)
            .wrapping(Wrapping::WordOrGlyph)
    }

    pub fn quiet(&self, size: f32, words: impl AsRef<str>) -> Text<'a> {
        self.text(size, words).color(self.look.palette.quiet_ink)
    }

    /// iced misplaces a centred line of right-to-left text, so that is left for its container to centre.
    pub fn centred(&self, size: f32, words: impl AsRef<str>) -> Text<'a> {
        let alignment = if has_right_to_left(words.as_ref()) {
            Alignment::Default
        } else {
            Alignment::Center
        };
        self.text(size, words).align_x(alignment)
    }

    pub fn title(&self, words: impl AsRef<str>) -> Element<'a> {
        self.centred(32.0, words).into()
    }

    pub fn body(&self, words: impl AsRef<str>) -> Element<'a> {
        self.centred(21.0, words).into()
    }

    /// It is boxed as well as coloured.
    pub fn alert(&self, size: f32, words: impl AsRef<str>) -> Element<'a> {
        let palette = self.look.palette;
        let border = Border {
            color: palette.alert,
            width: self.px(2.0),
            radius: self.px(8.0).into(),
        };
        let boxed = container(self.text(size, words).color(palette.alert))
            .padding([self.px(5.0), self.px(14.0)]);
        boxed
            .style(move |_| container::background(palette.card).border(border))
            .into()
    }

    pub fn card(&self, content: impl Into<Element<'a>>) -> container::Container<'a, Message> {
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

    /// In reading order.
    pub fn row(&self, items: impl IntoIterator<Item = Element<'a>>) -> Row<'a, Message> {
        let mut items = Vec::from_iter(items);
        if self.look.is_right_to_left {
            items.reverse();
        }
        Row::with_children(items)
            .spacing(self.px(10.0))
            .align_y(Center)
    }

    pub fn column(
        &self,
        gap: f32,
        items: impl IntoIterator<Item = Element<'a>>,
    ) -> Column<'a, Message> {
        Column::with_children(items).spacing(self.px(gap))
    }

    pub fn revealed(&self, content: Element<'a>, is_revealed: bool) -> Element<'a> {
        let content = container(content);
        if is_revealed {
            content.id(REVEALED)
        } else {
            content
        }
        .into()
    }

    pub fn gap(&self) -> Element<'a> {
        space().width(Fill).into()
    }

    /// The side where reading starts.
    pub fn near_side(&self) -> alignment::Horizontal {
        if self.look.is_right_to_left {
            alignment::Horizontal::Right
        } else {
            alignment::Horizontal::Left
        }
    }

    pub fn far_side(&self) -> alignment::Horizontal {
        if self.look.is_right_to_left {
            alignment::Horizontal::Left
        } else {
            alignment::Horizontal::Right
        }
    }

    pub fn scrolled(&self, content: impl Into<Element<'a>>) -> scrollable::Scrollable<'a, Message> {
        let (width, palette) = (self.px(14.0), self.look.palette);
        let bar = scrollable::Scrollbar::new()
            .width(width)
            .scroller_width(width)
            .spacing(width);
        scrollable(content)
            .id(SCROLLED)
            .direction(scrollable::Direction::Vertical(bar))
            .style(move |theme, status| {
                let mut style = scrollable::default(theme, status);
                (
                    style.vertical_rail.background,
                    style.vertical_rail.scroller.background,
                ) = (Some(palette.highlight.into()), palette.line.into());
                style
            })
    }

    /// Something to read or answer, with its buttons always in view beneath it.
    pub fn page(
        &self,
        body: impl IntoIterator<Item = Element<'a>>,
        buttons: impl IntoIterator<Item = Element<'a>>,
    ) -> Element<'a> {
        let body = self.scrolled(self.column(18.0, body).width(Fill).align_x(Center));
        let buttons = container(self.row(buttons).spacing(self.px(16.0))).center_x(Fill);
        let page = self.column(
            14.0,
            [container(body).center_y(Fill).into(), buttons.into()],
        );
        let page = page
            .max_width(self.px(860.0))
            .height(self.px(600.0).min(self.context.size.height));
        container(page.padding(iced::padding::top(self.px(74.0)).bottom(self.px(34.0))))
            .center(Fill)
            .into()
    }
}
