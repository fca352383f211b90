//! Any number of sessions as one data set, in the format that an analyst's tools read.

mod bids;
mod delimited;
mod output;
mod psych_ds;
mod workbook;

use std::path::{Path, PathBuf};

use output::Output;

use crate::error::Result;
use crate::measure::Scores;
use crate::store::{Collection, Include, Remarks};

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
    fn add(&mut self, scores: &Scores) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}

pub struct Request {
    pub sessions: PathBuf,
    pub out: PathBuf,
    pub format: Format,
    pub include: Include,
}

pub fn run(request: &Request, progress: &dyn Fn(usize, usize)) -> Result<Remarks> {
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
) -> Result<Box<dyn Writer + 'a>> {
    let layout = &collection.layout;
    Ok(match format {
        Format::Csv => Box::new(delimited::Tables::with_codebook(
            folder,
            layout,
            delimited::CSV,
        )?),
        Format::Csv2 => Box::new(delimited::Tables::with_codebook(
            folder,
            layout,
            delimited::CSV2,
        )?),
        Format::Xlsx => Box::new(workbook::Book::new(folder, layout)?),
        Format::Bids => Box::new(bids::Dataset::new(folder, collection)?),
        Format::PsychDs => Box::new(psych_ds::tables(folder, collection)?),
    })
}

/// The names of the studies, as a data set's title.
fn title(collection: &Collection) -> String {
    let studies = collection
        .members
        .chunk_by(|a, b| a.study == b.study)
        .map(|same| same[0].study.as_str());
    format!("Tower of Hanoi: {}", Vec::from_iter(studies).join(", "))
}
