//! Brings each copy of a session into the study's folder, as far as it has anything new.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use uuid::Uuid;

use super::copy::{FolderCopy, Found, SessionCopy};
use super::finds::{Finds, Pieces};
use super::outcome::{Change, Merged};
use super::refusal::Refusal;
use super::versions::Versions;
use super::{from_folder, from_pieces, update};
use crate::base::digest::sha256;
use crate::base::sync::lock;
use crate::data::file_names::{EVENTS, STRAY};
use crate::data::folder::{media, stray};
use crate::data::record::whole_files;
use crate::data::roster::withdrawn::Withdrawn;
use crate::data::{Manifest, RosterEntry, Standing, name};
use crate::files::draft::DraftFolder;
use crate::files::{OnPath, create_parent, delete_tree, replace};
use crate::study::Protocol;

/// A study's folder that is being collected into. The study must be locked.
pub struct Destination<'a> {
    pub data: &'a Path,
    /// The sessions that the study had before.
    pub stored: BTreeMap<Uuid, &'a RosterEntry>,
    pub withdrawn: &'a Withdrawn,
    pub versions: Versions<'a>,
    pub finds: &'a Finds,
    pub draft: DraftFolder,
    /// Sessions share their media, so only one thread at a time stores any.
    pub media_turn: Mutex<()>,
}

/// The merging of one session.
struct Merging<'a> {
    destination: &'a Destination<'a>,
    found: &'a Found,
    /// The session's folder in the study, once it has one.
    folder: Option<PathBuf>,
    /// Where a copy is written while it is checked.
    draft: PathBuf,
    /// The rows of each copy that came after a missing one, with the number of rows before that.
    gaps: Vec<(&'a Path, usize, String)>,
    merged: Merged,
}

impl Destination<'_> {
    pub fn merge(&self, found: &Found) -> Merged {
        let stored = self.stored.get(&found.session);
        let mut merging = Merging {
            destination: self,
            found,
            folder: stored.map(|entry| entry.folder.clone()),
            draft: self.draft.path().join(found.session.to_string()),
            gaps: vec![],
            merged: Merged::default(),
        };
        for copy in &found.copies {
            let taken = match copy {
                SessionCopy::Folder(folder) => merging.take_folder(folder),
                SessionCopy::Pieces(pieces) => merging.take_pieces(pieces),
            };
            let cleared = delete_tree(&merging.draft).map_err(Refusal::from);
            if let Err(cause) = taken.and(cleared) {
                merging.merged.refusals.push((copy.path().into(), cause));
            }
        }
        merging.finish()
    }
}

impl<'a> Merging<'a> {
    fn take_folder(&mut self, copy: &FolderCopy) -> Result<(), Refusal> {
        let spool = &self.destination.finds.spool;
        let log = copy.read(EVENTS, spool)?;
        let rows = log
            .splitn(2, |&byte| byte == b'\n')
            .nth(1)
            .unwrap_or_default();
        if !self.has_already(rows) {
            fs::create_dir(&self.draft).cannot("create", &self.draft)?;
            let warnings = &mut self.merged.warnings;
            let Some(manifest) = from_folder::write(copy, spool, &self.draft, warnings)? else {
                return Ok(());
            };
            self.store(&manifest, self.destination.versions.present, &copy.path)?;
        }
        self.merged.note(Change::None);
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        if copy.files.contains_key(STRAY) {
            update::add_stray_file(folder, &copy.read(STRAY, spool)?, &mut self.merged)?;
        }
        update::amendments(folder, &copy.amendments, &mut self.merged)
    }

