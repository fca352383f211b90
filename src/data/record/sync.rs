//! Flushes the log to the disk on a separate thread, so that the window never waits for the disk.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::{io, thread};

use crate::files::sync;

/// The handle of the thread that flushes a log. The thread ends when the handle is dropped.
pub struct Syncer {
    requests: SyncSender<()>,
    failures: Receiver<io::Error>,
}

impl Syncer {
    pub fn start(log: &Path) -> io::Result<Syncer> {
        // The log is opened again, and not cloned from the writer's handle. Windows makes the users
        // of one handle take turns, so the writer would have to wait for each flush.
        let log = File::options().write(true).open(log)?;
        let (requests, requested) = sync_channel(1);
        let (failed, failures) = channel();
        thread::Builder::new().name("sync".into()).spawn(move || {
            for () in requested {
                if let Err(cause) = sync(&log)
                    && failed.send(cause).is_err()
                {
                    // The log has been closed, so there is nobody to report the failure to.
                    return;
                }
            }
        })?;
        Ok(Syncer { requests, failures })
    }

    /// Asks for a flush without waiting for it. Returns the failure of an earlier flush, if there
    /// was one.
    pub fn request(&self) -> io::Result<()> {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "a request that is already waiting will flush this write too"
        )]
        let _ = self.requests.try_send(());
        match self.failures.try_recv() {
            Ok(failure) => Err(failure),
            Err(_) => Ok(()),
        }
    }
}
