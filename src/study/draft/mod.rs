//! A session file while it is being edited. The text is the only state: the outline and the forms
//! are read from the text, and every change is written to the text at once.

mod address;
mod change;
mod check;
mod document;
mod focus;
mod form;
mod inherit;
mod keys;
mod new_study;
mod outline;
mod preview_start;
mod problem;
mod renaming;
mod rewording;
mod rules_page;
mod typing;
pub mod words;

pub use address::{Address, Step};
pub use change::DraftChange;
pub use check::{Check, CheckMessage};
pub use document::Document;
use document::Edit;
pub use focus::{Focus, TrialScreen};
pub use form::{Control, FormField, Offer, field, fields, fields_found};
pub use keys::{has_problems, is_source};
pub use new_study::new_study_text;
pub use outline::{OutlineRow, outline};
pub use preview_start::PreviewStart;
pub use problem::Boards;
pub use rewording::for_form;

const MAX_UNDO_STEPS: usize = 500;

/// The text of a session file that is being edited, with the selected part and the history for
/// Undo.
pub struct Draft {
    now: Version,
    /// The parsed text. It is `None` while the text is not valid TOML.
    document: Option<Document>,
    past: Vec<Version>,
    future: Vec<Version>,
    /// The key whose box is being typed in. Typing in the Text view counts as `Address::TOP`.
    typing_in: Option<Address>,
    /// The group names that the study's sessions are stored under.
    pub groups_with_data: Vec<String>,
}

#[derive(Clone)]
struct Version {
    text: String,
    selected: Address,
}

/// The error for a change that the forms cannot make, because of the way the file is written.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "the form cannot change this part, because of the way it is written in the file. Change it in the Text view"
)]
pub struct Unchangeable;

impl Draft {
    pub fn new(text: &str) -> Draft {
        Draft {
            now: Version {
                text: text.to_owned(),
                selected: Address::TOP,
            },
            document: Document::parse(text),
            past: vec![],
            future: vec![],
            typing_in: None,
            groups_with_data: vec![],
        }
    }

    pub fn text(&self) -> &str {
        &self.now.text
    }

    pub fn document(&self) -> Option<&Document> {
        self.document.as_ref()
    }

    pub fn selected(&self) -> &Address {
        &self.now.selected
    }

    /// Selects a part. If the part does not exist, the nearest part above it is selected.
    pub fn select(&mut self, part: &Address) {
        self.typing_in = None;
        self.now.selected = self.nearest_to(part);
    }

    pub fn change(&mut self, change: &DraftChange) -> Result<(), Unchangeable> {
        // Each keystroke is applied to the text as it was before the typing began. So the typing is
        // one step to undo, and a key whose box is briefly empty loses neither its position nor its
        // comments.
        let typing_in = change.typed_key();
        let goes_on = typing_in.is_some() && typing_in == self.typing_in.as_ref();
        let base = match self.past.last() {
            Some(before) if goes_on => Document::parse(&before.text),
            _ => self.document.clone(),
        };
        let (document, selected) = base
            .and_then(|base| change.applied_to(base, &self.groups_with_data))
            .ok_or(Unchangeable)?;
        if goes_on || document.text() != self.text() {
            self.step_to(document.text(), goes_on);
            self.typing_in = typing_in.cloned();
        }
        if let Some(part) = selected {
            self.select(&part);
        }
        Ok(())
    }

    /// Replaces the whole text. If `goes_on` is true and the last change was also typed in the Text
    /// view, the two are one step to undo.
    pub fn set_text(&mut self, text: &str, goes_on: bool) {
        if text != self.text() {
            self.step_to(text, goes_on && self.typing_in == Some(Address::TOP));
            self.typing_in = goes_on.then_some(Address::TOP);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(version) = self.past.pop() {
            self.future.push(self.now.clone());
            self.return_to(&version);
        }
    }

    pub fn redo(&mut self) {
        if let Some(version) = self.future.pop() {
            self.past.push(self.now.clone());
            self.return_to(&version);
        }
    }

    fn step_to(&mut self, text: &str, joins_last: bool) {
        if !joins_last {
            self.past.push(self.now.clone());
        }
        if self.past.len() > MAX_UNDO_STEPS {
            self.past.remove(0);
        }
        self.future.clear();
        self.show(text);
    }

    fn return_to(&mut self, version: &Version) {
        self.show(&version.text);
        self.select(&version.selected);
    }

    fn show(&mut self, text: &str) {
        self.now.text = text.to_owned();
        self.document = Document::parse(text);
        self.now.selected = self.nearest_to(&self.now.selected);
    }

    /// Returns `part`, or the nearest address above it that has a form. A key has a form even if it
    /// is not written, but a part of a list has one only while it exists.
    fn nearest_to(&self, part: &Address) -> Address {
        let Some(document) = &self.document else {
            return part.clone();
        };
        let is_gone = |address: &Address| address.index().is_some() && !document.has(address);
        let outermost_gone = part.ancestors().filter(is_gone).last();
        outermost_gone.map_or(part.clone(), |gone| gone.parent())
    }
}

#[cfg(test)]
pub(crate) mod tests;
