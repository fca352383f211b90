//! The folders for lab computers that share no drive.

use std::num::NonZeroUsize;
use std::path::Path;

use serde_json::json;

use super::{Error, Package, Request};
use crate::data::{Packaged, first_id, name};
use crate::files::{create_parent, replace};
use crate::study::{DEFAULT_DATA, STATION_FILE, Station};

/// The stations' names in a study that has no `id_pattern`. P is left to the researcher's own
/// computer, and I and O look like digits.
const LETTERS: &str = "ABCDEFGHJKLMNQRSTUVWXYZ";

/// Writes each station's folder. One that is there already is brought up to date, and keeps its
/// sessions.
pub fn write(request: &Request, record: &Packaged) -> Result<Package, Error> {
    let protocol = request.protocol;
    let pattern = protocol.id_pattern.as_ref();
    let candidates = match pattern {
        Some(pattern) => pattern.prefixes(),
        None => LETTERS.chars().map(String::from).collect(),
    };
    let mut names = record.free_station_names(protocol, candidates)?;
    let count = NonZeroUsize::new(request.stations).filter(|count| count.get() <= names.len());
    let count = count.ok_or(Error::StationCount(names.len()))?;
    names.truncate(count.get());
    let seed = record.random_for("stations")?.seed();
    let station = |(index, name)| Station {
        name,
        index,
        count,
        seed,
    };
    let stations = Vec::from_iter(names.iter().cloned().enumerate().map(station));
    let folder_of = |station: &Station| {
        request
            .out
            .join(name::safe(&format!("station-{}", station.name)))
    };
    for folder in stations.iter().map(folder_of) {
        if Station::in_folder(&folder).is_ok_and(|own| own.is_some_and(|own| own.seed != seed)) {
            return Err(Error::Occupied(folder));
        }
    }
    record.keep_stations(&names)?;
    let file_name = Path::new(request.file.file_name().unwrap_or_default());
    let mut written = Vec::new();
    for station in &stations {
        let folder = folder_of(station);
        // This comes first, because a session file without it would give out anybody's IDs.
        let path = folder.join(STATION_FILE);
        create_parent(&path)?;
        replace(&path, format!("{:#}\n", json!(station)).as_bytes())?;
        protocol.source.write_copy(&folder, file_name)?;
        let first = first_id(pattern, Some(&station.name));
        written.push(format!("wrote {}, for IDs from {first}", folder.display()));
    }
    let mut notes = vec![format!(
        "copy one whole folder to each computer, and open {} from it there. Its sessions go to the \
         folder `{DEFAULT_DATA}` inside it, and you collect them from there",
        file_name.display()
    )];
    if protocol.visits > Some(1) {
        notes.push(
            "before somebody returns to another station, collect their earlier visits into that \
             station too"
                .into(),
        );
    }
    notes.push(
        "anybody who can open a station's folder can read the whole session file, and its sessions"
            .into(),
    );
    Ok(Package { written, notes })
}
