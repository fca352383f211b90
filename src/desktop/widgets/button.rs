//! Draws the player's buttons. iced's buttons take no keyboard focus, so this adds a ring for it.

use iced::alignment::Vertical;
use iced::widget::button::{Status, Style};
use iced::widget::{container, space, stack};
use iced::{Border, Color, Fill, Length};

use super::prose::DrawFigure;
use super::{Action, Element, Kit};
use crate::desktop::renderer::Row;
use crate::player::palette::Palette;
use crate::player::view::{Button, ButtonAction, ButtonStyle, Emphasis, LINE_HEIGHT};

fn width(style: ButtonStyle) -> Length {
    if style.is_wide { Fill } else { Length::Shrink }
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    pub fn button(&self, button: Button<M>) -> Element<'a, M> {
        let is_arrow = matches!(
            button.action(self.viewport.has_shown_end),
            Some(ButtonAction::ReadOn)
        );
        let label = self.button_label(&button, is_arrow);
        self.button_showing(label, button)
    }

    /// Draws a button with `content` in place of its label. It fills any height that it is given.
    pub fn button_showing(&self, content: Element<'a, M>, button: Button<M>) -> Element<'a, M> {
        let action = button.action(self.viewport.has_shown_end);
        let style = button.style;
        let palette = self.look.palette;
        let unit = self.px(1.0);
        let has_ring = style.has_ring || self.has_focus_on(&button);
        let ring = has_ring.then(|| self.focus_ring(style.emphasis));
        let level = if style.has_label_at_top {
            Vertical::Top
        } else {
            Vertical::Center
        };
        let content = container(content).center_x(width(style)).align_y(level);
        let button = iced::widget::button(content)
            .width(width(style))
            .padding(self.button_padding(style))
            .style(move |_, status| colours(style.emphasis, status, palette, unit))
            .on_press_maybe(action.map(Action::from));
        stack![button, ring].into()
    }

    pub fn button_row(&self, buttons: impl IntoIterator<Item = Button<M>>) -> Row<'a, Action<M>> {
        self.row(buttons.into_iter().map(|button| self.button(button)))
    }

    fn button_label(&self, button: &Button<M>, is_arrow: bool) -> Element<'a, M> {
        let size = button.style.text_size();
        let draw_figure: DrawFigure<'a, M> = match (is_arrow, button.style.is_disabled) {
            (true, _) => |kit, figure, size| kit.faded_picture(figure, size, 0.0),
            (false, true) => |kit, figure, size| kit.faded_picture(figure, size, 0.25),
            (false, false) => Kit::picture,
        };
        let label = match button.typeset(&self.look.styling) {
            Some(typeset) => self.label(&typeset, draw_figure),
            None => self.centred(size, &button.label).into(),
        };
        if !is_arrow {
            return label;
        }
        // The invisible label keeps the button's size, so that no other button slides under the
        // pointer.
        let arrow = container(self.text(size, "↓")).center(Fill);
        stack![self.in_colour(Color::TRANSPARENT, label), arrow].into()
    }

    fn button_padding(&self, style: ButtonStyle) -> [f32; 2] {
        let line_height = LINE_HEIGHT * self.font_px(style.text_size());
        let vertical = (self.px(style.height()) - line_height) / 2.0;
        let horizontal = if style.is_wide {
            4.0
        } else {
            style.text_size() - 2.0
        };
        [vertical.max(self.px(5.0)), self.px(horizontal)]
    }

    fn focus_ring(&self, emphasis: Emphasis) -> Element<'a, M> {
        let palette = self.look.palette;
        let border = Border {
            color: if emphasis == Emphasis::Main {
                palette.background
            } else {
                palette.ink
            },
            width: self.px(2.5),
            radius: self.px(5.0).into(),
        };
        let ring = container(space())
            .width(Fill)
            .height(Fill)
            .style(move |_| container::Style::default().border(border));
        container(ring).padding(self.px(5.0)).into()
    }
}

fn colours(emphasis: Emphasis, status: Status, palette: Palette<Color>, unit: f32) -> Style {
    let (fill, text_color, line) = match (emphasis, status) {
        (_, Status::Disabled) => (
            palette.background,
            palette.line,
            palette.line.scale_alpha(0.4),
        ),
        (Emphasis::Main, _) => (palette.accent, palette.background, palette.accent),
        (Emphasis::Chosen, _) => (palette.highlight, palette.ink, palette.accent),
        (Emphasis::Plain, Status::Pressed) => (palette.highlight, palette.ink, palette.line),
        // Hovering barely shows, so that a resting pointer does not seem to have chosen a rating.
        (Emphasis::Plain, Status::Hovered) => (palette.card, palette.ink, palette.ink),
        (Emphasis::Plain, _) => (palette.card, palette.ink, palette.line),
    };
    let thickness = if emphasis == Emphasis::Chosen {
        4.0
    } else {
        1.0
    };
    Style {
        background: Some(fill.into()),
        text_color,
        border: Border {
            color: line,
            width: (thickness * unit).round().max(1.0),
            radius: (9.0 * unit).into(),
        },
        snap: true,
        ..Style::default()
    }
}
