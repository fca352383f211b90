//! The Methods sentences about the scores, and about how they are compared.

use crate::results::analysis::comparison::{self, Comparison};
use crate::results::analysis::contrasts::Contrasts;
use crate::results::analysis::groups::Sample;
use crate::results::analysis::measures::{COUNT_TIME, PLANNING_TIME};
use crate::results::analysis::scores::PersonScores;
use crate::results::report::study::StudyData;
use crate::results::statistics::Mean;

const OPTIMAL: &str = "The main score was the percentage of problems that were solved in the \
    minimum number of moves.";
const TRIES: &str = "A problem that was tried several times was scored by its best try.";
const COUNTS: &str = "Counting trials were scored by the percentage of correct answers.";
const TIMES: &str = "Planning time ran from the moment that the board could be used until a piece \
    was first picked up. The time of a move ran from the previous legal move, or for the first move \
    from that same moment. Each participant's times were summarised by their median.";
const BETWEEN: &str = "Groups were compared by the difference of their means, with Welch's 95% \
    confidence interval and Hedges' g.";
const WITHIN: &str = "Differences within participants were estimated with paired 95% confidence \
    intervals and Cohen's dz.";
const TRIMMING: &str = "In blocks that gave most participants fewer than three values of a time, the \
    means across participants were trimmed by 20% and compared by Yuen's method.";
const NOT_ADJUSTED: &str = "The intervals were not adjusted for multiple comparisons.";

pub fn sentences(study: &StudyData) -> Vec<String> {
    let trials = || study.sessions.iter().flat_map(|session| &session.trials);
    let blocks = comparison::blocks(&study.sessions, |trial| {
        trial.is_scored || trial.is_scored_count
    });
    let contrasts = Contrasts::of(&blocks, &study.groups());
    let has_enough = |sample| comparison::has_enough_people(&blocks, sample);
    let compares_groups =
        contrasts.groups.len() > 1 && contrasts.groups.iter().copied().all(has_enough);
    let compares_within = has_enough(Sample::EVERYBODY) && !contrasts.changes().is_empty();
    let compares = compares_groups || compares_within;
    let is_trimmed = |block: &Comparison| {
        let means = [PLANNING_TIME, COUNT_TIME]
            .map(|time| PersonScores::of(&time, &block.cases).mean(Sample::EVERYBODY));
        means.iter().flatten().any(Mean::is_trimmed)
    };
    let sentences = [
        (trials().any(|trial| trial.is_scored), OPTIMAL),
        (
            trials().any(|trial| trial.is_scored && trial.try_number > 1),
            TRIES,
        ),
        (trials().any(|trial| trial.is_scored_count), COUNTS),
        (
            trials().any(|trial| trial.is_scored && trial.is_timed),
            TIMES,
        ),
        (compares_groups, BETWEEN),
        (compares_within, WITHIN),
        (compares && blocks.iter().any(is_trimmed), TRIMMING),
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
