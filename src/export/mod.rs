//! Any number of sessions as one data set, in the format that an analyst's tools read.

mod bids;
mod delimited;
mod error;
mod ledger;
mod output;
mod psych_ds;
mod workbook;

use std::path::{Path, PathBuf};

use delimited::{CSV, CSV2, Tables};
pub use error::Error;
pub use ledger::{is_export, unedited_files};
pub use output::DRAFT_PREFIX;
use output::Output;

use crate::measure::Scores;
use crate::store::{Collection, Include, Remarks};
use crate::tower::Puzzle;

/// The form of an export's files.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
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
}

/// Takes one session at a time, so that memory does not grow with the study.
trait Writer {
    fn add(&mut self, scores: &Scores) -> Result<(), Error>;

    fn finish(self: Box<Self>) -> Result<(), Error>;
}

/// What to export, where to and in which form.
pub struct Request {
    /// A session folder, or any folder above some.
    pub sessions: PathBuf,
    pub out: PathBuf,
    pub format: Format,
    pub include: Include,
}

/// `progress` is told how many sessions are done, and of how many.
pub fn run(request: &Request, progress: &dyn Fn(usize, usize)) -> Result<Remarks, Error> {
    let collection = Collection::gather(&request.sessions, request.include)?;
    let output = Output::prepare(&request.out)?;
    let mut writer = writer(request.format, output.draft(), &collection)?;
    let remarks = collection.each(progress, |scores| writer.add(&scores))?;
    writer.finish()?;
    output.commit(request.format)?;
    Ok(remarks)
}

fn writer<'a>(
    format: Format,
    folder: &'a Path,
    collection: &'a Collection,
) -> Result<Box<dyn Writer + 'a>, Error> {
    let layout = &collection.layout;
    Ok(match format {
        Format::Csv => Box::new(Tables::with_codebook(folder, layout.tables(), layout, CSV)?),
        Format::Csv2 => Box::new(Tables::with_codebook(
            folder,
            layout.tables(),
            layout,
            CSV2,
        )?),
        Format::Xlsx => Box::new(workbook::Book::new(folder, layout)?),
        Format::Bids => Box::new(bids::Dataset::new(folder, collection)?),
        Format::PsychDs => Box::new(psych_ds::tables(folder, collection)?),
    })
}

/// The names of the studies, as a data set's title.
fn title(collection: &Collection) -> String {
    let members = collection.members.iter();
    let mut studies: Vec<&str> = members.map(|member| member.study.as_str()).collect();
    studies.dedup();
    let members = collection.members.iter();
    let puzzles = members.flat_map(|member| member.puzzles.clone()).collect();
    format!("{}: {}", Puzzle::title(&puzzles), studies.join(", "))
}
