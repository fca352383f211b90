//! A session folder read back. Every reader starts here, and trusts only the log.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{EVENTS, MANIFEST, MOVED, Manifest, SEAL, file, log, name};
use crate::digest::sha256;
use crate::error::{Error, Result};
use crate::measure::Scores;
use crate::session::event::{Event, Record, Status};
use crate::table::{self, write::BOM};

const MAX_LOG_BYTES: u64 = 500_000_000;

pub struct Stored {
    pub folder: PathBuf,
    /// The log's whole lines.
    pub(super) log: Vec<u8>,
    pub records: Vec<Record>,
    /// A trial that the log breaks off in is closed here as interrupted.
    pub scores: Scores,
    pub warnings: Vec<String>,
    pub(super) seal: Seal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Seal {
    Absent,
    Intact,
    /// Only the line ends, the quoting or the encoding have changed.
    Resaved,
    Broken,
}

impl Stored {
    pub const EMPTY: &str = "it was cut before its first event, and holds no data";

    /// `None` if the log is cut before its first event.
    pub fn open(folder: &Path) -> Result<Option<Stored>> {
        Manifest::check_format(folder)?;
        let path = folder.join(EVENTS);
        let damaged = |cause: String| Error::Input(format!("{}, {cause}", path.display()));
        let (mut bytes, seal) = unseal(
            folder,
            table::read_limited(&path, MAX_LOG_BYTES).map_err(Error::Input)?,
        );
        let (whole, torn) = log::split_torn(&bytes);
        let (records, torn) = (log::decode(whole).map_err(damaged)?, torn.len());
        if whole.is_empty()
            && !log::header().starts_with(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
        {
            return Err(damaged("line 1: this is not a log".into()));
        }
        let Some(scores) = score(&records).map_err(damaged)? else {
            return Ok(None);
        };
        let is_complete = scores.ending == Some(Status::Completed);
        if seal == Seal::Broken && is_complete {
            return Err(damaged(format!(
                "as a whole: it has changed since its SHA-256 was recorded in {SEAL}"
            )));
        }
        let warnings = [
            (torn > 0).then(|| format!("a torn last row of {torn} bytes is set aside")),
            scores.ending.is_none().then(|| no_end(folder)),
            (seal == Seal::Broken).then(|| {
                "the log is shorter than when it was sealed: look for a whole copy".into()
            }),
            (seal == Seal::Resaved)
                .then(|| "the log was saved again, but its text is unchanged".into()),
            (seal == Seal::Absent && is_complete)
                .then(|| format!("there is no {SEAL} to check the log against")),
        ];
        let warnings = warnings.into_iter().flatten().collect();
        bytes.truncate(bytes.len() - torn);
        Ok(Some(Stored {
            folder: folder.to_owned(),
            log: bytes,
            records,
            scores,
            warnings,
            seal,
        }))
    }

    /// For a command that needs exactly one session.
    pub fn open_one(folder: &Path) -> Result<Stored> {
        Stored::open(&only_session(folder)?)?
            .ok_or_else(|| Error::Input(format!("{}: {}", folder.display(), Self::EMPTY)))
    }

    pub fn open_unfinished(folder: &Path) -> Result<Stored> {
        let stored = Stored::open_one(folder)?;
        if stored.scores.status() == Status::Completed {
            return Err(Error::Input(format!(
                "{} is complete: there is nothing to resume",
                stored.folder.display()
            )));
        }
        if let Some(place) = went_on_in(&stored.folder).filter(|_| stored.scores.ending.is_none()) {
            return Err(Error::Input(format!(
                "{} cannot be resumed: the session went on in {place}",
                stored.folder.display()
            )));
        }
        Ok(stored)
    }
}

fn no_end(folder: &Path) -> String {
    match went_on_in(folder) {
        Some(place) => format!("this copy is cut short, because the session went on in {place}"),
        None if file::is_running(folder) => "the session is still running".into(),
        None => {
            "the log has no session_end: the session was cut, and `hanoi resume` can go on with it"
                .into()
        }
    }
}

/// Resuming a copy that was left behind would give one session two histories. A drive that was unplugged
/// has no note of that, so the usual refuges are searched too.
pub(super) fn went_on_in(folder: &Path) -> Option<String> {
    if let Ok(place) = fs::read_to_string(folder.join(MOVED)) {
        return Some(if place.is_empty() {
            format!("another folder, as {MOVED} says")
        } else {
            place
        });
    }
    let length = |folder: &Path| fs::metadata(folder.join(EVENTS)).map_or(0, |log| log.len());
    let own_names = Path::new(folder.parent()?.file_name()?).join(folder.file_name()?);
    let mut twins = name::refuges()
        .into_iter()
        .map(|refuge| refuge.join(&own_names));
    twins
        .find(|twin| length(twin) > length(folder))
        .map(|twin| twin.display().to_string())
}

/// Undoes a change of line ends, quoting or encoding, if the seal proves that to be all.
fn unseal(folder: &Path, bytes: Vec<u8>) -> (Vec<u8>, Seal) {
    let Ok(seal) = fs::read(folder.join(SEAL)) else {
        return (bytes, Seal::Absent);
    };
    let seal = table::text::decode(&seal).text;
    let fits = |bytes: &[u8]| seal.starts_with(&sha256(bytes));
    if fits(&bytes) {
        return (bytes, Seal::Intact);
    }
    let text = table::text::decode(&bytes).text;
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // A row that cannot be read is left out, and then the seal does not fit.
    let rows: Vec<csv::ByteRecord> = reader.byte_records().flatten().collect();
    let restored = [BOM, &table::write::rows(&rows)].concat();
    if fits(&restored) {
        (restored, Seal::Resaved)
    } else {
        (bytes, Seal::Broken)
    }
}

/// Replays the records through the rules.
fn score(records: &[Record]) -> Result<Option<Scores>, String> {
    let (Some(first), Some(last)) = (records.first(), records.last()) else {
        return Ok(None);
    };
    let at = |record: &Record, cause: String| format!("line {}: {cause}", log::line_of(record.seq));
    let Event::SessionStart(header) = &first.event else {
        return Err(at(first, "the first event is not session_start".into()));
    };
    let mut scores = Scores::new((**header).clone(), first.timestamp);
    for record in records {
        scores
            .apply(record)
            .map_err(|cause| at(record, cause.to_string()))?;
    }
    scores
        .close(last)
        .map_err(|cause| at(last, cause.to_string()))?;
    Ok(Some(scores))
}

/// Every session folder at or below `folder`, in order of name.
pub fn find_sessions(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_log = folder.is_file() && folder.ends_with(EVENTS);
    let mut walk = WalkDir::new(if is_log {
        folder
            .parent()
            .filter(|parent| parent.is_dir())
            .unwrap_or(Path::new("."))
    } else {
        folder
    })
    .follow_links(true)
    .into_iter();
    let mut found = Vec::new();
    for entry in &mut walk {
        match entry {
            Ok(entry) if entry.file_name() == EVENTS || entry.file_name() == MANIFEST => {
                found.extend(entry.path().parent().map(Path::to_owned));
            }
            Ok(_) => {}
            Err(cause) if cause.depth() > 0 && is_harmless(&cause) => {}
            Err(cause) => {
                return Err(Error::Input(format!(
                    "cannot look for sessions in {}: {cause}",
                    folder.display()
                )));
            }
        }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

/// A link that leads back up or nowhere, or one of the folders that systems keep on every drive.
fn is_harmless(cause: &walkdir::Error) -> bool {
    let name = cause
        .path()
        .and_then(Path::file_name)
        .unwrap_or_default()
        .to_string_lossy();
    cause
        .io_error()
        .is_none_or(|cause| cause.kind() == std::io::ErrorKind::NotFound)
        || name.starts_with(['.', '$'])
        || ["lost+found", "System Volume Information"].contains(&&*name)
}

fn only_session(folder: &Path) -> Result<PathBuf> {
    match <[PathBuf; 1]>::try_from(find_sessions(folder)?) {
        Ok([session]) => Ok(session),
        Err(found) => Err(Error::Input(match found.first() {
            None => format!(
                "{} is not a session folder: it has no {EVENTS}",
                folder.display()
            ),
            Some(first) => {
                format!(
                    "{} holds {} sessions: name one, such as {}",
                    folder.display(),
                    found.len(),
                    first.display()
                )
            }
        })),
    }
}
