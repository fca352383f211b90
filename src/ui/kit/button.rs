//! Buttons. iced's take no keyboard focus, so each is listed as it is built, and the app moves a ring among them.

use iced::widget::button::{Status, Style};

use iced::widget::{Button, container, space, stack};
use iced::{Border, Color, Fill, Length};

use super::{Kit, Targets};
use crate::ui::app::{Element, Message};
use crate::ui::screens::Action;

/// The least height and width of anything that can be pressed.
const TARGET: f32 = 44.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Main,
    Chosen,
}

#[must_use]
pub struct Pressable<'k, 'a> {
    kit: &'k Kit<'a>,
    label: String,
    action: Action,
    kind: Kind,
    size: f32,
    width: Length,
    takes_focus: bool,
}

impl<'a> Kit<'a> {
    pub fn button(&self, label: impl Into<String>, action: impl Into<Action>) -> Pressable<'_, 'a> {
        let (label, action) = (label.into(), action.into());
        Pressable {
            kit: self,
            label,
            action,
            kind: Kind::Plain,
            size: 21.0,
            width: Length::Shrink,
            takes_focus: true,
        }
    }

    /// The items on one page of a list, and buttons that turn it by -1 or 1. Pages go round.
    pub fn paged<'i, T, A: Into<Action>>(
        &self,
        items: &'i [T],
        per_page: usize,
        page: i32,
        turn: impl Fn(i32) -> A,
    ) -> (&'i [T], Element<'a>) {
        let pages = items.len().div_ceil(per_page).max(1);
        let page = page.rem_euclid(pages as i32) as usize;
        let arrow = |label, by| self.button(label, turn(by)).small().into();
        let place = self.quiet(15.0, format!("{} of {pages}", page + 1)).into();
        let controls = (pages > 1).then(|| [arrow("←", -1), place, arrow("→", 1)]);
        (
            items.chunks(per_page).nth(page).unwrap_or_default(),
            self.row(controls.into_iter().flatten()).into(),
        )
    }
}

impl Pressable<'_, '_> {
    /// Enter presses it, unless the focus has been moved.
    pub fn main(self) -> Self {
        Pressable {
            kind: Kind::Main,
            ..self
        }
    }

    /// Nobody should agree to, or pass over, what they have not been shown. Until the end of the page's text has
    /// been in view, it shows an arrow and scrolls on.
    pub fn after_reading(self) -> Self {
        if self.kit.context.has_shown_end {
            self
        } else {
            Pressable {
                action: Action::ReadOn,
                ..self
            }
        }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        Pressable {
            kind: if is_chosen { Kind::Chosen } else { self.kind },
            ..self
        }
    }

    pub fn small(self) -> Self {
        Pressable { size: 16.0, ..self }
    }

    pub fn wide(self) -> Self {
        Pressable {
            width: Fill,
            ..self
        }
    }

    /// For one that has a key of its own.
    pub fn unfocusable(self) -> Self {
        Pressable {
            takes_focus: false,
            ..self
        }
    }
}

impl<'a> From<Pressable<'_, 'a>> for Element<'a> {
    fn from(
        Pressable {
            kit,
            label,
            action,
            kind,
            size,
            width,
            takes_focus,
        }: Pressable<'_, 'a>,
    ) -> Element<'a> {
        let Targets { buttons, main, .. } = &mut *kit.targets.borrow_mut();
        buttons.extend(takes_focus.then(|| action.clone()));
        *main = main.take().or((kind == Kind::Main).then(|| action.clone()));
        let (palette, unit) = (kit.look.palette, kit.px(1.0));
        let style = move |_: &_, status| {
            let (fill, text_color, line, thickness) = match kind {
                Kind::Main => (palette.accent, palette.background, palette.accent, 1.0),
                Kind::Chosen => (palette.highlight, palette.ink, palette.accent, 4.0),
                Kind::Plain if status == Status::Pressed => {
                    (palette.highlight, palette.ink, palette.line, 1.0)
                }
                // Only just visible, so that a resting pointer does not seem to have chosen a rating.
                Kind::Plain if status == Status::Hovered => {
                    (palette.card, palette.ink, palette.ink, 1.0)
                }
                Kind::Plain => (palette.card, palette.ink, palette.line, 1.0),
            };
            let border = Border {
                color: line,
                width: (thickness * unit).round().max(1.0),
                radius: (9.0 * unit).into(),
            };
            Style {
                background: Some(fill.into()),
                text_color,
                border,
                snap: true,
                ..Style::default()
            }
        };
        let height = if size < 20.0 { TARGET } else { 56.0 };
        let margin = if width == Fill { 4.0 } else { size - 2.0 };
        let padding = [
            ((kit.px(height) - 1.3 * kit.font_px(size)) / 2.0).max(kit.px(5.0)),
            kit.px(margin),
        ];
        let label = kit.centred(size, label);
        let label: Element = if action == Action::ReadOn {
            // The unseen label keeps the button's size, so that no other slides under the pointer.
            stack![
                label.color(Color::TRANSPARENT),
                container(kit.text(size, "↓")).center(Fill)
            ]
            .into()
        } else {
            label.into()
        };
        let label = container(label).center_x(width);
        let is_focused = kit.focus == Some(&action);
        let button = Button::new(label)
            .width(width)
            .padding(padding)
            .style(style)
            .on_press(Message::Action(action));
        let colour = if kind == Kind::Main {
            palette.background
        } else {
            palette.ink
        };
        let ring = Border {
            color: colour,
            width: 2.5 * unit,
            radius: (5.0 * unit).into(),
        };
        let ring = container(space())
            .width(Fill)
            .height(Fill)
            .style(move |_| container::Style::default().border(ring));
        stack![
            button,
            is_focused.then(|| container(ring).padding(5.0 * unit))
        ]
        .into()
    }
}
