//! Keeps a copy of a session in a rescue folder for as long as its own folder cannot be written.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};

use super::recorder::Recorder;
use crate::data::computer::relocations;
use crate::data::computer::rescue_folders::rescue_folders;
use crate::engine::session::Session;
use crate::files::{delete_tree, resolved};

/// A complete copy of a session's folder in a rescue folder. If the program is killed, the copy
/// stays there and can be resumed.
pub struct RescueCopy(Recorder);

impl RescueCopy {
    /// Writes the session to the first rescue folder that works, other than the folder that has
    /// just failed. Returns `None` if none works.
    pub fn write(failed: &Recorder, session: &Session) -> Option<RescueCopy> {
        let mut others = rescue_folders();
        others.retain(|rescue| !resolved(failed.folder()).starts_with(resolved(rescue)));
        let copy = others.iter().find_map(|rescue| {
            create_private(rescue).ok()?;
            failed.copy_to(rescue, session).ok()
        })?;
        relocations::remember(session.header().session_id, failed.folder(), copy.folder());
        Some(RescueCopy(copy))
    }

    pub fn folder(&self) -> &Path {
        self.0.folder()
    }

    /// Adds the session's new records to the copy. Returns `None` if that fails.
    pub fn updated(mut self, session: &Session) -> Option<RescueCopy> {
        self.0.save(session).is_ok().then_some(self)
    }

    /// Closes the copy and returns its path, so that the session itself can continue in that
    /// folder.
    pub fn release(self) -> PathBuf {
        self.folder().to_owned()
    }

    /// Deletes a copy that has been released, once the session is safe somewhere else.
    pub fn delete(folder: &Path) {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "a leftover copy is not counted twice, and a withdrawal finds it"
        )]
        let _ = delete_tree(folder);
    }
}

/// Creates a folder that only this user can read, because the temporary folder may be shared by all
/// users.
fn create_private(folder: &Path) -> std::io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
