//! Makes paths absolute, so that they can be shown to the user and compared with each other.

use std::path::{Component, Path, PathBuf};

/// Makes a path absolute. Returns it unchanged if the current folder is unknown.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Follows the links and the `..` parts of a path, even if its last parts do not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in absolute(path).components() {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
            place = place.canonicalize().unwrap_or(place);
        }
    }
    place
}
