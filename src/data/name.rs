//! Checks participant IDs, and builds the names of study folders and session folders.

use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use uuid::Uuid;

use crate::base::text::trim;
use crate::base::time::Timestamp;
use crate::engine::session::event::{Header, Origin};
use crate::study::{IdPattern, Protocol};

pub const MAX_VISIT: u32 = 1_000_000;
const MAX_ID_LENGTH: usize = 64;
const MAX_NAME_BYTES: usize = 64;
const TIME_FORMAT: &str = "%Y%m%dT%H%M%S";

/// Why a text is not a participant ID.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum IdError {
    #[error("the participant ID is empty")]
    Empty,
    #[error("a participant ID has at most {MAX_ID_LENGTH} characters")]
    TooLong,
    #[error("a participant ID is one line with no tabs")]
    NotOneLine,
    #[error("a participant ID starts with a letter or a digit, and `{0}` does not")]
    BadStart(String),
    #[error("an ID of this study looks like {}, and `{id}` does not", pattern.first())]
    OtherForm { id: String, pattern: IdPattern },
}

/// Checks and normalises a typed participant ID. An ID may be in any script. The same letters give
/// the same ID, whether an accent was typed as part of its letter or after it.
pub fn participant_id(typed: &str) -> Result<String, IdError> {
    let id: String = trim(typed).nfc().collect();
    if id.is_empty() {
        Err(IdError::Empty)
    } else if id.chars().count() > MAX_ID_LENGTH {
        Err(IdError::TooLong)
    } else if id.contains(char::is_control) {
        Err(IdError::NotOneLine)
    } else if !id.starts_with(char::is_alphanumeric) {
        Err(IdError::BadStart(id))
    } else {
        Ok(id)
    }
}

/// Checks a typed ID as [`participant_id`] does. A real participant's ID must also fit the study's
/// `id_pattern`.
pub fn id_in(typed: &str, protocol: &Protocol, origin: Origin) -> Result<String, IdError> {
    let id = participant_id(typed)?;
    match &protocol.id_pattern {
        Some(pattern) if origin.is_real() => {
            let pattern = pattern.clone();
            pattern.fit(&id).ok_or(IdError::OtherForm { id, pattern })
        }
        _ => Ok(id),
    }
}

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
