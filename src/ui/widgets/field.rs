//! A line of text, typed on a keyboard or on the screen.

use std::sync::atomic::{AtomicU64, Ordering};

use iced::widget::{Row, text_input};
use iced::{Border, Center};

use super::{Action, Button, Element, Kit};
use crate::language::Phrase;
use crate::protocol::MAX_ANSWER_LENGTH;

/// An alphabet with more letters than this takes three rows of keys, and not two.
const MAX_LETTERS_IN_TWO_ROWS: usize = 32;

/// A text field's state.
pub struct Field {
    pub text: String,
    /// Why the text was not accepted.
    pub complaint: Option<String>,
    pub shows_keys: bool,
    is_upper_case: bool,
    /// Keys can reach the widget of a field that has just been answered. This keeps them out of
    /// the next field.
    id: u64,
}

/// A change to a text field.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// From the keyboard: the whole new text of the field with this ID.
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
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
        }
    }

    pub fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Set { id, text } if id == self.id => self.text = text,
            Edit::Set { .. } => {}
            Edit::Push(character) => self.text.push(character),
            Edit::Delete => {
                self.text.pop();
            }
            Edit::ToggleKeys => self.shows_keys = !self.shows_keys,
            Edit::ToggleCase => self.is_upper_case = !self.is_upper_case,
        }
        // What is stored is what the field shows.
        self.text = self.text.chars().take(MAX_ANSWER_LENGTH).collect();
        self.complaint = None;
    }

    /// ß stays as it is, because its capital is two letters.
    fn in_case(&self, letter: char) -> char {
        if self.is_upper_case && letter != 'ß' {
            letter.to_uppercase().next().unwrap_or(letter)
        } else {
            letter
        }
    }
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// The field with its complaint, and with its keys if they are showing.
    pub fn field(&self, field: &Field) -> Vec<Element<'a, M>> {
        let line = self.row([self.input(field, ""), self.keys_button(field)]);
        let mut parts = vec![line.width(self.px(720.0)).into()];
        parts.extend(self.complaint(field));
        if field.shows_keys {
            parts.push(self.keyboard(field));
        }
        parts
    }

    /// The box alone.
    pub fn input(&self, field: &Field, placeholder: &str) -> Element<'a, M> {
        let palette = self.look.palette;
        let style = text_input::Style {
            background: palette.card.into(),
            border: Border {
                color: palette.accent,
                width: self.px(2.0),
                radius: self.px(9.0).into(),
            },
            icon: palette.ink,
            placeholder: palette.quiet_ink,
            value: palette.ink,
            selection: palette.highlight,
        };
        let id = field.id;
        text_input(placeholder, &field.text)
            .font(self.look.font)
            .size(self.font_px(21.0))
            .on_input(move |text| Action::Edit(Edit::Set { id, text }))
            .padding([self.px(10.0), self.px(14.0)])
            .style(move |_, _| style)
            .into()
    }

    /// Shows or hides the keys on the screen.
    pub fn keys_button(&self, field: &Field) -> Element<'a, M> {
        let button = Button::editing(self.say(Phrase::Keyboard), Edit::ToggleKeys);
        self.button(button.small().chosen(field.shows_keys))
    }

    pub fn complaint(&self, field: &Field) -> Option<Element<'a, M>> {
        let complaint = field.complaint.as_ref()?;
        Some(self.revealed(self.alert(18.0, complaint), true))
    }

    pub fn keyboard(&self, field: &Field) -> Element<'a, M> {
        let alphabet = self.say(Phrase::Letters);
        let letters: Vec<char> = alphabet
            .chars()
            .map(|letter| field.in_case(letter))
            .collect();
        let letter_rows = if letters.len() > MAX_LETTERS_IN_TWO_ROWS {
            3
        } else {
            2
        };
        let mut rows = vec![character_keys("1234567890-_./".chars())];
        for row in letters.chunks(letters.len().div_ceil(letter_rows).max(1)) {
            rows.push(character_keys(row.iter().copied()));
        }
        rows.push(vec![
            Button::editing("a/A", Edit::ToggleCase),
            Button::editing(self.say(Phrase::Space), Edit::Push(' ')),
            self.delete_key(),
        ]);
        self.keys(rows)
    }

    /// The keys for a number.
    pub fn keypad(&self) -> Element<'a, M> {
        let signs = format!("-{}", self.say(Phrase::DecimalMark));
        let mut last_row = character_keys(signs.chars());
        last_row.push(self.delete_key());
        self.keys(vec![character_keys("1234567890".chars()), last_row])
    }

    fn delete_key(&self) -> Button<M> {
        Button::editing(self.say(Phrase::Delete), Edit::Delete)
    }

    /// They run from the left in every language, as on a real keyboard.
    fn keys(&self, rows: Vec<Vec<Button<M>>>) -> Element<'a, M> {
        let draw_row = |row: Vec<Button<M>>| {
            let keys = row.into_iter().map(|key| self.button(key.small().wide()));
            Row::with_children(keys).spacing(self.px(4.0)).into()
        };
        self.column(4.0, rows.into_iter().map(draw_row))
            .max_width(self.px(760.0))
            .align_x(Center)
            .into()
    }
}

fn character_keys<M>(characters: impl Iterator<Item = char>) -> Vec<Button<M>> {
    let key = |character| Button::editing(character, Edit::Push(character));
    characters.map(key).collect()
}
