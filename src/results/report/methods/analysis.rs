//! The Methods sentences about the scores, and about how they are compared.

use std::collections::BTreeSet;

use crate::results::analysis::comparison::{self, count_people};
use crate::results::analysis::contrasts::Contrasts;
use crate::results::report::study::StudyData;
use crate::results::statistics::MIN_FOR_INTERVAL;

const OPTIMAL: &str = "The main score was the percentage of problems that were solved in the minimum number of moves.";
const COUNTS: &str = "Counting trials were scored by the percentage of correct answers.";
const TIMES: &str = "Planning time ran from the moment that the board could be used until a piece was \
    first picked up, and time per move from one legal move to the next. A participant's time was \
    their median.";
const BETWEEN: &str = "Groups were compared by the difference of their means, with Welch's 95% confidence interval and Hedges' g.";
const WITHIN: &str = "Differences within participants were estimated with paired 95% confidence intervals and Cohen's dz.";
const TRIMMING: &str = "Where a participant had fewer than three times, 20% trimmed means and Yuen's intervals were used.";
const NOT_ADJUSTED: &str = "The intervals were not adjusted for multiple comparisons.";

pub fn sentences(study: &StudyData) -> Vec<String> {
    let headers = study.sessions.iter().map(|session| &session.header);
    let trials = || study.sessions.iter().flat_map(|session| &session.trials);
    let has_times = trials().any(|trial| trial.is_scored && trial.is_timed);
    let is_enough = count_people(headers.clone()) >= MIN_FOR_INTERVAL;
    let has_groups =
        is_enough && BTreeSet::from_iter(headers.map(|header| &header.group)).len() > 1;
    let blocks = comparison::blocks(&study.sessions, |trial| {
        trial.is_scored || trial.is_scored_count()
    });
    let has_changes = is_enough && !Contrasts::of(&blocks, &study.groups()).changes().is_empty();
    let compares = has_groups || has_changes;
    let sentences = [
        (trials().any(|trial| trial.is_scored), OPTIMAL),
        (trials().any(|trial| trial.is_scored_count()), COUNTS),
        (has_times, TIMES),
        (has_groups, BETWEEN),
        (has_changes, WITHIN),
        (compares && has_times, TRIMMING),
        (compares, NOT_ADJUSTED),
    ];
    let true_ones = sentences.into_iter().filter(|&(is_true, _)| is_true);
    let mut sentences = Vec::from_iter(true_ones.map(|(_, sentence)| sentence.to_owned()));
    sentences.push(format!(
        "The scores were computed with Hanoi Lab {}.",
        crate::VERSION
    ));
    sentences
}
