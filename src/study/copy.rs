//! Writes a study into another folder, with every file that it names.

use std::path::Path;

use super::source::{Source, place_in_copy};
use crate::files::{FileError, create_parent, replace};

impl Source {
    /// Writes the session file under this name, and the files that it names. No byte is changed, so
    /// the copy has the same fingerprint.
    pub fn write_copy(&self, folder: &Path, file_name: &Path) -> Result<(), FileError> {
        let assets = self.assets.iter().map(|(name, asset)| (name, &asset.bytes));
        let write = |place: &Path, bytes: &[u8]| {
            let path = folder.join(place);
            create_parent(&path)?;
            replace(&path, bytes)
        };
        for (name, bytes) in assets.chain(&self.attached) {
            write(&place_in_copy(name), bytes)?;
        }
        // The session file comes last, so that a copy which has it is whole.
        write(file_name, &self.bytes)
    }
}
