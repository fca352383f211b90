//! A station: one of several lab computers that run a study and share no drive.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Error, MAX_BYTES};
use crate::files::{encoding, read_limited};

/// The file beside a session file that makes its folder a station's.
pub const STATION_FILE: &str = "hanoi-station.json";

/// The contents of hanoi-station.json.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Station {
    /// The station's name, with which each of its participant IDs begins.
    pub name: String,
    /// The station's position among all the study's stations, from 0, and how many there are.
    pub index: usize,
    pub count: std::num::NonZeroUsize,
    /// The secret seed that all the study's stations share.
    pub seed: u64,
}

impl Station {
    /// Reads the station whose folder this is, if it is one's.
    pub fn in_folder(folder: &Path) -> Result<Option<Station>, Error> {
        let path = folder.join(STATION_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let text = encoding::decode(&read_limited(&path, MAX_BYTES)?).text;
        serde_json::from_str(&text).map_err(|cause| Error::DamagedStation(path, cause.to_string()))
    }
}
