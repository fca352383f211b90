//! Copies a session's folder from another computer into a draft, and checks it there.

use std::path::Path;

use super::copy::FolderCopy;
use super::refusal::Refusal;
use super::spool::Spool;
use crate::data::file_names::{EVENTS, MANIFEST, own_files};
use crate::data::folder::seal::Seal;
use crate::data::record::tables;
use crate::data::verify::{self, Fault};
use crate::data::{Manifest, Stored, name};
use crate::engine::measure::{DataTable, Layout};
use crate::files::{OnPath, delete_file, write_to_disk};

/// Returns the session's manifest, or `None` if the session has no rows. A fault that leaves the
/// log and its plan whole is mended, or else added to `warnings`.
pub fn write(
    copy: &FolderCopy,
    spool: &Spool,
    draft: &Path,
    warnings: &mut Vec<String>,
) -> Result<Option<Manifest>, Refusal> {
    let write = |name: &str, bytes: &[u8]| {
        let path = draft.join(name);
        write_to_disk(&path, bytes).cannot("write", &path)
    };
    let faulty = |fault: Fault| Refusal::of_draft(&fault, draft);
    let unreadable = |cause| faulty(Fault::Unreadable(cause));
    write(MANIFEST, &copy.read(MANIFEST, spool)?)?;
    let manifest = Manifest::read(draft).map_err(unreadable)?;
    // If the folder still has a session's name, any file that was put in it is about that session.
    let is_named_as_session = name::id_in_folder_name(&copy.path).is_some();
    let own_files = own_files();
    for (name, content) in &copy.files {
        let is_own = own_files.contains(name) || manifest.files.contains_key(name);
        // Under Windows a name with a colon would lead to another drive, or into another file.
        if name != MANIFEST && (is_own || is_named_as_session) && !name.contains(':') {
            match spool.read(content) {
                Err(cause) if !is_own => {
                    let path = copy.path.join(name);
                    warnings.push(format!(
                        "the file {} was not copied, because {cause}",
                        path.display()
                    ));
                }
                bytes => write(name, &bytes?)?,
            }
        }
    }

    let Some(mut stored) = Stored::open(draft).map_err(unreadable)? else {
        let fault = verify::session(draft).faults.pop();
        return fault.map_or(Ok(None), |fault| Err(faulty(fault)));
    };
    if stored.seal == Seal::Resaved {
        write(EVENTS, &stored.log)?;
        stored.seal = Seal::Intact;
    }
    let layout = Layout::of(&stored.scores.header);
    if layout.tables().contains(&DataTable::Pointer) {
        tables::create_on_disk(draft, DataTable::Pointer, &stored.scores, &layout)?;
    }
    for fault in verify::stored(&stored).faults {
        match fault {
            Fault::ChangedTable { table, .. } if stored.scores.ending.is_some() => {
                tables::create_on_disk(draft, table, &stored.scores, &layout)?;
            }
            // Resuming the session writes the table again.
            Fault::ChangedTable { table, .. } => {
                delete_file(&draft.join(table.file_name()))?;
            }
            Fault::ChangedCopy(_) => warnings.push(format!("in {}, {fault}", copy.path.display())),
            _ => return Err(faulty(fault)),
        }
    }
    Ok(Some(manifest))
}
