//! Draws the form of the selected part, topic by topic.
//!
//! Every heading and field always has its place among the widgets, even while it is hidden. So a
//! box keeps the keyboard's focus when another field appears above it.

use iced::widget::container;
use iced::{Fill, padding};

use super::field::{self, GUTTER};
use super::form::{FieldState, Section};
use super::{Editor, Message, problem};
use crate::desktop::widgets::desk::{self, COLOURS, Press, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::study::Topic;
use crate::study::draft::{self, Address, CheckMessage, Document, DraftChange, words};
use crate::study::sections::{block, page, trial};

/// The widget ID of the form's scrolling area.
pub const SCROLLED: &str = "form";

impl Editor {
    pub(super) fn form_view<'a>(
        &'a self,
        kit: &Kit<'a, Message>,
        document: &Document,
    ) -> Element<'a, Message> {
        let part = self.draft.selected();
        let has_boards = part.table_kind() == Some(&trial::KIND) && !self.form.is_searching();
        let boards = has_boards.then(|| problem::view(kit, document, part));
        let is_fruitless = self.form.is_searching() && self.form.fields.is_empty();
        let none_found = is_fruitless.then(|| quiet("No field has all of these words.").into());
        let messages = self.messages_of_part(part).map(field::message_view);
        let top = desk::column(6, messages.chain(none_found));
        let mut rows = vec![
            top.into(),
            desk::column(0, boards)
                .padding(padding::top(6).left(GUTTER))
                .into(),
        ];
        let first_box = self
            .form
            .fields
            .iter()
            .find(|state| state.field.control.has_box() && self.is_showing(state));
        let first_box = first_box.filter(|_| !self.form.is_searching());
        let sections = self
            .form
            .fields
            .chunk_by(|one, other| section_of(one) == section_of(other));
        let mut has_settings = false;
        for fields in sections {
            let is_of_settings = section_of(&fields[0]).0;
            if is_of_settings && !std::mem::replace(&mut has_settings, true) {
                rows.push(settings_heading(part));
            }
            rows.push(self.section_view(
                document,
                fields,
                first_box.map(|state| &state.field.address),
            ));
        }
        let content = desk::column(0, rows)
            .width(Fill)
            .padding(padding::left(4).right(16).bottom(16));
        let heading = if self.form.is_searching() {
            desk::heading("Settings that were found").into()
        } else {
            heading(document, part)
        };
        let parts = [
            container(heading).padding([6, 16]).into(),
            desk::rule(),
            desk::scrolled(content).id(SCROLLED).height(Fill).into(),
        ];
        desk::column(0, parts).width(Fill).into()
    }

    /// Returns the part's faults and warnings that belong to none of the form's fields.
    fn messages_of_part<'e>(&'e self, part: &'e Address) -> impl Iterator<Item = &'e CheckMessage> {
        // The reader reports a fault in a page of plain text at the list of pages.
        let is_page = part.table_kind() == Some(&page::KIND);
        self.checking.latest.messages.iter().filter(move |message| {
            let is_own = message.part() == *part || (is_page && message.address == part.parent());
            let mut fields = self.form.fields.iter();
            is_own && !fields.any(|state| state.field.address == message.address)
        })
    }

    fn is_in_front(&self, state: &FieldState) -> bool {
        let has_message = self
            .checking
            .messages_at(&state.field.address)
            .next()
            .is_some();
        has_message || self.form.is_in_front(&state.field)
    }

    fn is_showing(&self, state: &FieldState) -> bool {
        self.is_in_front(state) || (state.field.applies && self.form.is_unfolded(section_of(state)))
    }

    fn section_view<'a>(
        &'a self,
        document: &Document,
        fields: &'a [FieldState],
        first_box: Option<&Address>,
    ) -> Element<'a, Message> {
        let section = section_of(&fields[0]);
        let slot = |content: Option<Element<'a, Message>>| desk::column(0, content).into();
        let folded = Vec::from_iter(
            fields
                .iter()
                .filter(|state| state.field.applies && !self.is_in_front(state)),
        );
        let has_heading = section.1 != Topic::Main
            && (!folded.is_empty() || fields.iter().any(|state| self.is_showing(state)));
        let mut rows = vec![slot(has_heading.then(|| topic_heading(section.1, fields)))];
        let source_of = |state: &FieldState| {
            let mut above = state.field.address.ancestors().take(2);
            above.find(draft::is_source).filter(|_| {
                !self.form.is_searching()
                    && self.draft.selected().name() != Some(block::GENERATE.name)
            })
        };
        let first_source = fields.iter().position(|state| source_of(state).is_some());
        for (index, state) in fields.iter().enumerate() {
            let key = &state.field.address;
            let source = source_of(state);
            if let Some(source) = source.as_ref().filter(|_| first_source == Some(index)) {
                rows.push(field::source_switch(document, &source.parent()));
            }
            // Until a source of problems has been chosen, the switch stands for all three.
            let is_unchosen = source.is_some_and(|source| !document.has(&source));
            rows.push(slot((self.is_showing(state) && !is_unchosen).then(|| {
                let messages = self.checking.messages_at(key).map(field::message_view);
                state.view(
                    document,
                    self.draft.selected(),
                    messages.collect(),
                    first_box == Some(key),
                )
            })));
        }
        rows.push(slot(
            (!folded.is_empty()).then(|| fold(section, &folded, self.form.is_unfolded(section))),
        ));
        desk::column(0, rows).into()
    }
}

