//! The charts and tables that show a study's groups side by side.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::comparison::{Comparison, count_people};
use super::measures::Measure;
use crate::engine::session::event::Header;
use crate::results::report::chart::{self, Series};
use crate::results::report::markup::{figure, table};
use crate::results::report::statistics::Estimate;

/// The most trials that a learning curve shows.
pub const MAX_CURVE_TRIALS: usize = 100;

/// The groups of a study, sorted by name. A group's place in that order decides its colour.
pub struct Groups<'a> {
    names: BTreeSet<&'a str>,
}

/// The participants that a table's row is about: one group, or everybody.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub label: &'a str,
    group: Option<&'a str>,
}

impl Sample<'_> {
    pub fn has(self, session: &Header) -> bool {
        self.group.is_none_or(|group| group == session.group)
    }
}

impl<'a> Groups<'a> {
    pub fn of(names: impl Iterator<Item = &'a str>) -> Groups<'a> {
        Groups {
            names: names.collect(),
        }
    }

    /// Returns a sample of everybody, followed by a sample for each group if there are several.
    pub fn samples(&self) -> Vec<Sample<'a>> {
        let mut samples = vec![Sample {
            label: "all",
            group: None,
        }];
        if self.names.len() > 1 {
            samples[0].label = "all groups";
            samples.extend(self.names.iter().map(|&name| Sample {
                label: self.label(name),
                group: Some(name),
            }));
        }
        samples
    }

    /// Returns the name under which the page shows a group. A group's own name may be empty.
    pub fn label(&self, group: &'a str) -> &'a str {
        match group {
            "" if self.names.len() == 1 => "all",
            "" => "(no group)",
            named => named,
        }
    }

    /// Draws a dot plot for each measure, with a row for each comparison.
    pub fn dot_plots(&self, measures: &[Measure], comparisons: &[Comparison]) -> Markup {
        html! {
            div.row {
                @for measure in measures {
                    (self.dot_plot(measure, comparisons))
                }
            }
        }
    }

    fn dot_plot(&self, measure: &Measure, comparisons: &[Comparison]) -> Markup {
        let series = self.series(|group| {
            comparisons
                .iter()
                .map(|comparison| measure.estimate(comparison.of_group(group)))
                .collect()
        });
        if !has_values(&series) {
            return no_values_note(measure);
        }
        let labels: Vec<&str> = comparisons
            .iter()
            .map(|comparison| comparison.label.as_str())
            .collect();
        figure(chart::dots(measure.scale(), &labels, &series), "")
    }

    /// Draws each group's learning curve for one measure, over the trials of a block.
    pub fn learning_curves(&self, measure: &Measure, block: &Comparison) -> Markup {
        let trials = block.longest_run().min(MAX_CURVE_TRIALS);
        let series = self.series(|group| {
            let mut estimates = Vec::new();
            for order in 0..trials {
                let cases = block.of_group(group).filter(|case| case.order == order);
                estimates.push(measure.estimate(cases));
            }
            estimates
        });
        if !has_values(&series) {
            return no_values_note(measure);
        }
        figure(chart::curves(measure.scale(), &series), "")
    }

    /// Renders a table with a row for each group in each comparison. `titles` are the headings of
    /// the first columns, which name the comparison.
    pub fn table(
        &self,
        class: &str,
        titles: &[&str],
        measures: &[Measure],
        comparisons: &[Comparison],
    ) -> Markup {
        let mut header = titles.to_vec();
        header.extend(["Group", "Participants", "Trials"]);
        header.extend(measures.iter().map(|measure| measure.title));

        let mut rows = Vec::new();
        for comparison in comparisons {
            for (group, cases) in &comparison.groups {
                let people = count_people(cases.iter().map(|case| case.session));
                let mut row = comparison.cells.clone();
                row.push(self.label(group).to_owned());
                row.push(people.to_string());
                row.push(cases.len().to_string());
                for measure in measures {
                    row.push(measure.estimate(cases.iter().copied()).to_string());
                }
                rows.push(row);
            }
        }
        table(class, &header, rows)
    }

    fn series(&self, estimates_of: impl Fn(&str) -> Vec<Estimate>) -> Vec<Series<'a>> {
        self.names
            .iter()
            .map(|group| Series {
                name: self.label(group),
                estimates: estimates_of(group),
            })
            .collect()
    }
}

fn has_values(groups: &[Series]) -> bool {
    groups
        .iter()
        .flat_map(|series| &series.estimates)
        .any(|estimate| estimate.mean.is_some())
}

fn no_values_note(measure: &Measure) -> Markup {
    html! { p.note { (measure.title) ": no trial has a value for this measure." } }
}
