//! Where a session is saved when its own data folder cannot be written.

use std::path::PathBuf;

use crate::files::home;

/// Lists the rescue folders in the order in which they are tried: one in the user's home folder,
/// and one in the temporary folder.
pub fn rescue_folders() -> Vec<PathBuf> {
    let parents = home::folder().into_iter().chain([std::env::temp_dir()]);
    parents.map(|parent| parent.join("hanoi-rescue")).collect()
}