    fn take_pieces(&mut self, pieces: &'a Pieces) -> Result<(), Refusal> {
        let Destination {
            finds,
            versions,
            withdrawn,
            stored,
            ..
        } = self.destination;
        let joined = from_pieces::join(pieces, &finds.spool)?;
        if !joined.after_gap.is_empty() {
            let before = joined.rows.lines().count();
            self.gaps.push((&pieces.path, before, joined.after_gap));
        }
        let (Some((ticket, _)), Some(owner)) = (&pieces.start, &self.found.owner) else {
            return Ok(());
        };
        if !self.has_already(joined.rows.as_bytes()) {
            let protocol = versions.get(&ticket.version)?;
            let withdrawn_before = match stored.get(&self.found.session) {
                Some(entry) => entry.header.withdrawn_before,
                None => withdrawn.marks_of(owner.origin, &owner.id),
            };
            fs::create_dir(&self.draft).cannot("create", &self.draft)?;
            let manifest = from_pieces::write(
                &joined.rows,
                ticket,
                protocol,
                withdrawn_before,
                &self.draft,
            )?;
            self.store(&manifest, protocol, &pieces.path)?;
        }
        self.merged.note(Change::None);
        Ok(())
    }

    fn has_already(&self, rows: &[u8]) -> bool {
        self.folder
            .as_ref()
            .is_some_and(|folder| update::has_rows(folder, rows))
    }

    /// Moves the copy in the draft into the study. A new session appears whole or not at all.
    fn store(
        &mut self,
        manifest: &Manifest,
        protocol: &Protocol,
        source: &Path,
    ) -> Result<(), Refusal> {
        let header = &manifest.session;
        if header.session_id != self.found.session || header.study != protocol.study {
            return Err(Refusal::ForeignStart);
        }
        let new_folder =
            || name::session_folder(self.destination.data, header, manifest.clock_anchor);
        let folder = self.folder.clone().unwrap_or_else(new_folder);
        self.store_media(&folder, manifest, protocol, source)?;
        self.destination.draft.check_whole()?;
        if self.folder.is_some() {
            return update::from_draft(&folder, &self.draft, source, &mut self.merged);
        }
        fs::rename(&self.draft, &folder).cannot("create", &folder)?;
        whole_files::close_if_sealed(&folder);
        whole_files::sync_folders(&folder);
        self.folder = Some(folder);
        self.merged.note(Change::Added);
        Ok(())
    }

    /// Takes each missing picture and sound from the study's own files, or from the sources.
    fn store_media(
        &mut self,
        folder: &Path,
        manifest: &Manifest,
        protocol: &Protocol,
        source: &Path,
    ) -> Result<(), Refusal> {
        let finds = self.destination.finds;
        let _turn = lock(&self.destination.media_turn);
        for (name, entry) in &manifest.media {
            let path = media::path_of(folder, name, &entry.sha256);
            if path.exists() {
                continue;
            }
            let is_it = |bytes: &Vec<u8>| sha256(bytes) == entry.sha256;
            let of_study = protocol
                .source
                .assets
                .get(name)
                .map(|asset| asset.bytes.to_vec());
            let found = || {
                finds
                    .spool
                    .read(finds.media.get(&entry.sha256)?)
                    .ok()
                    .filter(is_it)
            };
            let beside = || media::original(source, name, entry);
            if let Some(bytes) = of_study.filter(is_it).or_else(found).or_else(beside) {
                create_parent(&path)?;
                replace(&path, &bytes)?;
            } else {
                self.merged.warnings.push(format!(
                    "some sessions were run with a version of {name} that has not been found. Copy \
                     it from the folder `media` beside them on their own computer"
                ));
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Merged {
        // Another tab has usually sent the same rows, with those before them.
        for (path, before, rows) in &self.gaps {
            let folder = self.folder.as_ref();
            if folder.is_none_or(|folder| !stray::not_in_log(folder, rows).is_empty()) {
                self.merged
                    .refusals
                    .push((path.into(), Refusal::Gap(*before)));
            }
        }
        if let Some(folder) = &self.folder {
            self.merged.is_unfinished = Standing::of(folder) != Standing::Complete;
            self.merged.owner.clone_from(&self.found.owner);
        }
        self.merged
    }
}
