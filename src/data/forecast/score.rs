//! Forecasts a block's share of problems solved in the fewest moves, and that score's reliability.
//! Both follow from the model's exact chances, which are independent at a given level of skill.

use std::array;
use std::fmt;

use crate::base::english::series;
use crate::engine::blueprint::StudyBlock;
use crate::engine::model::{BySkill, Prediction, mean_over_skill, typical_solution_time};
use crate::engine::plan::{Mode, SessionSeed, TrialPlan};

/// If participants get different problems, the forecast is averaged over this many people's.
const FORMS_AVERAGED: u64 = 200;
/// A floor or a ceiling is likely if the mean score is this close to its end of the scale.
const NEAR_THE_END: f64 = 0.2;
/// One is also likely if this share of people is at that end, as Terwee et al. (2007) propose.
const MANY_AT_THE_END: f64 = 0.15;

/// What adults are expected to score in a block, at their first try of each problem.
#[derive(Debug, PartialEq)]
pub struct ExpectedScore {
    pub optimal_share: f64,
    /// The share of the score's variance that is due to skill. It is `None` for practice.
    pub reliability: Option<f64>,
    pub crowded_end: Option<CrowdedEnd>,
    is_per_try: bool,
    /// What the figures assume, although the block says otherwise.
    assumptions: Vec<&'static str>,
}

/// An end of the scale at which the block can no longer tell people apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrowdedEnd {
    Floor,
    Ceiling,
    /// A floor that comes from a time limit, however easy the problems are.
    OutOfTime,
}

/// The distribution of the number of optimal solutions in one set of problems, at each level of
/// skill.
struct Form {
    problems: f64,
    mean: BySkill,
    variance: BySkill,
    chance_of_all: BySkill,
    chance_of_none: BySkill,
}

impl ExpectedScore {
    /// `None` unless the block has problems to solve, all of which have a prediction.
    pub fn of(block: &StudyBlock) -> Option<ExpectedScore> {
        let has_fixed_length = block.until_passes.is_none()
            && block.stop_after_failures.is_none()
            && block.time_limit.is_none();
        let repetitions = block.repeat.times().filter(|_| has_fixed_length);
        let forms = forms(block, repetitions.unwrap_or(1))?;
        let over_forms = |value: &dyn Fn(&Form) -> f64| {
            forms.iter().map(value).sum::<f64>() / forms.len() as f64
        };
        let over_people = |value: &dyn Fn(&Form, usize) -> f64| {
            mean_over_skill(|level| over_forms(&|form| value(form, level)))
        };
        let share = |form: &Form, level: usize| form.mean[level] / form.problems;
        let optimal_share = over_people(&share);
        let true_score = |level| over_forms(&|form| share(form, level));
        let true_variance = mean_over_skill(|level| (true_score(level) - optimal_share).powi(2));
        let variance = over_people(&|form, level| {
            (share(form, level) - optimal_share).powi(2)
                + form.variance[level] / form.problems.powi(2)
        });

        let (end, distance, at_the_end) = if optimal_share > 0.5 {
            let with_all = over_people(&|form, level| form.chance_of_all[level]);
            (CrowdedEnd::Ceiling, 1.0 - optimal_share, with_all)
        } else {
            let with_none = over_people(&|form, level| form.chance_of_none[level]);
            (CrowdedEnd::Floor, optimal_share, with_none)
        };
        let is_crowded = distance <= NEAR_THE_END || at_the_end >= MANY_AT_THE_END;
        let end = is_short_of_time(block)
            .then_some(CrowdedEnd::OutOfTime)
            .or(is_crowded.then_some(end));
        Some(ExpectedScore {
            optimal_share,
            reliability: (!block.practice).then_some(true_variance / variance),
            assumptions: assumptions(block, repetitions.is_none()),
            crowded_end: end.filter(|_| !block.practice),
            is_per_try: block.trials.iter().any(|trial| trial.settings.tries > 1),
        })
    }
}

fn played(block: &StudyBlock) -> impl Iterator<Item = &TrialPlan> {
    let trials = block.trials.iter();
    trials.filter(|trial| trial.settings.mode == Mode::Play)
}

