//! Test-retest reliability: how well each participant's scores agree from one visit to the next.

use std::collections::BTreeSet;

use super::figures::Row;
use super::test::Test;
use crate::engine::session::event::PersonId;
use crate::results::analysis::comparison::ALL_BLOCKS;
use crate::results::analysis::groups::Sample;
use crate::results::analysis::scores::PersonScores;
use crate::results::statistics::{intraclass, log_of_time};

pub fn rows(tests: &[Test], samples: &[Sample]) -> Vec<Row> {
    let mut rows = Vec::new();
    for of_a_kind in tests.chunk_by(|one, next| one.measures[0].title == next.measures[0].title) {
        let visits: Vec<&[Test]> = of_a_kind
            .chunk_by(|one, next| one.block.visit == next.block.visit)
            .collect();
        for (earlier, later) in visits.iter().zip(visits.iter().skip(1)) {
            let mut shared_blocks = 0;
            for first in *earlier {
                if let Some(second) = later.iter().find(|second| is_repeated_in(first, second)) {
                    let [first, second] = [first, second].map(std::slice::from_ref);
                    rows.extend(between(&first[0].block.block, first, second, samples));
                    shared_blocks += 1;
                }
            }
            // Parallel forms are often blocks with different names, so the visits are also compared
            // over all their blocks, unless that would repeat the only row.
            if [shared_blocks, earlier.len(), later.len()] != [1; 3] {
                rows.extend(between(ALL_BLOCKS, earlier, later, samples));
            }
        }
    }
    rows
}

/// Returns the rows that compare two visits. `earlier` and `later` must each hold at least one
/// test, and only tests of one visit.
fn between(label: &str, earlier: &[Test], later: &[Test], samples: &[Sample]) -> Vec<Row> {
    let visits = format!("{} and {}", earlier[0].block.visit, later[0].block.visit);
    let [first_cases, second_cases] = [earlier, later]
        .map(|tests| Vec::from_iter(tests.iter().flat_map(|test| test.block.cases.clone())));
    let mut rows = Vec::new();
    for measure in earlier[0].measures {
        let [firsts, seconds] =
            [&first_cases, &second_cases].map(|cases| PersonScores::of(measure, cases));
        for &sample in samples {
            let mut pairs = firsts.paired_with(&seconds, sample);
            if pairs.is_empty() {
                continue;
            }
            if measure.is_time() {
                for pair in &mut pairs {
                    *pair = (log_of_time(pair.0), log_of_time(pair.1));
                }
            }
            let correlations = intraclass(&pairs);
            rows.push(Row {
                cells: [label, &visits, sample.label].map(String::from).into(),
                score: measure.title,
                figures: [
                    correlations.map(|both| both.agreement),
                    correlations.map(|both| both.consistency),
                ],
            });
        }
    }
    rows
}

/// Whether some participant did a block again in `later`. The same name is not enough: with
/// counterbalanced forms, a block occurs at both visits, but for different people.
fn is_repeated_in(earlier: &Test, later: &Test) -> bool {
    let people: BTreeSet<PersonId> = earlier
        .block
        .cases
        .iter()
        .map(|case| case.session.person())
        .collect();
    let mut cases = later.block.cases.iter();
    earlier.block.block == later.block.block
        && cases.any(|case| people.contains(&case.session.person()))
}
