//! A text, typed on a keyboard or on the screen.

use std::sync::atomic::{AtomicU64, Ordering};

use iced::Border;
use iced::widget::{text_editor, text_input};

use super::editor::Editor;
use super::{Action, Button, Element, KeySet, Kit};
use crate::engine::language::Phrase;
use crate::engine::plan::MAX_ANSWER_LENGTH;

/// A text field's state.
pub struct Field {
    pub text: String,
    /// Why the text was not accepted, in Markdown.
    pub complaint: Option<String>,
    pub shows_keys: bool,
    pub(super) is_upper_case: bool,
    /// A button box picks its letters from the screen, and must not type its own.
    is_picked: bool,
    /// Only a field of several lines has one.
    pub(super) editor: Option<Editor>,
    /// Keys can reach the widget of a field that has just been answered. This keeps them out of
    /// the next field.
    pub(super) id: u64,
}

/// A change to a text field.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// From the keyboard: the whole new text of the field with this ID.
    Set {
        id: u64,
        text: String,
    },
    /// The same, in a field of several lines.
    Perform {
        id: u64,
        action: text_editor::Action,
    },
    Push(char),
    Delete,
    ToggleKeys,
    ToggleCase,
}

impl Default for Field {
    fn default() -> Field {
        Field::new("")
    }
}

impl Field {
    pub fn new(text: impl Into<String>) -> Field {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Field {
            text: text.into(),
            complaint: None,
            shows_keys: false,
            is_upper_case: true,
            is_picked: false,
            editor: None,
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// An empty one for an answer.
    pub fn with_lines(lines: u32, has_keyboard: bool) -> Field {
        Field {
            editor: (lines > 1).then(|| Editor::new(lines)),
            is_picked: !has_keyboard,
            shows_keys: !has_keyboard,
            ..Field::default()
        }
    }

    pub fn takes_keys(&self) -> bool {
        !self.is_picked
    }

    pub fn has_several_lines(&self) -> bool {
        self.editor.is_some()
    }

    pub fn edit(&mut self, edit: Edit) {
        self.complaint = None;
        if let Some(editor) = &mut self.editor
            && let Some(action) = Editor::action_of(&edit, self.id)
        {
            self.text = editor.perform(action);
            return;
        }
        match edit {
            Edit::Set { id, text } if id == self.id => self.text = text,
            Edit::Set { .. } | Edit::Perform { .. } => {}
            Edit::Push(character) => self.text.push(character),
            Edit::Delete => {
                self.text.pop();
            }
            Edit::ToggleKeys => self.shows_keys = !self.shows_keys,
            Edit::ToggleCase => self.is_upper_case = !self.is_upper_case,
        }
        // What is stored is what the field shows.
        if self.editor.is_none() {
            self.text = self.text.chars().take(MAX_ANSWER_LENGTH).collect();
        }
    }
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// The field with its complaint, and with its keys if they are showing.
    pub fn field(&self, field: &'a Field) -> Vec<Element<'a, M>> {
        let mut line = vec![match &field.editor {
            Some(editor) => self.editor(field, editor),
            None => self.input(field),
        }];
        if field.takes_keys() {
            line.push(self.keys_button(field));
        }
        let line = self.row(line);
        let mut parts = vec![line.width(self.px(720.0)).into()];
        parts.extend(self.complaint(field));
        if field.shows_keys {
            parts.push(self.keys(KeySet::Letters, field));
        }
        parts
    }

    /// The box alone.
    pub fn input(&self, field: &Field) -> Element<'a, M> {
        let palette = self.look.palette;
        let style = text_input::Style {
            background: palette.card.into(),
            border: self.field_border(),
            icon: palette.ink,
            placeholder: palette.quiet_ink,
            value: palette.ink,
            selection: palette.highlight,
        };
        let id = field.id;
        let on_input = move |text| Action::Edit(Edit::Set { id, text });
        text_input("", &field.text)
            .font(self.look.font)
            .size(self.font_px(21.0))
            .on_input_maybe(field.takes_keys().then_some(on_input))
            .padding([self.px(10.0), self.px(14.0)])
            .style(move |_, _| style)
            .into()
    }

    pub(super) fn field_border(&self) -> Border {
        Border {
            color: self.look.palette.accent,
            width: self.px(2.0),
            radius: self.px(9.0).into(),
        }
    }

    /// Shows or hides the keys on the screen.
    pub fn keys_button(&self, field: &Field) -> Element<'a, M> {
        let button = Button::editing(self.say(Phrase::Keyboard), Edit::ToggleKeys);
        self.button(button.in_markdown().small().chosen(field.shows_keys))
    }

    pub fn complaint(&self, field: &Field) -> Option<Element<'a, M>> {
        let complaint = field.complaint.as_ref()?;
        Some(self.revealed(self.alerting(self.line(18.0, complaint)), true))
    }
}
