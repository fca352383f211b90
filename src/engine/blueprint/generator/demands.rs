//! What a block may demand of each generated problem, beyond its kind and its minimum.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::base::english::{plural, span};
use crate::engine::model::Prediction;
use crate::engine::tower::{Problem, Structure};

/// The ranges that a problem's measures must lie in. `None` allows any value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Demands {
    /// The predicted share of optimal solutions, in thousandths.
    pub predicted_optimal: Option<RangeInclusive<u32>>,
    pub goal_conflicts: Option<RangeInclusive<u32>>,
    pub shortest_paths: Option<RangeInclusive<u32>>,
}

impl Demands {
    pub fn is_empty(&self) -> bool {
        *self == Demands::default()
    }

    /// Puts each demand into words that can follow "problems with".
    pub fn in_words(&self) -> Vec<String> {
        let between = |range: &RangeInclusive<u32>, unit: f64| {
            let [least, most] = [range.start(), range.end()].map(|&end| f64::from(end) / unit);
            span(least, most)
        };
        let counted = |range: &Option<RangeInclusive<u32>>, noun| {
            let numbers = between(range.as_ref()?, 1.0);
            Some(format!("{numbers} {}", plural(noun, numbers != "1")))
        };
        let predicted = self
            .predicted_optimal
            .as_ref()
            .map(|range| format!("a predicted optimal share of {}", between(range, 1000.0)));
        let conflicts = counted(&self.goal_conflicts, "goal conflict");
        let paths = counted(&self.shortest_paths, "shortest path");
        [predicted, conflicts, paths]
            .into_iter()
            .flatten()
            .collect()
    }

    pub(super) fn are_met_by(&self, problem: Problem) -> bool {
        self.is_empty() || self.are_met_with(problem, problem.structure())
    }

    pub(super) fn are_met_with(&self, problem: Problem, structure: Structure) -> bool {
        let is_within = |range: &Option<RangeInclusive<u32>>, value: Option<u32>| match range {
            Some(range) => value.is_some_and(|value| range.contains(&value)),
            None => true,
        };
        let predicted = Prediction::of(problem).map(|prediction| prediction.thousandths);
        is_within(&self.predicted_optimal, predicted)
            && is_within(&self.goal_conflicts, Some(structure.goal_conflicts))
            && is_within(
                &self.shortest_paths,
                structure.shortest_paths.try_into().ok(),
            )
    }
}
