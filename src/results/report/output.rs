//! Puts a page in its file, unless that would replace somebody's work or leak a participant's data.

use std::path::{Path, PathBuf};

use maud::Markup;

use super::error::Error;
use crate::data::{DataSet, Selection, outputs};
use crate::files::{OnPath, absolute, delete_file, draft, rename_onto, write_to_disk};
use crate::results::written::sharing;
use crate::results::written::signature::is_report;

/// Checks that the page may be written to `out`, before any session is read.
pub fn prepare(selection: &Selection, out: &Path) -> Result<(), Error> {
    sharing::check_key_is_private(selection, out)?;
    if selection.deidentify.is_none()
        && let Some(shared) = sharing::shared_folder_around(&folder_of(out))
    {
        return Err(Error::BesideDeidentified(shared));
    }
    if out.exists() && !is_report(out) {
        return Err(Error::NotAReport(out.to_owned()));
    }
    Ok(draft::delete_abandoned_in(&folder_of(out))?)
}

pub fn save(
    page: Markup,
    out: &Path,
    selection: &Selection,
    data_set: &DataSet,
) -> Result<(), Error> {
    data_set.check_nobody_withdrew()?;
    outputs::remember(&selection.folder, out);
    let draft = sharing::create_draft(&folder_of(out), data_set.layout.is_deidentified)?;
    let drafted = draft.path().join("report.html");
    write_to_disk(&drafted, page.into_string().as_bytes())
        .and_then(|()| rename_onto(&drafted, out))
        .cannot("write", out)?;
    if let Err(cause) = data_set.check_nobody_withdrew() {
        delete_file(out)?;
        return Err(cause.into());
    }
    Ok(())
}

fn folder_of(out: &Path) -> PathBuf {
    absolute(out).with_file_name("")
}
