//! Keeps the pictures and sounds that a study's sessions were run with. Each file is stored once
//! for the whole study, named by its hash, in a folder beside the session folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::digest::sha256;
use crate::data::name;
use crate::files::{FileError, OnPath, read_limited, replace};
use crate::study::{Asset, AssetKind, Assets, Protocol};

const FOLDER: &str = "media";
const MAX_EXTENSION_LENGTH: usize = 5;

/// The pictures and sounds that session.json lists, by the names that the session file gives them.
pub type MediaList = BTreeMap<String, MediaEntry>;

/// One picture or sound in session.json.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MediaEntry {
    pub kind: AssetKind,
    pub sha256: String,
}

/// A session's pictures or sounds that are missing from the study's media folder, or have changed
/// there.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{folder} lacks the session's own {}. Copy that folder too when you copy a session's \
     folder",
    names.join(", ")
)]
pub struct MissingMedia {
    folder: PathBuf,
    names: Vec<String>,
}

pub(in crate::data) fn list(assets: &Assets) -> MediaList {
    let entry = |asset: &Asset| MediaEntry {
        kind: asset.kind(),
        sha256: asset.sha256.clone(),
    };
    let assets = assets.iter();
    assets
        .map(|(name, asset)| (name.clone(), entry(asset)))
        .collect()
}

pub(in crate::data) fn folder_of(session: &Path) -> PathBuf {
    // A path such as `.` has no last part to remove, so `..` is added instead.
    match session.file_name().and(session.parent()) {
        Some(study) => study.join(FOLDER),
        None => session.join("..").join(FOLDER),
    }
}

pub(in crate::data) fn path_of(session: &Path, name: &str, hash: &str) -> PathBuf {
    folder_of(session).join(file_name(name, hash))
}

/// Returns the name under which a picture or sound is stored: its hash, followed by its original
/// extension so that other programs can open it.
fn file_name(name: &str, hash: &str) -> PathBuf {
    // Only letters and digits are kept, so that an edited session.json cannot name a file outside
    // the media folder.
    let plain = |text: &str| text.replace(|sign: char| !sign.is_ascii_alphanumeric(), "");
    let ending = plain(name.rsplit_once('.').map_or("", |(_, ending)| ending)).to_lowercase();
    let mut file = PathBuf::from(plain(hash));
    if ending.len() <= MAX_EXTENSION_LENGTH {
        file.set_extension(ending);
    }
    file
}

/// Stores each of a study's pictures and sounds that is missing from its media folder, or has
/// changed there.
pub fn keep_media(data: &Path, protocol: &Protocol) -> Result<(), FileError> {
    let folder = name::study_folder(data, &protocol.study).join(FOLDER);
    let is_kept =
        |path: &Path, asset: &Asset| fs::read(path).is_ok_and(|found| *found == *asset.bytes);
    write_unless(is_kept, &folder, &protocol.source.assets)
}

/// Stores any pictures and sounds that are missing beside a session's folder. This matters when the
/// session has continued in another data folder, or the study's folder has vanished.
pub(in crate::data) fn store_missing(session: &Path, assets: &Assets) -> Result<(), FileError> {
    write_unless(|path, _| path.exists(), &folder_of(session), assets)
}

fn write_unless(
    is_kept: impl Fn(&Path, &Asset) -> bool,
    folder: &Path,
    assets: &Assets,
) -> Result<(), FileError> {
    for (name, asset) in assets.iter() {
        let path = folder.join(file_name(name, &asset.sha256));
        if !is_kept(&path, asset) {
            fs::create_dir_all(folder).cannot("create", folder)?;
            replace(&path, &asset.bytes)?;
        }
    }
    Ok(())
}

/// Reads a stored picture or sound. Returns `None` if the file is missing, or is not the one that
/// the session was run with.
pub(in crate::data) fn original(session: &Path, name: &str, entry: &MediaEntry) -> Option<Vec<u8>> {
    let path = path_of(session, name, &entry.sha256);
    let bytes = read_limited(&path, entry.kind.max_bytes()).ok()?;
    (sha256(&bytes) == entry.sha256).then_some(bytes)
}

/// Reads a session's pictures and sounds. Returns those that are intact, and an error that names
/// the rest.
pub(in crate::data) fn read(session: &Path, list: &MediaList) -> (Assets, Option<MissingMedia>) {
    let mut assets = Assets::default();
    let mut names = Vec::new();
    for (name, entry) in list {
        let bytes = original(session, name, entry);
        match bytes.map(|bytes| Asset::decode(entry.kind, bytes.into())) {
            Some(Ok(asset)) => assets.insert(name, asset),
            Some(Err(_)) | None => names.push(name.clone()),
        }
    }
    let folder = folder_of(session);
    let missing = (!names.is_empty()).then_some(MissingMedia { folder, names });
    (assets, missing)
}
