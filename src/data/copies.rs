//! A session folder's copies of its session file and of the tables, texts and fonts that it names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use strum::VariantNames;

use super::{
    AMENDMENTS, CLOCK, EVENTS, LOCK, MANIFEST, MOVED, Manifest, SEAL, SESSION_FILE, media,
};
use crate::base::digest::sha256;
use crate::engine::measure::{DataTable, codebook};
use crate::study::{self, Protocol, Source};

/// The names, without their endings, of the files that a session folder has of its own.
const OWN_STEMS: [&str; 6] = [
    "events", "moves", "trials", "summary", "codebook", "session",
];

/// Those that came after data format 1, whose folders may hold copies by these names.
const LATER_NAMES: [&str; 4] = ["answers.csv", "pages.csv", "probes.csv", AMENDMENTS];

/// The bytes of each copy, by its name in the folder.
pub type Copies = BTreeMap<String, Arc<[u8]>>;

pub(super) fn of(source: &Source) -> Copies {
    let mut copies = Copies::new();
    for (name, bytes) in &source.attached {
        copies.insert(stored_name(name), bytes.clone());
    }
    copies.insert(SESSION_FILE.to_owned(), source.bytes.as_slice().into());
    copies
}

/// Reads a session file. One in a session folder gets the copies beside it, and so runs anywhere.
pub fn load_protocol(path: &Path) -> Result<Protocol, study::Error> {
    Protocol::load(path, find_copy)
}

pub fn is_session_folder(folder: &Path) -> bool {
    folder.join(MANIFEST).exists()
}

/// Every file that the program may have put in a session's folder.
pub(super) fn own_files(folder: &Path) -> Vec<PathBuf> {
    let fixed = [
        EVENTS,
        SEAL,
        AMENDMENTS,
        MANIFEST,
        SESSION_FILE,
        MOVED,
        LOCK,
        CLOCK,
        codebook::FILE,
    ];
    let mut names = fixed.map(String::from).to_vec();
    let tables = DataTable::VARIANTS.iter().flat_map(|table| table.parse());
    names.extend(tables.map(DataTable::file_name));
    if let Ok(manifest) = Manifest::read(folder) {
        names.extend(manifest.files.into_keys());
    }
    names.iter().map(|name| folder.join(name)).collect()
}

fn find_copy(folder: &Path, name: &str) -> Option<PathBuf> {
    if !is_session_folder(folder) {
        return None;
    }
    let in_media = || {
        let manifest = Manifest::read(folder).ok()?;
        let hash = &manifest.media.get(name)?.sha256;
        Some(media::path_of(folder, name, hash))
    };
    let copy = folder.join(stored_name(name));
    copy.exists().then_some(copy).or_else(in_media)
}

/// What a session folder calls its copy of a file. A table named trials.csv must not replace data.
pub(super) fn stored_name(path: &str) -> String {
    let stem = path.split('.').next().unwrap_or(path).to_lowercase();
    let is_taken =
        OWN_STEMS.contains(&stem.as_str()) || LATER_NAMES.contains(&&*path.to_lowercase());
    if is_taken || file_name(path) != path {
        format!("{:.8}-{}", sha256(path.as_bytes()), file_name(path))
    } else {
        path.to_owned()
    }
}

/// The last part of a path, written for any system.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
