//! `~` for the home folder, in paths that no shell has seen.

use std::path::{Path, PathBuf};

/// Puts the home folder for a `~` at the start. Any other path stays as it is.
pub fn expand(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    if let Ok(rest) = path.strip_prefix("~")
        && let Some(home) = dirs::home_dir()
    {
        return home.join(rest);
    }
    path.to_owned()
}
