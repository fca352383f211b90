//! Finds the user's home and settings folders, and expands `~` in paths that did not come through a
//! shell.

use std::path::{Path, PathBuf};

/// The user's home folder, where the program may create a folder for the user to find.
pub fn folder() -> Option<PathBuf> {
    unless_testing(dirs::home_dir())
}

/// The folder in which the operating system keeps the user's settings.
pub fn settings_folder() -> Option<PathBuf> {
    unless_testing(dirs::config_dir())
}

/// The folder for settings that belong to this computer. On Windows, the ordinary settings folder
/// can follow the user to other computers.
pub fn local_settings_folder() -> Option<PathBuf> {
    unless_testing(dirs::config_local_dir())
}

#[cfg(not(test))]
fn unless_testing(folder: Option<PathBuf>) -> Option<PathBuf> {
    folder
}

/// Gives each unit test a temporary home folder, which is deleted when the test's thread ends.
#[cfg(test)]
fn unless_testing(_: Option<PathBuf>) -> Option<PathBuf> {
    thread_local!(static HOME: tempfile::TempDir = tempfile::tempdir().unwrap());
    Some(HOME.with(|home| home.path().to_owned()))
}

/// Replaces a `~` at the start of a path with the home folder. Any other path is returned
/// unchanged.
pub fn expand(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    if let Ok(rest) = path.strip_prefix("~")
        && let Some(home) = dirs::home_dir()
    {
        return home.join(rest);
    }
    path.to_owned()
}
