//! Builds the names of study folders and session folders.

use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;
use unicode_normalization::char::is_combining_mark;
use uuid::Uuid;

use crate::base::text::trim;
use crate::base::time::Timestamp;
use crate::engine::session::event::Header;

pub const MAX_VISIT: u32 = 1_000_000;
const MAX_NAME_BYTES: usize = 64;
const TIME_FORMAT: &str = "%Y%m%dT%H%M%S";

/// Returns advice if a spreadsheet would change this ID, as it changes 007 to 7.
pub fn id_hint(id: &str) -> Option<String> {
    let id = trim(id);
    let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
    let has_leading_zero = id.len() > 1 && id.starts_with('0');
    (is_number && has_leading_zero).then(|| {
        format!("{id} is kept as typed, but spreadsheets drop leading zeros. An ID such as P{id} avoids that.")
    })
}

/// Turns any text into a short file name that every operating system accepts.
pub fn safe(text: &str) -> String {
    let kept_or_blanked = |character: char| {
        let is_kept = character.is_alphanumeric() || is_combining_mark(character);
        if is_kept || character == '-' {
            character
        } else {
            '_'
        }
    };
    let mut name: String = text.chars().map(kept_or_blanked).collect();
    name.truncate(name.floor_char_boundary(MAX_NAME_BYTES));
    if name.is_empty() || is_windows_device(&name) {
        name.push('_');
    }
    name
}

fn is_windows_device(name: &str) -> bool {
    let name = name.to_uppercase();
    let port_number = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    let is_port = port_number.is_some_and(|number| number.chars().count() == 1);
    is_port || ["CON", "PRN", "AUX", "NUL"].contains(&name.as_str())
}

pub fn study_folder(data: &Path, study: &str) -> PathBuf {
    data.join(safe(study))
}

/// The folder in which the window keeps a study's exports and its report. Its name has a dot, so it
/// can never be the name of a study's own folder.
pub fn results_folder(study_folder: &Path) -> PathBuf {
    study_folder.with_added_extension("results")
}

/// Returns the participant ID in a session folder's name, in the form that [`safe`] gave it.
/// Returns `None` if the folder is not named like a session's.
pub fn id_in_folder_name(folder: &Path) -> Option<&str> {
    let parts: Vec<&str> = folder.file_name()?.to_str()?.rsplitn(4, '_').collect();
    let [short_id, time, visit, id] = parts[..] else {
        return None;
    };
    let is_time = NaiveDateTime::parse_from_str(time, TIME_FORMAT).is_ok();
    (is_time && visit.starts_with('v') && u32::from_str_radix(short_id, 16).is_ok()).then_some(id)
}

pub fn session_folder(data: &Path, header: &Header, started: Timestamp) -> PathBuf {
    let participant = safe(&header.participant_id);
    let time = started.format(TIME_FORMAT);
    let ending = folder_ending(header.session_id);
    let name = format!("{participant}_v{}_{time}{ending}", header.visit);
    study_folder(data, &header.study).join(name)
}

/// Whether a folder has the name that this session was stored under.
pub fn is_folder_of(folder: &Path, session_id: Uuid) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(&folder_ending(session_id))
}

fn folder_ending(session_id: Uuid) -> String {
    let (short_id, ..) = session_id.as_fields();
    format!("_{short_id:08x}")
}
