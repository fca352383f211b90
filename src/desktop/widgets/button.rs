//! Buttons. iced's take no keyboard focus, so a screen describes each one as plain data. The same
//! description is drawn and is listed for Tab.

use iced::alignment::Vertical;
use iced::widget::button::{Status, Style};
use iced::widget::{container, space, stack};
use iced::{Border, Color, Fill, Length, Size};

use super::palette::Palette;
use super::{Action, Edit, Element, Kit, LINE_HEIGHT, Typesetting};
use crate::desktop::renderer::Row;
use crate::engine::language::{Phrase, Words};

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
    is_markdown: bool,
    is_disabled: bool,
    has_ring: bool,
    is_topped: bool,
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

    /// One in the participant's language, which a study may have given its own Markdown.
    pub fn saying(words: &Words, label: Phrase, message: M) -> Button<M> {
        Button::new(words.get(label), message).in_markdown()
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

    pub fn in_markdown(mut self) -> Button<M> {
        self.style.is_markdown = true;
        self
    }

    /// One that is not keeps its place, so that no other slides under the pointer.
    pub fn enabled(mut self, is_enabled: bool) -> Button<M> {
        self.style.is_disabled = !is_enabled;
        self
    }

    /// Gives it the ring of the keyboard's focus, on a screen that moves that by itself.
    pub fn ringed(mut self, has_ring: bool) -> Button<M> {
        self.style.has_ring = has_ring;
        self
    }

    /// Its label stands at its top, and not in its middle, if it is higher than that needs.
    pub fn topped(mut self, is_topped: bool) -> Button<M> {
        self.style.is_topped = is_topped;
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

    /// What pressing it does now, if anything.
    pub fn action(&self, has_shown_end: bool) -> Option<Action<M>>
    where
        M: Clone,
    {
        if self.style.is_after_reading && !has_shown_end {
            return Some(Action::ReadOn);
        }
        (!self.style.is_disabled).then(|| self.action.clone())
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
        let is_arrow = matches!(
            button.action(self.viewport.has_shown_end),
            Some(Action::ReadOn)
        );
        let label = self.button_label(&button.label, button.style, is_arrow);
        self.button_showing(label, button)
    }

    /// With `content` in place of its label. Given more height than it needs, it fills that.
    pub fn button_showing(&self, content: Element<'a, M>, button: Button<M>) -> Element<'a, M> {
        let action = button.action(self.viewport.has_shown_end);
        let style = button.style;
        let palette = self.look.palette;
        let unit = self.px(1.0);
        let has_ring = style.has_ring || action.as_ref().is_some_and(&*self.has_focus);
        let ring = has_ring.then(|| self.focus_ring(style.emphasis));
        let level = if style.is_topped {
            Vertical::Top
        } else {
            Vertical::Center
        };
        let content = container(content).center_x(style.width()).align_y(level);
        let button = iced::widget::button(content)
            .width(style.width())
            .padding(self.button_padding(style))
            .style(move |_, status| colours(style.emphasis, status, palette, unit))
            .on_press_maybe(action);
        stack![button, ring].into()
    }

    pub fn button_row(&self, buttons: impl IntoIterator<Item = Button<M>>) -> Row<'a, Action<M>> {
        self.row(buttons.into_iter().map(|button| self.button(button)))
    }

    fn button_label(&self, label: &str, style: ButtonStyle, is_arrow: bool) -> Element<'a, M> {
        let size = style.text_size();
        let line_height = LINE_HEIGHT * size * self.look.appearance.text_size;
        let setting = Typesetting {
            size,
            is_centred: true,
            room: Size::new(200.0, line_height),
            folder: "",
            draw_figure: match (is_arrow, style.is_disabled) {
                (true, _) => |kit, figure, room| kit.faded_picture(figure, room, 0.0),
                (false, true) => |kit, figure, room| kit.faded_picture(figure, room, 0.25),
                (false, false) => Kit::picture,
            },
        };
        let label = if style.is_markdown {
            self.label(label, &setting)
        } else {
            self.centred(size, label).into()
        };
        if !is_arrow {
            return label;
        }
        // The unseen label keeps the button's size, so that no other slides under the pointer.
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

fn colours(emphasis: Emphasis, status: Status, palette: Palette, unit: f32) -> Style {
    let (fill, text_color, line) = match (emphasis, status) {
        (_, Status::Disabled) => (
            palette.background,
            palette.line,
            palette.line.scale_alpha(0.4),
        ),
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
