//! Goes through folders and archives, and finds what they hold by its contents.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use walkdir::WalkDir;

use super::archive::{Archive, MAX_UNPACKED_BYTES};
use super::finds::Finds;
use super::outcome::Outcome;
use super::refusal::Refusal;
use super::spool::{Content, Spool, read_whole};
use crate::data::file_names::{EVENTS, LOCK, MANIFEST};
use crate::data::folder::search::{folder_to_search, is_harmless};
use crate::data::roster::STUDY_LOCK;
use crate::data::roster::withdrawn::{MARKS, RECORD};
use crate::data::{access, name};
use crate::engine::log::{self, PIECE_START};
use crate::engine::measure::DataTable;
use crate::files::{FileError, draft};

/// How many archives may lie inside each other.
const MAX_DEPTH: usize = 4;

/// How many bytes of a file are read to see what it is.
const BEGINNING: u64 = 250_000;

/// The names of files and folders that operating systems and this program add.
const CLUTTER: [&str; 6] = [
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    STUDY_LOCK,
    LOCK,
];

const OTHER_ARCHIVES: [&str; 6] = ["7z", "rar", "tar", "gz", "tgz", "xz"];

/// The files below a folder, or in an archive.
enum Tree {
    Disk,
    Zipped(Archive),
}

struct Search<'a> {
    finds: Finds,
    outcome: &'a mut Outcome,
    study_folder: &'a Path,
    /// How many archives are open, and how many more bytes they may hold.
    depth: usize,
    room: u64,
}

/// Searches the sources. Temporary files are put on the drive of `study_folder`.
pub fn search(
    sources: &[PathBuf],
    study_folder: &Path,
    outcome: &mut Outcome,
) -> Result<Finds, FileError> {
    // The sources are listed first, because they may hold the folder in which Windows shows the spool.
    let list = |source: &PathBuf| files_below(folder_to_search(source), outcome);
    let listed = Vec::from_iter(sources.iter().map(list));
    let mut search = Search {
        finds: Finds::new(Spool::new(access::scratch_file(study_folder)?)),
        outcome,
        study_folder,
        depth: 0,
        room: 0,
    };
    for files in listed {
        search.go_through(&mut Tree::Disk, files);
    }
    Ok(search.finds)
}

fn files_below(source: &Path, outcome: &mut Outcome) -> Vec<(usize, PathBuf)> {
    let walk = WalkDir::new(source).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| !draft::is_draft(entry.path()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push((0, entry.into_path())),
            Err(cause) if !is_harmless(&cause) => {
                let path = cause.path().unwrap_or(source).to_owned();
                let cause = cause.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                outcome.refuse(&path, &cause.into());
            }
            Ok(_) | Err(_) => {}
        }
    }
    files
}

impl Tree {
    fn open(&mut self, index: usize, path: &Path) -> Result<Box<dyn Read + '_>, Refusal> {
        Ok(match self {
            Tree::Disk => Box::new(File::open(path)?),
            Tree::Zipped(archive) => Box::new(archive.file(index)?),
        })
    }
}

