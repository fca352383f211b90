//! The fields of the selected part's form, and which of them are showing.

use std::collections::BTreeSet;

use iced::widget::text_editor::Action;

use crate::desktop::renderer::Content;
use crate::study::Topic;
use crate::study::draft::{self, Address, Control, Document, FormField};

/// A topic of a form. The flag tells a topic of trial settings from one of the part's own keys.
pub type Section = (bool, Topic);

/// A field, with what has been typed in it.
pub struct FieldState {
    pub field: FormField,
    /// The text as it was typed, which may differ from how the file spells the value.
    pub typed: String,
    /// The content of a box that has several lines. Other fields have `None`.
    pub lines: Option<Content>,
}

impl FieldState {
    pub fn new(field: FormField) -> FieldState {
        // A keyword shows as a chosen option, and not in the box beside it.
        let is_keyword = |text: &String| {
            field
                .choices
                .iter()
                .any(|(_, label)| *label == field.in_words(text))
        };
        let typed = field
            .written
            .clone()
            .filter(|text| !is_keyword(text))
            .unwrap_or_default();
        let has_lines = matches!(field.control, Control::Lines(_));
        FieldState {
            lines: has_lines.then(|| Content::with_text(&typed)),
            typed,
            field,
        }
    }
}

/// The fields of a form, each with the text in its box.
#[derive(Default)]
pub struct Form {
    part: Address,
    pub fields: Vec<FieldState>,
    /// While this has words, the form holds the fields that have them.
    pub search: String,
    unfolded: BTreeSet<Section>,
    /// The keys that have been written since the form appeared. They stay in view, so that a box
    /// does not vanish when it is emptied.
    written: BTreeSet<Address>,
}

impl Form {
    /// Rebuilds the fields from the document.
    pub fn refresh(&mut self, document: &Document, part: &Address) {
        if self.part != *part {
            *self = Form {
                part: part.clone(),
                ..Form::default()
            };
        }
        let fields = if self.is_searching() {
            draft::fields_found(document, part, &self.search)
        } else {
            draft::fields(document, part)
        };
        self.fields = fields.into_iter().map(FieldState::new).collect();
        self.note_written();
    }

    pub fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    pub fn toggle(&mut self, section: Section) {
        if !self.unfolded.remove(&section) {
            self.unfolded.insert(section);
        }
    }

    pub fn is_unfolded(&self, section: Section) -> bool {
        self.unfolded.contains(&section)
    }

    /// Whether a field shows even while its topic is folded.
    pub fn is_in_front(&self, field: &FormField) -> bool {
        self.written.contains(&field.address) || (field.applies && field.is_usual)
    }

    /// Applies an action to a box of several lines. Returns the box's whole text if the action has
    /// changed it.
    pub fn perform(&mut self, key: &Address, action: Action) -> Option<String> {
        let mut fields = self.fields.iter_mut();
        let lines = fields
            .find(|state| state.field.address == *key)?
            .lines
            .as_mut()?;
        let is_edit = action.is_edit();
        lines.perform(action);
        is_edit.then(|| plain_text(lines))
    }

    /// Shows newly typed text in a key's box. The other fields keep their places, but follow what
    /// the typing has done to their values and to whether they apply.
    pub fn show_typed(&mut self, document: &Document, key: &Address, text: &str) {
        let is_searching = self.is_searching();
        for state in &mut self.fields {
            let Some(new) = draft::field(document, state.field.address.clone()) else {
                continue;
            };
            let field = FormField {
                label: state.field.label.clone(),
                topic: state.field.topic,
                is_usual: state.field.is_usual,
                applies: new.applies || is_searching,
                ..new
            };
            if field.address == *key {
                text.clone_into(&mut state.typed);
            } else if field.written != state.field.written {
                *state = FieldState::new(field);
                continue;
            }
            state.field = field;
        }
        self.note_written();
    }

    pub fn keys(&self) -> Vec<Address> {
        Vec::from_iter(self.fields.iter().map(|state| state.field.address.clone()))
    }

    fn note_written(&mut self) {
        let fields = self.fields.iter().map(|state| &state.field);
        let written =
            fields.filter(|field| field.written.is_some() && field.topic != Topic::Notation);
        self.written
            .extend(written.map(|field| field.address.clone()));
    }
}

/// Returns a box's text with `\n` line endings, as a draft has, whatever line endings were pasted
/// in.
pub fn plain_text(content: &Content) -> String {
    content.text().replace("\r\n", "\n").replace('\r', "\n")
}
