//! Small files in the user's settings folder. They are only a convenience, so a home folder that
//! cannot be read or written is no reason to stop a session.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::data::access;
use crate::files::{home, replace};

pub(super) const FOLDER: &str = "hanoi-lab";
pub(super) const LOCK: &str = "settings.lock";

fn folder() -> Option<PathBuf> {
    Some(home::settings_folder()?.join(FOLDER))
}

/// Empty if there is no such file, as on a first launch.
pub fn read(name: &str) -> String {
    let Some(folder) = folder() else {
        return String::new();
    };
    fs::read_to_string(folder.join(name)).unwrap_or_default()
}

pub fn remove(name: &str) {
    if let Some(folder) = folder() {
        #[expect(clippy::let_underscore_must_use, reason = "it is usually not there")]
        let _ = fs::remove_file(folder.join(name));
    }
}

pub fn write(name: &str, text: &str) {
    if let Some(folder) = folder()
        && fs::create_dir_all(&folder).is_ok()
    {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the work that it would have remembered has been done"
        )]
        let _ = replace(&folder.join(name), text.as_bytes());
    }
}

/// A list that is kept as JSON. A file that is missing or damaged counts as empty.
pub fn read_list<T: DeserializeOwned>(name: &str) -> Vec<T> {
    serde_json::from_str(&read(name)).unwrap_or_default()
}

/// Programs that change a list at once take turns, so that none loses another's entry.
pub fn change_list<T: Serialize + DeserializeOwned>(name: &str, change: impl FnOnce(&mut Vec<T>)) {
    let _lock = folder().map(|folder| access::wait_for_lock(&folder, LOCK));
    let mut list = read_list(name);
    change(&mut list);
    // A path that is not Unicode cannot be written, and then the older list stays.
    if let Ok(text) = serde_json::to_string_pretty(&list) {
        write(name, &text);
    }
}
