//! Keeps results that have IDs out of any folder that holds de-identified results, because such a
//! folder is going to be shared.

use std::path::{Path, PathBuf};

use super::{Error, file_list};
use crate::data::{DataSetError, Selection};
use crate::files::draft::{self, DraftFolder};
use crate::files::{FileError, resolved};

/// Marks de-identified results. It is added to the format's name in the file list, and to the name
/// of a draft folder.
const DEIDENTIFIED: &str = ", de-identified";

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

/// Refuses to put de-identified results and results with IDs in one folder. A folder that is going
/// to be shared must hold no ID, not even in a hidden draft.
pub fn check_unmixed(folder: &Path, is_deidentified: bool) -> Result<(), Error> {
    if is_deidentified {
        if holds_export(folder, false) || has_draft(folder) {
            return Err(Error::BesideIds(folder.to_owned()));
        }
    } else if let Some(shared) = shared_folder_around(folder) {
        return Err(Error::BesideDeidentified(shared));
    }
    Ok(())
}

/// Whether an export or a report with IDs is being written in `folder`.
fn has_draft(folder: &Path) -> bool {
    let has_ids = |draft: &PathBuf| !draft.to_string_lossy().ends_with(DEIDENTIFIED);
    draft::drafts_in(folder).iter().any(has_ids)
}

/// Creates a hidden draft folder in `folder`. The draft's name says whether its contents are
/// de-identified.
pub fn create_draft(folder: &Path, is_deidentified: bool) -> Result<DraftFolder, FileError> {
    DraftFolder::create(folder, suffix(is_deidentified))
}

/// Returns the text that marks de-identified results, or nothing for results with IDs.
pub fn suffix(is_deidentified: bool) -> &'static str {
    if is_deidentified { DEIDENTIFIED } else { "" }
}
