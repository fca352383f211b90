//! Finds a study's folder, given some of the sessions in it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::data::folder::entry::RosterEntry;
use crate::data::name;
use crate::files::{draft, files_in};

/// Lists the folders above these sessions that are named after their study.
pub(in crate::data) fn folders_named_for<'a>(sessions: &[&'a RosterEntry]) -> BTreeSet<&'a Path> {
    let mut named = BTreeSet::new();
    for session in sessions {
        let study = name::safe(&session.header.study);
        let above = session.folder.ancestors().skip(1);
        let is_in_draft = |folder: &Path| folder.ancestors().any(draft::is_draft);
        named.extend(above.filter(|folder| folder.ends_with(&study) && !is_in_draft(folder)));
    }
    named
}

/// Returns the folder of the study that these sessions belong to.
///
/// Several folders above a session may have the study's name. Sessions copied from another computer
/// may lie in a nested folder of that name, and the researcher's whole project may have that name
/// too. The study's folder is the outermost one that directly holds sessions.
pub(in crate::data) fn study_folder_of(sessions: &[&RosterEntry]) -> PathBuf {
    let mut named = Vec::from_iter(folders_named_for(sessions));
    named.sort_by_key(|folder| folder.components().count());
    let outermost = named.iter().find(|folder| has_sessions_of_its_own(folder));
    // If the study's folder has been renamed, the folder that directly holds the sessions is used.
    let parent = sessions.first().and_then(|session| session.folder.parent());
    let folder = outermost.or(named.last()).copied().or(parent);
    folder.map(PathBuf::from).unwrap_or_default()
}

fn has_sessions_of_its_own(folder: &Path) -> bool {
    let is_session = |path: &PathBuf| name::id_in_folder_name(path).is_some();
    files_in(folder).is_ok_and(|paths| paths.iter().any(is_session))
}
