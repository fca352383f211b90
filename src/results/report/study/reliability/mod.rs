//! The Reliability section: how reliable each main score is, and what each problem contributes to
//! it.

mod items;
mod retest;
mod stopping;

use std::collections::{BTreeMap, BTreeSet};

use items::Items;
use maud::{Markup, html};
use rayon::prelude::*;

use super::StudyData;
use super::comparison::{self, Case, Comparison, TrialFilter};
use super::groups::Sample;
use super::measures::{COUNTING, MAIN_PLAY_SCORES, Measure};
use crate::base::english::counted;
use crate::engine::measure::Scores;
use crate::engine::session::event::PersonId;
use crate::results::report::markup::table;
use crate::results::report::statistics::{Coefficient, CoefficientError, MIN_FOR_COEFFICIENT};

/// The text that is shown in place of a coefficient when a rule ended the block early for some
/// participants.
const ENDED_EARLY: &str = "left out: some participants got fewer problems than others, as happens \
                           under a stopping rule or a block's time limit";

/// The two kinds of test, each as a filter for its trials and a list of its scores: first tries in
/// which the pieces are moved, and first tries at counting the moves.
const KINDS: [(TrialFilter, &[Measure]); 2] = [
    (
        |trial| trial.is_scored() && trial.shown().try_number == 1,
        &MAIN_PLAY_SCORES,
    ),
    (
        |trial| trial.is_scored_count() && trial.shown().try_number == 1,
        &COUNTING,
    ),
];

/// The trials of one kind in one block at one visit, treated as a psychometric test.
struct Test<'a> {
    block: Comparison<'a>,
    name: &'a str,
    visit: u32,
    measures: &'static [Measure],
    /// The participants for whom a stopping rule or the block's time limit may have ended the block
    /// early.
    stopped: BTreeSet<PersonId<'a>>,
}

pub fn section(study: &StudyData) -> Markup {
    let tests = tests(&Vec::from_iter(study.sessions));
    let samples = study.groups().samples();
    let within: Vec<_> = tests
        .par_iter()
        .flat_map_iter(|test| test.consistency_rows(&samples))
        .collect();
    let between = retest::rows(&tests, &samples);
    let (problems, rare_problems) = problem_rows(&tests);
    html! {
        h2 { "Reliability of " (study.name) }
        @if tests.is_empty() {
            p { "Reliability cannot be estimated, because there is no scored trial." }
        } @else {
            p.note {
                "Reliability is estimated from each participant's first try at each problem. The "
                "brackets give 95% confidence intervals, and n is the number of participants. If "
                "the groups differ in their mean scores, that difference alone raises the estimate "
                "for all groups together."
            }
            h3 { "Within a block" }
            p.note {
                "Split-half reliability is the correlation between two halves of a block's "
                "problems, averaged over many random splits and corrected by the Spearman-Brown "
                "formula. Cronbach's alpha uses only the participants who have a value for every "
                "problem. A problem that was not solved has no value for excess moves."
            }
            (table("consistency", &["Block", "Visit", "Group", "Score", "Split-half", "Alpha"], within))
            h3 { "Between visits" }
            @if between.is_empty() {
                p {
                    "Test-retest reliability is not shown, because it needs scored trials from two "
                    "visits."
                }
            } @else {
                p.note {
                    "Test-retest reliability is given as the intraclass correlation (ICC) between "
                    "the participants' means at one visit and at the next. If everybody improves "
                    "by the same amount, the agreement falls, but the consistency does not."
                }
                @let header = ["Block", "Visits", "Group", "Score", "Agreement, ICC(A,1)", "Consistency, ICC(C,1)"];
                (table("retest", &header, between))
            }
            h3 { "Each problem" }
            p.note {
                "The pass rate shows how easy a problem is. Of the participants who were given the "
                "problem, it is the percentage who met the criterion in the Score column. The "
                "correlation is between a participant's score on this problem and their mean score "
                "on the block's other problems."
                @if rare_problems > 0 {
                    " The table leaves out " (counted(rare_problems, "problem")) " that fewer than "
                    (MIN_FOR_COEFFICIENT) " participants were given."
                }
            }
            @if !problems.is_empty() {
                @let header = [
                    "Block", "Visit", "Problem", "Minimum", "Score", "Participants",
                    "Pass rate (%)", "Correlation with the other problems",
                ];
                (table("items", &header, problems))
            }
        }
    }
}

