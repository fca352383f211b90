//! Keeps a copy of a session in a rescue folder for as long as its own folder cannot be written.

use std::fs::DirBuilder;
use std::io;
use std::path::Path;

use super::threaded::ThreadedRecorder;
use crate::data::computer::rescue_folders::rescue_folders;
use crate::engine::session::event::Record;
use crate::files::{OnPath, resolved};

impl ThreadedRecorder {
    /// Writes the whole session to the first rescue folder that works, and returns the recorder of
    /// that copy. If the program is killed, the copy stays there and can be resumed.
    pub fn rescue_copy(&self, records: &[Record]) -> Option<ThreadedRecorder> {
        rescue_folders().into_iter().find_map(|rescue| {
            let data = rescue.clone();
            let prepare = move |failed: &Path| Ok(prepare(&data, failed).cannot("create", &data)?);
            self.copy_to(&rescue, records, prepare).ok()
        })
    }
}

/// Creates a rescue folder, unless it holds the folder that has failed. Only this user can read it,
/// because the temporary folder may be shared by all users.
fn prepare(rescue: &Path, failed: &Path) -> io::Result<()> {
    if failed.starts_with(resolved(rescue)) {
        return Err(io::Error::other("it has just failed"));
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(rescue)
}
