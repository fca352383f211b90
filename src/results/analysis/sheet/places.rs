//! A participant's place among the study's other participants.

use std::collections::BTreeSet;

use super::table::{TextTable, or_dash, row};
use crate::base::english::counted;
use crate::results::analysis::measures::{
    CORRECT_COUNTS, COUNT_TIME, COUNTING, EXCESS_MOVES, Measure, OPTIMAL, PLANNING_TIME, SOLVED,
    TIME_PER_MOVE, VIOLATIONS,
};
use crate::results::analysis::session::SessionResult;
use crate::results::statistics::median;

/// The fewest other participants among whom a person's place is given.
const MIN_OTHERS: usize = 10;
/// Scores that differ by less than this are equal but for rounding.
const SAME_SCORE: f64 = 1e-9;

const PLACED: [Measure; 8] = [
    OPTIMAL,
    SOLVED,
    EXCESS_MOVES,
    VIOLATIONS,
    PLANNING_TIME,
    TIME_PER_MOVE,
    CORRECT_COUNTS,
    COUNT_TIME,
];

/// Returns the other participants' sessions that this one can be compared with, or else the reason
/// why it cannot be.
pub fn others_like<'a>(
    session: &SessionResult,
    usable: &[&'a SessionResult],
) -> Result<Vec<&'a SessionResult>, String> {
    if session.header.is_free_play {
        return Err("in free play everybody chooses their own problems".to_owned());
    }
    if session.is_cut_short() {
        return Err("the session is not complete".to_owned());
    }
    let own = session.header.person();
    let own_blocks = tested_blocks(session);
    let is_alike = |other: &&SessionResult| {
        let person = other.header.person();
        (person.study, person.cohort) == (own.study, own.cohort)
            && person.id != own.id
            && other.header.visit == session.header.visit
            && !other.is_cut_short()
            && tested_blocks(other) == own_blocks
    };
    let others = Vec::from_iter(usable.iter().copied().filter(is_alike));
    if others.len() < MIN_OTHERS {
        return Err(format!(
            "that needs {MIN_OTHERS} others who completed the same tests at the same visit, and this \
             study has {}",
            counted(others.len(), "such participant")
        ));
    }
    Ok(others)
}

fn tested_blocks(session: &SessionResult) -> BTreeSet<&str> {
    let tests = session.trials.iter().filter(|trial| trial.is_a_test());
    tests.map(|trial| trial.block.as_str()).collect()
}

/// Places the participant among all the others, and also among those of the same group if there are
/// enough.
pub fn table(session: &SessionResult, others: &[&SessionResult]) -> TextTable {
    let is_in_group = |other: &&SessionResult| other.header.group == session.header.group;
    let of_group = Vec::from_iter(others.iter().copied().filter(is_in_group));
    let mut samples = vec![(counted(others.len(), "other"), others)];
    if (MIN_OTHERS..others.len()).contains(&of_group.len()) {
        samples.push((format!("{} in the same group", of_group.len()), &of_group));
    }
    let titles = samples.iter().map(|(name, _)| format!("Among {name}"));
    let mut table = vec![row(
        "Place",
        ["Own score".to_owned()].into_iter().chain(titles),
    )];
    for measure in &PLACED {
        let Some(own) = score(measure, session) else {
            continue;
        };
        let cells = samples
            .iter()
            .map(|(_, sample)| or_dash(place(own, measure, sample)));
        table.push(row(
            measure.title,
            [number(own, measure)].into_iter().chain(cells),
        ));
    }
    table
}

fn place(own: f64, measure: &Measure, others: &[&SessionResult]) -> Option<String> {
    let mut scores = Vec::from_iter(others.iter().filter_map(|other| score(measure, other)));
    if scores.len() < MIN_OTHERS {
        return None;
    }
    let lower = scores
        .iter()
        .filter(|&&score| score < own - SAME_SCORE)
        .count();
    let higher = scores
        .iter()
        .filter(|&&score| score > own + SAME_SCORE)
        .count();
    if lower + higher == 0 {
        return Some("the same as all".to_owned());
    }
    let median = number(median(&mut scores), measure);
    Some(format!(
        "higher than {lower}, lower than {higher}; median {median}"
    ))
}

/// A session's score over its scored trials of the measure's kind.
fn score(measure: &Measure, session: &SessionResult) -> Option<f64> {
    if COUNTING.iter().any(|own| own.title == measure.title) {
        measure.score_of(session.scored_counts())
    } else {
        measure.score_of(session.scored())
    }
}

fn number(score: f64, measure: &Measure) -> String {
    let decimals = if measure.is_success() { 0 } else { 2 };
    format!("{score:.decimals$}")
}
