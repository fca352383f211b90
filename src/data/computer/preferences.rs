//! Reads and writes small files in the user's settings folder.
//!
//! Failures are ignored here, because a home folder that cannot be read or written is no reason to
//! stop a session.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::random::Random;
use crate::data::system::draw_seed;
use crate::files::{home, replace, wait_for_lock};

const FOLDER: &str = "hanoi-lab";
const LOCK: &str = "settings.lock";
const STATION: &str = "station.txt";
const STATION_LENGTH: usize = 6;

fn folder() -> Option<PathBuf> {
    Some(home::settings_folder()?.join(FOLDER))
}

/// Reads a settings file. The text is empty if there is no such file, as on a first launch.
pub fn read(name: &str) -> String {
    let Some(folder) = folder() else {
        return String::new();
    };
    fs::read_to_string(folder.join(name)).unwrap_or_default()
}

pub fn remove(name: &str) {
    if let Some(folder) = folder() {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the file is usually not there"
        )]
        let _ = fs::remove_file(folder.join(name));
    }
}

pub fn write(name: &str, text: &str) {
    if let Some(folder) = folder()
        && fs::create_dir_all(&folder).is_ok()
    {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "failing to save a setting must not fail the work itself"
        )]
        let _ = replace(&folder.join(name), text.as_bytes());
    }
}

/// Reads a list from a JSON settings file. A file that is missing or damaged counts as an empty
/// list.
pub fn read_list<T: DeserializeOwned>(name: &str) -> Vec<T> {
    serde_json::from_str(&read(name)).unwrap_or_default()
}

/// Changes the list in a JSON settings file. The file is locked meanwhile, so that two programs
/// that change it at once do not lose each other's entries.
pub fn change_list<T: Serialize + DeserializeOwned>(name: &str, change: impl FnOnce(&mut Vec<T>)) {
    let _lock = folder().map(|folder| wait_for_lock(&folder, LOCK));
    let mut list = read_list(name);
    change(&mut list);
    // JSON cannot hold a path that is not Unicode. In that case the file keeps its earlier list.
    if let Ok(text) = serde_json::to_string_pretty(&list) {
        write(name, &text);
    }
}

/// Returns the station name of this installation. The name is drawn at random, because a computer's
/// host name often contains a person's name. If the name cannot be saved, each run of the program
/// gets a new one.
pub fn station() -> String {
    let drawn = Random::new(draw_seed(), &[]).consonants(STATION_LENGTH);
    kept_station(&drawn).unwrap_or(drawn)
}

/// Returns the station name that was saved earlier. If there is none, `new` is saved and returned.
fn kept_station(new: &str) -> Option<String> {
    let folder = home::local_settings_folder()?.join(FOLDER);
    let _lock = wait_for_lock(&folder, LOCK).ok()?;
    let kept = fs::read_to_string(folder.join(STATION)).unwrap_or_default();
    if !kept.trim().is_empty() {
        return Some(kept.trim().to_owned());
    }
    replace(&folder.join(STATION), new.as_bytes()).ok()?;
    Some(new.to_owned())
}
