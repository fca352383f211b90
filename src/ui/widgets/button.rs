//! Buttons. iced's take no keyboard focus, so a screen describes each one as plain data. The same
//! description is drawn and is listed for Tab.

use iced::widget::button::{Status, Style};
use iced::widget::{Row, container, space, stack};
use iced::{Border, Color, Fill, Length};

use super::palette::Palette;
use super::{Action, Edit, Element, Kit};

/// A button that sends an `M`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Button<M> {
    pub label: String,
    action: Action<M>,
    style: ButtonStyle,
}

#[derive(Clone, Copy, Debug, Default)]
struct ButtonStyle {
    emphasis: Emphasis,
    is_small: bool,
    is_wide: bool,
    is_after_reading: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Emphasis {
    #[default]
    Plain,
    Main,
    Chosen,
}

impl<M> Button<M> {
    pub fn new(label: impl Into<String>, message: M) -> Button<M> {
        Button::with_action(label.into(), Action::Screen(message))
    }

    /// One that changes the screen's text field.
    pub(super) fn editing(label: impl Into<String>, edit: Edit) -> Button<M> {
        Button::with_action(label.into(), Action::Edit(edit))
    }

    fn with_action(label: String, action: Action<M>) -> Button<M> {
        let style = ButtonStyle::default();
        Button {
            label,
            action,
            style,
        }
    }

    /// Enter presses it, unless the focus has been moved.
    pub fn main(mut self) -> Button<M> {
        self.style.emphasis = Emphasis::Main;
        self
    }

    pub fn chosen(mut self, is_chosen: bool) -> Button<M> {
        if is_chosen {
            self.style.emphasis = Emphasis::Chosen;
        }
        self
    }

    pub fn small(mut self) -> Button<M> {
        self.style.is_small = true;
        self
    }

    pub fn wide(mut self) -> Button<M> {
        self.style.is_wide = true;
        self
    }

    /// Nobody should agree to, or pass over, what they have not been shown. Until the end of the
    /// page's text has been in view, it shows an arrow and scrolls on.
    pub fn after_reading(mut self) -> Button<M> {
        self.style.is_after_reading = true;
        self
    }

    pub fn is_main(&self) -> bool {
        self.style.emphasis == Emphasis::Main
    }

    /// What pressing it does now.
    pub fn action(&self, has_shown_end: bool) -> Action<M>
    where
        M: Clone,
    {
        if self.style.is_after_reading && !has_shown_end {
            Action::ReadOn
        } else {
            self.action.clone()
        }
    }

    /// The same buttons on a screen that embeds theirs.
    pub fn embed_all<N>(buttons: Vec<Button<M>>, wrap: fn(M) -> N) -> Vec<Button<N>> {
        let embed = |button: Button<M>| Button {
            label: button.label,
            action: button.action.map(wrap),
            style: button.style,
        };
        buttons.into_iter().map(embed).collect()
    }
}

impl ButtonStyle {
    fn text_size(self) -> f32 {
        if self.is_small { 16.0 } else { 21.0 }
    }

    /// Even a small one is high enough for a finger.
    fn height(self) -> f32 {
        if self.is_small { 44.0 } else { 56.0 }
    }

    fn width(self) -> Length {
        if self.is_wide { Fill } else { Length::Shrink }
    }
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    pub fn button(&self, button: Button<M>) -> Element<'a, M> {
        let action = button.action(self.viewport.has_shown_end);
        let Button { label, style, .. } = button;
        let palette = self.look.palette;
        let unit = self.px(1.0);
        let label = self.button_label(label, style, matches!(action, Action::ReadOn));
        let ring = (self.has_focus)(&action).then(|| self.focus_ring(style.emphasis));
        let button = iced::widget::button(container(label).center_x(style.width()))
            .width(style.width())
            .padding(self.button_padding(style))
            .style(move |_, status| colours(style.emphasis, status, palette, unit))
            .on_press(action);
        stack![button, ring].into()
    }

    pub fn button_row(&self, buttons: impl IntoIterator<Item = Button<M>>) -> Row<'a, Action<M>> {
        self.row(buttons.into_iter().map(|button| self.button(button)))
    }

    fn button_label(&self, label: String, style: ButtonStyle, is_arrow: bool) -> Element<'a, M> {
        let label = self.centred(style.text_size(), label);
        if !is_arrow {
            return label.into();
        }
        // The unseen label keeps the button's size, so that no other slides under the pointer.
        let arrow = container(self.text(style.text_size(), "↓")).center(Fill);
        stack![label.color(Color::TRANSPARENT), arrow].into()
    }

    fn button_padding(&self, style: ButtonStyle) -> [f32; 2] {
        let line_height = 1.3 * self.font_px(style.text_size());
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

fn colours(emphasis: Emphasis, status: Status, palette: Palette, unit: f32) -> Style {
    let (fill, text_color, line) = match (emphasis, status) {
        (Emphasis::Main, _) => (palette.accent, palette.background, palette.accent),
        (Emphasis::Chosen, _) => (palette.highlight, palette.ink, palette.accent),
        (Emphasis::Plain, Status::Pressed) => (palette.highlight, palette.ink, palette.line),
        // Only just visible, so that a resting pointer does not seem to have chosen a rating.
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
