//! Brings a session that the study has already up to date from another copy of it.

use std::fs;
use std::path::Path;
use std::slice;

use super::outcome::{Change, Merged};
use super::refusal::{MAX_FILE_BYTES, Refusal};
use crate::base::english::counted;
use crate::data::file_names::{
    AMENDMENTS, BROWSER, CLOCK, CONTINUATION_NOTE, EVENTS, SEAL, STRAY, own_files,
};
use crate::data::folder::{lock, stray};
use crate::data::record::whole_files;
use crate::data::{Amendments, Error, RosterEntry, Stored};
use crate::engine::log;
use crate::engine::measure::DataTable;
use crate::engine::session::event::{Record, Status};
use crate::files::{OnPath, delete_file, files_in, rename_onto};

/// Whether a session's folder has all of these rows, and so can gain nothing from them. The first
/// row is not compared, because a browser's lacks what the participant must not know.
pub fn has_rows(folder: &Path, rows: &[u8]) -> bool {
    let after_lines =
        |count: usize, text| <[u8]>::splitn(text, count + 1, |&byte| byte == b'\n').nth(count);
    let log = fs::read(folder.join(EVENTS)).unwrap_or_default();
    let (Some(own), Some(offered)) = (after_lines(2, &log), after_lines(1, rows)) else {
        return false;
    };
    // An earlier run may have been killed after the log was replaced, and before the seal came.
    let may_lack_its_end = own == offered
        && !folder.join(SEAL).exists()
        && String::from_utf8_lossy(own).contains(",session_end,");
    own.starts_with(offered) && !may_lack_its_end
}

/// Takes the copy in `draft` if it is longer. If the two went on differently, a complete session
/// counts before a longer one, and the other's rows are kept in stray.csv.
pub fn from_draft(
    folder: &Path,
    draft: &Path,
    source: &Path,
    merged: &mut Merged,
) -> Result<(), Refusal> {
    let offered = Stored::open_one(draft)?;
    lock::while_locked(folder, || {
        let own = Stored::open(folder)?;
        let is_complete = |stored: &Stored| stored.scores.ending == Some(Status::Completed);
        let own_records = own.as_ref().map_or(&[][..], |own| &own.records);
        let is_better = !own.as_ref().is_some_and(is_complete)
            && (is_complete(&offered) || offered.records.len() > own_records.len());
        let (kept, other) = match is_better {
            true => (&offered.records[..], own_records),
            false => (own_records, &offered.records[..]),
        };
        let shared = kept
            .iter()
            .zip(other)
            .skip(1)
            .take_while(|(one, other)| one == other);
        let strays = other.get(1 + shared.count()..).unwrap_or_default();
        if add_strays(folder, strays.iter().map(row_of).collect())? {
            merged.note(Change::Strayed);
            let whose = if is_better { "former's" } else { "latter's" };
            merged.warnings.push(format!(
                "the copies in {} and {} went on differently. The {whose} log counts here, \
                 and {STRAY} keeps the other's {}",
                source.display(),
                folder.display(),
                counted(strays.len(), "row")
            ));
        }
        let is_same = strays.is_empty() && kept.len() == other.len();
        if is_better {
            replace_log(folder, draft)?;
            merged.note(Change::Extended);
        }
        stray::drop_logged(folder)?;
        if (is_better || is_same) && add_end(folder, draft)? {
            merged.note(Change::Extended);
        }
        Ok::<_, Refusal>(())
    })?;
    whole_files::close_if_sealed(folder);
    Ok(())
}

/// Moves a longer log and its tables in. After a kill at any point the folder is that of a session
/// that was cut, with the old log or the new, and collecting again finishes the work.
fn replace_log(folder: &Path, draft: &Path) -> Result<(), Refusal> {
    whole_files::undo_finish(folder)?;
    for stale in [CLOCK, CONTINUATION_NOTE].map(|name| folder.join(name)) {
        delete_file(&stale)?;
    }
    let summary = DataTable::Summary.file_name();
    let come_otherwise = [EVENTS, SEAL, &summary, AMENDMENTS, STRAY];
    let own_files = own_files();
    for path in files_in(draft)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let may_replace = own_files.contains(&name.to_string()) && name != BROWSER;
        if !come_otherwise.contains(&&*name) && (may_replace || !folder.join(&*name).exists()) {
            move_in(&name, draft, folder)?;
        }
    }
    move_in(EVENTS, draft, folder)
}

/// Adds the summary and the seal, if the folder lacks them. Returns whether it did.
fn add_end(folder: &Path, draft: &Path) -> Result<bool, Refusal> {
    let mut has_added = false;
    for name in [&DataTable::Summary.file_name(), SEAL] {
        if draft.join(name).exists() && !folder.join(name).exists() {
            move_in(name, draft, folder)?;
            has_added = true;
        }
    }
    Ok(has_added)
}

fn move_in(name: &str, draft: &Path, folder: &Path) -> Result<(), Refusal> {
    let path = folder.join(name);
    Ok(rename_onto(&draft.join(name), &path).cannot("write", &path)?)
}

fn row_of(record: &Record) -> String {
    log::encode_text(slice::from_ref(record))
}

/// Returns whether any of the rows was new.
fn add_strays(folder: &Path, rows: Vec<String>) -> Result<bool, Refusal> {
    let before = stray::count(folder);
    if !stray::add(folder, &rows, MAX_FILE_BYTES as usize)? {
        return Err(Refusal::TooLarge);
    }
    Ok(stray::count(folder) > before)
}

/// Adds the rows of another copy's stray.csv, apart from those that are in the log.
pub fn add_stray_file(folder: &Path, bytes: &[u8], merged: &mut Merged) -> Result<(), Refusal> {
    let text = String::from_utf8_lossy(bytes);
    let (_header, rows) = text.split_once('\n').unwrap_or_default();
    if add_strays(folder, stray::not_in_log(folder, rows))? {
        merged.note(Change::Strayed);
    }
    Ok(())
}

/// Adds the amendments of another copy that the folder lacks.
pub fn amendments(folder: &Path, offered: &Amendments, merged: &mut Merged) -> Result<(), Refusal> {
    if offered.rows().is_empty() {
        return Ok(());
    }
    let recorded = RosterEntry::as_recorded(folder).ok_or_else(|| Error::Empty(folder.into()))?;
    let own = Amendments::read(folder, &recorded.header)?;
    let all = own.merged_with(offered, &recorded.header);
    if all == own {
        return Ok(());
    }
    lock::while_locked(folder, || Ok::<_, Error>(all.write(folder)?))?;
    merged.note(Change::Amended);
    for latest in own.conflicts_with(offered, &all) {
        merged.warnings.push(format!(
            "two computers have amended {} differently, and the later amendment \
             counts: {latest}",
            folder.display()
        ));
    }
    Ok(())
}
