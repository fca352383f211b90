//! Remembers the data folders in which this computer has run each study. Without this list, a
//! participant who returns while another data folder is in use would be taken for a new one.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::enrolment::Enrolment;
use crate::data::computer::preferences;
use crate::data::error::{EnrolError, Error};
use crate::data::name;
use crate::data::roster::Roster;
use crate::files::{absolute, resolved};
use crate::study::Protocol;

const FILE: &str = "data-folders.json";

/// A data folder in which a session of a study has been started.
#[derive(PartialEq, Serialize, Deserialize)]
struct DataFolder {
    study: String,
    data: PathBuf,
    /// The folder of the session file, which tells two studies with the same name apart. This is
    /// `None` for a built-in design, and also once the researcher has chosen another data folder
    /// for the study.
    project: Option<PathBuf>,
    /// The `data_dir` that the session file had. Editing `data_dir` counts as choosing another data
    /// folder.
    data_dir: Option<PathBuf>,
}

impl DataFolder {
    fn of(protocol: &Protocol, data: &Path) -> DataFolder {
        DataFolder {
            study: protocol.study.clone(),
            data: resolved(data),
            project: protocol.folder().as_deref().map(resolved),
            data_dir: protocol.data_dir.as_deref().map(resolved),
        }
    }

    /// Whether this is a different data folder of the same study as `own`, which the researcher has
    /// not chosen to leave.
    fn is_other_folder_of(&self, own: &DataFolder) -> bool {
        let is_same_study = self.study == own.study && self.project == own.project;
        let is_same_choice = own.project.is_some() && self.data_dir == own.data_dir;
        is_same_study && is_same_choice && self.data != own.data
    }
}

pub fn remember(protocol: &Protocol, data: &Path) {
    let latest = DataFolder::of(protocol, data);
    preferences::change_list(FILE, |known| {
        if !known.contains(&latest) {
            known.push(latest);
        }
    });
}

/// Records that the researcher has chosen `data` as the study's data folder. From then on, nobody
/// is refused for having been run in one of the study's other data folders.
pub fn leave_others(protocol: &Protocol, data: &Path) {
    let chosen = DataFolder::of(protocol, data);
    preferences::change_list(FILE, |known: &mut Vec<DataFolder>| {
        for other in known
            .iter_mut()
            .filter(|other| other.is_other_folder_of(&chosen))
        {
            other.project = None;
        }
    });
}

/// Lists the study folders in which this computer has run any study with this name.
pub(in crate::data) fn of_study(study: &str) -> Vec<PathBuf> {
    study_folders(study, |_| true)
}

/// Lists the study folders that this computer has used with this session file's folder.
pub(in crate::data) fn of_project(protocol: &Protocol) -> Vec<PathBuf> {
    let project = protocol.folder().as_deref().map(resolved);
    study_folders(&protocol.study, |folder| {
        project.is_some() && folder.project == project
    })
}

fn study_folders(study: &str, is_wanted: impl Fn(&DataFolder) -> bool) -> Vec<PathBuf> {
    let mut known: Vec<DataFolder> = preferences::read_list(FILE);
    known.retain(|folder| folder.study == study && is_wanted(folder));
    let study_folder = |folder: &DataFolder| name::study_folder(&folder.data, study);
    known.iter().map(study_folder).collect()
}

/// The data folders other than `data` in which this computer has run the study, unless the
/// researcher has since chosen to leave them.
fn others_in_use(protocol: &Protocol, data: &Path) -> Vec<PathBuf> {
    let own = DataFolder::of(protocol, data);
    let mut known: Vec<DataFolder> = preferences::read_list(FILE);
    known.retain(|other| other.is_other_folder_of(&own));
    known.into_iter().map(|other| other.data).collect()
}

/// Fails if this participant, who has no session in `data`, has been run in another of the study's
/// data folders.
pub fn check_not_elsewhere(
    protocol: &Protocol,
    data: &Path,
    enrolment: &Enrolment,
) -> Result<(), Error> {
    let study = &protocol.study;
    for other in others_in_use(protocol, data) {
        let roster = Roster::read(&other, study);
        if roster.is_ok_and(|roster| roster.visits(enrolment).next().is_some()) {
            return Err(EnrolError::ParticipantElsewhere {
                id: enrolment.participant.clone(),
                there: name::study_folder(&other, study),
                here: name::study_folder(&absolute(data), study),
            }
            .into());
        }
    }
    Ok(())
}
