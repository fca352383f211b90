//! The names of the files in a session's folder.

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