fn section_of(state: &FieldState) -> Section {
    let field = &state.field;
    (
        field.is_added_setting && field.topic != Topic::Main,
        field.topic,
    )
}

/// Draws a topic's name, and how many of its fields this part changes.
fn topic_heading<'a>(topic: Topic, fields: &[FieldState]) -> Element<'a, Message> {
    let changed = fields
        .iter()
        .filter(|state| state.field.is_changed())
        .count();
    let has_count = changed > 0 && topic != Topic::Notation;
    let count = has_count.then(|| {
        quiet(format!("{changed} changed"))
            .color(COLOURS.accent)
            .into()
    });
    let title = desk::row([text(topic).size(17).into()].into_iter().chain(count));
    desk::column(6, [desk::rule(), title.into()])
        .padding(padding::top(12).left(GUTTER))
        .into()
}

/// Draws the line that names a topic's folded fields, and that shows or hides them.
fn fold<'a>(section: Section, folded: &[&FieldState], is_unfolded: bool) -> Element<'a, Message> {
    let labels = Vec::from_iter(
        folded
            .iter()
            .take(8)
            .map(|state| state.field.label.as_str()),
    );
    let (action, labels) = if is_unfolded {
        ("Show fewer".to_owned(), String::new())
    } else {
        (format!("Show {} more", folded.len()), labels.join(" · "))
    };
    let parts = [
        quiet(action).color(COLOURS.accent).width(92).into(),
        quiet(labels).width(Fill).into(),
    ];
    let line = desk::row(parts)
        .spacing(0)
        .align_y(iced::Top)
        .padding([3, 4]);
    container(Press::row(line, false, Message::Fold(section)))
        .padding(padding::top(4).left(GUTTER - 4.0))
        .into()
}

/// Draws the form's heading: the part's place in the study, and the buttons that move, copy or
/// delete the part.
fn heading<'a>(document: &Document, part: &Address) -> Element<'a, Message> {
    let trail = words::trail(document, &part.parent());
    let above = (!trail.is_empty()).then(|| quiet(trail));
    let lines = above
        .into_iter()
        .chain([desk::heading(words::title(document, part))]);
    let mut lines = Vec::from_iter(lines.map(|line| desk::one_line(line).into()));
    if let Some(index) = part.index() {
        let is_last = index + 1 == document.parts(&part.parent()).len();
        let press = |label: &str, change: fn(Address) -> DraftChange| {
            Press::labelled(label, Message::Change(change(part.clone())))
        };
        let buttons = [
            press("↑ Earlier", DraftChange::MoveUp).enabled(index > 0),
            press("↓ Later", DraftChange::MoveDown).enabled(!is_last),
            press("Duplicate", DraftChange::Duplicate),
            press("Delete", DraftChange::Remove),
        ];
        lines.push(
            desk::row(buttons.map(Into::into))
                .spacing(6)
                .padding(padding::top(4))
                .into(),
        );
    }
    desk::column(0, lines).into()
}

fn settings_heading<'a>(part: &Address) -> Element<'a, Message> {
    let noun = part.table_kind().map_or("", words::noun);
    let about = format!(
        "Change here only what is different for this {noun}. All else comes from the study's Trial settings."
    );
    let lines = [
        desk::heading(format!("Trial settings for this {noun}")).into(),
        quiet(about).into(),
    ];
    desk::column(2, lines)
        .padding(padding::top(28).left(GUTTER))
        .into()
}
