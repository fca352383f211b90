//! Makes the folder of a session that a browser is about to play.

use std::fs;
use std::path::Path;

use crate::data::error::Error;
use crate::data::file_names::EVENTS;
use crate::data::folder::amendments::Amendments;
use crate::data::folder::browser::BrowserAccess;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::manifest::Manifest;
use crate::data::folder::{copies, media};
use crate::data::name;
use crate::data::record::whole_files;
use crate::data::system::wall_time;
use crate::engine::log;
use crate::engine::plan::Plan;
use crate::engine::session::event::Header;
use crate::files::draft::DraftFolder;
use crate::files::{OnPath, write_to_disk};
use crate::study::Source;

/// Stores a session's plan, and a log with no rows, for the browser that has this key. The folder
/// appears whole or not at all. The caller must hold the study's lock.
pub fn create_session(
    data: &Path,
    header: Header,
    plan: &Plan,
    source: &Source,
    key: &str,
) -> Result<RosterEntry, Error> {
    let started = wall_time();
    let copies = copies::of(source);
    let manifest = Manifest::new(&header, plan, started, &copies, &source.assets);
    let mut files = whole_files::fixed(&manifest, &copies);
    files.push((EVENTS.into(), log::header().into()));

    let draft = DraftFolder::create(&name::study_folder(data, &header.study), "")?;
    for (name, bytes) in files {
        let path = draft.path().join(name);
        write_to_disk(&path, &bytes).cannot("write", &path)?;
    }
    BrowserAccess::for_key(header.session_id, key).write(draft.path())?;
    let folder = name::session_folder(data, &header, started);
    media::store_missing(&folder, &source.assets)?;
    fs::rename(draft.path(), &folder).cannot("create", &folder)?;
    whole_files::sync_folders(&folder);
    Ok(RosterEntry {
        folder,
        header,
        started,
        amendments: Amendments::default(),
    })
}
