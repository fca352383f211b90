//! The placeholders that a page may use, such as `{disks}`, and their values.

use super::{Page, Pages, TrialPlan};
use crate::engine::language::{self, Phrase, Words, markdown};

/// The placeholders that have a value in every session.
pub const SESSION_PLACEHOLDERS: &[&str] = &["rules", "practice_over", "participant"];

/// The placeholders that have a value only if it is the same for all the trials that the page
/// introduces.
pub const TRIAL_PLACEHOLDERS: &[&str] = &[
    "trials",
    "disks",
    "minimum",
    "move_limit",
    "time_limit_s",
    "tries",
];

/// The placeholders for the participant's own score, which only the debrief may use.
pub const SCORE_PLACEHOLDERS: &[&str] = &["problems", "solved", "optimal", "points"];

/// What a page can say about the participant: their ID, and their score so far.
#[derive(Default)]
pub struct Participant<'a> {
    pub id: &'a str,
    pub problems: usize,
    pub solved: usize,
    pub optimal: usize,
    pub points: i64,
}

pub fn placeholders() -> Vec<&'static str> {
    [SESSION_PLACEHOLDERS, TRIAL_PLACEHOLDERS].concat()
}

/// Fills in the placeholders, which gives the pages as the participant reads them. Empty pages are
/// left out.
pub fn fill(
    pages: &Pages,
    trials: &[TrialPlan],
    participant: &Participant,
    words: &Words,
) -> Vec<Page> {
    let value_of = |name: &str| match name {
        "rules" => Some(words.get(Phrase::Rules)),
        "practice_over" => Some(words.get(Phrase::PracticeOver)),
        "participant" => Some(markdown::escape(participant.id)),
        "problems" => Some(participant.problems.to_string()),
        "solved" => Some(participant.solved.to_string()),
        "optimal" => Some(participant.optimal.to_string()),
        "points" => Some(participant.points.to_string()),
        _ => shared_value(name, trials),
    };
    let filled = pages.iter().map(|page| Page {
        text: language::fill(&page.text, value_of),
        ..page.clone()
    });
    filled.filter(|page| !page.is_empty()).collect()
}

pub fn shared_value(name: &str, trials: &[TrialPlan]) -> Option<String> {
    let value = |trial: &TrialPlan| {
        let problem = trial.task.fixed();
        match name {
            "trials" => Some(trials.len() as f64),
            "disks" => Some(problem?.pieces().into()),
            "minimum" => Some(problem?.minimum().into()),
            "move_limit" => trial.move_limit().map(f64::from),
            "time_limit_s" => Some(trial.settings.time_limit?.as_s()),
            "tries" => Some(trial.settings.tries.into()),
            _ => None,
        }
    };
    let first = value(trials.first()?)?;
    let is_shared = trials.iter().all(|trial| value(trial) == Some(first));
    is_shared.then(|| first.to_string())
}
