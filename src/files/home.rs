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

/// Wraps work for a new thread. Outside tests every thread has the same home folder already.
#[cfg(not(test))]
pub fn with_same_home(work: impl FnOnce() + Send) -> impl FnOnce() + Send {
    work
}

#[cfg(test)]
thread_local! {
    /// Each unit test has a temporary home folder, which is deleted when the test's threads end.
    static HOME: std::cell::OnceCell<std::sync::Arc<tempfile::TempDir>> = Default::default();
}

#[cfg(test)]
fn home_of_test() -> std::sync::Arc<tempfile::TempDir> {
    HOME.with(|home| {
        home.get_or_init(|| tempfile::tempdir().unwrap().into())
            .clone()
    })
}

#[cfg(test)]
fn unless_testing(_: Option<PathBuf>) -> Option<PathBuf> {
    Some(home_of_test().path().to_owned())
}

/// Lets work that is done on a new thread find the home folder of the test.
#[cfg(test)]
pub fn with_same_home(work: impl FnOnce() + Send) -> impl FnOnce() + Send {
    let own = home_of_test();
    move || {
        HOME.with(|home| home.set(own)).unwrap();
        work();
    }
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
