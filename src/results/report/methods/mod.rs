//! Writes a Methods section from the sessions' logs and plans. It says where the sessions differ, and
//! states nothing that they did not record.

mod analysis;
mod apparatus;
mod blocks;
mod browsers;
mod conditions;
mod design;
mod facts;
mod numbers;
mod questions;
mod sample;
mod timing;
mod variants;

pub use facts::SessionFacts;
use maud::{Markup, html};
use variants::{DescribedSession, describe_variants};

use super::study::StudyData;
use crate::engine::session::event::Origin;

/// `facts` has an entry for each of the study's analysed sessions.
pub fn section(study: &StudyData, facts: &[&SessionFacts]) -> Markup {
    let described = study.sessions.iter().zip(facts);
    let sessions =
        Vec::from_iter(described.map(|(result, facts)| DescribedSession { result, facts }));
    let paragraphs = [
        vec![
            describe_variants(&sessions, |session| Some(provenance(session))),
            sample::participants(study),
            sample::assignment(study),
            Vec::from_iter(sample::omissions(study)),
            Vec::from_iter(sample::versions(study)),
        ],
        vec![blocks::sentences(&sessions)],
        vec![questionnaires(&sessions)],
        vec![
            apparatus::sentences(&sessions),
            browsers::sentences(&sessions),
            timing::sentences(&sessions),
        ],
        vec![
            analysis::sentences(study),
            Vec::from_iter(sample::unfinished_trials(study)),
            sample::stopped_and_repeated_trials(study),
        ],
    ];
    let paragraphs = paragraphs.map(|sentences| sentences.concat().join(" "));
    html! {
        p.note {
            "This text is written from what the sessions recorded, as a draft for your "
            "Methods section. Add what the program cannot know: recruitment, ethics approval, the "
            "room and the viewing distance. Click the text to select all of it."
        }
        div.methods {
            @for paragraph in paragraphs.iter().filter(|paragraph| !paragraph.is_empty()) {
                p { (paragraph) }
            }
        }
    }
}

fn provenance(session: DescribedSession) -> String {
    let header = &session.result.header;
    let mut program = format!("Hanoi Lab {}", header.program);
    for later in session
        .facts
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

/// Returns a sentence for each different set of questions, which says who was asked them.
fn questionnaires(sessions: &[DescribedSession]) -> Vec<String> {
    let mut clauses: Vec<&String> = Vec::new();
    for clause in sessions
        .iter()
        .filter_map(|session| session.design())
        .flat_map(|design| &design.questions)
    {
        if !clauses.contains(&clause) {
            clauses.push(clause);
        }
    }
    let describe = |clause: &String| {
        describe_variants(sessions, |session| {
            session
                .design()?
                .questions
                .contains(clause)
                .then(|| clause.clone())
        })
    };
    clauses.into_iter().flat_map(describe).collect()
}
