//! A text field, which is filled from a keyboard or from keys on the screen.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::engine::plan::{MAX_ANSWER_LENGTH, MAX_LONG_ANSWER_LENGTH};

/// The state of a text field. The position of the cursor is left to the painter.
#[derive(Clone, Debug)]
pub struct Field {
    pub text: String,
    /// Why the text was not accepted, in Markdown.
    pub complaint: Option<String>,
    /// Whether the keys on the screen are showing.
    pub shows_keys: bool,
    pub(super) is_upper_case: bool,
    /// Whether keys type into the field. A button box picks letters from the screen instead.
    takes_keys: bool,
    pub lines: u32,
    /// Tells one field from the next. Keys can still reach the widget of a field that has just been
    /// answered, and must not end up in the field that follows it.
    pub id: u64,
}

/// A change to a text field.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// The keyboard has given the field with this ID a whole new text.
    Set {
        id: u64,
        text: String,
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
            takes_keys: true,
            lines: 1,
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// An empty field for a participant's answer.
    pub fn with_lines(lines: u32, has_keyboard: bool) -> Field {
        Field {
            lines,
            takes_keys: has_keyboard,
            shows_keys: !has_keyboard,
            ..Field::default()
        }
    }

    pub fn takes_keys(&self) -> bool {
        self.takes_keys
    }

    pub fn has_several_lines(&self) -> bool {
        self.lines > 1
    }

    /// Applies a change. The field never shows more text than an answer can store.
    pub fn edit(&mut self, edit: Edit) {
        self.complaint = None;
        let text = match edit {
            Edit::Set { id, text } if id == self.id => text,
            Edit::Set { .. } => return,
            Edit::Push(character) => format!("{}{character}", self.text),
            Edit::Delete => {
                self.text.pop();
                return;
            }
            Edit::ToggleKeys => return self.shows_keys = !self.shows_keys,
            Edit::ToggleCase => return self.is_upper_case = !self.is_upper_case,
        };
        if !self.has_several_lines() {
            self.text = text.chars().take(MAX_ANSWER_LENGTH).collect();
        } else if text.chars().count() <= MAX_LONG_ANSWER_LENGTH {
            // A long text that would not fit is left as it was, since its end may be out of sight.
            self.text = text;
        }
    }
}
