//! Writes the report and one person's sheet. Each is a self-contained HTML page.

mod board;
mod chart;
mod error;
mod frame;
mod graph;
mod left_out;
mod main_results;
mod markup;
mod methods;
mod output;
mod page;
mod played;
mod problems;
mod quality;
mod sessions;
mod sheet;
mod study;
mod trial;

use std::path::Path;

pub use error::Error;
use page::{Contents, Entry};
use sessions::Drawings;
pub use sheet::SheetOf;

use crate::data::{DataSet, DataSetOutcome, Progress, Selection};
use crate::results::analysis::study_results::StudyResults;

/// Writes a report of the selected sessions to the file `out`.
pub fn run(selection: &Selection, out: &Path, progress: Progress) -> Result<DataSetOutcome, Error> {
    output::prepare(selection, out)?;
    let data_set = DataSet::gather(selection)?;
    let mut contents = Contents::default();
    let drawings = Drawings::new(data_set.members.len());
    let prepare = |member, scores| {
        (
            Entry::of(member, &scores, &data_set.layout, &drawings),
            scores,
        )
    };
    let outcome = data_set.each(progress, prepare, |(entry, scores)| {
        contents.add(entry, &scores);
        Ok::<(), Error>(())
    })?;
    let page = page::render(&data_set, &contents, &outcome);
    output::save(page, out, selection, &data_set)?;
    Ok(outcome)
}

/// Writes one session's sheet to the file `out`. The other selected sessions give the participant's
/// earlier visits, and their place among the others.
pub fn run_sheet(
    selection: &Selection,
    wanted: &SheetOf,
    out: &Path,
    progress: Progress,
) -> Result<DataSetOutcome, Error> {
    output::prepare(selection, out)?;
    let data_set = DataSet::gather(selection)?;
    let member = wanted.find_in(&data_set)?;
    let results = StudyResults::read(&data_set, progress, || Ok::<(), Error>(()))?;
    let Some(sheet) = results.sheet(member.session_id()) else {
        return Err(Error::UnreadableSession(results.outcome));
    };
    let page = sheet::render(&sheet, data_set.layout.is_deidentified);
    output::save(page, out, selection, &data_set)?;
    Ok(results.outcome)
}
