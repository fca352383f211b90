//! The commands that make, check and join stored sessions.

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish};

use super::args::{Data, Sessions};
use super::{print, tell};
use crate::english::counted;
use crate::error::{Error, Result};
use crate::export::{self, Format};
use crate::protocol::Protocol;
use crate::store::{self, Include, Remarks};
use crate::{drive, report};

pub fn verify(folder: &Path) -> Result<()> {
    let sessions = store::find_sessions(folder)?;
    if sessions.is_empty() {
        return Err(Error::Input(format!(
            "there are no sessions in {}",
            folder.display()
        )));
    }
    let mut failed = 0;
    for session in &sessions {
        let findings = store::verify::session(session);
        failed += usize::from(!findings.faults.is_empty());
        print([format!(
            "{} {}",
            if findings.faults.is_empty() {
                "ok    "
            } else {
                "FAILED"
            },
            session.display()
        )])?;
        print(
            findings
                .faults
                .iter()
                .map(|fault| format!("       {fault}")),
        )?;
        findings
            .notes
            .iter()
            .for_each(|note| tell(format_args!("       note: {note}")));
    }
    if failed == 0 {
        Ok(())
    } else {
        Err(Error::Failure(format!(
            "{failed} of {} failed",
            counted(sessions.len(), "session")
        )))
    }
}

pub fn simulate(
    protocol: &Protocol,
    participants: u32,
    seed: Option<u64>,
    data: Data,
) -> Result<()> {
    let (data, bar) = (
        protocol.data_folder(data.folder.as_deref()),
        progress_bar(participants.into()),
    );
    store::check_writable(&data)?;
    drive::simulate::run(protocol, &data, participants, seed, || bar.inc(1))?;
    drop(bar);
    let folder = store::name::study_folder(&data, &protocol.study);
    print([format!(
        "wrote {} to {}",
        counted(participants as usize, "simulated session"),
        folder.display()
    )])
}

pub fn import(table: &Path, study: &str, data: &Path) -> Result<()> {
    let outcome = drive::import::run(table, study, data)?;
    outcome
        .notes
        .iter()
        .for_each(|note| tell(format_args!("note: {note}")));
    print(outcome.folders.iter().map(|folder| folder.display()))
}

pub fn export(sessions: Sessions, out: PathBuf, format: Format) -> Result<()> {
    let request = export::Request {
        include: sessions.include(),
        sessions: sessions.dir,
        out,
        format,
    };
    join(&request.out, |progress| export::run(&request, progress))
}

pub fn report(sessions: Sessions, out: &Path) -> Result<()> {
    join(out, |progress| {
        report::run(&sessions.dir, out, sessions.include(), progress)
    })
}

fn join(out: &Path, work: impl FnOnce(&dyn Fn(usize, usize)) -> Result<Remarks>) -> Result<()> {
    let bar = progress_bar(0);
    let remarks = work(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })?;
    drop(bar);
    remarks
        .notes
        .iter()
        .for_each(|note| tell(format_args!("note: {note}")));
    print([remarks.summary(out)])?;
    if remarks.faults.is_empty() {
        return Ok(());
    }
    Err(Error::Failure(format!(
        "{} could not be used\n{}",
        counted(remarks.faults.len(), "session folder"),
        remarks.faults.join("\n")
    )))
}

/// It shows only on a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    ProgressBar::new(length).with_finish(ProgressFinish::AndClear)
}

impl Sessions {
    fn include(&self) -> Include {
        Include {
            pilots: self.include_pilots,
            simulated: self.include_simulated,
        }
    }
}
