//! Who has been run in a study, and so which group and order the next participant gets.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::{EVENTS, Manifest, SEAL, Stored, file, find_sessions, log, name, stored};
use crate::english::suggestion;
use crate::error::{Error, OnPath, Result};
use crate::protocol::{BlockOrder, Group, Plan, Protocol};
use crate::random::{Random, draw_seed};
use crate::session::event::{Event, Header, Origin, Status};
use crate::time::Timestamp;

/// A session as its first event describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub folder: PathBuf,
    pub header: Header,
    pub started: Timestamp,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Enrolment {
    pub participant: String,
    /// `None` is the first, for somebody who is thought to be new.
    pub visit: Option<u32>,
    pub group: Option<String>,
    pub seed: Option<u64>,
    pub origin: Origin,
}

/// Oldest first. Participants, pilots and simulations are each counted among their own kind.
#[derive(Clone, Debug, Default)]
pub struct Roster(pub Vec<Entry>);

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    Complete,
    #[strum(to_string = "running in another window")]
    Running,
    #[strum(to_string = "continued in another folder")]
    Moved,
    Unfinished,
}

impl Entry {
    /// Reads two lines only. `Stored::open` says what is wrong with a folder that gives `None`.
    pub fn peek(folder: &Path) -> Option<Entry> {
        let from_manifest = || {
            Manifest::read(folder)
                .ok()
                .map(|manifest| (manifest.session, manifest.clock_anchor))
        };
        let (header, started) = first_event(folder).or_else(from_manifest)?;
        Some(Entry {
            folder: folder.to_owned(),
            header,
            started,
        })
    }

    pub fn standing(&self) -> Standing {
        if self.folder.join(SEAL).exists() {
            return Standing::Complete;
        }
        match Stored::open(&self.folder)
            .ok()
            .flatten()
            .and_then(|stored| stored.scores.ending)
        {
            Some(Status::Completed) => Standing::Complete,
            _ if file::is_running(&self.folder) => Standing::Running,
            None if stored::went_on_in(&self.folder).is_some() => Standing::Moved,
            _ => Standing::Unfinished,
        }
    }
}

fn first_event(folder: &Path) -> Option<(Header, Timestamp)> {
    let mut reader = BufReader::new(File::open(folder.join(EVENTS)).ok()?.take(10_000_000));
    let mut lines = Vec::new();
    (0..2)
        .try_for_each(|_| reader.read_until(b'\n', &mut lines).map(drop))
        .ok()?;
    let first = log::decode(log::split_torn(&lines).0).ok()?.pop()?;
    if let Event::SessionStart(header) = first.event {
        Some((*header, first.timestamp))
    } else {
        None
    }
}

impl Enrolment {
    pub fn header(&self, study: &str) -> Header {
        Header {
            format: crate::session::event::DATA_FORMAT,
            program: crate::VERSION.into(),
            session_id: uuid::Uuid::new_v4(),
            participant_id: self.participant.clone(),
            study: study.into(),
            visit: self.visit.unwrap_or(1),
            origin: self.origin,
            group: String::new(),
            seed: 0,
            latin_row: None,
            session_file_sha256: None,
            questions: vec![],
        }
    }

    pub fn new(participant: String, origin: Origin) -> Enrolment {
        Enrolment {
            participant,
            visit: None,
            group: None,
            seed: None,
            origin,
        }
    }
}

impl Roster {
    pub fn read(data: &Path, study: &str) -> Result<Roster> {
        let folder = name::study_folder(data, study);
        let folders = if folder.exists() {
            find_sessions(&folder)?
        } else {
            vec![]
        };
        let mut entries: Vec<Entry> = folders
            .iter()
            .filter_map(|folder| Entry::peek(folder))
            .collect();
        entries.retain(|entry| entry.header.study == study);
        entries.sort_by_key(|entry| entry.started);
        Ok(Roster(entries))
    }

    /// Held from reading the roster until the new folder exists, so that two programs take turns.
    pub fn lock(data: &Path, study: &str) -> Result<File> {
        let folder = name::study_folder(data, study);
        std::fs::create_dir_all(&folder).cannot("create", &folder)?;
        let lock = file::lock_file(&folder.join(".enrol.lock"))?;
        // A share that has no locks can still take data.
        let _ = lock.lock();
        Ok(lock)
    }

    fn of(&self, origin: Origin) -> impl DoubleEndedIterator<Item = &Entry> {
        self.0
            .iter()
            .filter(move |entry| entry.header.origin.cohort() == origin.cohort())
    }

    /// `p01` is far more often a slip for `P01` than another person, and is stored as `P01`.
    pub fn visits(&self, request: &Enrolment) -> impl DoubleEndedIterator<Item = &Entry> {
        let id = request.participant.to_lowercase();
        self.of(request.origin)
            .filter(move |entry| entry.header.participant_id.to_lowercase() == id)
    }

