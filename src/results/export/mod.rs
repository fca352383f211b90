//! Exports any number of sessions as one data set, in a format that an analyst's tools can read.

mod bids;
mod delimited;
mod error;
mod output;
mod psych_ds;
mod wide;
mod workbook;
mod write;

use std::path::Path;

use delimited::{CSV, CSV2};
pub use error::Error;
use output::ExportFolder;

use crate::data::{DataSet, DataSetOutcome, Note, Progress, Selection, outputs};
use crate::engine::tower::Puzzle;
use crate::files::draft;
use crate::results::written::{file_list, sharing};

/// The file format of an export.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ExportFormat {
    /// Commas and decimal points
    Csv,
    /// Semicolons and decimal commas
    Csv2,
    /// One Excel workbook
    Xlsx,
    /// The Brain Imaging Data Structure
    Bids,
    /// The Psych-DS standard
    PsychDs,
    /// One row for each participant, for SPSS and jamovi
    Wide,
}

/// Writes the selected sessions to the folder `out`.
pub fn run(
    selection: &Selection,
    out: &Path,
    format: ExportFormat,
    progress: Progress,
) -> Result<DataSetOutcome, Error> {
    sharing::check_key_is_private(selection, out)?;
    let is_deidentified = selection.deidentify.is_some();
    draft::delete_abandoned_in(out)?;
    check_unmixed(out, is_deidentified)?;
    let data_set = DataSet::gather(selection)?;
    outputs::remember(&selection.folder, out);
    let output = ExportFolder::prepare(out, format, is_deidentified)?;
    let folder = output.draft();
    let written = match format {
        ExportFormat::Csv => delimited::write(folder, &data_set, CSV, progress),
        ExportFormat::Csv2 => delimited::write(folder, &data_set, CSV2, progress),
        ExportFormat::Xlsx => workbook::write(folder, &data_set, progress),
        ExportFormat::Bids => bids::write(folder, &data_set, progress),
        ExportFormat::PsychDs => psych_ds::write(folder, &data_set, progress),
        ExportFormat::Wide => wide::write(folder, &data_set, progress),
    };
    // This is checked before the result of writing, because a withdrawal that deleted a session may
    // be the reason why the writing failed.
    data_set.check_nobody_withdrew()?;
    let mut outcome = written?;
    output.commit(&data_set)?;
    if is_deidentified {
        outcome.notes.extend(note_on_other_files(out)?);
    }
    Ok(outcome)
}

/// Refuses to put de-identified results and results with IDs in one folder.
fn check_unmixed(out: &Path, is_deidentified: bool) -> Result<(), Error> {
    let refusal = if is_deidentified {
        let folder = out.to_owned();
        sharing::ids_within(out).map(|found| Error::BesideIds { found, folder })
    } else {
        sharing::shared_folder_around(out).map(Error::BesideDeidentified)
    };
    refusal.map_or(Ok(()), Err)
}

/// Names the files in the output folder that no export wrote. Only the researcher can tell whether
/// those files hold IDs.
fn note_on_other_files(out: &Path) -> Result<Option<Note>, Error> {
    let names = file_list::others_in(out)?;
    let folder = out.to_owned();
    Ok((!names.is_empty()).then_some(Note::OtherFiles { folder, names }))
}

/// Returns a title for the data set, made of the puzzle's name and the names of the studies.
fn title(data_set: &DataSet) -> String {
    let members = data_set.members.iter();
    let mut studies: Vec<&str> = members.map(|member| member.study.as_str()).collect();
    studies.dedup();
    let members = data_set.members.iter();
    let puzzles = members.flat_map(|member| member.puzzles.clone()).collect();
    format!("{}: {}", Puzzle::title(&puzzles), studies.join(", "))
}
