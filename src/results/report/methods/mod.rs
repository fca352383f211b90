//! Writes a Methods paragraph from the sessions' logs and plans. The paragraph says where the
//! sessions differ, and states nothing that they did not record.

mod apparatus;
mod blocks;
mod browsers;
mod conditions;
mod numbers;
mod sample;
mod timing;
mod variants;

use maud::{Markup, html};
use variants::PlannedSession;

use super::study::StudyData;
use crate::engine::session::event::Origin;

pub fn section(study: &StudyData) -> Markup {
    let sessions: Vec<PlannedSession> = PlannedSession::all(study);
    let sentences = [
        variants::describe_variants(&sessions, |session| Some(provenance(session))),
        vec![sample::participants(study)],
        Vec::from_iter(sample::omissions(study)),
        Vec::from_iter(sample::versions(study)),
        blocks::sentences(&sessions),
        Vec::from_iter(sample::unfinished_trials(study)),
        sample::stopped_and_repeated_trials(study),
        apparatus::sentences(&sessions),
        browsers::sentences(&sessions),
        timing::sentences(&sessions),
    ];
    html! {
        h2 { "Methods of " (study.name) }
        p.note {
            "This paragraph is written from what the sessions recorded, as a draft for your "
            "Methods section. Add what the program cannot know: recruitment, ethics approval, the "
            "room and the viewing distance. Click the paragraph to select all of it."
        }
        p.methods { (sentences.concat().join(" ")) }
    }
}

fn provenance(session: PlannedSession) -> String {
    let header = &session.scores.header;
    let mut program = format!("Hanoi Lab {}", header.program);
    for later in session
        .scores
        .resumed_by
        .iter()
        .filter(|&later| *later != header.program)
    {
        program += &format!(", and resumed with {later}");
    }
    match header.origin {
        Origin::Participant => format!("the task was run with {program}"),
        Origin::Pilot => format!("the task was run as a pilot with {program}"),
        Origin::Simulated => format!("no person took part: the moves were simulated by {program}"),
        Origin::Imported => {
            format!("the moves were recorded elsewhere, and imported into {program}")
        }
    }
}
