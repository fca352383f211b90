//! The user's own folders, and `~` for the home folder in paths that no shell has seen.

use std::path::{Path, PathBuf};

/// Where the program may leave a folder of its own for the user to find.
pub fn folder() -> Option<PathBuf> {
    unless_testing(dirs::home_dir())
}

/// Where the system keeps the user's settings.
pub fn settings_folder() -> Option<PathBuf> {
    unless_testing(dirs::config_dir())
}

/// Where to keep settings that must not follow the user to another computer, as Windows' others do.
pub fn local_settings_folder() -> Option<PathBuf> {
    unless_testing(dirs::config_local_dir())
}

#[cfg(not(test))]
fn unless_testing(folder: Option<PathBuf>) -> Option<PathBuf> {
    folder
}

/// Each unit test has a home of its own, which goes with its thread.
#[cfg(test)]
fn unless_testing(_: Option<PathBuf>) -> Option<PathBuf> {
    thread_local!(static HOME: tempfile::TempDir = tempfile::tempdir().unwrap());
    Some(HOME.with(|home| home.path().to_owned()))
}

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
