//! Writes the report: one self-contained HTML page that shows what participants did.

mod chart;
mod error;
mod graph;
mod markup;
mod methods;
mod page;
mod played;
mod problems;
mod quality;
mod sessions;
mod signature;
mod statistics;
mod study;
mod trial;

use std::fs;
use std::path::Path;

pub use error::Error;
use page::Sessions;
use sessions::EarlyDrawing;
pub use signature::is_report;

use crate::data::{DataSet, DataSetOutcome, Member, Progress, Selection, outputs};
use crate::files::{OnPath, absolute, draft, rename_onto, unless_gone, write_to_disk};
use crate::results::export;

/// Writes a report of the selected sessions to the file `out`.
pub fn run(selection: &Selection, out: &Path, progress: Progress) -> Result<DataSetOutcome, Error> {
    selection.check_key_is_outside(out)?;
    check_unmixed(selection, out)?;
    check_replaceable(out)?;
    let folder = absolute(out).with_file_name("");
    draft::delete_abandoned_in(&folder)?;
    let data_set = DataSet::gather(selection)?;
    let mut sessions = Sessions::default();
    let early = EarlyDrawing::new(data_set.members.len());
    let prepare = |member: &Member, scores| (early.draw(&scores), scores, member.plan());
    let outcome = data_set.each(progress, prepare, |(drawing, scores, plan)| {
        sessions.add(scores, plan, drawing);
        Ok::<(), Error>(())
    })?;
    let page = page::render(&data_set, &sessions, &outcome).into_string();

    data_set.check_nobody_withdrew()?;
    outputs::remember(&selection.folder, out);
    let draft = export::create_draft(&folder, data_set.layout.is_deidentified)?;
    let drafted = draft.path().join("report.html");
    write_to_disk(&drafted, page.as_bytes())
        .and_then(|()| rename_onto(&drafted, out))
        .cannot("write", out)?;
    if let Err(cause) = data_set.check_nobody_withdrew() {
        unless_gone(fs::remove_file(out)).cannot("delete", out)?;
        return Err(cause.into());
    }
    Ok(outcome)
}

/// Refuses to put a report with IDs, or the key file, in the folder of a de-identified export,
/// because that folder is going to be shared.
fn check_unmixed(selection: &Selection, out: &Path) -> Result<(), Error> {
    let out = absolute(out);
    let Some(shared) = out
        .parent()
        .filter(|folder| export::holds_export(folder, true))
    else {
        return Ok(());
    };
    if selection.deidentify.is_none() {
        return Err(Error::BesideDeidentified(shared.to_owned()));
    }
    Ok(selection.check_key_is_outside(shared)?)
}

fn check_replaceable(out: &Path) -> Result<(), Error> {
    if out.exists() && !is_report(out) {
        return Err(Error::NotAReport(out.to_owned()));
    }
    Ok(())
}
