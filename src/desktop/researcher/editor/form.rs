//! The form of the selected part.

use iced::widget::container;
use iced::widget::text_editor::Action;
use iced::{Fill, padding};

use super::field::{self, FieldState};
use super::{Editor, Message, problem};
use crate::desktop::renderer::Content;
use crate::desktop::widgets::desk::{self, Press, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::study::draft::{self, Address, CheckMessage, Document, DraftChange, words};
use crate::study::sections::{page, trial};

/// The widget ID of the form's scrolling area.
pub const SCROLLED: &str = "form";

/// A form of more fields than this can be searched.
const MAX_SHORT_FORM: usize = 16;
const MAX_WIDTH: f32 = 980.0;

/// The fields of the selected part's form, each with the text in its box.
#[derive(Default)]
pub struct Form {
    part: Address,
    fields: Vec<FieldState>,
    /// Only the fields that have these words are shown.
    pub search: String,
}

impl Form {
    /// Rebuilds the fields from the document. The search is cleared only when another part is
    /// selected.
    pub fn refresh(&mut self, document: &Document, part: &Address) {
        let fields = draft::fields(document, part).into_iter();
        self.fields = fields.map(FieldState::new).collect();
        if self.part != *part {
            self.part = part.clone();
            self.search.clear();
        }
    }

    /// Applies an action to a box of several lines. Returns the box's whole text if the action has
    /// changed it.
    pub fn perform(&mut self, key: &Address, action: Action) -> Option<String> {
        let lines = self.field_mut(key)?.lines.as_mut()?;
        let is_edit = action.is_edit();
        lines.perform(action);
        is_edit.then(|| plain_text(lines))
    }

    /// Shows newly typed text in a key's box. The other boxes are updated too, because renaming
    /// something may have changed their values.
    pub fn show_typed(&mut self, document: &Document, key: &Address, text: &str) {
        let may_change =
            |state: &&mut FieldState| !state.is_added_setting || state.field.address == *key;
        for state in self.fields.iter_mut().filter(may_change) {
            let Some(field) = draft::field(document, state.field.address.clone()) else {
                continue;
            };
            if field.address == *key {
                state.field = field;
                state.typed = text.to_owned();
            } else if field.written != state.field.written {
                *state = FieldState::new(field);
            }
        }
    }

    pub fn keys(&self) -> Vec<Address> {
        self.fields
            .iter()
            .map(|state| state.field.address.clone())
            .collect()
    }

    fn field_mut(&mut self, key: &Address) -> Option<&mut FieldState> {
        self.fields
            .iter_mut()
            .find(|state| state.field.address == *key)
    }
}

/// Returns a box's text with `\n` line endings, as a draft has, whatever line endings were pasted
/// in.
pub fn plain_text(content: &Content) -> String {
    content.text().replace("\r\n", "\n").replace('\r', "\n")
}

impl Editor {
    pub(super) fn form_view<'a>(
        &'a self,
        kit: &Kit<'a, Message>,
        document: &Document,
    ) -> Element<'a, Message> {
        let part = self.draft.selected();
        let is_trial = part.table_kind() == Some(&trial::KIND);
        let boards = is_trial.then(|| problem::view(kit, document, part));
        let search = (self.form.fields.len() > MAX_SHORT_FORM).then(|| {
            let search = desk::line_box(
                "Find a field, such as time limit",
                &self.form.search,
                Message::Search,
            );
            container(search.size(13).padding([4, 8]).width(240))
                .align_right(Fill)
                .into()
        });
        // These three rows are always present, even if empty, so that the fields below keep their
        // widget state.
        let top = [
            desk::column(4, self.messages_of_part(part).map(field::message_view)).into(),
            desk::column(0, boards).into(),
            desk::row(search).into(),
        ];
        let fields = desk::column(14, self.fields_view(document));
        let content = desk::column(6, top.into_iter().chain([fields.into()])).max_width(MAX_WIDTH);
        let content = container(content)
            .width(Fill)
            .padding(padding::horizontal(16).bottom(16));
        let parts = [
            container(heading(document, part)).padding([8, 16]).into(),
            desk::rule(),
            desk::scrolled(content).id(SCROLLED).height(Fill).into(),
        ];
        desk::column(0, parts).into()
    }

    /// Returns the part's faults and warnings that belong to none of the form's fields.
    fn messages_of_part<'e>(&'e self, part: &'e Address) -> impl Iterator<Item = &'e CheckMessage> {
        // The reader reports a fault in a page of plain text at the list of pages.
        let is_page = part.table_kind() == Some(&page::KIND);
        self.checking.latest.messages.iter().filter(move |message| {
            let is_own = message.part() == *part || (is_page && message.address == part.parent());
            is_own
                && !self
                    .form
                    .fields
                    .iter()
                    .any(|state| state.field.address == message.address)
        })
    }

    fn fields_view<'a>(&'a self, document: &Document) -> Vec<Element<'a, Message>> {
        let wanted = self.form.search.to_lowercase();
        let fields: Vec<&FieldState> = self
            .form
            .fields
            .iter()
            .filter(|state| state.matches(&wanted))
            .collect();
        let first_box = fields.iter().position(|state| state.has_box());
        let first_source = fields
            .iter()
            .position(|state| draft::is_source(&state.field.address));
        let first_setting = fields.iter().position(|state| state.is_added_setting);
        let mut rows = Vec::new();
        for (index, state) in fields.iter().enumerate() {
            let key = &state.field.address;
            if Some(index) == first_source {
                rows.push(field::source_switch(document, &key.parent()));
            }
            if Some(index) == first_setting {
                rows.push(settings_heading(&key.parent()));
            }
            let messages = self
                .checking
                .messages_at(key)
                .map(field::message_view)
                .collect();
            rows.push(state.view(
                document,
                self.draft.selected(),
                messages,
                Some(index) == first_box,
            ));
        }
        rows
    }
}

/// Draws the form's heading: the part's place in the study, and the buttons that move, copy or
/// delete the part.
fn heading<'a>(document: &Document, part: &Address) -> Element<'a, Message> {
    let title = words::title(document, part);
    let lines = [
        quiet(words::trail(document, &part.parent())),
        desk::heading(title),
    ];
    let mut parts = vec![desk::column(0, lines.map(|line| desk::one_line(line).into())).into()];
    if let Some(index) = part.index() {
        let is_last = index + 1 == document.parts(&part.parent()).len();
        let press = |label: &str, change: fn(Address) -> DraftChange| {
            Press::labelled(label, Message::Change(change(part.clone())))
        };
        parts.extend([
            press("↑ Earlier", DraftChange::MoveUp)
                .enabled(index > 0)
                .into(),
            press("↓ Later", DraftChange::MoveDown)
                .enabled(!is_last)
                .into(),
            press("Duplicate", DraftChange::Duplicate).into(),
            press("Delete", DraftChange::Remove).into(),
        ]);
    }
    desk::row(parts).spacing(6).into()
}

fn settings_heading<'a>(part: &Address) -> Element<'a, Message> {
    let noun = part.table_kind().map_or("", |kind| kind.noun);
    let about = "A setting that you leave alone is inherited: a trial takes it from its block, a \
                 block from its group, and a group from the study's Trial settings.";
    let lines = [
        desk::rule(),
        text(format!("Trial settings for this {noun}"))
            .size(18)
            .into(),
        quiet(about).into(),
    ];
    desk::column(6, lines).into()
}
