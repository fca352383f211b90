//! Keeps results that have IDs out of any folder that holds de-identified results, because such a
//! folder is going to be shared.

use std::path::{Path, PathBuf};

use super::{Error, ledger};
use crate::files::FileError;
use crate::files::draft::{self, Draft};

/// Follows the name of the format in the ledger.
const DEIDENTIFIED: &str = ", de-identified";

/// Whether the folder has a file of an export that was de-identified, or else of one that was not.
pub fn holds_export(folder: &Path, is_deidentified: bool) -> bool {
    let ledger = ledger::read(folder);
    let mut earlier = ledger.iter().filter(|(name, _)| folder.join(name).exists());
    earlier.any(|(_, written)| written.format.ends_with(DEIDENTIFIED) == is_deidentified)
}

/// In a folder that is going to be shared no export may leave an ID, not even in a hidden file.
pub fn check_unmixed(folder: &Path, is_deidentified: bool) -> Result<(), Error> {
    let has_other_kind = holds_export(folder, !is_deidentified);
    if is_deidentified && (has_other_kind || has_draft(folder)) {
        return Err(Error::BesideIds(folder.to_owned()));
    }
    if has_other_kind {
        return Err(Error::BesideDeidentified(folder.to_owned()));
    }
    Ok(())
}

/// Whether an export or a report with IDs is being written there.
fn has_draft(folder: &Path) -> bool {
    let has_ids = |draft: &PathBuf| !draft.to_string_lossy().ends_with(DEIDENTIFIED);
    draft::drafts_in(folder).iter().any(has_ids)
}

/// Makes a draft in `folder`, whose name says whether it may be shared.
pub fn create_draft(folder: &Path, is_deidentified: bool) -> Result<Draft, FileError> {
    Draft::create(folder, suffix(is_deidentified))
}

pub fn suffix(is_deidentified: bool) -> &'static str {
    if is_deidentified { DEIDENTIFIED } else { "" }
}
