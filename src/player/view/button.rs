//! A button, as data. The same description is painted and is listed for Tab.

use super::{Edit, Typeset};
use crate::engine::language::{Phrase, Words};
use crate::player::Styling;
use crate::player::geometry::Size;

/// The height of a line of text, as a share of the font's size.
pub const LINE_HEIGHT: f32 = 1.3;

/// More large buttons than this may not fit side by side, in a language that has long words.
const MAX_LARGE_BUTTONS: usize = 3;

/// A button on a screen whose messages are `M`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Button<M> {
    pub label: String,
    pub style: ButtonStyle,
    action: ButtonAction<M>,
}

/// What pressing a button asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum ButtonAction<M> {
    Send(M),
    /// Changes the screen's text field.
    Edit(Edit),
    /// Scrolls on through a long text.
    ReadOn,
}

/// How a button looks. The method of [`Button`] that sets a field describes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ButtonStyle {
    pub emphasis: Emphasis,
    pub is_small: bool,
    pub is_wide: bool,
    pub is_markdown: bool,
    pub is_disabled: bool,
    pub has_ring: bool,
    pub has_label_at_top: bool,
    is_after_reading: bool,
}

/// How a button stands out from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Emphasis {
    #[default]
    Plain,
    Main,
    Chosen,
}

impl ButtonStyle {
    /// The size of the label, in units.
    pub fn text_size(self) -> f32 {
        if self.is_small { 16.0 } else { 21.0 }
    }

    /// The button's height in units. Even a small button is high enough for a finger.
    pub fn height(self) -> f32 {
        if self.is_small { 44.0 } else { 56.0 }
    }
}

impl<M> Button<M> {
    pub fn new(label: impl Into<String>, message: M) -> Button<M> {
        Button::with_action(label.into(), ButtonAction::Send(message))
    }

    /// A button in the participant's language. A study may have reworded its label in Markdown.
    pub fn saying(words: &Words, label: Phrase, message: M) -> Button<M> {
        Button::new(words.get(label), message).in_markdown()
    }

    /// A button that changes the screen's text field.
    pub fn editing(label: impl Into<String>, edit: Edit) -> Button<M> {
        Button::with_action(label.into(), ButtonAction::Edit(edit))
    }

    fn with_action(label: String, action: ButtonAction<M>) -> Button<M> {
        let style = ButtonStyle::default();
        Button {
            label,
            style,
            action,
        }
    }

    /// Makes this the button that Enter presses, unless the focus has been moved to another.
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

    /// A disabled button keeps its place, so that no other button slides under the pointer.
    pub fn enabled(mut self, is_enabled: bool) -> Button<M> {
        self.style.is_disabled = !is_enabled;
        self
    }

    /// Draws the ring of the keyboard's focus, on a screen that moves its own cursor among buttons.
    pub fn ringed(mut self, has_ring: bool) -> Button<M> {
        self.style.has_ring = has_ring;
        self
    }

    /// Puts the label at the top of a button that is taller than its label, and not in the middle.
    pub fn label_at_top(mut self, is_at_top: bool) -> Button<M> {
        self.style.has_label_at_top = is_at_top;
        self
    }

    pub fn small(mut self) -> Button<M> {
        self.style.is_small = true;
        self
    }

    /// Makes the button fill the width that it is given.
    pub fn wide(mut self) -> Button<M> {
        self.style.is_wide = true;
        self
    }

    /// Makes the button show an arrow and scroll the page, until the page's end has been in view.
    /// Nobody should agree to, or pass over, a text that they have not been shown.
    pub fn after_reading(mut self) -> Button<M> {
        self.style.is_after_reading = true;
        self
    }

    pub fn is_main(&self) -> bool {
        self.style.emphasis == Emphasis::Main
    }

    /// What pressing the button does at present. It is `None` for a disabled button.
    pub fn action(&self, has_shown_end: bool) -> Option<ButtonAction<M>>
    where
        M: Clone,
    {
        if self.style.is_after_reading && !has_shown_end {
            return Some(ButtonAction::ReadOn);
        }
        (!self.style.is_disabled).then(|| self.action.clone())
    }

    /// Lays out the label. It is `None` for a label that is not Markdown, and is shown as it is.
    pub fn typeset(&self, styling: &Styling) -> Option<Typeset> {
        let size = self.style.text_size();
        let room = Size::new(200.0, LINE_HEIGHT * size * styling.appearance.text_size);
        let typeset = || Typeset::label(&self.label, size, room, true, styling);
        self.style.is_markdown.then(typeset)
    }

    /// Fits the buttons under a page into one row. Returns them with their gap, in units.
    pub fn under_page(buttons: Vec<Button<M>>) -> (Vec<Button<M>>, f32) {
        if buttons.len() > MAX_LARGE_BUTTONS {
            (buttons.into_iter().map(Button::small).collect(), 8.0)
        } else {
            (buttons, 16.0)
        }
    }

    /// Wraps each button's message, for a screen that embeds the screen that these buttons are on.
    pub fn embed_all<N>(buttons: Vec<Button<M>>, wrap: fn(M) -> N) -> Vec<Button<N>> {
        let embed = |button: Button<M>| Button {
            label: button.label,
            style: button.style,
            action: button.action.map(wrap),
        };
        buttons.into_iter().map(embed).collect()
    }
}

impl<M> ButtonAction<M> {
    pub fn map<N>(self, wrap: impl FnOnce(M) -> N) -> ButtonAction<N> {
        match self {
            ButtonAction::Send(message) => ButtonAction::Send(wrap(message)),
            ButtonAction::Edit(edit) => ButtonAction::Edit(edit),
            ButtonAction::ReadOn => ButtonAction::ReadOn,
        }
    }
}
