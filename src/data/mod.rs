//! Session folders: creating them, appending to them, reading them back and checking them.

mod amendments;
mod append_only;
mod assign;
mod batch;
mod collection;
mod copies;
pub mod data_folders;
mod error;
mod file;
pub mod import;
mod lost_groups;
mod manifest;
mod media;
mod moves;
pub mod name;
mod next_id;
mod outcome;
pub mod outputs;
pub mod parallel;
mod person;
mod places;
pub mod preferences;
pub mod preview;
mod recorder;
mod repeats;
mod rescue;
mod resumable;
mod roster;
mod seal;
mod search;
pub mod simulate;
mod stored;
mod sync;
mod tables;
mod time_used;
pub mod verify;
mod visits;
mod withdrawn;

pub use amendments::{Amendments, Change, amend};
pub use assign::Enrolment;
pub use batch::Batch;
pub use collection::{Collection, Deidentify, Include, Member, Progress, Selection, is_key};
pub use copies::{is_session_folder, load_protocol};
pub use error::{Error, traceable};
pub use file::{check_writable, scratch_file, set_aside};
pub use lost_groups::LostGroup;
pub use manifest::Manifest;
pub use media::{MissingMedia, keep_media};
pub use outcome::{CollectionOutcome, Note, Warning};
pub use person::{Person, PersonsFolder, Sought};
pub use places::GroupCounts;
pub use recorder::Recorder;
pub use rescue::{RescueCopy, rescue_folders};
pub use resumable::Resumable;
pub use roster::{Roster, RosterEntry, Standing};
pub use search::find_sessions;
pub use stored::Stored;
pub use visits::VisitWarning;
use withdrawn::Withdrawn;

pub const MAX_VISIT: u32 = 1_000_000;

const EVENTS: &str = "events.csv";
const SEAL: &str = "events.sha256";
const AMENDMENTS: &str = "amendments.csv";
const MANIFEST: &str = "session.json";
const SESSION_FILE: &str = "session.toml";
/// In a folder that a session had to leave: where it went on.
const MOVED: &str = "went-on-elsewhere.txt";
const LOCK: &str = "session.lock";
/// While a session runs: how long its trial has gone on since the last event.
const CLOCK: &str = "session.clock";
/// In a study's folder. Whoever adds a session or deletes one holds it.
const STUDY_LOCK: &str = ".enrol.lock";

#[cfg(test)]
mod tests;