/// Whether most of the trials end before a typical adult could have made a shortest solution.
fn is_short_of_time(block: &StudyBlock) -> bool {
    let is_too_short = |trial: &&TrialPlan| {
        let needed = typical_solution_time(trial.hardest().minimum());
        trial
            .settings
            .time_limit
            .is_some_and(|limit| limit < needed)
    };
    2 * played(block).filter(is_too_short).count() > played(block).count()
}

fn assumptions(block: &StudyBlock, has_open_length: bool) -> Vec<&'static str> {
    let each = [
        (has_open_length, "everybody gets each problem once"),
        (
            played(block).any(|trial| trial.settings.time_limit.is_some()),
            "nobody runs out of time",
        ),
        (
            played(block).any(|trial| trial.settings.hints),
            "nobody takes a hint",
        ),
    ];
    Vec::from_iter(
        each.into_iter()
            .filter_map(|(applies, words)| applies.then_some(words)),
    )
}

/// The sets of problems that participants get in a block. Matched forms are as hard as the listed
/// set, which therefore stands for them.
fn forms(block: &StudyBlock, repetitions: u32) -> Option<Vec<Form>> {
    // A trial that is not played has no chances, and a played one with no prediction ends the forecast.
    let chances = |trial: &TrialPlan| match trial.settings.mode {
        Mode::Play => Some(Some(Prediction::of(trial.task.fixed()?)?.by_skill)),
        Mode::Demo | Mode::Follow | Mode::Count => Some(None),
    };
    let listed: Vec<Option<BySkill>> = block.trials.iter().map(chances).collect::<Option<_>>()?;
    listed.iter().flatten().next()?;
    let unmatched = (block.generator.as_ref())
        .filter(|generator| generator.per_participant && generator.target.is_none());
    let of_person = |seed: u64| {
        let seed = SessionSeed {
            seed,
            participant: "",
            visit: 1,
        };
        let mut own = listed.clone();
        if let Some(generator) = unmatched {
            let problems = generator.problems(&mut seed.random_for(&[])).into_iter();
            own = Vec::from_iter(problems.map(|problem| Some(Prediction::of(problem)?.by_skill)));
        }
        if let Some(kept) = block.sampled_trials(seed) {
            own = Vec::from_iter(kept.iter().map(|&index| own[index]));
        }
        Form::of(&Vec::from_iter(own.into_iter().flatten()), repetitions)
    };
    let differ = unmatched.is_some() || block.sample.is_some();
    let people = if differ { FORMS_AVERAGED } else { 1 };
    let forms = Vec::from_iter(
        (0..people)
            .map(of_person)
            .filter(|form| form.problems > 0.0),
    );
    (!forms.is_empty()).then_some(forms)
}

impl Form {
    fn of(chances: &[BySkill], repetitions: u32) -> Form {
        let times = f64::from(repetitions);
        let at = |level: usize| chances.iter().map(move |by_skill| by_skill[level]);
        let sum =
            |term: fn(f64) -> f64| array::from_fn(|level| times * at(level).map(term).sum::<f64>());
        let product = |factor: fn(f64) -> f64| {
            array::from_fn(|level| at(level).map(factor).product::<f64>().powf(times))
        };
        Form {
            problems: times * chances.len() as f64,
            mean: sum(|chance| chance),
            variance: sum(|chance| chance * (1.0 - chance)),
            chance_of_all: product(|chance| chance),
            chance_of_none: product(|chance| 1.0 - chance),
        }
    }
}

/// Writes whole sentences, of which the first begins with the percentage.
impl fmt::Display for ExpectedScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:.0}% solved in the fewest moves",
            100.0 * self.optimal_share
        )?;
        if self.is_per_try {
            f.write_str(" at the first try")?;
        }
        if let Some(reliability) = self.reliability {
            write!(f, ", with a reliability of {reliability:.2}")?;
        }
        if !self.assumptions.is_empty() {
            write!(f, ", if {}", series(&self.assumptions, "and"))?;
        }
        f.write_str(match self.crowded_end {
            Some(CrowdedEnd::Ceiling) => {
                ". A ceiling is likely: add more problems, or harder ones."
            }
            Some(CrowdedEnd::Floor) => ". A floor is likely: add more problems, or easier ones.",
            Some(CrowdedEnd::OutOfTime) => ". A floor is likely: most adults need more time.",
            None => ".",
        })
    }
}
