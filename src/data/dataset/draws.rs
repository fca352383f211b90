//! What a session's first event says about its random draws.

use crate::engine::session::event::Header;

/// The facts about a session's seed that decide whether its random draws can be traced to its
/// participant ID.
pub struct Draws {
    pub format: u32,
    /// The group's name in the session's own session file. The group may have been renamed since.
    pub group: String,
    pub seed: u64,
    pub has_secret_seed: bool,
    pub has_latin_row: bool,
    pub session_file_sha256: Option<String>,
}

impl Draws {
    pub fn of(header: &Header) -> Draws {
        Draws {
            format: header.format,
            group: header.group.clone(),
            seed: header.seed,
            has_secret_seed: header.has_secret_seed,
            has_latin_row: header.latin_row.is_some(),
            session_file_sha256: header.session_file_sha256.clone(),
        }
    }
}
