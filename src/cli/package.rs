//! The commands that send a study out and bring its sessions back: `package` and `collect`.

use super::Error;
use super::args::{CollectArgs, PackageArgs};
use super::design::load;
use super::output::{print_lines, tell_notes, tell_warnings};
use super::progress::with_progress;
use super::study_run::StudyRun;
use crate::data::collect;
use crate::web::package::{self, Target};

pub fn package(args: &PackageArgs) -> Result<(), Error> {
    if args.stations.is_some() && args.target != Target::Station {
        return Err(Error::StationsForBrowser);
    }
    let package = package::write(&package::Request {
        file: &args.file,
        protocol: &load(&args.file)?,
        target: args.target,
        out: &args.out,
        stations: args.stations.unwrap_or(0),
    })?;
    print_lines(package.written)?;
    tell_notes(package.notes);
    Ok(())
}

pub fn collect(args: &CollectArgs) -> Result<(), Error> {
    let run = StudyRun {
        file: Some(&args.into),
        data: args.data.folder.as_deref(),
        is_pilot: false,
    };
    let protocol = run.load()?;
    let data = run.data_folder(&protocol)?;
    let request = collect::Request {
        sources: &args.sources,
        protocol: &protocol,
        data: &data,
        not_withdrawn: &args.not_withdrawn,
    };
    let outcome = with_progress(|progress| collect::run(&request, progress))?;
    if outcome.has_changed_study() {
        run.remember(&protocol, &data);
    }
    print_lines(outcome.summary())?;
    print_lines(outcome.refusals.clone())?;
    tell_warnings(outcome.warnings());
    let remedy = "If you know that they have not, add --not-withdrawn ID";
    tell_warnings(outcome.doubt().map(|doubt| format!("{doubt}. {remedy}")));
    match outcome.refusals.len() + outcome.in_doubt.len() {
        0 if !outcome.has_found_any() => Err(Error::NothingToCollect(protocol.study.clone())),
        0 => Ok(()),
        count => Err(Error::NotCollected {
            count,
            has_found_others: outcome.has_found_any(),
        }),
    }
}
