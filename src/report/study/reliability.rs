//! How reliable each main score is, and what each problem adds to it.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use rayon::prelude::*;
use statrs::statistics::Statistics;

use super::Study;
use super::comparison::{self, Case, Comparison, Selection};
use super::groups::Sample;
use super::items::Items;
use super::measures::{COUNTING, MAIN_OF_PLAY, Measure};
use crate::english::counted;
use crate::measure::Scores;
use crate::report::parts::table;
use crate::report::statistics::{Coefficient, MIN_FOR_COEFFICIENT, Unsupported, intraclass};
use crate::session::event::PersonId;

/// The first tries of the trials that are played, and of those that are counted, with their scores.
const KINDS: [(Selection, &[Measure]); 2] = [
    (
        |trial| trial.is_scored() && trial.shown().try_number == 1,
        &MAIN_OF_PLAY,
    ),
    (
        |trial| trial.is_scored_count() && trial.shown().try_number == 1,
        &COUNTING,
    ),
];

/// The trials of one kind in one block of one visit, as a test.
struct Test<'a> {
    block: Comparison<'a>,
    name: &'a str,
    visit: u32,
    measures: &'static [Measure],
    /// Those for whom a stopping rule or the time limit ended the block.
    stopped: BTreeSet<PersonId<'a>>,
}

pub fn section(study: &Study) -> Markup {
    let tests = tests(&study.one_per_visit());
    let samples = study.groups().samples();
    let within: Vec<_> = tests
        .par_iter()
        .flat_map_iter(|test| test.consistency_rows(&samples))
        .collect();
    let between = retest_rows(&tests, &samples);
    let (problems, rare_problems) = problem_rows(&tests);
    html! {
        h2 { "Reliability of " (study.name) }
        @if tests.is_empty() {
            p { "There is no scored trial to go by." }
        } @else {
            p.note {
                "These use the first try at each problem, and give 95% intervals in brackets. Where "
                "groups differ, a figure for all groups is higher for that alone."
            }
            h3 { "Within a block" }
            p.note {
                "The split-half is the mean correlation between random halves of the problems, "
                "corrected by Spearman-Brown. Alpha is Cronbach's, of those who have a value for "
                "every problem. Excess moves have one only where the problem was solved."
            }
            (table("consistency", &["Block", "Visit", "Group", "Score", "Split-half", "Alpha"], within))
            h3 { "Between visits" }
            @if between.is_empty() {
                p { "Left out: it takes scored trials in two visits." }
            } @else {
                p.note {
                    "Intraclass correlations of each participant's means in successive visits. A gain "
                    "that everybody shares lowers the agreement, and not the consistency."
                }
                @let header = ["Block", "Visits", "Group", "Score", "Agreement, ICC(A,1)", "Consistency, ICC(C,1)"];
                (table("retest", &header, between))
            }
            h3 { "Each problem" }
            p.note {
                "A problem's difficulty is shown by the share of all groups who passed it. Its "
                "correlation is with the mean of the participant's other problems in the block."
                @if rare_problems > 0 {
                    " Left out, for having fewer than " (MIN_FOR_COEFFICIENT) " participants: "
                    (counted(rare_problems, "problem")) "."
                }
            }
            @if !problems.is_empty() {
                @let header = ["Block", "Visit", "Problem", "Minimum", "Score", "Participants", "Passed", "Correlation with the rest"];
                (table("items", &header, problems))
            }
        }
    }
}

