//! A block's trials as the items of a test: the first try at each problem.

use std::collections::BTreeMap;

use crate::engine::session::event::PersonId;
use crate::engine::tower::Problem;
use crate::results::report::statistics::ItemScores;
use crate::results::report::study::comparison::{Case, problem_title};
use crate::results::report::study::measures::Measure;

/// A problem that comes several times is an item each time. Items are shown in the order of these
/// fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item<'a> {
    pub minimum: u32,
    name: &'a str,
    problem: Problem,
    /// From 1.
    showing: usize,
}

/// Everybody's trial of each item.
pub struct Items<'a>(pub BTreeMap<Item<'a>, Vec<Case<'a>>>);

impl Item<'_> {
    pub fn title(&self) -> String {
        let title = problem_title(self.name, self.problem);
        match self.showing {
            1 => title,
            showing => format!("{title}, presentation {showing}"),
        }
    }
}

impl<'a> Items<'a> {
    /// `cases` are first tries, in the order in which each participant played them.
    pub fn of(cases: impl Iterator<Item = Case<'a>>) -> Items<'a> {
        let mut showings = BTreeMap::<_, usize>::new();
        let mut items = BTreeMap::<Item, Vec<Case>>::new();
        for case in cases {
            let shown = case.trial.shown();
            let showing = showings
                .entry((case.session.person(), &shown.name, shown.problem))
                .or_default();
            *showing += 1;
            let item = Item {
                minimum: shown.problem.minimum(),
                name: &shown.name,
                problem: shown.problem,
                showing: *showing,
            };
            items.entry(item).or_default().push(case);
        }
        Items(items)
    }

    /// The items are numbered in their order.
    pub fn scores(&self, measure: &Measure) -> ItemScores {
        let mut by_person = BTreeMap::<PersonId, Vec<(usize, f64)>>::new();
        for (number, cases) in self.0.values().enumerate() {
            for case in cases {
                let values = measure.values_of(case.trial).into_iter();
                let own = by_person.entry(case.session.person()).or_default();
                own.extend(values.map(|value| (number, value)));
            }
        }
        ItemScores {
            item_count: self.0.len(),
            participants: by_person.into_values().collect(),
        }
    }
}
