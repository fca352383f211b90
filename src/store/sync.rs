//! Pushes the log to the disk on a thread of its own, so that the window never waits for it.

use std::fs::File;
use std::io;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};

pub struct Syncer {
    requests: SyncSender<()>,
    failures: Receiver<io::Error>,
}

impl Syncer {
    pub fn start(log: &File) -> io::Result<Syncer> {
        let log = log.try_clone()?;
        // One waiting request covers every write before it.
        let ((requests, requested), (failed, failures)) = (sync_channel(1), channel());
        std::thread::Builder::new()
            .name("sync".into())
            .spawn(move || {
                requested
                    .iter()
                    .filter_map(|()| log.sync_data().err())
                    .try_for_each(|cause| failed.send(cause))
            })?;
        Ok(Syncer { requests, failures })
    }

    /// Returns at once, with the failure of an earlier sync if there was one.
    pub fn request(&self) -> io::Result<()> {
        let _ = self.requests.try_send(());
        self.failures.try_recv().map_or(Ok(()), Err)
    }
}
