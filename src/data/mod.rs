//! Stored sessions: recording them, reading them back, amending them and collecting them.

mod access;
mod amend;
mod collect;
mod computer;
mod enrol;
mod error;
mod file_names;
mod folder;
pub mod import;
pub mod name;
pub mod parallel;
mod person;
pub mod preview;
mod record;
mod roster;
pub mod simulate;
mod system;
pub mod verify;

pub use access::{check_writable, scratch_file};
pub use amend::{AmendmentRequest, amend};
pub use collect::deidentify::Deidentify;
pub use collect::error::CollectError;
pub use collect::key::is_key;
pub use collect::member::Member;
pub use collect::outcome::{CollectionOutcome, Note, SessionFault};
pub use collect::{Collection, Include, Progress, Selection};
pub use computer::rescue_folders::rescue_folders;
pub use computer::{outputs, preferences};
pub use enrol::data_folders;
pub use enrol::enrolment::Enrolment;
pub use enrol::visit_warning::VisitWarning;
pub use error::{EnrolError, Error, LostGroup};
pub use folder::amendments::Amendments;
pub use folder::entry::RosterEntry;
pub use folder::manifest::Manifest;
pub use folder::media::{MissingMedia, keep_media};
pub use folder::search::find_sessions;
pub use folder::session_file::{is_session_folder, load_protocol};
pub use folder::standing::Standing;
pub use folder::stored::Stored;
pub use folder::warning::Warning;
pub use name::MAX_VISIT;
pub use person::error::WithdrawalError;
pub use person::{Person, PersonQuery, PersonsFolder};
pub use record::batch::Batch;
pub use record::recorder::Recorder;
pub use record::repair::set_aside;
pub use record::rescue::RescueCopy;
pub use record::resumable::Resumable;
pub use roster::Roster;
pub use system::wall_time;

#[cfg(test)]
mod tests;
