//! Reads and writes files safely, and decodes text, tables, pictures and sounds.

mod delete;
pub mod draft;
pub mod encoding;
mod error;
pub mod home;
pub mod media;
pub mod panics;
mod paths;
mod read;
pub mod table;
mod write;

pub use delete::{allow_deletion, delete_tree, unless_gone};
pub use error::{FileError, OnPath};
pub use paths::{absolute, resolved};
pub use read::{ReadError, files_in, read_limited};
pub use write::{create_parent, rename_onto, replace, rewrite, set_read_only, sync, write_to_disk};
