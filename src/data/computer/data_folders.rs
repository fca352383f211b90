//! The data folders in which this computer has run each study. Without this, somebody who returns
//! while another folder is in use would be taken for a new participant.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::preferences;
use crate::data::name;
use crate::files::resolved;
use crate::study::Protocol;

const FILE: &str = "data-folders.json";

/// A data folder in which a session of a study has been started.
#[derive(PartialEq, Serialize, Deserialize)]
struct DataFolder {
    study: String,
    data: PathBuf,
    /// The session file's folder, which tells two projects with one name apart. It is `None` for a
    /// built-in session, and once the researcher has chosen another data folder for the study.
    project: Option<PathBuf>,
    /// The session file's own `data_dir`. To edit that is to choose another folder too.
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

    /// Whether it is another folder of the very same study.
    fn is_rival_of(&self, own: &DataFolder) -> bool {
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

/// The researcher has chosen this folder for the study, so the others hold nobody back any more.
pub fn leave_others(protocol: &Protocol, data: &Path) {
    let chosen = DataFolder::of(protocol, data);
    preferences::change_list(FILE, |known: &mut Vec<DataFolder>| {
        for other in known.iter_mut().filter(|other| other.is_rival_of(&chosen)) {
            other.project = None;
        }
    });
}

/// The folders of every study by this name.
pub(in crate::data) fn of_study(study: &str) -> Vec<PathBuf> {
    let mut known: Vec<DataFolder> = preferences::read_list(FILE);
    known.retain(|folder| folder.study == study);
    let study_folder = |folder: &DataFolder| name::study_folder(&folder.data, study);
    known.iter().map(study_folder).collect()
}

/// The data folders other than `data` in which this computer has run the study, unless the
/// researcher has since chosen to leave them.
pub(in crate::data) fn others_in_use(protocol: &Protocol, data: &Path) -> Vec<PathBuf> {
    let own = DataFolder::of(protocol, data);
    let mut known: Vec<DataFolder> = preferences::read_list(FILE);
    known.retain(|other| other.is_rival_of(&own));
    known.into_iter().map(|other| other.data).collect()
}
