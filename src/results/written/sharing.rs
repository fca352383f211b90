//! Keeps results that have IDs out of any folder that holds de-identified results, because such a
//! folder is going to be shared.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{DEIDENTIFIED, file_list, mark, signature};
use crate::data::{DataSetError, Selection, is_key, is_session_folder};
use crate::files::draft::{self, DraftFolder};
use crate::files::{FileError, resolved};

/// Whether `folder` holds a file of an earlier export: a de-identified export if `is_deidentified`,
/// and otherwise an export with IDs.
fn holds_export(folder: &Path, is_deidentified: bool) -> bool {
    let file_list = file_list::read(folder);
    let mut earlier = file_list
        .iter()
        .filter(|(name, _)| folder.join(name).exists());
    earlier.any(|(_, written)| written.format.ends_with(DEIDENTIFIED) == is_deidentified)
}

/// Finds the folder of a de-identified export that `path` is in, at any depth. It may be `path`
/// itself.
pub fn shared_folder_around(path: &Path) -> Option<PathBuf> {
    let path = resolved(path);
    let shared = path.ancestors().find(|folder| holds_export(folder, true));
    shared.map(Path::to_owned)
}

/// Refuses a key that would be shared, because it lies in `out` or in the folder of an earlier
/// de-identified export.
pub fn check_key_is_private(selection: &Selection, out: &Path) -> Result<(), DataSetError> {
    selection.check_key_is_outside(out)?;
    let request = selection.deidentify.as_ref();
    let shared = request.and_then(|request| shared_folder_around(&request.key));
    shared.map_or(Ok(()), |shared| selection.check_key_is_outside(&shared))
}

/// Finds something in `folder`, at any depth, that the program has written with IDs: a session, an
/// export, a report, a key, or the hidden draft of an export or a report. Links are followed, as they
/// usually are when a folder is zipped or uploaded.
pub fn ids_within(folder: &Path) -> Option<PathBuf> {
    let mut walk = WalkDir::new(folder).follow_links(true).into_iter();
    while let Some(entry) = walk.next() {
        // What cannot be read cannot be copied for sharing either.
        let Ok(entry) = entry else { continue };
        let path = entry.path();
        let has_ids = if entry.file_type().is_file() {
            is_key(path) || signature::is_report_with_ids(path)
        } else if entry.file_type().is_dir() && draft::is_draft(path) {
            walk.skip_current_dir();
            !path.to_string_lossy().ends_with(DEIDENTIFIED)
        } else {
            is_session_folder(path) || holds_export(path, false)
        };
        if has_ids {
            return Some(entry.into_path());
        }
    }
    None
}

/// Creates a hidden draft folder in `folder`. The draft's name says whether its contents are
/// de-identified.
pub fn create_draft(folder: &Path, is_deidentified: bool) -> Result<DraftFolder, FileError> {
    DraftFolder::create(folder, mark(is_deidentified))
}