fn tests<'a>(sessions: &[&'a Scores]) -> Vec<Test<'a>> {
    let mut tests = Vec::new();
    for (is_wanted, measures) in KINDS {
        for block in comparison::blocks(sessions, is_wanted) {
            let Some(first) = block.cases().next() else {
                continue;
            };
            let name = &first.trial.shown().block;
            let visit = first.session.visit;
            let mut of_visit = sessions.to_vec();
            of_visit.retain(|scores| scores.header.visit == visit);
            tests.push(Test {
                block,
                name,
                visit,
                measures,
                stopped: stopping::stopped_in(name, &of_visit),
            });
        }
    }
    tests
}

impl<'a> Test<'a> {
    fn cases_of(&self, sample: Sample) -> impl Iterator<Item = Case<'a>> {
        self.block
            .cases()
            .filter(move |case| sample.has(case.session))
    }

    /// Whether a rule gave some participant fewer problems than another. That would inflate the
    /// reliability, because problems that are given only after others were passed agree with those
    /// others by design.
    fn is_cut_short(&self, cases: impl Iterator<Item = Case<'a>>) -> bool {
        let mut counts = BTreeMap::<PersonId, usize>::new();
        for case in cases {
            *counts.entry(case.session.person()).or_default() += 1;
        }
        let most = counts.values().max();
        let mut of_stopped = self.stopped.iter().filter_map(|person| counts.get(person));
        of_stopped.any(|count| Some(count) < most)
    }

    fn consistency_rows(&self, samples: &[Sample]) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for &sample in samples {
            let items = Items::of(self.cases_of(sample));
            let is_cut_short = self.is_cut_short(self.cases_of(sample));
            for measure in measures_with_values(self.measures, || self.cases_of(sample)) {
                let scores = items.scores(measure);
                let mut row = self.block.cells.clone();
                row.extend([sample.label, measure.title].map(String::from));
                row.push(cell_unless(is_cut_short, || scores.split_half()));
                row.push(cell_unless(is_cut_short, || scores.alpha()));
                rows.push(row);
            }
        }
        rows
    }
}

/// Returns the measures for which at least one trial has a value. Imported moves, for example, may
/// have no times.
fn measures_with_values<'a, Cases: Iterator<Item = Case<'a>>>(
    measures: &[Measure],
    cases: impl Fn() -> Cases,
) -> impl Iterator<Item = &Measure> {
    measures
        .iter()
        .filter(move |measure| cases().any(|case| !measure.values_of(case.trial).is_empty()))
}

/// Returns the rows of the table of problems, and the number of problems that were left out because
/// too few participants were given them.
fn problem_rows(tests: &[Test]) -> (Vec<Vec<String>>, usize) {
    let mut rows = Vec::new();
    let mut rare = 0;
    for test in tests {
        let items = Items::of(test.block.cases());
        let is_cut_short = test.is_cut_short(test.block.cases());
        let successes = test.measures.iter().filter(|measure| measure.is_success());
        let scored: Vec<_> = successes
            .map(|measure| (measure, items.scores(measure)))
            .collect();
        for (number, (item, cases)) in items.0.iter().enumerate() {
            if cases.len() < MIN_FOR_COEFFICIENT {
                rare += 1;
                continue;
            }
            for (measure, scores) in &scored {
                let mut row = test.block.cells.clone();
                row.extend([
                    item.title(),
                    item.minimum.to_string(),
                    measure.title.to_owned(),
                    cases.len().to_string(),
                    measure.estimate(cases.iter().copied()).to_string(),
                    cell_unless(is_cut_short, || scores.correlation_with_rest(number)),
                ]);
                rows.push(row);
            }
        }
    }
    (rows, rare)
}

fn cell_unless(
    is_cut_short: bool,
    coefficient: impl FnOnce() -> Result<Coefficient, CoefficientError>,
) -> String {
    if is_cut_short {
        return ENDED_EARLY.to_owned();
    }
    cell(coefficient())
}

fn cell(coefficient: Result<Coefficient, CoefficientError>) -> String {
    match coefficient {
        Ok(coefficient) => coefficient.to_string(),
        Err(reason) => format!("left out: {reason}"),
    }
}
