//! Improves a drawn set of London problems, by exchanging some for others of the same minimum. The
//! set then repeats no problem in other colours, and is as hard as the forms that it is matched with.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::engine::model::Prediction;
use crate::engine::tower::Problem;

/// A form is matched when its mean prediction is this close to the target's, in thousandths.
const TOLERANCE: u32 = 2;
/// A search ends when this many sets in a row have been offered in vain. The one problem that would help
/// may be in only one set in six, if the others of its colourings belong to other visits.
const SETS_IN_VAIN: usize = 60;
/// The fewest and the most problems that those sets may have, so that a small form is searched well and a
/// large one quickly.
const PROBLEMS_IN_VAIN: (usize, usize) = (400, 3000);
/// Repetitions are allowed for the sake of a match only while the mean prediction is further than this
/// from the target's, in thousandths.
const WORTH_A_REPETITION: u32 = 5;
/// How much nearer to its target a form's total must come, in thousandths, for one more repetition to be
/// accepted. The prices are tried in turn, so that a few large steps come before many small ones.
const REPETITION_PRICES: [i64; 3] = [300, 150, 50];
/// A price that no difference in difficulty can pay.
const UNAFFORDABLE: i64 = 1 << 32;
/// A repetition within one form is as bad as this many of a problem from another block or visit.
/// No match is worth that at any of the prices.
const WEIGHT_WITHIN_A_FORM: i64 = 100;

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
    /// What it would cost to add each problem in any colours: how often the participant meets it
    /// elsewhere, and in this form with its greater weight.
    meetings: BTreeMap<Problem, i64>,
    total: u32,
    target: Option<u32>,
}

/// Improves `problems` with those of further sets from `draw`. `had` holds the participant's other
/// problems. If too few problems exist for both aims, the difficulty comes first, because a harder form
/// would pass for a change in the participant.
pub fn improve(
    problems: Vec<Problem>,
    had: &BTreeSet<Problem>,
    target: Option<u32>,
    mut draw: impl FnMut() -> Option<Vec<Problem>>,
) -> Vec<Problem> {
    let mut form = Form::new(problems, had, target);
    form.exchange_until(Form::is_perfect, UNAFFORDABLE, &mut draw);
    for price in REPETITION_PRICES {
        form.exchange_until(Form::is_near_its_target, price, &mut draw);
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
        let elsewhere = had.iter().map(|problem| (problem.in_standard_colours(), 1));
        let here = items
            .iter()
            .map(|item| (item.standard, WEIGHT_WITHIN_A_FORM));
        let mut meetings = BTreeMap::new();
        for (standard, weight) in elsewhere.chain(here) {
            *meetings.entry(standard).or_default() += weight;
        }
        Form {
            total: items.iter().map(|item| item.prediction).sum(),
            items,
            meetings,
            target,
        }
    }

    fn meetings_with(&self, item: &Item) -> i64 {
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

    fn is_perfect(&self) -> bool {
        let is_met_once = |item| self.meetings_with(item) == WEIGHT_WITHIN_A_FORM;
        self.gap(self.total) == 0 && self.items.iter().all(is_met_once)
    }

    fn is_near_its_target(&self) -> bool {
        self.gap(self.total) <= WORTH_A_REPETITION * self.items.len() as u32
    }

    /// Considers the problems of further sets until the form is good enough, or they no longer help.
    fn exchange_until(
        &mut self,
        is_good_enough: fn(&Form) -> bool,
        repetition_price: i64,
        mut draw: impl FnMut() -> Option<Vec<Problem>>,
    ) {
        let (fewest, most) = PROBLEMS_IN_VAIN;
        let patience = (SETS_IN_VAIN * self.items.len()).clamp(fewest, most);
        let mut in_vain = 0;
        while !is_good_enough(self)
            && in_vain < patience
            && let Some(offers) = draw()
        {
            for offer in offers {
                let has_helped =
                    !is_good_enough(self) && self.consider(Item::of(offer), repetition_price);
                in_vain = if has_helped { 0 } else { in_vain + 1 };
            }
        }
    }

    /// Puts the offer in the place where it helps most, and says whether there was such a place.
    fn consider(&mut self, offer: Item, repetition_price: i64) -> bool {
        if self.items.iter().any(|item| item.problem == offer.problem) {
            return false;
        }
        let total_without = |old: &Item| self.total + offer.prediction - old.prediction;
        let added_cost = |old: &Item| {
            let added = self.meetings_with(&offer);
            let removed = self.meetings_with(old) - WEIGHT_WITHIN_A_FORM;
            let widening =
                i64::from(self.gap(total_without(old))) - i64::from(self.gap(self.total));
            repetition_price * (added - removed) + widening
        };
        let places = self.items.iter().copied().enumerate();
        let alike = places.filter(|(_, old)| old.minimum == offer.minimum);
        let best = alike.min_by_key(|(_, old)| added_cost(old));
        let Some((place, old)) = best.filter(|(_, old)| added_cost(old) < 0) else {
            return false;
        };
        self.total = total_without(&old);
        *self.meetings.entry(old.standard).or_default() -= WEIGHT_WITHIN_A_FORM;
        *self.meetings.entry(offer.standard).or_default() += WEIGHT_WITHIN_A_FORM;
        self.items[place] = offer;
        true
    }
}
