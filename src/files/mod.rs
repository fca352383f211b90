//! Reads and writes files safely, and decodes text, tables, pictures and sounds.

mod delete;
pub mod draft;
pub mod encoding;
mod error;
pub mod home;
mod lock;
pub mod media;
pub mod panics;
mod paths;
mod read;
pub mod table;
mod write;

pub use delete::{allow_deletion, delete_file, delete_tree};
pub use error::{FileError, OnPath};
pub use lock::{is_locked, lock_file, wait_for_lock};
pub use paths::{absolute, resolved};
pub use read::{ReadError, files_in, read_limited};
pub use write::{
    create_parent, free_place_beside, rename_onto, replace, rewrite, set_aside, set_read_only,
    sync, write_to_disk,
};
