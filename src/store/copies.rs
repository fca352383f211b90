//! A session folder's copies of its session file and of the tables and fonts that it names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{MANIFEST, SESSION_FILE};
use crate::digest::sha256;
use crate::protocol::{self, Protocol, Source};

/// The names, without their endings, of the files that a session folder has of its own.
const OWN_STEMS: [&str; 6] = [
    "events", "moves", "trials", "summary", "codebook", "session",
];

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
pub fn load_protocol(path: &Path) -> Result<Protocol, protocol::Error> {
    Protocol::load(path, find_copy)
}

fn find_copy(folder: &Path, name: &str) -> Option<PathBuf> {
    let copy = folder.join(stored_name(name));
    let is_stored = folder.join(MANIFEST).exists() && copy.exists();
    is_stored.then_some(copy)
}

/// What a session folder calls its copy of a file. A table named trials.csv must not replace data.
pub(super) fn stored_name(path: &str) -> String {
    let stem = path.split('.').next().unwrap_or(path).to_lowercase();
    if OWN_STEMS.contains(&stem.as_str()) || file_name(path) != path {
        format!("{:.8}-{}", sha256(path.as_bytes()), file_name(path))
    } else {
        path.to_owned()
    }
}

/// The last part of a path, written for any system.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
