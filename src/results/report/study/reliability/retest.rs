//! Test-retest reliability: how well each participant's scores agree from one visit to the next.

use std::collections::BTreeSet;

use super::{Test, cell, measures_with_values};
use crate::engine::session::event::PersonId;
use crate::results::report::statistics::{intraclass, participant_means};
use crate::results::report::study::groups::Sample;

pub(super) fn rows(tests: &[Test], samples: &[Sample]) -> Vec<Vec<String>> {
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
            // Parallel forms are often blocks with different names, so the visits are also compared
            // over all their blocks, unless that would repeat the only row.
            if [shared_blocks, earlier.len(), later.len()] != [1; 3] {
                rows.extend(between("all blocks", earlier, later, samples));
            }
        }
    }
    rows
}

/// Returns the rows that compare two visits. `earlier` and `later` must each hold at least one
/// test, and only tests of one visit.
fn between(label: &str, earlier: &[Test], later: &[Test], samples: &[Sample]) -> Vec<Vec<String>> {
    let visits = format!("{} and {}", earlier[0].visit, later[0].visit);
    let mut rows = Vec::new();
    for &sample in samples {
        let firsts = || earlier.iter().flat_map(|test| test.cases_of(sample));
        for measure in measures_with_values(earlier[0].measures, firsts) {
            let later_cases = later.iter().flat_map(|test| test.block.cases());
            let seconds = participant_means(measure.values_with_people(later_cases));
            let pair = |(person, first)| Some((first, *seconds.get(&person)?));
            let pairs: Vec<(f64, f64)> = participant_means(measure.values_with_people(firsts()))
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

impl Test<'_> {
    /// Whether some participant did this block again in `later`. The same name is not enough: with
    /// counterbalanced forms, a block occurs at both visits, but for different people.
    fn is_repeated_in(&self, later: &Test) -> bool {
        let people: BTreeSet<PersonId> = self
            .block
            .cases()
            .map(|case| case.session.person())
            .collect();
        let mut cases = later.block.cases();
        self.name == later.name && cases.any(|case| people.contains(&case.session.person()))
    }
}
