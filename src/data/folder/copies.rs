//! Names a session folder's copies of the session file and of the tables, texts and fonts that it
//! refers to.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::digest::sha256;
use crate::data::file_names::{SESSION_FILE, own_files};
use crate::study::Source;

/// A copy is renamed if its name, without the extension, is one of these. The other names of a
/// session folder's own files are matched with their extension, so that a copy such as pages.txt in
/// a folder of data format 1 is still found.
const OWN_STEMS: [&str; 6] = [
    "events", "moves", "trials", "summary", "codebook", "session",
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
    let is_taken = OWN_STEMS.contains(&stem.as_str()) || own_files().contains(&path.to_lowercase());
    if is_taken || file_name(path) != path {
        format!("{:.8}-{}", sha256(path.as_bytes()), file_name(path))
    } else {
        path.to_owned()
    }
}

/// Returns the copy of a file, given the name that the session file uses for it. A folder that was
/// written before that name was one of its own has the copy without a prefix.
pub(in crate::data) fn find<'a>(copies: &'a Copies, path: &str) -> Option<&'a Arc<[u8]>> {
    copies.get(&stored_name(path)).or_else(|| copies.get(path))
}

/// Returns the last part of a path, whether the path is written with slashes or backslashes.
pub(in crate::data) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_copy_takes_the_place_of_a_sessions_own_file() {
        for name in own_files() {
            assert_ne!(stored_name(&name), name);
        }
    }

    #[test]
    fn a_copy_that_was_stored_without_a_prefix_is_still_found() {
        let copies = Copies::from([("regions.csv".to_owned(), Arc::default())]);
        assert!(find(&copies, "regions.csv").is_some());
    }
}
