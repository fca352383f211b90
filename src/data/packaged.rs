//! STUDY.packaged, the folder beside a session file that remembers what has been packaged.
//!
//! A package's results hold no plan, which a participant could have changed. So each version of the
//! study that has been sent out is kept here, and `collect` draws the plans again from it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::folder::session_file::load_protocol;
use super::name;
use crate::base::random::Random;
use crate::files::{FileError, OnPath, create_parent, files_in, replace};
use crate::study::Protocol;

const SECRET: &str = "secret.txt";
const STATIONS: &str = "stations.txt";
const SESSION_FILE: &str = "packaged-study.toml";

/// The record of one study's packages. The folder need not exist yet.
pub struct Packaged {
    pub folder: PathBuf,
}

impl Packaged {
    /// A built-in design has no folder, and so no record.
    pub fn of(protocol: &Protocol) -> Option<Packaged> {
        let beside = protocol.folder()?.components().collect::<PathBuf>();
        let folder = name::study_folder(&beside, &protocol.study).with_added_extension("packaged");
        Some(Packaged { folder })
    }

    /// Random draws that are the same each time the study is packaged, and differ from those of any
    /// other study, even one of the same name. What is drawn for one purpose reveals no other.
    pub fn random_for(&self, purpose: &str) -> Result<Random, FileError> {
        let path = self.folder.join(SECRET);
        let secret = match fs::read_to_string(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                let secret = Uuid::new_v4().to_string();
                create_parent(&path)?;
                replace(&path, secret.as_bytes())?;
                secret
            }
            read => read.cannot("read", &path)?,
        };
        Ok(Random::new(0, &[secret.trim(), purpose]))
    }

    /// The names of all the stations that the study has been packaged for.
    pub fn stations(&self) -> Vec<String> {
        let text = fs::read_to_string(self.folder.join(STATIONS)).unwrap_or_default();
        text.lines().map(String::from).collect()
    }

    pub fn keep_stations(&self, names: &[String]) -> Result<(), FileError> {
        let mut all = self.stations();
        all.extend(Vec::from_iter(
            names.iter().filter(|name| !all.contains(name)).cloned(),
        ));
        replace(
            &self.folder.join(STATIONS),
            (all.join("\n") + "\n").as_bytes(),
        )
    }

    pub fn keep_version(&self, protocol: &Protocol) -> Result<(), FileError> {
        let folder = self
            .folder
            .join(format!("{:.16}", protocol.source.fingerprint()));
        protocol.source.write_copy(&folder, Path::new(SESSION_FILE))
    }

    /// Loads the version of a study that has this fingerprint.
    pub fn version(&self, study: &str, fingerprint: &str) -> Option<Protocol> {
        let is_it = |folder: &PathBuf| folder.ends_with(format!("{fingerprint:.16}"));
        let mut folders = files_in(&self.folder).ok()?.into_iter();
        let mut protocol = load_protocol(&folders.find(is_it)?.join(SESSION_FILE)).ok()?;
        protocol.blueprint.study = study.into();
        (protocol.source.fingerprint() == fingerprint).then_some(protocol)
    }
}
