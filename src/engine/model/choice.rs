//! The chance of each legal move on a board.

use super::weights::Weights;
use crate::engine::tower::{Move, Problem, State};

/// What the choice of a move depends on, of all that has happened in a trial.
#[derive(Clone, Copy, Default)]
pub struct History {
    pub last_move: Option<Move>,
    /// Whether any move of the trial has failed to bring the goal closer.
    pub has_strayed: bool,
}

/// One of the legal moves on a board.
pub struct Alternative {
    pub step: Move,
    pub next: State,
    pub is_closer: bool,
    /// The exponential of the move's utility to somebody of average skill.
    strength: f64,
}

/// The legal moves on a board, among which a person chooses.
pub struct MoveChoice {
    alternatives: Vec<Alternative>,
    skill_weight: f64,
}

impl MoveChoice {
    /// The choice on a board from which the goal can be reached, and which is not the goal.
    pub fn on(state: State, problem: Problem, history: History) -> MoveChoice {
        let weights = Weights::of(problem.rules().puzzle(), history.has_strayed);
        let goal = problem.goal();
        let (to_goal, to_subgoal) = (problem.distances(), problem.settling_distances(state));
        let (goal_distance, subgoal_distance) = (to_goal.of(state), to_subgoal.of(state));
        let for_closer = weights.closer.at(goal_distance.unwrap_or(u32::MAX));
        let for_subgoal = weights.subgoal.at(subgoal_distance.unwrap_or(u32::MAX));
        // The model weighs the changes in these two counts. Their values before the move are the
        // same for all moves, and so make no difference to the chances.
        let worth_of = |board: State| {
            weights.settled * f64::from(board.settled(&goal))
                + weights.buried * f64::from(board.buried(&goal))
        };
        let alternative = |(step, next): (Move, State)| {
            let for_repeating = match history.last_move {
                Some(last) if last.piece == step.piece && last.from == step.to => weights.undo,
                Some(last) if last.piece == step.piece => weights.again,
                _ => 0.0,
            };
            let is_closer = to_goal.of(next) < goal_distance;
            let utility = worth_of(next)
                + for_repeating
                + for_subgoal * f64::from(to_subgoal.of(next) < subgoal_distance)
                + for_closer * f64::from(is_closer);
            Alternative {
                step,
                next,
                is_closer,
                strength: utility.exp(),
            }
        };
        MoveChoice {
            alternatives: Vec::from_iter(problem.rules().neighbours(state).map(alternative)),
            skill_weight: weights.skill,
        }
    }

    /// Each move with its chance, for a person whose skill is so many standard deviations above the
    /// mean.
    pub fn chances(&self, skill: f64) -> impl Iterator<Item = (&Alternative, f64)> {
        let boost = (self.skill_weight * skill).exp();
        let strength = move |own: &Alternative| {
            let factor = if own.is_closer { boost } else { 1.0 };
            own.strength * factor
        };
        let total: f64 = self.alternatives.iter().map(strength).sum();
        let each = self.alternatives.iter();
        each.map(move |own| (own, strength(own) / total))
    }
}
