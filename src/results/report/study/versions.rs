//! The table of who got which version of the session file, for a study whose file was changed while
//! it ran.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::StudyData;
use crate::base::english::counted;
use crate::engine::session::event::PersonId;
use crate::results::report::markup::table;

const HEADER: [&str; 5] = ["Version", "Group", "Visit", "Sessions", "IDs"];

/// How many characters of a session file's SHA-256 are shown. This many are enough to tell versions
/// apart.
const HASH_LENGTH: usize = 8;

/// Renders the table of versions, or nothing if the study has only one version.
pub fn section(study: &StudyData) -> Markup {
    let mut ids = BTreeMap::<(&str, &str, u32), Vec<&str>>::new();
    let mut versions_of = BTreeMap::<PersonId, BTreeSet<&str>>::new();
    for session in &study.sessions {
        let header = &session.header;
        if let Some(hash) = &header.session_file_sha256 {
            let cell = ids.entry((hash, &header.group, header.visit));
            cell.or_default().push(&header.participant_id);
            versions_of.entry(header.person()).or_default().insert(hash);
        }
    }
    if BTreeSet::from_iter(versions_of.values().flatten()).len() < 2 {
        return html! {};
    }
    versions_of.retain(|_, versions| versions.len() > 1);
    let with_several = Vec::from_iter(versions_of.keys().map(|person| person.id));
    let groups = study.groups();
    let rows = ids.iter().map(|(&(hash, group, visit), ids)| {
        [
            format!("{hash:.HASH_LENGTH$}"),
            groups.label(group).to_owned(),
            visit.to_string(),
            ids.len().to_string(),
            ids.join(", "),
        ]
    });
    html! {
        h3 { "Versions of the session file" }
        (table("versions", &HEADER, rows))
        p.note {
            "The sessions were not all run from the same session file. Each version is named here "
            "by the first characters of its checksum, which exports have in the column "
            "session_file_sha256. To see what changed, compare the copies that are kept in each "
            "session's folder as session.toml."
            @if !with_several.is_empty() {
                " The version changed between the visits of "
                (counted(with_several.len(), "participant")) ": " (with_several.join(", ")) "."
            }
        }
    }
}
