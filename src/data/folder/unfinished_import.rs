//! The list of session folders that an import is still moving into a study. Searches skip them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::data::name;

pub(in crate::data) const LIST: &str = "unfinished-import.txt";

/// Lists the session folders in `parent` that belong to an import which has not finished.
pub(in crate::data) fn uncommitted_in(parent: &Path) -> BTreeSet<PathBuf> {
    let list = fs::read_to_string(parent.join(LIST)).unwrap_or_default();
    let names = list.lines().map(Path::new).filter_map(Path::file_name);
    let folders = names.map(|name| parent.join(name));
    folders
        .filter(|folder| name::id_in_folder_name(folder).is_some())
        .collect()
}
