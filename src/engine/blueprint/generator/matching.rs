//! Improves a drawn set of London problems, by exchanging some for others of the same minimum. The
//! set then repeats no problem in other colours, and is as hard as the forms that it is matched with.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::engine::model::Prediction;
use crate::engine::tower::Problem;

/// A form is matched when its mean prediction is this close to the target's, in thousandths.
const TOLERANCE: u32 = 2;
/// The search ends when this many problems in a row have been offered in vain.
const PATIENCE: usize = 400;

/// Which of a block's sets are improved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Matching {
    Off,
    /// The first form stays as it is drawn, because everybody in a running study has had it. The forms
    /// of later visits are matched to it.
    LaterForms,
    EveryForm,
}

/// The sum of the problems' predictions, in thousandths. `None` if they have none.
pub fn total_prediction(problems: impl IntoIterator<Item = Problem>) -> Option<u32> {
    let each = problems.into_iter().map(Prediction::of);
    each.map(|prediction| Some(prediction?.thousandths)).sum()
}

/// Whether a form of so many problems, with this total prediction, is as hard as the target.
pub fn is_on_target(total: u32, target: u32, count: usize) -> bool {
    total.abs_diff(target) <= TOLERANCE * count as u32
}

/// A problem, with the facts that decide whether to exchange it.
#[derive(Clone, Copy)]
struct Item {
    problem: Problem,
    standard: Problem,
    minimum: u32,
    prediction: u32,
}

struct Form {
    items: Vec<Item>,
    /// How often the participant meets each problem in any colours, in this form or elsewhere.
    meetings: BTreeMap<Problem, usize>,
    total: u32,
    target: Option<u32>,
}

/// Improves `problems` with those of further sets from `draw`. `had` holds the participant's other
/// problems. If too few problems exist, the result is the best form that was found.
pub fn improve(
    problems: Vec<Problem>,
    had: &BTreeSet<Problem>,
    target: Option<u32>,
    mut draw: impl FnMut() -> Option<Vec<Problem>>,
) -> Vec<Problem> {
    let mut form = Form::new(problems, had, target);
    let mut in_vain = 0;
    while !form.is_good()
        && in_vain < PATIENCE
        && let Some(offers) = draw()
    {
        for offer in offers {
            in_vain = if form.consider(Item::of(offer)) {
                0
            } else {
                in_vain + 1
            };
        }
    }
    form.items.iter().map(|item| item.problem).collect()
}

impl Item {
    fn of(problem: Problem) -> Item {
        let standard = problem.in_standard_colours();
        Item {
            problem,
            standard,
            minimum: problem.minimum(),
            prediction: total_prediction([standard]).unwrap_or(0),
        }
    }
}

impl Form {
    fn new(problems: Vec<Problem>, had: &BTreeSet<Problem>, target: Option<u32>) -> Form {
        let items = Vec::from_iter(problems.into_iter().map(Item::of));
        let elsewhere = had.iter().map(|problem| problem.in_standard_colours());
        let mut meetings = BTreeMap::new();
        for standard in elsewhere.chain(items.iter().map(|item| item.standard)) {
            *meetings.entry(standard).or_default() += 1;
        }
        Form {
            total: items.iter().map(|item| item.prediction).sum(),
            items,
            meetings,
            target,
        }
    }

    fn meetings_with(&self, item: &Item) -> usize {
        self.meetings.get(&item.standard).copied().unwrap_or(0)
    }

    /// How far a total is from the target. It is 0 within the tolerance.
    fn gap(&self, total: u32) -> u32 {
        match self.target {
            Some(target) if !is_on_target(total, target, self.items.len()) => {
                total.abs_diff(target)
            }
            _ => 0,
        }
    }

    fn is_good(&self) -> bool {
        self.gap(self.total) == 0 && self.items.iter().all(|item| self.meetings_with(item) == 1)
    }

    /// Puts the offer in the place where it helps most, and says whether there was such a place. A
    /// repetition weighs more than any difference in difficulty.
    fn consider(&mut self, offer: Item) -> bool {
        if self.items.iter().any(|item| item.problem == offer.problem) {
            return false;
        }
        let total_without = |old: &Item| self.total + offer.prediction - old.prediction;
        let cost = |old: &Item| {
            let added = self.meetings_with(&offer) as i64;
            let removed = self.meetings_with(old) as i64 - 1;
            (added - removed, self.gap(total_without(old)))
        };
        let places = self.items.iter().copied().enumerate();
        let alike = places.filter(|(_, old)| old.minimum == offer.minimum);
        let best = alike.min_by_key(|(_, old)| cost(old));
        let Some((place, old)) = best.filter(|(_, old)| cost(old) < (0, self.gap(self.total)))
        else {
            return false;
        };
        self.total = total_without(&old);
        *self.meetings.entry(old.standard).or_default() -= 1;
        *self.meetings.entry(offer.standard).or_default() += 1;
        self.items[place] = offer;
        true
    }
}
