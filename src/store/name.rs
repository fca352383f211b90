//! IDs as they are stored, and as they appear in the names of folders.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::session::event::Header;
use crate::table::text::trim;
use crate::time::Timestamp;

const MAX_ID_LENGTH: usize = 64;

/// An ID is text in any script. The same letters give the same ID however they were composed.
pub fn participant_id(typed: &str) -> Result<String, String> {
    let id: String = trim(typed).nfc().collect();
    match id.chars().count() {
        0 => Err("the participant ID is empty".into()),
        length if length > MAX_ID_LENGTH => Err(format!(
            "a participant ID has at most {MAX_ID_LENGTH} characters"
        )),
        _ if id.contains(char::is_control) => {
            Err("a participant ID is one line with no tabs".into())
        }
        _ if !id.starts_with(char::is_alphanumeric) => Err(format!(
            "a participant ID starts with a letter or a digit, and `{id}` does not"
        )),
        _ => Ok(id),
    }
}

/// Advice for an ID that a spreadsheet would turn into another.
pub fn id_hint(id: &str) -> Option<String> {
    let id = trim(id);
    let is_mangled =
        id.len() > 1 && id.starts_with('0') && id.bytes().all(|byte| byte.is_ascii_digit());
    is_mangled.then(|| {
        format!("{id} is kept as typed, but spreadsheets drop leading zeros. P{id} survives them.")
    })
}

/// One short path component that every system accepts.
pub fn safe(text: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || is_combining_mark(c) || c == '-';
    let mut name: String = text
        .chars()
        .map(|c| if is_kept(c) { c } else { '_' })
        .collect();
    name.truncate(name.floor_char_boundary(64));
    let upper = name.to_uppercase();
    let is_port = |port: &str| {
        upper
            .strip_prefix(port)
            .is_some_and(|number| number.chars().count() == 1)
    };
    if ["", "CON", "PRN", "AUX", "NUL"].contains(&upper.as_str())
        || is_port("COM")
        || is_port("LPT")
    {
        name.push('_');
    }
    name
}

pub fn study_folder(data: &Path, study: &str) -> PathBuf {
    data.join(safe(study))
}

pub fn session_folder(data: &Path, header: &Header, started: Timestamp) -> PathBuf {
    let (id, time) = (
        header.session_id.as_fields().0,
        started.format("%Y%m%dT%H%M%S"),
    );
    let name = format!(
        "{}_v{}_{time}_{id:08x}",
        safe(&header.participant_id),
        header.visit
    );
    study_folder(data, &header.study).join(name)
}

/// The data folders of last resort.
pub fn refuges() -> Vec<PathBuf> {
    dirs::home_dir()
        .into_iter()
        .chain([std::env::temp_dir()])
        .map(|folder| folder.join("hanoi-rescue"))
        .collect()
}
