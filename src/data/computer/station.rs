//! The name by which sessions record which computer ran them.

use std::fs;

use super::preferences;
use crate::base::random::{Random, draw_seed};
use crate::data::access;
use crate::files::{home, replace};

const STATION: &str = "station.txt";

const STATION_LENGTH: usize = 6;

/// The name of this installation. It is drawn, because a host's name often holds a person's. If it
/// cannot be kept, each run has a name of its own.
pub fn station() -> String {
    let drawn = Random::new(draw_seed(), &[]).consonants(STATION_LENGTH);
    kept_station(&drawn).unwrap_or(drawn)
}

/// The name that was kept before, or else `new`, which is then kept.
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
