//! Pushes the log to the disk on a thread of its own, so that the window never waits for it.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::{io, thread};

use crate::files::sync;

/// The handle of that thread, which ends when this is dropped.
pub struct Syncer {
    requests: SyncSender<()>,
    failures: Receiver<io::Error>,
}

impl Syncer {
    pub fn start(log: &Path) -> io::Result<Syncer> {
        // Not a copy of the window's handle: Windows lets the users of one take turns.
        let log = File::options().write(true).open(log)?;
        let (requests, requested) = sync_channel(1);
        let (failed, failures) = channel();
        thread::Builder::new().name("sync".into()).spawn(move || {
            for () in requested {
                if let Err(cause) = sync(&log)
                    && failed.send(cause).is_err()
                {
                    // The file has been closed, so nobody is left to tell.
                    return;
                }
            }
        })?;
        Ok(Syncer { requests, failures })
    }

    /// Returns at once, with the failure of an earlier sync if there was one.
    pub fn request(&self) -> io::Result<()> {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "if a request is waiting already, it covers every write before it"
        )]
        let _ = self.requests.try_send(());
        match self.failures.try_recv() {
            Ok(failure) => Err(failure),
            Err(_) => Ok(()),
        }
    }
}
