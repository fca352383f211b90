//! Draws a text field, and the keys on the screen that fill it.

use iced::keyboard::Key;
use iced::keyboard::key::Named;
use iced::widget::text::Wrapping;
use iced::widget::text_editor::{Binding, KeyPress};
use iced::widget::{Row, text_editor, text_input};
use iced::{Border, Center};

use super::{Action, Element, Kit};
use crate::player::view::{Button, Edit, Field, KeySet, LINE_HEIGHT};

const TEXT_SIZE: f32 = 21.0;

/// A field shows only so many lines above the keys on the screen, which would otherwise push the
/// text out of sight.
const LINES_ABOVE_KEYS: u32 = 2;

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// Draws the field with its complaint, and with the keys on the screen if they are showing.
    pub fn field(&self, field: &Field) -> Vec<Element<'a, M>> {
        let mut line = vec![if field.has_several_lines() {
            self.long_input(field)
        } else {
            self.input(field)
        }];
        if field.takes_keys() {
            line.push(self.button(KeySet::toggle(field, &self.look.styling.words)));
        }
        let mut parts = vec![self.row(line).width(self.px(720.0)).into()];
        parts.extend(field.complaint.iter().map(|words| self.complaint(words)));
        if field.shows_keys {
            parts.push(self.keys(KeySet::Letters, field));
        }
        parts
    }

    /// Draws only the box of a field that has one line.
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
            .size(self.font_px(TEXT_SIZE))
            .on_input_maybe(field.takes_keys().then_some(on_input))
            .padding([self.px(10.0), self.px(14.0)])
            .style(move |_, _| style)
            .into()
    }

    /// Draws why an answer was not accepted, and scrolls that into view.
    pub fn complaint(&self, complaint: &str) -> Element<'a, M> {
        self.revealed(self.alerting(self.line(18.0, complaint)), true)
    }

    /// Draws the keys on the screen. They are not mirrored in a right-to-left language.
    pub fn keys(&self, set: KeySet, field: &Field) -> Element<'a, M> {
        let draw_row = |row: Vec<Button<M>>| {
            let has_focus = row.iter().any(|key| self.has_focus_on(key));
            let keys = row.into_iter().map(|key| self.button(key.small().wide()));
            let row = Row::with_children(keys).spacing(self.px(4.0));
            self.revealed(row.into(), has_focus)
        };
        let rows = set.rows(field, &self.look.styling.words);
        self.column(4.0, rows.into_iter().map(draw_row))
            .max_width(self.px(760.0))
            .align_x(Center)
            .into()
    }

    fn long_input(&self, field: &Field) -> Element<'a, M> {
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
            field.lines
        };
        let mut drawn = text_editor(&self.viewport.long_text.content)
            .font(self.look.font)
            .size(self.font_px(TEXT_SIZE))
            .height(line_height * lines as f32 + 2.0 * margin + 1.0)
            .padding([margin, self.px(14.0)])
            .wrapping(Wrapping::WordOrGlyph)
            .key_binding(all_but_escape)
            .style(move |_, _| style);
        if field.takes_keys() {
            let id = field.id;
            drawn = drawn.on_action(move |action| Action::EditLines(id, action));
        }
        drawn.into()
    }

    fn field_border(&self) -> Border {
        Border {
            color: self.look.palette.accent,
            width: self.px(2.0),
            radius: self.px(9.0).into(),
        }
    }
}

/// Escape pauses the session, and must not also take the cursor out of the field.
fn all_but_escape<M>(press: KeyPress) -> Option<Binding<M>> {
    if press.key == Key::Named(Named::Escape) {
        return None;
    }
    Binding::from_key_press(press)
}
