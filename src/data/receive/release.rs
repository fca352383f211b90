//! Lets a participant go on in another browser, with a code that works once.

use std::path::Path;

use uuid::Uuid;

use crate::data::error::Error;
use crate::data::folder::browser::BrowserAccess;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::search::find_only_session;
use crate::data::system::draw_seed;

/// A session that has been released.
pub struct Release {
    pub entry: RosterEntry,
    /// The code to put in the participant's link.
    pub code: String,
}

/// Draws a new code for the only session at or below `folder`. The browser that has the session can
/// still deliver its rows, until the code is used.
pub fn release(folder: &Path) -> Result<Release, Error> {
    let folder = find_only_session(folder)?;
    let entry = RosterEntry::peek(&folder).ok_or_else(|| Error::Empty(folder.clone()))?;
    let session = entry.header.session_id;
    let code = format!("{}{:016x}", prefix_of(session), draw_seed());
    let mut access = BrowserAccess::read(&folder)?;
    access.release_by(session, &code);
    access.write(&folder)?;
    Ok(Release { entry, code })
}

/// Whether a code names this session. That does not show that the code is right.
pub fn is_code_for(code: &str, session: Uuid) -> bool {
    code.starts_with(&prefix_of(session))
}

fn prefix_of(session: Uuid) -> String {
    let (short_id, ..) = session.as_fields();
    format!("{short_id:08x}-")
}
