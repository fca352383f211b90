//! Sets the model's predicted difficulty beside what was observed.

use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::base::english::counted;
use crate::results::analysis::comparison::{Case, Comparison};
use crate::results::analysis::measures::PREDICTED;
use crate::results::analysis::scores::PersonScores;
use crate::results::report::chart::{self, DataPoint};
use crate::results::report::markup::figure;

/// A problem is drawn only if it was tried at least this often.
const MIN_TRIES: usize = 5;

/// Whether every one of the trials has a prediction. A mean of only some could not be compared with
/// the observed share.
pub fn is_for_all(cases: &[Case]) -> bool {
    cases
        .iter()
        .all(|case| case.trial.predicted_optimal.is_some())
}

/// Each participant's mean prediction, or nobody's unless every trial has one.
pub fn scores<'a>(cases: &[Case<'a>]) -> PersonScores<'a> {
    PersonScores::of(&PREDICTED, if is_for_all(cases) { cases } else { &[] })
}

pub fn section(blocks: &[Comparison]) -> Markup {
    let mut cases = blocks.iter().flat_map(|block| &block.cases);
    let has_prediction = cases.any(|case| case.trial.predicted_optimal.is_some());
    let points = points(blocks);
    html! {
        @if has_prediction {
            h3 { "Predicted and observed difficulty" }
            p.note {
                "The tables' column “" (PREDICTED.title) "” is the share of adults whom a model of "
                "people's moves expects to solve those problems in the fewest moves, at the first try "
                "and with no time limit. The order of the problems carries over to other studies "
                "better than the level does."
            }
            @if points.is_empty() {
                p.note { "No problem has the " (MIN_TRIES) " first tries that a point in a chart needs." }
            } @else {
                @let caption = format!(
                    "Each point is one of the {} with at least {MIN_TRIES} first tries, over all \
                     groups and visits. Points above the line were easier than predicted.",
                    counted(points.len(), "problem")
                );
                div.row { (figure(chart::against_prediction(&points), &caption)) }
            }
        }
    }
}

/// The predicted and the observed percentage of each problem that was tried often enough.
fn points(blocks: &[Comparison]) -> Vec<DataPoint> {
    let mut tries = BTreeMap::<_, Vec<bool>>::new();
    for Case { trial, .. } in blocks.iter().flat_map(|block| &block.cases) {
        if trial.try_number == 1 && trial.predicted_optimal.is_some() {
            tries
                .entry(trial.problem)
                .or_default()
                .extend(trial.optimal);
        }
    }
    tries.retain(|_, own| own.len() >= MIN_TRIES);
    let mut points = Vec::new();
    for (problem, own) in tries {
        let optimal = own.iter().filter(|&&is_optimal| is_optimal).count();
        let observed = 100.0 * optimal as f64 / own.len() as f64;
        points.extend(
            problem
                .predicted_optimal()
                .map(|share| (100.0 * share, observed)),
        );
    }
    points
}