impl Search<'_> {
    fn go_through(&mut self, tree: &mut Tree, mut files: Vec<(usize, PathBuf)>) {
        files.retain(|(_, path)| !is_clutter(path));
        let holders_of = |name: &str| {
            let named = files.iter().filter(|(_, path)| path.ends_with(name));
            BTreeSet::from_iter(named.map(|(_, path)| folder_of(path)))
        };
        let folders_with_log = holders_of(EVENTS);
        let folders_with_manifest = holders_of(MANIFEST);
        let is_named_as_session = |folder: &Path| name::id_in_folder_name(folder).is_some();
        for folder in folders_with_manifest
            .difference(&folders_with_log)
            .filter(|folder| is_named_as_session(folder))
        {
            self.outcome.refuse(folder, &Refusal::LacksFile(EVENTS));
        }
        for (index, path) in &files {
            let folder = folder_of(path);
            let is_in_session =
                folders_with_log.contains(folder) && folders_with_manifest.contains(folder);
            if let Err(cause) = self.take(tree, *index, path, is_in_session) {
                self.outcome.refuse(path, &cause);
            }
        }
    }

    fn take(
        &mut self,
        tree: &mut Tree,
        index: usize,
        path: &Path,
        is_in_session: bool,
    ) -> Result<(), Refusal> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = folder_of(path);
        let stem = name.split('.').next().unwrap_or_default();
        if is_in_session {
            // A session's files may have been copied into any folder, among other things.
            let is_among_others = name::id_in_folder_name(folder).is_none();
            if is_among_others && !name.ends_with(".csv") && self.look_into(tree, index, path)? {
                return Ok(());
            }
            // This table can be very large, and is written again from the log.
            if name == DataTable::Pointer.file_name() && is_data_table(tree.open(index, path)?)? {
                return Ok(());
            }
            let content = self.keep(tree, index, path)?;
            let files = self.finds.folders.entry(folder.into()).or_default();
            files.insert(name.into(), content);
        } else if folder.ends_with("media") && stem.len() == 64 {
            let content = self.keep(tree, index, path)?;
            self.finds.media.insert(stem.into(), content);
        } else if folder.ends_with(MARKS) && !name.contains('.') {
            let own = self.finds.withdrawals.entry(folder_of(folder).into());
            own.or_default().marks.push(name.into());
        } else if name == RECORD {
            let content = self.keep(tree, index, path)?;
            self.finds
                .withdrawals
                .entry(folder.into())
                .or_default()
                .record = Some(content);
        } else if !self.look_into(tree, index, path)? {
            self.outcome.other_files.push(path.into());
        }
        Ok(())
    }

    fn keep(&mut self, tree: &mut Tree, index: usize, path: &Path) -> Result<Content, Refusal> {
        Ok(match tree {
            Tree::Disk => Content::OnDisk(path.into()),
            Tree::Zipped(archive) => {
                Content::Spooled(self.finds.spool.add(&read_whole(archive.file(index)?)?)?)
            }
        })
    }

    /// Takes a file that is an archive or holds pieces. Returns false for any other file.
    fn look_into(&mut self, tree: &mut Tree, index: usize, path: &Path) -> Result<bool, Refusal> {
        let is_on_disk = matches!(tree, Tree::Disk);
        let mut file = tree.open(index, path)?;
        let mut beginning = Vec::new();
        (&mut file).take(BEGINNING).read_to_end(&mut beginning)?;
        let mut whole = beginning.chain(file);
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        // JATOS begins a slow download with spaces, to keep the connection alive.
        if beginning.trim_ascii_start().starts_with(b"PK\x03\x04") || ending == "zip" {
            let copy = if is_on_disk {
                File::open(path)?
            } else {
                let mut copy = access::scratch_file(self.study_folder)?;
                io::copy(&mut whole, &mut copy)?;
                copy
            };
            return self.go_through_archive(copy, path);
        }
        let mut text = Vec::new();
        DecodeReaderBytes::new(&beginning[..]).read_to_end(&mut text)?;
        let text = String::from_utf8_lossy(&text);
        // A word processor or a course site's text box writes quotation marks in its own way.
        let is_rewritten = text.starts_with("{\\rtf") || !text.contains(PIECE_START);
        if is_rewritten && text.contains("hanoi_lab") && text.contains("ticket") {
            Err(Refusal::NotAsSaved)
        } else if text.contains(PIECE_START) {
            self.finds
                .take_pieces(BufReader::new(DecodeReaderBytes::new(whole)), path)?;
            Ok(true)
        } else if beginning.starts_with(&log::header()) && path.ends_with(EVENTS) {
            Err(Refusal::LacksFile(MANIFEST))
        } else if OTHER_ARCHIVES.iter().any(|&other| ending == other) {
            Err(Refusal::OtherArchive)
        } else {
            // This file comes with all of JATOS's results, and is not worth a mention.
            Ok(path.ends_with("metadata.json") && text.contains("studyResults"))
        }
    }

    /// An archive that holds nothing of use, such as a Word document, counts as one other file.
    fn go_through_archive(&mut self, file: File, path: &Path) -> Result<bool, Refusal> {
        match self.depth {
            0 => self.room = MAX_UNPACKED_BYTES,
            MAX_DEPTH => {
                let reason = format!("lies inside {MAX_DEPTH} others");
                return Err(Refusal::OversizeArchive(reason));
            }
            _ => {}
        }
        let mut archive = Archive::open(file, &mut self.room)?;
        let mut files = std::mem::take(&mut archive.files);
        files.retain(|(_, inner)| !is_clutter(inner));
        for (_, inner) in &mut files {
            *inner = path.join(&inner);
        }
        let file_count = files.len();
        let others_before = self.outcome.other_files.len();
        self.depth += 1;
        self.go_through(&mut Tree::Zipped(archive), files);
        self.depth -= 1;
        let is_of_use = self.outcome.other_files.len() - others_before < file_count;
        if !is_of_use {
            self.outcome.other_files.truncate(others_before);
        }
        Ok(is_of_use)
    }
}

/// Whether a file begins as a session's own tables do. In a folder of data format 1 or 2, a file with
/// the name of a newer table is the copy of one of the study's files.
fn is_data_table(file: impl Read) -> io::Result<bool> {
    let mut beginning = Vec::new();
    file.take(32).read_to_end(&mut beginning)?;
    Ok(String::from_utf8_lossy(&beginning).contains("participant_id"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn is_clutter(path: &Path) -> bool {
    path.iter().any(|part| {
        let name = part.to_string_lossy();
        name.starts_with("._") || CLUTTER.contains(&&*name) || draft::is_draft(part.as_ref())
    })
}
