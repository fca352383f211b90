//! The link with which a released session is taken over in another browser.

use crate::data::receive::Release;
use crate::engine::blueprint::online::{RELEASE_PARAMETER, VISIT_PARAMETER};

/// What to put after a study's address, for a release with this code.
pub fn release_link(code: &str) -> String {
    format!("?{RELEASE_PARAMETER}={code}")
}

/// Tells the researcher what to do with a release's link.
pub fn release_advice(release: &Release) -> String {
    let header = &release.entry.header;
    format!(
        "send {} the study's address with this after it. The link works once, and continues visit {}. \
         If the study has a further visit, add &{VISIT_PARAMETER}={} to start that instead",
        header.participant_id,
        header.visit,
        header.visit + 1
    )
}
