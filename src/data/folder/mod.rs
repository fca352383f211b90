//! One session's folder: the files in it, and how they are found and read back.

pub mod amendment;
pub mod amendments;
pub mod browser;
pub mod continuation;
pub mod copies;
pub mod entry;
pub mod lock;
pub mod manifest;
pub mod media;
pub mod receipts;
pub mod seal;
pub mod search;
pub mod session_file;
pub mod standing;
pub mod stored;
pub mod stray;
pub mod time_used;
pub mod unfinished_import;
pub mod warning;
