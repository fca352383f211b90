//! Why the start screen cannot do what was asked.

use std::path::PathBuf;

use crate::base::english::sentence;
use crate::data;
use crate::data::editing::SessionFileError;
use crate::data::preview::PreviewError;
use crate::desktop::StartError;
use crate::desktop::wording;
use crate::engine::blueprint::IdError;
use crate::files::FileError;
use crate::study::{self, Invalid, Location};
use crate::web::{package, server};

/// An error that the start screen shows to the researcher. The program goes on afterwards.
#[derive(Debug, thiserror::Error)]
pub enum StartScreenError {
    #[error("{}", describe(.0))]
    Protocol(#[from] study::Error),
    #[error("{}", wording::store_error(.0))]
    Data(#[from] data::Error),
    #[error(transparent)]
    Withdrawal(#[from] data::WithdrawalError),
    #[error("{}", wording::start_error(.0))]
    Start(#[from] StartError),
    #[error(transparent)]
    Import(#[from] data::import::Error),
    #[error(transparent)]
    Serve(#[from] server::StartError),
    #[error(transparent)]
    Package(#[from] package::Error),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Id(#[from] IdError),
    #[error(transparent)]
    Draft(#[from] SessionFileError),
    #[error(transparent)]
    Preview(#[from] PreviewError),
    /// The name of a text box, and what is wrong with the text in it.
    #[error("{0} {1}")]
    Typed(&'static str, String),
    #[error("the study has not been read")]
    NoStudy,
    #[error("choose which group {0} is in")]
    NoGroup(String),
    #[error("nobody has been run in this study yet")]
    NoSessions,
    #[error(
        "an export, a report, a collection, an import, a withdrawal or a test of markers is still under way"
    )]
    Busy,
    #[error(
        "{}. Close the window again to stop it and quit",
        StartScreenError::Busy
    )]
    BusyAtClosing,
    #[error("a study is still running online. Close the window again to stop it and quit")]
    OnlineAtClosing,
    #[error("{0} does not exist yet")]
    Missing(PathBuf),
}

fn describe(error: &study::Error) -> String {
    match error {
        study::Error::Invalid(invalid) => list_faults(invalid),
        other => other.to_string(),
    }
}

/// Lists a session file's faults. Each is a paragraph, with the faulty line of the file beneath it.
fn list_faults(invalid: &Invalid) -> String {
    let mut text = invalid.heading();
    for fault in &invalid.faults {
        text += &format!("\n\n{}", sentence(&fault.to_string()));
        if let Location::Line {
            quote: Some(quote), ..
        } = &fault.location
        {
            text += &format!("\n      {}", quote.text.trim());
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::protocol;

    #[test]
    fn faults_are_listed_with_their_lines_and_no_box_drawing() {
        let error = protocol("[[block]]\n  trials = { disks = 11 } # × │").unwrap_err();
        let expected = [
            "test has 1 fault",
            "",
            "Line 2: `disks` must be a number from 1 to 10, not 11",
            "      trials = { disks = 11 } # × │",
        ];
        assert_eq!(
            StartScreenError::from(error).to_string(),
            expected.join("\n")
        );
    }
}