fn tests<'a>(sessions: &[&'a Scores]) -> Vec<Test<'a>> {
    let mut tests = Vec::new();
    for (selection, measures) in KINDS {
        for block in comparison::blocks(sessions, selection) {
            let Some(first) = block.cases().next() else {
                continue;
            };
            let name = &first.trial.shown().block;
            let visit = first.session.visit;
            let stopped = sessions
                .iter()
                .filter(|scores| {
                    scores.header.visit == visit && scores.stopped_blocks.contains(name)
                })
                .map(|scores| scores.header.person());
            tests.push(Test {
                block,
                name,
                visit,
                measures,
                stopped: stopped.collect(),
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

    /// With counterbalanced forms, a block comes at both visits but to different people.
    fn is_repeated_in(&self, later: &Test) -> bool {
        let people: BTreeSet<PersonId> = self
            .block
            .cases()
            .map(|case| case.session.person())
            .collect();
        let mut cases = later.block.cases();
        self.name == later.name && cases.any(|case| people.contains(&case.session.person()))
    }

    /// Problems that are given only to those who pass others agree with those by design.
    fn check_unstopped(
        &self,
        mut cases: impl Iterator<Item = Case<'a>>,
    ) -> Result<(), Unsupported> {
        if cases.any(|case| self.stopped.contains(&case.session.person())) {
            return Err(Unsupported::Stopped);
        }
        Ok(())
    }

    fn consistency_rows(&self, samples: &[Sample]) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for &sample in samples {
            let items = Items::of(self.cases_of(sample));
            let is_usable = self.check_unstopped(self.cases_of(sample));
            for measure in measures_with_values(self.measures, || self.cases_of(sample)) {
                let scores = items.scores(measure);
                let mut row = self.block.cells.clone();
                row.extend([sample.label, measure.title].map(String::from));
                row.push(cell(is_usable.and_then(|()| scores.split_half())));
                row.push(cell(is_usable.and_then(|()| scores.alpha())));
                rows.push(row);
            }
        }
        rows
    }
}

/// Imported moves, for one, may have no times.
fn measures_with_values<'a, Cases: Iterator<Item = Case<'a>>>(
    measures: &[Measure],
    cases: impl Fn() -> Cases,
) -> impl Iterator<Item = &Measure> {
    measures
        .iter()
        .filter(move |measure| cases().any(|case| !measure.values_of(case.trial).is_empty()))
}

/// Also returns how many problems too few people have had.
fn problem_rows(tests: &[Test]) -> (Vec<Vec<String>>, usize) {
    let mut rows = Vec::new();
    let mut rare = 0;
    for test in tests {
        let items = Items::of(test.block.cases());
        let is_usable = test.check_unstopped(test.block.cases());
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
                    cell(is_usable.and_then(|()| scores.correlation_with_rest(number))),
                ]);
                rows.push(row);
            }
        }
    }
    (rows, rare)
}

fn retest_rows(tests: &[Test], samples: &[Sample]) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for of_a_kind in tests.chunk_by(|one, next| one.measures[0].title == next.measures[0].title) {
        let visits: Vec<&[Test]> = of_a_kind
            .chunk_by(|one, next| one.visit == next.visit)
            .collect();
        for (earlier, later) in visits.iter().zip(visits.iter().skip(1)) {
            let mut shared_blocks = 0;
            for first in *earlier {
                if let Some(second) = later.iter().find(|second| first.is_repeated_in(second)) {
                    let [first, second] = [first, second].map(std::slice::from_ref);
                    rows.extend(between(first[0].name, first, second, samples));
                    shared_blocks += 1;
                }
            }
            // Parallel forms are often blocks with different names.
            if [shared_blocks, earlier.len(), later.len()] != [1; 3] {
                rows.extend(between("all blocks", earlier, later, samples));
            }
        }
    }
    rows
}

/// Each side has at least one test, and all of them are of one visit.
fn between(label: &str, earlier: &[Test], later: &[Test], samples: &[Sample]) -> Vec<Vec<String>> {
    let visits = format!("{} and {}", earlier[0].visit, later[0].visit);
    let mut rows = Vec::new();
    for &sample in samples {
        let firsts = || earlier.iter().flat_map(|test| test.cases_of(sample));
        for measure in measures_with_values(earlier[0].measures, firsts) {
            let seconds = own_means(measure, later.iter().flat_map(|test| test.block.cases()));
            let pair = |(person, first)| Some((first, *seconds.get(&person)?));
            let pairs: Vec<(f64, f64)> = own_means(measure, firsts())
                .into_iter()
                .filter_map(pair)
                .collect();
            let correlations = intraclass(&pairs);
            let mut row =
                Vec::from([label, &visits, sample.label, measure.title].map(String::from));
            row.push(cell(correlations.map(|both| both.agreement)));
            row.push(cell(correlations.map(|both| both.consistency)));
            rows.push(row);
        }
    }
    rows
}

fn own_means<'a>(
    measure: &Measure,
    cases: impl Iterator<Item = Case<'a>>,
) -> BTreeMap<PersonId<'a>, f64> {
    let mut by_person = BTreeMap::<PersonId, Vec<f64>>::new();
    for case in cases {
        for value in measure.values_of(case.trial) {
            by_person
                .entry(case.session.person())
                .or_default()
                .push(value);
        }
    }
    by_person
        .into_iter()
        .map(|(person, values)| (person, values.mean()))
        .collect()
}

fn cell(coefficient: Result<Coefficient, Unsupported>) -> String {
    match coefficient {
        Ok(coefficient) => coefficient.to_string(),
        Err(reason) => format!("left out: {reason}"),
    }
}
