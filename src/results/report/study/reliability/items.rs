//! Treats a block as a psychometric test, whose items are the first tries at its problems.

use std::collections::BTreeMap;

use crate::engine::session::event::PersonId;
use crate::engine::tower::Problem;
use crate::results::analysis::comparison::{Case, problem_title};
use crate::results::analysis::measures::Measure;
use crate::results::statistics::ItemScores;

/// One item of a test. A problem that is presented several times is a new item each time. The order
/// of the fields is the order in which items are sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TestItem<'a> {
    pub minimum: u32,
    name: &'a str,
    pub problem: Problem,
    /// Which presentation of the problem this item is, counted from 1.
    showing: usize,
}

/// For each item, the trial of every participant who was given it.
pub struct Items<'a>(pub BTreeMap<TestItem<'a>, Vec<Case<'a>>>);

impl TestItem<'_> {
    pub fn title(&self) -> String {
        let title = problem_title(self.name, self.problem);
        match self.showing {
            1 => title,
            showing => format!("{title}, presentation {showing}"),
        }
    }
}

impl<'a> Items<'a> {
    /// Sorts trials into items. `cases` must be first tries, in the order in which each participant
    /// played them.
    pub fn of(cases: impl Iterator<Item = Case<'a>>) -> Items<'a> {
        let mut showings = BTreeMap::<_, usize>::new();
        let mut items = BTreeMap::<TestItem, Vec<Case>>::new();
        for case in cases {
            let trial = case.trial;
            let showing = showings
                .entry((case.session.person(), &trial.name, trial.problem))
                .or_default();
            *showing += 1;
            let item = TestItem {
                minimum: trial.minimum,
                name: &trial.name,
                problem: trial.problem,
                showing: *showing,
            };
            items.entry(item).or_default().push(case);
        }
        Items(items)
    }

    /// Returns each participant's value of `measure` on each item. The items are numbered in their
    /// sorted order.
    pub fn scores(&self, measure: &Measure) -> ItemScores {
        let mut by_person = BTreeMap::<PersonId, Vec<(usize, f64)>>::new();
        for (number, cases) in self.0.values().enumerate() {
            for case in cases {
                let score = measure.score_of([case.trial]);
                let of_person = by_person.entry(case.session.person()).or_default();
                of_person.extend(score.map(|score| (number, score)));
            }
        }
        ItemScores {
            item_count: self.0.len(),
            participants: by_person.into_values().collect(),
            are_times: measure.is_time(),
        }
    }
}
