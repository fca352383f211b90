//! Session folders: creating them, appending to them, reading them back and checking them.

mod collection;
mod copies;
mod file;
mod growing;
pub mod log;
mod manifest;
pub mod name;
mod recorder;
mod roster;
mod stored;
mod sync;
pub mod verify;

pub use collection::{Collection, Include, Remarks};
pub use copies::{load_protocol, stored_name};
pub use file::{check_writable, replace, scratch_file};
pub use manifest::Manifest;
pub use recorder::Recorder;
pub use roster::{Enrolment, Entry, Roster, Standing};
pub use stored::{Stored, find_sessions};

const EVENTS: &str = "events.csv";
const SEAL: &str = "events.sha256";
const MANIFEST: &str = "session.json";
const SESSION_FILE: &str = "session.toml";
/// In a folder that a session had to leave: where it went on.
const MOVED: &str = "went-on-elsewhere.txt";
const LOCK: &str = "session.lock";

#[cfg(test)]
mod tests;
