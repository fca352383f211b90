//! The table of each problem's pass rate, and of its correlation with the block's other problems.

use maud::{Markup, html};

use super::items::Items;
use super::test::Test;
use crate::results::analysis::groups::Sample;
use crate::results::analysis::scores::PersonScores;
use crate::results::report::board;
use crate::results::report::left_out::{LeftOut, NO_FIGURE};
use crate::results::report::markup::{folded_if_long, table};
use crate::results::report::played::has_shared_problems;
use crate::results::statistics::{CoefficientError, MIN_FOR_COEFFICIENT};

const HEADER: [&str; 9] = [
    "Block",
    "Visit",
    "Problem",
    "Start and goal",
    "Minimum",
    "Score",
    "Participants",
    "Pass rate (%)",
    "Correlation with the other problems",
];

pub fn section(tests: &[Test]) -> Markup {
    let mut left_out = LeftOut::default();
    let mut rows = Vec::new();
    for test in tests {
        if has_shared_problems(&test.block) {
            rows.extend(rows_of(test, &mut left_out));
        } else {
            left_out.add(
                &format!("the block {}", test.block.block),
                "the participants had different problems",
            );
        }
    }
    html! {
        h3 { "Each problem" }
        @if !rows.is_empty() {
            p.note {
                "The pass rate shows how easy a problem is. Of the participants who were given the "
                "problem, it is the percentage who met the criterion in the Score column. The "
                "correlation is between a participant's score on this problem and their mean score "
                "on the block's other problems."
            }
            (folded_if_long("Show the table", rows.len(), table("items", &HEADER, rows)))
        }
        (left_out.render())
    }
}

fn rows_of(test: &Test, left_out: &mut LeftOut) -> Vec<Vec<Markup>> {
    let cases = &test.block.cases;
    let items = Items::of(cases.iter().copied());
    let is_cut_short = test.is_cut_short(cases);
    let mut successes = Vec::new();
    for measure in test.measures.iter().filter(|measure| measure.is_success()) {
        if measure.score_of(cases.iter().map(|case| case.trial)) == Some(100.0) {
            left_out.add(measure.title, "everybody passed every problem");
        } else {
            successes.push((measure, items.scores(measure)));
        }
    }

    let mut rows = Vec::new();
    for (number, (item, cases)) in items.0.iter().enumerate() {
        if cases.len() < MIN_FOR_COEFFICIENT {
            left_out.add("the problem's row", CoefficientError::FewParticipants);
            continue;
        }
        for (measure, scores) in &successes {
            let correlation = if is_cut_short {
                Err(CoefficientError::EndedEarly)
            } else {
                scores.correlation_with_rest(number)
            };
            let correlation = left_out.cell("the correlation", correlation);
            let pass_rate = PersonScores::of(measure, cases).estimate(Sample::EVERYBODY);
            let mut row = Vec::from_iter(test.block.cells().iter().map(|cell| html! { (cell) }));
            row.extend([
                html! { (item.title()) },
                board::problem(item.problem),
                html! { (item.minimum) },
                html! { (measure.title) },
                html! { (pass_rate.points.len()) },
                html! { (pass_rate.to_string()) },
                html! { (correlation.as_deref().unwrap_or(NO_FIGURE)) },
            ]);
            rows.push(row);
        }
    }
    rows
}
