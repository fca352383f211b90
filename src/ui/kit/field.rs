//! A line of text, typed on a keyboard or on the screen.

use std::sync::atomic::{AtomicU64, Ordering};

use iced::widget::{Row, text_input};
use iced::{Border, Center};

use super::Kit;
use crate::language::Phrase;
use crate::protocol::MAX_ANSWER_LENGTH;
use crate::ui::app::{Element, Message};
use crate::ui::screens::Action;

pub struct Field {
    pub text: String,
    /// Why the text was not accepted.
    pub complaint: Option<String>,
    pub shows_keys: bool,
    is_upper_case: bool,
    /// Keys can reach the widget of a field that has just been answered. They must not land in the next.
    serial: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Set(u64, String),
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
        static MADE: AtomicU64 = AtomicU64::new(0);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        Field {
            text: text.into(),
            complaint: None,
            shows_keys: false,
            is_upper_case: true,
            serial,
        }
    }

    pub fn edit(&mut self, edit: &Edit) {
        match edit {
            Edit::Set(serial, text) if *serial == self.serial => self.text.clone_from(text),
            Edit::Set(..) => {}
            Edit::Push(character) => self.text.push(*character),
            Edit::Delete => _ = self.text.pop(),
            Edit::ToggleKeys => self.shows_keys ^= true,
            Edit::ToggleCase => self.is_upper_case ^= true,
        }
        // What is stored is what the field shows.
        self.text = self.text.chars().take(MAX_ANSWER_LENGTH).collect();
        self.complaint = None;
    }
}

impl<'a> Kit<'a> {
    pub fn input(&self, field: &Field, placeholder: &str) -> Element<'a> {
        let (palette, serial) = (self.look.palette, field.serial);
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
        let input = text_input(placeholder, &field.text)
            .font(self.look.font)
            .size(self.font_px(21.0));
        let input =
            input.on_input(move |text| Message::Action(Action::Edit(Edit::Set(serial, text))));
        input
            .padding([self.px(10.0), self.px(14.0)])
            .style(move |_, _| style)
            .into()
    }

    pub fn keys_button(&self, field: &Field) -> Element<'a> {
        self.button(self.say(Phrase::Keyboard), Edit::ToggleKeys)
            .small()
            .chosen(field.shows_keys)
            .unfocusable()
            .into()
    }

    pub fn complaint(&self, field: &Field) -> Option<Element<'a>> {
        field
            .complaint
            .as_ref()
            .map(|complaint| self.revealed(self.alert(18.0, complaint), true))
    }

    /// The field with its keys, if they are showing, and its complaint.
    pub fn field(&self, field: &Field) -> Vec<Element<'a>> {
        let line = self
            .row([self.input(field, ""), self.keys_button(field)])
            .width(self.px(720.0))
            .into();
        [line]
            .into_iter()
            .chain(self.complaint(field))
            .chain(field.shows_keys.then(|| self.keyboard(field)))
            .collect()
    }

    pub fn keyboard(&self, field: &Field) -> Element<'a> {
        let in_case = |letter: char| {
            letter
                .to_uppercase()
                .next()
                .filter(|_| field.is_upper_case && letter != 'ß')
                .unwrap_or(letter)
        };
        let letters: Vec<char> = self.say(Phrase::Letters).chars().map(in_case).collect();
        let lines = letters.chunks(
            letters
                .len()
                .div_ceil(if letters.len() > 32 { 3 } else { 2 })
                .max(1),
        );
        let last = [
            ("a/A".into(), Edit::ToggleCase),
            (self.say(Phrase::Space), Edit::Push(' ')),
            (self.say(Phrase::Delete), Edit::Delete),
        ];
        let lines = [characters("1234567890-_./".chars())]
            .into_iter()
            .chain(lines.map(|line| characters(line.iter().copied())));
        self.keys(lines.chain([last.into()]))
    }

    pub fn keypad(&self) -> Element<'a> {
        let signs = format!("-{}", self.say(Phrase::DecimalMark));
        let last = [
            characters(signs.chars()),
            vec![(self.say(Phrase::Delete), Edit::Delete)],
        ]
        .concat();
        self.keys([characters("1234567890".chars()), last].into_iter())
    }

    fn keys(&self, lines: impl Iterator<Item = Vec<(String, Edit)>>) -> Element<'a> {
        let key = |(label, edit): (String, Edit)| {
            self.button(label, edit).small().wide().unfocusable().into()
        };
        let lines = lines.map(|line| {
            Row::with_children(line.into_iter().map(key))
                .spacing(self.px(4.0))
                .into()
        });
        self.column(4.0, lines)
            .max_width(self.px(760.0))
            .align_x(Center)
            .into()
    }
}

fn characters(line: impl Iterator<Item = char>) -> Vec<(String, Edit)> {
    line.map(|character| (character.to_string(), Edit::Push(character)))
        .collect()
}
