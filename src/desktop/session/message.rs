//! What the buttons before a session ask for.

use std::path::PathBuf;

use crate::engine::session::ConsentInput;
use crate::player::screens;

/// The message of a button on the pages that lead into a session.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Admission(AdmissionChoice),
    Briefing(screens::Message),
    Consent(ConsentInput),
    /// Returns to the consent pages after declining.
    BackToConsent,
    Close,
}

/// A step towards settling who is to be run, and at which visit.
#[derive(Clone, Debug, PartialEq)]
pub enum AdmissionChoice {
    SubmitId,
    OtherId,
    /// Resumes the session in this folder in place of starting a new one.
    Resume(PathBuf),
    StartVisit(u32),
    Group(String),
    /// Starts a visit although it does not fit the study's plan.
    StartAnyway,
}

impl From<AdmissionChoice> for Message {
    fn from(choice: AdmissionChoice) -> Message {
        Message::Admission(choice)
    }
}
