//! The box of a field that has several lines.

use iced::keyboard::Key;
use iced::keyboard::key::Named;
use iced::widget::text::Wrapping;
use iced::widget::text_editor::{self, Binding, KeyPress, Motion};

use super::{Action, Edit, Element, Field, Kit, LINE_HEIGHT};
use crate::desktop::renderer::Content;
use crate::engine::plan::MAX_LONG_ANSWER_LENGTH;

const TEXT_SIZE: f32 = 21.0;
/// With more, the keys on the screen would push the text out of sight.
const LINES_ABOVE_KEYS: u32 = 2;

/// A text with its cursor.
pub struct Editor {
    content: Content,
    lines: u32,
}

impl Editor {
    pub fn new(lines: u32) -> Editor {
        Editor {
            content: Content::new(),
            lines,
        }
    }

    /// What an edit does to the text of the field with this ID.
    pub fn action_of(edit: &Edit, own_id: u64) -> Option<text_editor::Action> {
        let change = match edit {
            Edit::Perform { id, action } => return (*id == own_id).then(|| action.clone()),
            Edit::Push(character) => text_editor::Edit::Insert(*character),
            Edit::Delete => text_editor::Edit::Backspace,
            Edit::Set { .. } | Edit::ToggleKeys | Edit::ToggleCase => return None,
        };
        Some(text_editor::Action::Edit(change))
    }

    /// Returns the whole text.
    pub fn perform(&mut self, action: text_editor::Action) -> String {
        let before = self.content.text();
        self.content.perform(action);
        let after = self.content.text();
        if after.chars().count() <= MAX_LONG_ANSWER_LENGTH {
            return after;
        }
        // What is stored is what the field shows.
        self.content = Content::with_text(&before);
        self.content
            .perform(text_editor::Action::Move(Motion::DocumentEnd));
        before
    }
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    pub(super) fn editor(&self, field: &Field, editor: &'a Editor) -> Element<'a, M> {
        let palette = self.look.palette;
        let style = text_editor::Style {
            background: palette.card.into(),
            border: self.field_border(),
            placeholder: palette.quiet_ink,
            value: palette.ink,
            selection: palette.highlight,
        };
        let margin = self.px(10.0);
        let line_height = LINE_HEIGHT * self.font_px(TEXT_SIZE);
        let lines = if field.shows_keys {
            LINES_ABOVE_KEYS
        } else {
            editor.lines
        };
        let mut drawn = iced::widget::text_editor(&editor.content)
            .font(self.look.font)
            .size(self.font_px(TEXT_SIZE))
            .height(line_height * lines as f32 + 2.0 * margin + 1.0)
            .padding([margin, self.px(14.0)])
            .wrapping(Wrapping::WordOrGlyph)
            .key_binding(binding)
            .style(move |_, _| style);
        if field.takes_keys() {
            let id = field.id;
            drawn = drawn.on_action(move |action| Action::Edit(Edit::Perform { id, action }));
        }
        drawn.into()
    }
}

/// Escape pauses the session, and must not also take the cursor away.
fn binding<M>(press: KeyPress) -> Option<Binding<M>> {
    if press.key == Key::Named(Named::Escape) {
        return None;
    }
    Binding::from_key_press(press)
}
