//! Turns a data set into one that can be shared.

use std::path::PathBuf;

use super::error::DataSetError;
use super::outcome::Note;
use super::{DataSet, key, tracing};

/// How a data set is to be de-identified.
#[derive(Clone, Debug)]
pub struct Deidentify {
    /// The key file, which says which participant ID each code stands for.
    pub key: PathBuf,
    /// The questions whose typed answers are kept, although they would otherwise be emptied.
    pub keep: Vec<String>,
    /// The researcher has said that the IDs identify nobody, so it does no harm if a code can be
    /// traced back to its ID.
    pub are_ids_anonymous: bool,
}

impl DataSet {
    /// Replaces the participant IDs with codes. The key is saved before any code is used, and no
    /// key is created if the request is refused.
    pub(super) fn deidentify(&mut self, request: &Deidentify) -> Result<(), DataSetError> {
        if !request.are_ids_anonymous
            && let count @ 1.. = tracing::count_traceable(&self.members)
        {
            return Err(DataSetError::Traceable(count));
        }
        let emptied = self.layout.study_columns_emptied();
        for name in &request.keep {
            if !self.layout.clone().keep(name) {
                let name = name.clone();
                return Err(DataSetError::NothingToKeep { name, emptied });
            }
        }
        for name in &request.keep {
            self.layout.keep(name);
        }

        let is_new = !request.key.exists();
        let withdrawn = self.withdrawn();
        let everybody = self.members.iter_mut().chain(&mut self.excluded).collect();
        key::give_codes(&request.key, everybody, &withdrawn)?;
        // The sessions are sorted again by their codes. Left in the order of the IDs, the rows
        // would reveal whose code is whose.
        self.sort();
        self.layout.is_deidentified = true;

        let notes = &mut self.outcome.notes;
        if is_new {
            notes.push(Note::NewKey(request.key.clone()));
        }
        notes.push(Note::Deidentified {
            kept: self.layout.study_columns_kept(),
            emptied: self.layout.study_columns_emptied(),
        });
        Ok(())
    }
}
