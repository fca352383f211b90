//! The cursor and the selection in a text field of several lines. iced needs these to be kept
//! outside the widget, and the player's field holds only the text.

use iced::widget::text_editor::{self, Motion};

use crate::desktop::renderer::Content;
use crate::player::view::{Edit, Field};

/// iced's copy of the latest field of several lines that has been shown.
#[derive(Default)]
pub struct LongText {
    pub(super) content: Content,
    field_id: Option<u64>,
}

impl LongText {
    /// Starts afresh if this is a new field of several lines.
    pub fn follow(&mut self, field: &Field) {
        if field.has_several_lines() && self.field_id.replace(field.id) != Some(field.id) {
            self.copy(field);
        }
    }

    /// Applies an edit to any field. In one of several lines, a key on the screen acts at the
    /// cursor.
    pub fn edit(&mut self, field: &mut Field, edit: Edit) {
        let change = match edit {
            Edit::Push(letter) if field.has_several_lines() => text_editor::Edit::Insert(letter),
            Edit::Delete if field.has_several_lines() => text_editor::Edit::Backspace,
            other => return field.edit(other),
        };
        self.perform(field, field.id, text_editor::Action::Edit(change));
    }

    /// Does what the widget of the field with the ID `id` has asked for, if that field still shows.
    pub fn perform(&mut self, field: &mut Field, id: u64, action: text_editor::Action) {
        if id != field.id {
            return;
        }
        self.content.perform(action);
        let text = self.content.text();
        field.edit(Edit::Set {
            id,
            text: text.clone(),
        });
        // The field refuses a text that is too long to be stored.
        if field.text != text {
            self.copy(field);
        }
    }

    fn copy(&mut self, field: &Field) {
        self.content = Content::with_text(&field.text);
        self.content
            .perform(text_editor::Action::Move(Motion::DocumentEnd));
    }
}
