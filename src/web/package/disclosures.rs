//! Says what a participant could read by looking into a package for a browser.

use crate::base::english::listed;
use crate::study::Protocol;

pub fn disclosure(protocol: &Protocol) -> String {
    let plan = protocol.everything();
    let online = &protocol.online;
    let has_files = protocol.source.assets.iter().len() > 0;
    let parts = [
        (true, "the study's name and all its problems"),
        (
            protocol.groups.len() > 1,
            "the names of the groups, the other groups' pages and settings, and which group is theirs",
        ),
        (has_files, "every picture and sound with its name"),
        (
            plan.blocks.iter().any(|block| !block.quiz.is_empty()),
            "the right answers to a quiz",
        ),
        (!protocol.debrief.0.is_empty(), "the debrief"),
        (online.completion_code.is_some(), "the completion code"),
        (
            online.completed_url.is_some(),
            "the address after completing",
        ),
    ];
    let present = parts.into_iter().filter(|&(is_present, _)| is_present);
    format!(
        "a participant who looks into the package can read, before playing: {}. Comments in the \
         session file are left out",
        listed(&Vec::from_iter(present.map(|(_, part)| part)), "; ")
    )
}
