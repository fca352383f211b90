//! Reads what is needed to resume an unfinished session, and checks that its folder can be written.

use std::fs::{self, File};
use std::path::Path;

use crate::data::access;
use crate::data::error::Error;
use crate::data::file_names::{AMENDMENTS, EVENTS, MANIFEST};
use crate::data::folder::amendments::Amendments;
use crate::data::folder::copies::{self, Copies};
use crate::data::folder::lock::lock_session;
use crate::data::folder::manifest::Manifest;
use crate::data::folder::media::{self, MissingMedia};
use crate::data::folder::stored::Stored;
use crate::engine::measure::{Layout, codebook};
use crate::engine::plan::Plan;
use crate::engine::session::event::Event;
use crate::files::FileError;
use crate::study::Assets;

/// Everything that resuming a session needs from its folder. Reading it changes nothing in the
/// folder.
pub struct Resumable {
    pub(in crate::data) stored: Stored,
    pub(in crate::data) manifest: Manifest,
    pub(in crate::data) copies: Copies,
    pub assets: Assets,
    pub missing_media: Option<MissingMedia>,
}

impl Resumable {
    /// Reads the plan, the copied files and the media of a session. `stored` must come from
    /// `Stored::open_unfinished`.
    pub fn read(stored: Stored) -> Result<Resumable, Error> {
        let manifest = Manifest::read(&stored.folder)?;
        if manifest.session.session_id != stored.scores.header.session_id {
            return Err(Error::ForeignManifest(stored.folder.join(MANIFEST)));
        }
        let has_consent = stored
            .records
            .iter()
            .any(|record| record.event == Event::Consent);
        if manifest.plan.consent.is_some() && !has_consent {
            return Err(Error::NoConsent(stored.folder));
        }
        let (assets, missing_media) = media::read(&stored.folder, &manifest.media);
        Ok(Resumable {
            assets,
            missing_media,
            copies: manifest.read_copies(&stored.folder),
            stored,
            manifest,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.stored.folder
    }

    pub fn plan(&self) -> &Plan {
        &self.manifest.plan
    }

    /// Returns the folder's copy of a file, given the name that the session file uses for it.
    pub fn attached(&self, name: &str) -> Option<&[u8]> {
        Some(copies::find(&self.copies, name)?)
    }

    /// Locks the session's folder, and checks again that the session can be resumed.
    pub(in crate::data) fn lock(&mut self) -> Result<File, Error> {
        check_rewritable(self.folder(), &Layout::of(&self.manifest.session))?;
        let lock = lock_session(self.folder())?;
        // Another window may have added to the log between reading it and taking the lock.
        if !self.stored.is_current()? {
            self.stored = Stored::open_one(self.folder())?;
        }
        self.stored.check_unfinished()?;
        // The amendments are kept with the copied files, so that they are written too if the
        // session has to continue in another folder.
        let amendments = Amendments::read(self.folder(), &self.stored.scores.header)?;
        if !amendments.rows().is_empty() {
            self.copies
                .insert(AMENDMENTS.into(), amendments.bytes().into());
        }
        Ok(lock)
    }
}

/// Fails if resuming would stop half-way because a file cannot be written, as when a spreadsheet
/// has one of the tables open.
fn check_rewritable(folder: &Path, layout: &Layout) -> Result<(), FileError> {
    access::check_writable(folder)?;
    let log = folder.join(EVENTS);
    // A log that was sealed and later lost its end is still read-only. That is no obstacle, because
    // resuming makes it writable again.
    let is_read_only = fs::metadata(&log).is_ok_and(|log| log.permissions().readonly());
    if !is_read_only {
        access::check_openable(&log)?;
    }
    for table in layout.tables() {
        access::check_openable(&folder.join(table.file_name()))?;
    }
    access::check_openable(&folder.join(MANIFEST))?;
    access::check_openable(&folder.join(codebook::FILE))
}
