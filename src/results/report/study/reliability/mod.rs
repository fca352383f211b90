//! The Reliability section: how reliable each main score is, and what each problem contributes to
//! it.

mod figures;
mod items;
mod problems;
mod retest;
mod stopping;
mod test;

use figures::Row;
use items::Items;
use maud::{Markup, html};
use rayon::prelude::*;
use test::Test;

use super::StudyData;
use crate::results::analysis::comparison::count_people;
use crate::results::analysis::groups::Sample;
use crate::results::analysis::measures::Measure;
use crate::results::statistics::{CoefficientError, MIN_FOR_COEFFICIENT};

pub fn section(study: &StudyData) -> Markup {
    let tests = Test::all(&study.sessions);
    let cases = tests.iter().flat_map(|test| &test.block.cases);
    if count_people(cases.map(|case| case.session)) < MIN_FOR_COEFFICIENT {
        return html! {
            p.left-out {
                "Reliability is left out, because it needs the scores of at least "
                (MIN_FOR_COEFFICIENT) " participants."
            }
        };
    }
    let samples = study.groups().samples();
    let of_test = |test| {
        samples
            .par_iter()
            .flat_map(move |&sample| consistency_rows(test, sample))
    };
    let within = tests.par_iter().flat_map(of_test).collect();
    let between = retest::rows(&tests, &samples);
    html! {
        p.note {
            "Reliability is estimated from each participant's first try at each problem. The "
            "brackets give 95% confidence intervals, and n is the number of participants. If "
            "the groups differ in their mean scores, that difference alone raises the estimate "
            "for all groups together. So that no long pause decides it, the reliability of a time "
            "is computed from the logarithms of medians, and its alpha from ranks."
        }
        h3 { "Within a block" }
        p.note {
            "Split-half reliability is the correlation between two halves of a block's "
            "problems, averaged over many random splits and corrected by the Spearman-Brown "
            "formula. Cronbach's alpha uses only the participants who have a value for every "
            "problem. A problem that was not solved has no value for excess moves."
        }
        @let header = ["Block", "Visit", "Group", "Score", "Split-half", "Alpha"];
        (figures::render("consistency", &header, ["the split-half", "alpha"], within))
        @if !between.is_empty() {
            h3 { "Between visits" }
            p.note {
                "Test-retest reliability is given as the intraclass correlation (ICC) between "
                "the participants' scores at one visit and at the next. If everybody improves "
                "by the same amount, the agreement falls, but the consistency does not."
            }
            @let header = [
                "Block", "Visits", "Group", "Score", "Agreement, ICC(A,1)", "Consistency, ICC(C,1)",
            ];
            (figures::render("retest", &header, ["the ICC"; 2], between))
        }
        (problems::section(&tests))
    }
}

fn consistency_rows(test: &Test, sample: Sample) -> Vec<Row> {
    let cases = test.cases_of(sample);
    let items = Items::of(cases.iter().copied());
    let is_cut_short = test.is_cut_short(&cases);
    let row = |measure: &Measure| Row {
        cells: [test.block.cells(), vec![sample.label.to_owned()]].concat(),
        score: measure.title,
        figures: if is_cut_short {
            [Err(CoefficientError::EndedEarly); 2]
        } else {
            let scores = items.scores(measure);
            [scores.split_half(), scores.alpha()]
        },
    };
    let with_values = test
        .measures
        .par_iter()
        .filter(|measure| measure.is_in(&cases));
    with_values.map(row).collect()
}
