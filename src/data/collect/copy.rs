//! Sorts what has been found into sessions, each with all its copies, and says whose they are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;
use uuid::Uuid;

use super::finds::{Finds, Pieces};
use super::outcome::Outcome;
use super::owner::Owner;
use super::refusal::Refusal;
use super::spool::{Content, Spool};
use crate::base::time::Timestamp;
use crate::data::Amendments;
use crate::data::file_names::{AMENDMENTS, EVENTS, MANIFEST};
use crate::data::folder::manifest::check_format_of;
use crate::engine::log;
use crate::engine::session::event::{Event, Header};
use crate::files::encoding;

/// One session, as the sources have it.
pub struct Found {
    pub session: Uuid,
    /// This is `None` if only later pieces of the session have been found.
    pub owner: Option<Owner>,
    /// The copies, the largest first.
    pub copies: Vec<SessionCopy>,
}

/// One copy of a session.
pub enum SessionCopy {
    Folder(FolderCopy),
    Pieces(Pieces),
}

/// A session's folder from another computer.
pub struct FolderCopy {
    pub path: PathBuf,
    pub files: BTreeMap<String, Content>,
    pub amendments: Amendments,
}

/// As much of session.json as says whose it is.
#[derive(Deserialize)]
struct ManifestStart {
    session: Header,
    clock_anchor: Timestamp,
    files: BTreeMap<String, String>,
}

type Identified = Result<(Uuid, Option<Owner>, SessionCopy), Box<(PathBuf, Refusal)>>;

impl Found {
    /// Takes the copies out of `finds`, and returns the sessions of this study, oldest first.
    pub fn all(finds: &mut Finds, study: &str, outcome: &mut Outcome) -> Vec<Found> {
        let folders = std::mem::take(&mut finds.folders).into_par_iter();
        let pieces = std::mem::take(&mut finds.pieces).into_par_iter();
        let spool = &finds.spool;
        let folders = folders.map(|(path, files)| identify_folder(path, files, spool));
        let pieces = pieces.map(|((session, _), pieces)| identify_pieces(session, pieces, spool));
        let mut sessions = BTreeMap::<Uuid, Found>::new();
        for identified in folders.chain(pieces).collect::<Vec<Identified>>() {
            let (session, owner, copy) = match identified {
                Ok(identified) => identified,
                Err(refused) => {
                    let (path, cause) = *refused;
                    outcome.refuse(&path, &cause);
                    continue;
                }
            };
            let new = || Found {
                session,
                owner: None,
                copies: vec![],
            };
            let found = sessions.entry(session).or_insert_with(new);
            let none = Amendments::default();
            let precedence = |copy: &SessionCopy| copy.amendments().unwrap_or(&none).precedence();
            let mut others = found.copies.iter();
            let is_most_amended = others.all(|other| precedence(other) < precedence(&copy));
            if owner.is_some() && (found.owner.is_none() || is_most_amended) {
                found.owner = owner;
            }
            found.copies.push(copy);
        }
        let mut sessions = Vec::from_iter(sessions.into_values());
        sessions.retain(|found| match &found.owner {
            Some(owner) if owner.study != study => {
                outcome.add_of_other_study(&owner.study, found.copies[0].path());
                false
            }
            _ => true,
        });
        for found in &mut sessions {
            found
                .copies
                .sort_by_cached_key(|copy| std::cmp::Reverse(copy.size()));
        }
        sessions.sort_by_key(|found| found.owner.as_ref().map(|owner| owner.started));
        sessions
    }
}

impl SessionCopy {
    pub fn path(&self) -> &Path {
        match self {
            SessionCopy::Folder(folder) => &folder.path,
            SessionCopy::Pieces(pieces) => &pieces.path,
        }
    }

    pub fn amendments(&self) -> Option<&Amendments> {
        match self {
            SessionCopy::Folder(folder) => Some(&folder.amendments),
            SessionCopy::Pieces(_) => None,
        }
    }

    fn size(&self) -> u64 {
        match self {
            SessionCopy::Folder(folder) => folder.files.get(EVENTS).map_or(0, Content::length),
            SessionCopy::Pieces(pieces) => pieces
                .rows
                .iter()
                .map(|range| range.end - range.start)
                .sum(),
        }
    }
}

impl FolderCopy {
    pub fn read(&self, name: &'static str, spool: &Spool) -> Result<Vec<u8>, Refusal> {
        spool.read(self.files.get(name).ok_or(Refusal::LacksFile(name))?)
    }

    /// Reads whose session this is, and its amendments.
    fn identify(&mut self, spool: &Spool) -> Result<(Uuid, Owner), Refusal> {
        let text = encoding::decode(&self.read(MANIFEST, spool)?).text;
        let manifest: ManifestStart = serde_json::from_str(&text).or_else(|cause| {
            check_format_of(text.as_bytes())?;
            Err(Refusal::DamagedManifest(cause))
        })?;
        let mut header = manifest.session;
        if self.files.contains_key(AMENDMENTS) && !manifest.files.contains_key(AMENDMENTS) {
            let bytes = self.read(AMENDMENTS, spool)?;
            self.amendments = Amendments::parse(&bytes, &header, AMENDMENTS.as_ref())?;
            self.amendments.correct(&mut header);
        }
        Ok((header.session_id, Owner::of(&header, manifest.clock_anchor)))
    }
}

fn identify_folder(path: PathBuf, files: BTreeMap<String, Content>, spool: &Spool) -> Identified {
    let amendments = Amendments::default();
    let mut copy = FolderCopy {
        path,
        files,
        amendments,
    };
    match copy.identify(spool) {
        Ok((session, owner)) => Ok((session, Some(owner), SessionCopy::Folder(copy))),
        Err(cause) => Err((copy.path, cause).into()),
    }
}

fn identify_pieces(session: Uuid, pieces: Pieces, spool: &Spool) -> Identified {
    let owner = pieces.start.as_ref().map(|(ticket, first_row)| {
        let (header, started) = claimed_header(&spool.read(first_row)?)?;
        let study = ticket.study.clone();
        Ok(Owner {
            study,
            ..Owner::of(&header, started)
        })
    });
    match owner.transpose() {
        Ok(owner) => Ok((session, owner, SessionCopy::Pieces(pieces))),
        Err(cause) => Err((pieces.path, cause).into()),
    }
}

/// The header and the time of a first row that a package has written.
pub fn claimed_header(first_row: &[u8]) -> Result<(Header, Timestamp), Refusal> {
    let record = log::decode_from(1, first_row)
        .ok()
        .and_then(|mut records| records.pop());
    match record.map(|record| (record.event, record.timestamp)) {
        Some((Event::SessionStart(header), started)) => Ok((*header, started)),
        _ => Err(Refusal::ForeignStart),
    }
}
