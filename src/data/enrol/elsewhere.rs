//! Refuses to take a returning participant for a new one because another data folder is in use.

use std::path::Path;

use super::enrolment::Enrolment;
use super::error::EnrolError;
use crate::data::computer::data_folders;
use crate::data::name;
use crate::data::roster::Roster;
use crate::files::absolute;
use crate::study::Protocol;

/// Fails if this participant, who has no session in `data`, has been run in another of the study's
/// data folders.
pub fn check_not_elsewhere(
    protocol: &Protocol,
    data: &Path,
    enrolment: &Enrolment,
) -> Result<(), EnrolError> {
    let study = &protocol.study;
    for other in data_folders::others_in_use(protocol, data) {
        let roster = Roster::read(&other, study);
        if roster.is_ok_and(|roster| roster.visits(enrolment).next().is_some()) {
            return Err(EnrolError::ParticipantElsewhere {
                id: enrolment.participant.clone(),
                there: name::study_folder(&other, study),
                here: name::study_folder(&absolute(data), study),
            });
        }
    }
    Ok(())
}
