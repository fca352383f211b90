//! Every way in which a command fails, and its exit status.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::faults;
use super::problem::ProblemArgsError;
use crate::base::english::counted;
use crate::data::import;
use crate::desktop::StartError;
use crate::desktop::device::test_signal::TestSignalError;
use crate::engine::blueprint::IdError;
use crate::files::FileError;
use crate::results::{export, report};
use crate::web::{package, server};
use crate::{data, desktop, study};

/// A failure of a command.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", describe(.0))]
    Protocol(#[from] study::Error),
    #[error(transparent)]
    Data(#[from] data::Error),
    #[error(transparent)]
    Withdrawal(#[from] data::WithdrawalError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Serve(#[from] server::StartError),
    #[error(transparent)]
    Package(#[from] package::Error),
    #[error(transparent)]
    Import(#[from] import::Error),
    #[error(transparent)]
    Export(#[from] export::Error),
    #[error(transparent)]
    Report(#[from] report::Error),
    #[error(transparent)]
    Window(#[from] desktop::Error),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Id(#[from] IdError),
    #[error(transparent)]
    Markers(#[from] TestSignalError),
    #[error(transparent)]
    ProblemArgs(#[from] ProblemArgsError),
    #[error(transparent)]
    Effect(#[from] data::simulate::EffectError),
    #[error("there are no sessions in {0}")]
    NoSessions(PathBuf),
    #[error("{failed} of {} failed", counted(*total, "session"))]
    NotVerified { failed: usize, total: usize },
    #[error("{} could not be used\n{}", counted(.0.len(), "session folder"), lines(.0))]
    UnusedSessions(Vec<data::SessionFault>),
    #[error("--stations goes only with --for station")]
    StationsForBrowser,
    #[error("no session of the study `{0}` was found")]
    NothingToCollect(String),
    #[error("{} could not be collected in full", counted(*count, "source"))]
    NotCollected {
        count: usize,
        has_found_others: bool,
    },
    #[error("cannot print: {0}")]
    Print(io::Error),
}

impl Error {
    /// Returns 2 for a wrong command or a bad input file, and 1 for any other failure.
    pub fn exit_status(&self) -> ExitCode {
        let is_bad_input = match self {
            Error::Protocol(cause) => cause.is_bad_input(),
            Error::Data(cause) => cause.is_bad_input(),
            Error::Withdrawal(cause) => cause.is_bad_input(),
            Error::Start(cause) => cause.is_bad_input(),
            Error::Serve(cause) => cause.is_bad_input(),
            Error::Package(cause) => cause.is_bad_input(),
            Error::NotCollected {
                has_found_others, ..
            } => !has_found_others,
            Error::Import(cause) => cause.is_bad_input(),
            Error::Export(cause) => cause.is_bad_input(),
            Error::Report(cause) => cause.is_bad_input(),
            Error::Window(cause) => cause.is_bad_input(),
            Error::Markers(cause) => cause.is_bad_input(),
            Error::Id(_)
            | Error::ProblemArgs(_)
            | Error::Effect(_)
            | Error::NoSessions(_)
            | Error::StationsForBrowser
            | Error::NothingToCollect(_) => true,
            Error::File(_)
            | Error::NotVerified { .. }
            | Error::UnusedSessions(_)
            | Error::Print(_) => false,
        };
        ExitCode::from(if is_bad_input { 2 } else { 1 })
    }
}

fn describe(error: &study::Error) -> String {
    match error {
        study::Error::Invalid(invalid) => faults::describe(invalid),
        other => other.to_string(),
    }
}

fn lines(errors: &[data::SessionFault]) -> String {
    let lines: Vec<String> = errors.iter().map(ToString::to_string).collect();
    lines.join("\n")
}
