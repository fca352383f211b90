//! The files of a session's folder that do not grow: those that are written at its start, and those
//! that mark its end.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use crate::data::file_names::{EVENTS, LOCK, MANIFEST, SEAL};
use crate::data::folder::copies::Copies;
use crate::data::folder::manifest::Manifest;
use crate::engine::log;
use crate::engine::measure::{DataTable, Layout, codebook};
use crate::files::{FileError, delete_file, set_aside, set_read_only};

/// Returns the name and contents of each file that is written when a session starts.
pub fn fixed(manifest: &Manifest, copies: &Copies) -> Vec<(String, Arc<[u8]>)> {
    let layout = Layout::of(&manifest.session);
    let codebook = codebook::csv(&layout.codebook(&log::columns()), b',');
    let mut files = vec![
        (MANIFEST.into(), manifest.bytes().into()),
        (codebook::FILE.into(), codebook.into()),
    ];
    files.extend(copies.clone());
    files
}

/// Protects the log of a session that has been sealed, and removes its lock file.
pub fn close_sealed(folder: &Path) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "some drives have no permissions, and the seal still shows any change"
    )]
    let _ = set_read_only(&folder.join(EVENTS), true);
    #[expect(
        clippy::let_underscore_must_use,
        reason = "a lock file that nobody holds does no harm"
    )]
    let _ = fs::remove_file(folder.join(LOCK));
}

pub fn close_if_sealed(folder: &Path) {
    if folder.join(SEAL).exists() {
        close_sealed(folder);
    }
}

/// Removes the seal and the summary that an earlier end of the session has left, because the session
/// is continuing.
pub fn undo_finish(folder: &Path) -> Result<(), FileError> {
    let seal = folder.join(SEAL);
    if let Ok(stale) = fs::read(&seal) {
        set_aside(&seal, &stale)?;
        delete_file(&seal)?;
    }
    delete_file(&folder.join(DataTable::Summary.file_name()))?;
    #[expect(
        clippy::let_underscore_must_use,
        reason = "a new folder has no log yet, and a log that stays read-only fails to open later"
    )]
    let _ = set_read_only(&folder.join(EVENTS), false);
    Ok(())
}

/// Flushes the session's folder, the study's folder and the data folder to the disk. A new file
/// survives a power cut only if all three do.
pub fn sync_folders(session: &Path) {
    for folder in session.ancestors().take(3) {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "Windows cannot flush a folder, and does not need to"
        )]
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}
