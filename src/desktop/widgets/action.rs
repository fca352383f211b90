//! What a widget asks for when it is pressed or typed in.

use iced::widget::text_editor;

use crate::desktop::renderer;
use crate::player::view::{ButtonAction, Edit};

/// The request of a widget, on a screen whose own messages are `M`.
#[derive(Clone, Debug, PartialEq)]
pub enum Action<M> {
    Screen(M),
    /// Changes the screen's text field.
    Edit(Edit),
    /// Types or moves the cursor in the field of several lines that has this ID.
    EditLines(u64, text_editor::Action),
    /// Scrolls on through a long text.
    ReadOn,
}

/// A part of a screen whose own messages are `M`.
pub type Element<'a, M> = renderer::Element<'a, Action<M>>;

impl<M> Action<M> {
    pub fn map<N>(self, wrap: impl FnOnce(M) -> N) -> Action<N> {
        match self {
            Action::Screen(message) => Action::Screen(wrap(message)),
            Action::Edit(edit) => Action::Edit(edit),
            Action::EditLines(id, action) => Action::EditLines(id, action),
            Action::ReadOn => Action::ReadOn,
        }
    }
}

impl<M> From<ButtonAction<M>> for Action<M> {
    fn from(action: ButtonAction<M>) -> Action<M> {
        match action {
            ButtonAction::Send(message) => Action::Screen(message),
            ButtonAction::Edit(edit) => Action::Edit(edit),
            ButtonAction::ReadOn => Action::ReadOn,
        }
    }
}
