//! The names of the files in a session's folder.

use crate::engine::measure::{DataTable, codebook};

pub const EVENTS: &str = "events.csv";
pub const SEAL: &str = "events.sha256";
pub const AMENDMENTS: &str = "amendments.csv";
pub const MANIFEST: &str = "session.json";
pub const SESSION_FILE: &str = "session.toml";
/// The note in a folder that a session had to leave, which holds the path of the folder where it
/// continued.
pub const CONTINUATION_NOTE: &str = "went-on-elsewhere.txt";
pub const LOCK: &str = "session.lock";
/// The file in which a running session notes how long its trial has lasted since the last event.
pub const CLOCK: &str = "session.clock";
/// The file that says which browser may continue a session.
pub const BROWSER: &str = "browser.json";
/// The server's own times of receipt of a session's rows.
pub const RECEIPTS: &str = "receipts.csv";
/// The rows of a copy of the session that went on differently from the log.
pub const STRAY: &str = "stray.csv";

/// Lists every name that the program gives a file in a session's folder, apart from the copies of
/// the files that the session file names.
pub fn own_files() -> Vec<String> {
    let fixed = [
        EVENTS,
        SEAL,
        AMENDMENTS,
        MANIFEST,
        SESSION_FILE,
        CONTINUATION_NOTE,
        LOCK,
        CLOCK,
        BROWSER,
        RECEIPTS,
        STRAY,
        codebook::FILE,
    ];
    let mut names = fixed.map(String::from).to_vec();
    names.extend(DataTable::ALL.map(DataTable::file_name));
    names
}