    /// The latest session with the same ID, and the same visit if one is named.
    pub fn repeat_of(&self, request: &Enrolment) -> Option<&Entry> {
        self.visits(request).rfind(|entry| {
            request
                .visit
                .is_none_or(|visit| entry.header.visit == visit)
        })
    }

    pub fn members(&self, origin: Origin, group: &str) -> usize {
        let in_group = self
            .of(origin)
            .filter(|entry| entry.header.group.to_lowercase() == group.to_lowercase());
        in_group
            .map(|entry| entry.header.participant_id.to_lowercase())
            .collect::<BTreeSet<_>>()
            .len()
    }

    /// Counts on from the latest ID that ends in a number, or from `first`.
    pub fn next_free_id(&self, origin: Origin, first: &str) -> String {
        let numbered = |id: &str| {
            let prefix = id.trim_end_matches(|c: char| c.is_ascii_digit());
            Some((
                prefix.to_owned(),
                id.len() - prefix.len(),
                u64::from(id[prefix.len()..].parse::<u32>().ok()?),
            ))
        };
        let latest = self
            .of(origin)
            .rev()
            .find_map(|entry| numbered(&entry.header.participant_id));
        let (prefix, width, from) = latest.or_else(|| numbered(first)).unwrap_or_default();
        let taken: BTreeSet<String> = self
            .0
            .iter()
            .map(|entry| entry.header.participant_id.to_lowercase())
            .collect();
        let mut ids = (from..u64::MAX).map(|number| format!("{prefix}{number:0width$}"));
        ids.find(|id| !taken.contains(&id.to_lowercase()))
            .unwrap_or_default()
    }

    pub fn assign(&self, protocol: &Protocol, request: &Enrolment) -> Result<(Plan, Header)> {
        let seed = request.seed.or(protocol.seed).unwrap_or_else(draw_seed);
        let (group, visit) = (
            self.group(protocol, request, seed)?,
            request.visit.unwrap_or(1),
        );
        let id = self
            .visits(request)
            .next()
            .map_or(&request.participant, |first| &first.header.participant_id);
        let uses = |row| {
            let peers = self.of(request.origin).map(|entry| &entry.header);
            let peers = peers.filter(|peer| {
                (&peer.group, peer.visit, peer.latin_row) == (&group.name, visit, Some(row))
            });
            peers
                .map(|peer| &peer.participant_id)
                .collect::<BTreeSet<_>>()
                .len()
        };
        let latin_row = (0..group.latin_rows())
            .filter(|_| protocol.block_order == BlockOrder::Latin)
            .min_by_key(|&row| uses(row));
        let mut header = Header {
            group: group.name.clone(),
            seed,
            latin_row,
            session_file_sha256: Some(protocol.source.fingerprint()),
            participant_id: id.clone(),
            ..request.header(&protocol.study)
        };
        let plan = protocol.plan(group, header.session_seed(), latin_row.unwrap_or(0));
        header.questions = plan.questions().cloned().collect();
        Ok((plan, header))
    }

    /// The group that was asked for, else the participant's own, else one of the least filled.
    fn group<'a>(
        &self,
        protocol: &'a Protocol,
        request: &Enrolment,
        seed: u64,
    ) -> Result<&'a Group> {
        if let Some(name) = &request.group {
            return find_group(protocol, name);
        }
        let earlier = self
            .visits(request)
            .map(|entry| &entry.header.group)
            .rfind(|group| !group.is_empty());
        if let Some(name) = earlier.filter(|_| !protocol.groups[0].name.is_empty()) {
            let advice = |cause| {
                format!(
                    "{} was in a group before, but {cause} Choose one with --group",
                    request.participant
                )
            };
            return find_group(protocol, name).map_err(|cause| Error::Input(advice(cause)));
        }
        let sizes: Vec<usize> = protocol
            .groups
            .iter()
            .map(|group| self.members(request.origin, &group.name))
            .collect();
        let smallest = protocol
            .groups
            .iter()
            .zip(&sizes)
            .filter(|&(_, size)| Some(size) == sizes.iter().min());
        Ok(Random::new(seed, &["group", &request.participant])
            .pick(&Vec::from_iter(smallest))
            .0)
    }
}

fn find_group<'a>(protocol: &'a Protocol, name: &str) -> Result<&'a Group> {
    protocol
        .groups
        .iter()
        .find(|group| group.name.to_lowercase() == name.trim().to_lowercase())
        .ok_or_else(|| {
            let names: Vec<&str> = protocol
                .groups
                .iter()
                .map(|group| group.name.as_str())
                .filter(|name| !name.is_empty())
                .collect();
            Error::Input(format!(
                "there is no group `{name}`: {}",
                suggestion(name, &names)
            ))
        })
}
