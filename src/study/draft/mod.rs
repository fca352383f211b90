//! A session file while it is edited. Its text is the only state: the outline and the forms are
//! read from that, and every change is written to it at once.

mod address;
mod change;
mod check;
mod document;
mod form;
mod inherit;
mod new_study;
mod outline;
mod preview_start;
mod problem;
mod renaming;
mod role;
mod typing;
pub mod words;

pub use address::{Address, Step};
pub use change::Change;
pub use check::{Check, CheckMessage};
pub use document::Document;
use document::Edit;
pub use form::{FormField, field, fields, is_source};
pub use new_study::new_study_text;
pub use outline::{OutlineRow, outline};
pub use preview_start::PreviewStart;
pub use problem::Boards;
pub use role::Role;

const MAX_UNDO_STEPS: usize = 500;

/// The text, the part of it that is selected, and the way back.
pub struct Draft {
    now: Version,
    /// `None` while the text is not TOML.
    document: Option<Document>,
    past: Vec<Version>,
    future: Vec<Version>,
    /// The key that is being typed in, or the top for the text as a whole.
    typing_in: Option<Address>,
    /// The names that the study's sessions are stored under.
    pub groups_with_data: Vec<String>,
}

#[derive(Clone)]
struct Version {
    text: String,
    selected: Address,
}

/// A change that the editor cannot make in a file that is written as this one is.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("this part is written in a way that only the Text view can change")]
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

    /// A part that is not there gives way to the nearest above it.
    pub fn select(&mut self, part: &Address) {
        self.typing_in = None;
        self.now.selected = self.nearest_to(part);
    }

    pub fn change(&mut self, change: &Change) -> Result<(), Unchangeable> {
        // A run of typing always starts again from the text before it. So it is one step to undo,
        // and a box that is empty on the way loses neither its place nor its comments.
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

    /// `goes_on` joins it with the last, if that was typed in the whole text too.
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

    /// A key has a form even if it is not written, but a part of a list has not.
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
