//! The names of the files in a session's folder.

pub const EVENTS: &str = "events.csv";
pub const SEAL: &str = "events.sha256";
pub const AMENDMENTS: &str = "amendments.csv";
pub const MANIFEST: &str = "session.json";
pub const SESSION_FILE: &str = "session.toml";
/// In a folder that a session had to leave: where it went on.
pub const MOVED: &str = "went-on-elsewhere.txt";
pub const LOCK: &str = "session.lock";
/// While a session runs: how long its trial has gone on since the last event.
pub const CLOCK: &str = "session.clock";
