//! The charts and tables that show a study's groups side by side.

use maud::{Markup, html};
use rayon::prelude::*;

use super::prediction;
use crate::results::analysis::comparison::{self, Comparison};
use crate::results::analysis::groups::Groups;
use crate::results::analysis::measures::{Measure, OPTIMAL, PREDICTED};
use crate::results::analysis::scores::PersonScores;
use crate::results::analysis::series::Panel;
use crate::results::report::markup::{figure, folded_if_long, table};
use crate::results::report::{board, chart};

/// The most trials that a learning curve shows.
pub const MAX_CURVE_TRIALS: usize = 100;

/// The heading of the column that draws a comparison's problem.
pub const BOARDS: &str = "Start and goal";

/// A column of scores in a table.
enum Column<'a> {
    Observed(&'a Measure),
    Predicted,
}

impl Column<'_> {
    fn title(&self) -> &'static str {
        match self {
            Column::Observed(measure) => measure.title,
            Column::Predicted => PREDICTED.title,
        }
    }
}

/// Draws a dot plot for each measure that has values, with a row for each comparison.
pub fn dot_plots(groups: &Groups, measures: &[Measure], comparisons: &[Comparison]) -> Markup {
    let labels = comparison::labels(comparisons);
    let panels = measures
        .iter()
        .map(|measure| Panel::of(measure, comparisons, groups));
    html! {
        div.row {
            @for panel in panels.filter(Panel::has_values) {
                (figure(chart::dots(&labels, &[panel]), ""))
            }
        }
    }
}

/// Draws each group's learning curve for each measure that has values, over the trials of a block.
pub fn learning_curves(groups: &Groups, measures: &[Measure], block: &Comparison) -> Markup {
    let steps = block.split(
        |case| (case.order < MAX_CURVE_TRIALS).then_some(case.order),
        usize::to_string,
    );
    let panels = measures
        .iter()
        .map(|measure| Panel::of(measure, &steps, groups));
    html! {
        div.row {
            @for panel in panels.filter(Panel::has_values) {
                (figure(chart::curves(&panel), ""))
            }
        }
    }
}

/// Renders a table with a row for each group in each comparison, and a column for each measure that
/// has values. `titles` are the headings of the first columns, which name the comparison. The last of
/// them may be [`BOARDS`].
pub fn estimates(
    groups: &Groups,
    class: &str,
    titles: &[&str],
    measures: &[Measure],
    comparisons: &[Comparison],
) -> Markup {
    let has_values = |measure: &&Measure| {
        comparisons
            .iter()
            .any(|comparison| measure.is_in(&comparison.cases))
    };
    let measures = Vec::from_iter(measures.iter().filter(has_values));
    let mut header = titles.to_vec();
    header.extend(["Group", "Participants", "Trials"]);
    let mut columns = Vec::new();
    for measure in measures {
        columns.push(Column::Observed(measure));
        let has_prediction = |comparison: &Comparison| prediction::is_for_all(&comparison.cases);
        if measure.title == OPTIMAL.title && comparisons.iter().any(has_prediction) {
            columns.push(Column::Predicted);
        }
    }
    header.extend(columns.iter().map(|column| column.title()));
    let rows_of = |comparison| rows(groups, &columns, comparison, titles.contains(&BOARDS));
    let rows: Vec<Vec<Markup>> = comparisons.par_iter().flat_map_iter(rows_of).collect();
    folded_if_long("Show the table", rows.len(), table(class, &header, rows))
}

fn rows(
    groups: &Groups,
    columns: &[Column],
    comparison: &Comparison,
    has_boards: bool,
) -> Vec<Vec<Markup>> {
    let scores_in = |column: &Column| match column {
        Column::Observed(measure) => PersonScores::of(measure, &comparison.cases),
        Column::Predicted => prediction::scores(&comparison.cases),
    };
    let scores = Vec::from_iter(columns.iter().map(scores_in));
    let mut rows = Vec::new();
    for group in groups.each() {
        if !comparison.has(group) {
            continue;
        }
        let mut row = Vec::from_iter(comparison.cells().iter().map(|cell| html! { (cell) }));
        if has_boards {
            let problem = comparison.cases[0].trial.problem;
            row.push(html! { @if rows.is_empty() { (board::problem(problem)) } });
        }
        row.push(html! { (group.label) });
        row.push(html! { (comparison.people_in(group)) });
        row.push(html! { (comparison.trials_of(group).count()) });
        for (column, scores) in columns.iter().zip(&scores) {
            let mut estimate = scores.estimate(group);
            // A prediction is not estimated from these people, and so has no interval.
            estimate
                .interval
                .take_if(|_| matches!(column, Column::Predicted));
            row.push(html! { (estimate.to_string()) });
        }
        rows.push(row);
    }
    rows
}
