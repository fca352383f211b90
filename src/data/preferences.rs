//! Small files in the user's settings folder. They are only a convenience, so a home folder that
//! cannot be read or written is no reason to stop a session.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::file;
use crate::base::random::{Random, draw_seed};
use crate::files::home;
use crate::files::replace;

const FOLDER: &str = "hanoi-lab";
const LOCK: &str = "settings.lock";
const STATION: &str = "station.txt";
const STATION_LENGTH: usize = 6;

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
    let _lock = folder().map(|folder| file::wait_for_lock(&folder, LOCK));
    let mut list = read_list(name);
    change(&mut list);
    // A path that is not Unicode cannot be written, and then the older list stays.
    if let Ok(text) = serde_json::to_string_pretty(&list) {
        write(name, &text);
    }
}

/// The name of this installation. It is drawn, because a host's name often holds a person's. If it
/// cannot be kept, each run has a name of its own.
pub fn station() -> String {
    let drawn = Random::new(draw_seed(), &[]).consonants(STATION_LENGTH);
    kept_station(&drawn).unwrap_or(drawn)
}

/// The name that was kept before, or else `new`, which is then kept.
fn kept_station(new: &str) -> Option<String> {
    let folder = home::local_settings_folder()?.join(FOLDER);
    let _lock = file::wait_for_lock(&folder, LOCK).ok()?;
    let kept = fs::read_to_string(folder.join(STATION)).unwrap_or_default();
    if !kept.trim().is_empty() {
        return Some(kept.trim().to_owned());
    }
    replace(&folder.join(STATION), new.as_bytes()).ok()?;
    Some(new.to_owned())
}
