//! One key in a form: its label, its control, where its value comes from, its help and its faults.

use iced::widget::{container, space, stack};
use iced::{Color, Fill, padding};

use super::form::FieldState;
use super::{Message, control};
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, COLOURS, Notice, Press, quiet, text};
use crate::study::Topic;
use crate::study::draft::{
    Address, CheckMessage, Control, Document, DraftChange, FormField, has_problems,
};
use crate::study::sections::block;

const SOURCES: [(&str, &str); 3] = [
    ("Made by hand", block::TRIALS.name),
    ("Generated", block::GENERATE.name),
    ("Read from a table", block::TRIALS_FILE.name),
];

/// The space at the left of every field, in which a changed field has a bar.
pub const GUTTER: f32 = 12.0;

impl FieldState {
    /// Draws the field. If `is_first` is true, its box gets the focus when the form appears.
    pub fn view<'a>(
        &'a self,
        document: &Document,
        selected: &Address,
        messages: Vec<Element<'a, Message>>,
        is_first: bool,
    ) -> Element<'a, Message> {
        let field = &self.field;
        let control = control::view(self, document, selected, is_first);
        let reset = Message::Change(DraftChange::Remove(field.address.clone()));
        // A list is emptied part by part, so that one press cannot delete a block's problems.
        let can_reset =
            field.is_changed() && (field.control != Control::Part || field.is_added_setting);
        let reset = can_reset.then(|| Press::link("Reset", reset).without_focus().into());
        let (title, below) = match field.control {
            Control::TickBox { .. } => (control, None),
            _ => (text(&field.label).into(), Some(control)),
        };
        let title = container(title).width(Fill).into();
        let notes = [origin(field), field.help.clone()].into_iter();
        let notes = notes
            .filter(|note| !note.is_empty())
            .map(|note| quiet(note).into());
        let mut lines = vec![desk::row([title].into_iter().chain(reset)).into()];
        lines.extend(below.into_iter().chain(messages).chain(notes));
        let is_marked = field.is_changed() && field.topic != Topic::Main;
        in_gutter(desk::column(3, lines).into(), is_marked)
    }
}

/// Says which wider level a field's value comes from, or departs from.
fn origin(field: &FormField) -> String {
    let FormField {
        written, fallback, ..
    } = field;
    let in_words = |value: &str| match field.in_words(value) {
        words if words.is_empty() => "another value".to_owned(),
        words => format!("‘{words}’"),
    };
    let mut sentences = Vec::from_iter(fallback.from.as_ref().map(|from| match written {
        Some(_) => format!("This replaces {} from {from}.", in_words(&fallback.text)),
        None => format!("This is set by {from}."),
    }));
    for (group, value) in fallback.exceptions.iter().filter(|_| written.is_none()) {
        sentences.push(format!("The group {group} has {}.", in_words(value)));
    }
    sentences.join(" ")
}

/// Indents a field, with a bar beside it if `is_marked`.
fn in_gutter<'a>(content: Element<'a, Message>, is_marked: bool) -> Element<'a, Message> {
    let colour = if is_marked {
        COLOURS.accent
    } else {
        Color::TRANSPARENT
    };
    let bar = desk::filled(space().width(3).height(Fill), colour);
    let content = container(content)
        .padding(padding::left(GUTTER))
        .width(Fill);
    container(stack![content, bar])
        .padding(padding::top(14))
        .into()
}

/// Draws the options among the three ways for a block to get its problems, and that of having none.
pub fn source_switch<'a>(document: &Document, block: &Address) -> Element<'a, Message> {
    let option = |(label, name)| {
        let source = block.key(name);
        let is_chosen = document.has(&source);
        Press::option(
            label,
            is_chosen,
            Message::Change(DraftChange::UseSource(source)),
        )
        .into()
    };
    let none = Press::option(
        "No problems, only pages and questions",
        !has_problems(document, block),
        Message::Change(DraftChange::UseNoSource(block.clone())),
    );
    let options = SOURCES.map(option).into_iter().chain([none.into()]);
    let options = desk::row(options).spacing(4).wrap();
    let lines = [text("Where the problems come from").into(), options.into()];
    in_gutter(desk::column(3, lines).into(), false)
}

pub fn message_view<'a>(message: &CheckMessage) -> Element<'a, Message> {
    let words = &message.in_form;
    if message.is_fault {
        Notice::Alert(words.clone()).view()
    } else {
        Notice::Warning(format!("Warning: {words}")).view()
    }
}
