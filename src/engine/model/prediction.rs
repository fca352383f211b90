//! The exact chance that an adult solves a problem in the fewest moves.

use std::array;
use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, Mutex};

use super::{History, MoveChoice, is_fitted};
use crate::base::sync::lock;
use crate::engine::tower::{Move, Problem, Puzzle, Rules, State};

/// Skill is averaged over this many evenly spaced levels, from `-SKILL_RANGE` to `SKILL_RANGE`
/// standard deviations, as it was in the fit.
const SKILL_LEVELS: usize = 33;
const SKILL_RANGE: f64 = 4.0;

/// A value for each level of skill, from the lowest.
pub type BySkill = [f64; SKILL_LEVELS];

/// The predictions so far, by the problem in standard colours. There are at most 210.
static KNOWN: LazyLock<Mutex<HashMap<Problem, Prediction>>> = LazyLock::new(Mutex::default);

/// The chance that a problem is solved in the fewest moves.
#[derive(Clone, Copy)]
pub struct Prediction {
    pub by_skill: BySkill,
    /// The chance over all adults, in thousandths. Problems are drawn by this whole number, so that
    /// the last bits of a logarithm, which differ between computers, change no draw.
    pub thousandths: u32,
}

/// Whether the model's predictions have been validated on this puzzle. That is so only for London
/// with three balls on pegs of 3, 2 and 1.
pub fn is_validated(rules: Rules, pieces: u8) -> bool {
    rules.puzzle() == Puzzle::London && is_fitted(rules, pieces)
}

impl Problem {
    /// The share of adults who are expected to solve the problem in the fewest moves, with no time
    /// limit, from 0 to 1 and to three decimals. `None` unless the problem is one of London with
    /// three balls on pegs of 3, 2 and 1, where the prediction has been validated.
    pub fn predicted_optimal(self) -> Option<f64> {
        Some(f64::from(Prediction::of(self)?.thousandths) / 1000.0)
    }
}

impl Prediction {
    /// `None` if the model has not been validated on the problem's puzzle.
    pub fn of(problem: Problem) -> Option<Prediction> {
        let has_prediction = is_validated(problem.rules(), problem.pieces());
        let standard = has_prediction.then(|| problem.in_standard_colours())?;
        let mut known = lock(&KNOWN);
        let prediction = known.entry(standard);
        Some(*prediction.or_insert_with(|| Prediction::work_out(standard)))
    }

    /// Sums the chances of all shortest paths. A path's past matters only through its last move, so
    /// paths that share a board and a last move go on together.
    pub(super) fn work_out(problem: Problem) -> Prediction {
        type Layer = BTreeMap<(State, Option<Move>), BySkill>;
        let mut layer = Layer::from([((problem.start(), None), [1.0; SKILL_LEVELS])]);
        for _ in 0..problem.minimum() {
            for ((state, last_move), so_far) in std::mem::take(&mut layer) {
                let history = History {
                    last_move,
                    has_strayed: false,
                };
                let choice = MoveChoice::on(state, problem, history);
                for (level, so_far) in so_far.into_iter().enumerate() {
                    let chances = choice.chances(skill_at(level));
                    for (own, chance) in chances.filter(|(own, _)| own.is_closer) {
                        let reached = layer.entry((own.next, Some(own.step)));
                        reached.or_insert([0.0; SKILL_LEVELS])[level] += so_far * chance;
                    }
                }
            }
        }
        let by_skill: BySkill = array::from_fn(|level| layer.values().map(|own| own[level]).sum());
        Prediction {
            by_skill,
            thousandths: (1000.0 * mean_over_skill(|level| by_skill[level])).round() as u32,
        }
    }
}

fn skill_at(level: usize) -> f64 {
    SKILL_RANGE * (2.0 * level as f64 / (SKILL_LEVELS - 1) as f64 - 1.0)
}

/// Averages a value over adults, whose skill is normally distributed. `value_at` takes an index into
/// a [`BySkill`].
pub fn mean_over_skill(value_at: impl Fn(usize) -> f64) -> f64 {
    let density = |level| (-0.5 * skill_at(level).powi(2)).exp();
    let levels = || 0..SKILL_LEVELS;
    let sum: f64 = levels().map(|level| density(level) * value_at(level)).sum();
    sum / levels().map(density).sum::<f64>()
}
