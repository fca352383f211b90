//! The name by which sessions record which computer ran them.

use std::fs;

use super::preferences;
use crate::base::random::{Random, draw_seed};
use crate::data::access;
use crate::files::{home, replace};

const STATION: &str = "station.txt";

const STATION_LENGTH: usize = 6;

/// Returns the station name of this installation. The name is drawn at random, because a computer's
/// host name often contains a person's name. If the name cannot be saved, each run of the program
/// gets a new one.
pub fn station() -> String {
    let drawn = Random::new(draw_seed(), &[]).consonants(STATION_LENGTH);
    kept_station(&drawn).unwrap_or(drawn)
}

/// Returns the station name that was saved earlier. If there is none, `new` is saved and returned.
fn kept_station(new: &str) -> Option<String> {
    let folder = home::local_settings_folder()?.join(preferences::FOLDER);
    let _lock = access::wait_for_lock(&folder, preferences::LOCK).ok()?;
    let kept = fs::read_to_string(folder.join(STATION)).unwrap_or_default();
    if !kept.trim().is_empty() {
        return Some(kept.trim().to_owned());
    }
    replace(&folder.join(STATION), new.as_bytes()).ok()?;
    Some(new.to_owned())
}
