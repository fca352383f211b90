//! Names a session folder's copies of the session file and of the tables, texts and fonts that it
//! refers to.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::digest::sha256;
use crate::data::file_names::{AMENDMENTS, BROWSER, RECEIPTS, SESSION_FILE};
use crate::study::Source;

/// A copy is renamed if its name, without the extension, is one of these. They are the names of a
/// session folder's own files.
const OWN_STEMS: [&str; 6] = [
    "events", "moves", "trials", "summary", "codebook", "session",
];

/// A copy is also renamed if it has exactly one of these names, which data format 1 did not have.
/// They are matched with their extension, so that a copy such as pages.txt in a folder of that
/// format is still found.
const LATER_NAMES: [&str; 6] = [
    "answers.csv",
    "pages.csv",
    "probes.csv",
    AMENDMENTS,
    BROWSER,
    RECEIPTS,
];

/// The contents of each copied file, by its name in the session's folder.
pub type Copies = BTreeMap<String, Arc<[u8]>>;

pub(in crate::data) fn of(source: &Source) -> Copies {
    let mut copies = Copies::new();
    for (name, bytes) in &source.attached {
        copies.insert(stored_name(name), bytes.clone());
    }
    copies.insert(SESSION_FILE.to_owned(), source.bytes.as_slice().into());
    copies
}

/// Returns the name under which a session folder stores its copy of a file. The name gets a prefix
/// if the file came from another folder, or if it would replace data, as a table called trials.csv
/// would.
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

/// Returns the last part of a path, whether the path is written with slashes or backslashes.
pub(in crate::data) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
