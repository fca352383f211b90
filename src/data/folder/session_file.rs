//! Reads a session file, which may be the copy in a session's folder.

use std::path::{Path, PathBuf};

use super::copies::stored_name;
use super::manifest::Manifest;
use super::media;
use crate::data::file_names::MANIFEST;
use crate::study::{self, Protocol};

/// Reads a session file. If the file is in a session's folder, the files that it refers to are
/// taken from that folder's copies, so that the study can be run again on any computer.
pub fn load_protocol(path: &Path) -> Result<Protocol, study::Error> {
    Protocol::load(path, find_copy)
}

pub fn is_session_folder(folder: &Path) -> bool {
    folder.join(MANIFEST).exists()
}

fn find_copy(folder: &Path, name: &str) -> Option<PathBuf> {
    if !is_session_folder(folder) {
        return None;
    }
    let in_manifest = || {
        let manifest = Manifest::read(folder).ok()?;
        // A folder that was written before the name was one of its own has the copy without a
        // prefix.
        if manifest.files.contains_key(name) {
            return Some(folder.join(name)).filter(|copy| copy.exists());
        }
        let hash = &manifest.media.get(name)?.sha256;
        Some(media::path_of(folder, name, hash))
    };
    let copy = folder.join(stored_name(name));
    copy.exists().then_some(copy).or_else(in_manifest)
}
