//! What `run` and `serve` both do with their arguments before anybody is enrolled.

use std::path::{Path, PathBuf};

use super::Error;
use super::design::load;
use crate::data::studies::library;
use crate::engine::session::event::Origin;
use crate::study::{Protocol, templates};

/// The arguments that say which study is run, and where its sessions go.
pub struct StudyRun<'a> {
    /// The session file, or `None` for free play.
    pub file: Option<&'a Path>,
    /// The data folder that the command names.
    pub data: Option<&'a Path>,
    pub is_pilot: bool,
}

impl StudyRun<'_> {
    pub fn load(&self) -> Result<Protocol, Error> {
        match self.file {
            Some(file) => load(file),
            None => Ok(Protocol::built_in(templates::DEFAULT)?),
        }
    }

    pub fn origin(&self) -> Origin {
        if self.is_pilot {
            Origin::Pilot
        } else {
            Origin::Participant
        }
    }

    /// Fails if no folder has been named, and this computer has the study's sessions in another.
    pub fn data_folder(&self, protocol: &Protocol) -> Result<PathBuf, Error> {
        let data = protocol.data_folder(self.data);
        if let Some(file) = self.real_study_file()
            && self.data.is_none()
        {
            library::check_data_folder(file, protocol, &data)?;
        }
        Ok(data)
    }

    /// Lists the study on the start screen. A folder that was named lasts for this run only.
    pub fn remember(&self, protocol: &Protocol, data: &Path) {
        if let Some(file) = self.real_study_file() {
            library::remember_use(file, protocol, self.data.is_none().then_some(data));
        }
    }

    /// The program checks and remembers a study's data folder only for a real run of a session
    /// file, and not for a pilot or for free play.
    fn real_study_file(&self) -> Option<&Path> {
        self.file.filter(|_| !self.is_pilot)
    }
}
