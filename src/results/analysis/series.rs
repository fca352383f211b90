//! The numbers that a chart of the groups shows.

use super::comparison::Comparison;
use super::groups::{Groups, Sample};
use super::measures::Measure;
use super::scores::PersonScores;
use crate::results::statistics::{Estimate, Quantity};

/// One measure's estimates for each group in some comparisons.
pub struct Panel {
    pub title: &'static str,
    pub quantity: Quantity,
    pub groups: Vec<Series>,
}

/// One group's estimates: one for each comparison.
pub struct Series {
    pub name: String,
    pub estimates: Vec<Estimate>,
}

impl Panel {
    pub fn of(measure: &Measure, comparisons: &[Comparison], groups: &Groups) -> Panel {
        let scores = comparisons
            .iter()
            .map(|comparison| PersonScores::of(measure, &comparison.cases));
        let scores = Vec::from_iter(scores);
        let series = |group: Sample| Series {
            name: group.label.to_owned(),
            estimates: scores.iter().map(|scores| scores.estimate(group)).collect(),
        };
        Panel {
            title: measure.title,
            quantity: measure.quantity,
            groups: groups.each().into_iter().map(series).collect(),
        }
    }

    pub fn estimates(&self) -> impl Iterator<Item = &Estimate> {
        self.groups.iter().flat_map(|series| &series.estimates)
    }

    pub fn has_values(&self) -> bool {
        self.estimates().any(|estimate| estimate.mean.is_some())
    }
}
