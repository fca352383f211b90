//! A session folder's copies of its session file and of the tables, texts and fonts that it names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file_names::{AMENDMENTS, SESSION_FILE};
use crate::base::digest::sha256;
use crate::study::Source;

/// The names, without their endings, of the files that a session folder has of its own.
const OWN_STEMS: [&str; 6] = [
    "events", "moves", "trials", "summary", "codebook", "session",
];

/// Those that came after data format 1, whose folders may hold copies by these names.
const LATER_NAMES: [&str; 4] = ["answers.csv", "pages.csv", "probes.csv", AMENDMENTS];

/// The bytes of each copy, by its name in the folder.
pub type Copies = BTreeMap<String, Arc<[u8]>>;

pub(in crate::data) fn of(source: &Source) -> Copies {
    let mut copies = Copies::new();
    for (name, bytes) in &source.attached {
        copies.insert(stored_name(name), bytes.clone());
    }
    copies.insert(SESSION_FILE.to_owned(), source.bytes.as_slice().into());
    copies
}

/// What a session folder calls its copy of a file. A table named trials.csv must not replace data.
pub(in crate::data) fn stored_name(path: &str) -> String {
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
pub(in crate::data) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
