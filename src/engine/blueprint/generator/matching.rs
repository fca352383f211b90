//! Improves a drawn set of London problems, by exchanging some for others of the same minimum. The
//! set then repeats no problem in other colours, and is as hard as the forms that it is matched with.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::engine::model::Prediction;
use crate::engine::tower::Problem;

/// A form is matched when its mean prediction is this close to the target's, in thousandths.
const TOLERANCE: u32 = 2;
/// A search ends when this many problems in a row have been offered in vain.
const PATIENCE: usize = 400;
/// The search goes on for longer while a form repeats a problem within itself. The one problem that would
/// help may be rare, if its other colourings belong to other visits.
const PATIENCE_WHILE_REPEATING: usize = 2000;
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
struct Item {
    problem: Problem,
    /// The index into `Form::meetings` that all its recolourings share.
    class: usize,
    minimum: u32,
    prediction: u32,
}

#[derive(Default)]
struct Form {
    items: Vec<Item>,
    /// The class of each problem so far, by that problem in standard colours.
    classes: BTreeMap<Problem, usize>,
    /// What it would cost to add a problem of each class: how often the participant meets it elsewhere,
    /// and in this form with its greater weight.
    meetings: Vec<i64>,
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

impl Form {
    fn new(problems: Vec<Problem>, had: &BTreeSet<Problem>, target: Option<u32>) -> Form {
        let mut form = Form {
            target,
            ..Form::default()
        };
        for &problem in had {
            let class = form.class_of(problem);
            form.meetings[class] += 1;
        }
        for problem in problems {
            let item = form.item(problem);
            form.meetings[item.class] += WEIGHT_WITHIN_A_FORM;
            form.total += item.prediction;
            form.items.push(item);
        }
        form
    }

    fn class_of(&mut self, problem: Problem) -> usize {
        let class = self.classes.entry(problem.in_standard_colours());
        *class.or_insert_with(|| {
            self.meetings.push(0);
            self.meetings.len() - 1
        })
    }

    fn item(&mut self, problem: Problem) -> Item {
        Item {
            problem,
            class: self.class_of(problem),
            minimum: problem.minimum(),
            prediction: total_prediction([problem]).unwrap_or(0),
        }
    }

    /// The cost of the other meetings with an item of the form.
    fn repetitions_of(&self, item: &Item) -> i64 {
        self.meetings[item.class] - WEIGHT_WITHIN_A_FORM
    }

    fn worst_repetition(&self) -> i64 {
        let each = self.items.iter().map(|item| self.repetitions_of(item));
        each.max().unwrap_or(0)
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
        self.gap(self.total) == 0 && self.worst_repetition() == 0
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
        let mut in_vain = 0;
        while !is_good_enough(self)
            && in_vain < self.patience()
            && let Some(offers) = draw()
        {
            for offer in offers {
                let has_helped = !is_good_enough(self) && self.consider(offer, repetition_price);
                in_vain = if has_helped { 0 } else { in_vain + 1 };
            }
        }
    }

    fn patience(&self) -> usize {
        if self.worst_repetition() >= WEIGHT_WITHIN_A_FORM {
            PATIENCE_WHILE_REPEATING
        } else {
            PATIENCE
        }
    }

    /// Puts the offer in the place where it helps most, and says whether there was such a place.
    fn consider(&mut self, offer: Problem, repetition_price: i64) -> bool {
        let offer = self.item(offer);
        let is_offer = |item: &Item| item.class == offer.class && item.problem == offer.problem;
        if self.items.iter().any(is_offer) {
            return false;
        }
        let total_without = |old: &Item| self.total + offer.prediction - old.prediction;
        let added_cost = |old: &Item| {
            let repetitions = self.meetings[offer.class] - self.repetitions_of(old);
            let widening =
                i64::from(self.gap(total_without(old))) - i64::from(self.gap(self.total));
            repetition_price * repetitions + widening
        };
        let places = self.items.iter().enumerate();
        let alike = places.filter(|(_, old)| old.minimum == offer.minimum);
        let best = alike.min_by_key(|(_, old)| added_cost(old));
        let Some((place, old)) = best.filter(|(_, old)| added_cost(old) < 0) else {
            return false;
        };
        self.total = total_without(old);
        self.meetings[old.class] -= WEIGHT_WITHIN_A_FORM;
        self.meetings[offer.class] += WEIGHT_WITHIN_A_FORM;
        self.items[place] = offer;
        true
    }
}
