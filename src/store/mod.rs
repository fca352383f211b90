//! Session folders: creating them, appending to them, reading them back and checking them.

mod amendments;
mod append_only;
mod assign;
mod collection;
mod copies;
mod error;
mod file;
pub mod log;
mod manifest;
mod media;
pub mod name;
mod next_id;
mod person;
mod places;
pub mod preferences;
mod recorder;
mod remarks;
mod rescue;
mod resumable;
mod roster;
mod seal;
mod search;
mod stored;
mod sync;
mod tables;
pub mod verify;
mod visits;

pub use amendments::{Amendments, Change, amend};
pub use assign::Enrolment;
pub use collection::{Collection, Include, Member, Progress, Selection, is_key};
pub use copies::{is_session_folder, load_protocol};
pub use error::Error;
pub use file::{allow_deletion, check_writable, scratch_file, set_aside};
pub use manifest::Manifest;
pub use media::{MissingMedia, keep_media};
pub use person::{Person, PersonsFolder, Sought};
pub use places::Places;
pub use recorder::Recorder;
pub use remarks::{Note, Remarks, Warning};
pub use rescue::rescue_folders;
pub use resumable::Resumable;
pub use roster::{Roster, RosterEntry, Standing};
pub use search::find_sessions;
pub use stored::Stored;
pub use visits::VisitDoubt;

pub const MAX_VISIT: u32 = 1_000_000;

const EVENTS: &str = "events.csv";
const SEAL: &str = "events.sha256";
const AMENDMENTS: &str = "amendments.csv";
const MANIFEST: &str = "session.json";
const SESSION_FILE: &str = "session.toml";
/// In a folder that a session had to leave: where it went on.
const MOVED: &str = "went-on-elsewhere.txt";
const LOCK: &str = "session.lock";

#[cfg(test)]
mod tests;
