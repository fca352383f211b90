//! What a simulated participant does on the board. The moves and their times are the model's. The
//! violations, hints and giving up, of which the model knows nothing, come at invented rates.

use super::SimulatedParticipant;
use crate::base::time::Micros;
use crate::engine::model::{self, History, MoveChoice, Stage};
use crate::engine::plan::{Control, Mode};
use crate::engine::session::event::{Method, Reason};
use crate::engine::session::{Input, Spot, Trial};
use crate::engine::tower::{Move, Peg, Rules, State};

/// The probability of giving up at each move, once twice the minimum number of moves have been
/// made.
const GIVE_UP_CHANCE: f64 = 0.15;
/// The probability of asking for a hint, where one is offered, in place of a move that is not closer.
const HINT_CHANCE: f64 = 0.3;
/// The probability that a violation is an attempt to lift a covered disk, where there is one.
const COVERED_DISK_CHANCE: f64 = 0.3;

/// A participant may take this many moves for each step towards the goal, and some spare moves
/// besides. One who is further behind makes the best move, so that every trial ends.
const MOVES_PER_STEP: u32 = 3;
/// In a fitted puzzle the spare moves are so many that hardly anybody uses them up.
const SPARE_MOVES_WHERE_FITTED: u32 = 1000;
const SPARE_MOVES_ELSEWHERE: u32 = 30;

impl SimulatedParticipant<'_> {
    /// Does one thing on the board, as soon as it is unlocked.
    pub(super) fn take_turn(&mut self, trial: &Trial) {
        if let Some(unlocked) = trial.clock.unlocks_at() {
            self.now = self.now.max(unlocked);
        }
        if trial.is_interruption_coming() {
            return self.send_after(0.0, Input::Tick);
        }
        if let Some(request) = self.request(trial) {
            return self.send_after(900.0, request);
        }
        let Some(best) = trial.best_move() else {
            return;
        };
        match trial.shown.settings.mode {
            Mode::Demo => self.send_after(700.0, Input::Step(Method::Click)),
            Mode::Follow => {
                let thinking = self.time_for(Stage::Thinking);
                self.move_disk(trial, thinking, best);
            }
            Mode::Count => self.count_moves(trial),
            Mode::Play => self.work_on_problem(trial, best),
        }
    }

    fn time_for(&mut self, stage: Stage) -> Micros {
        self.pace.time(stage, &mut self.random)
    }

    /// Takes a turn in a trial that is played.
    fn work_on_problem(&mut self, trial: &Trial, best: Move) {
        let settings = &trial.shown.settings;
        let minimum = trial.shown.problem.minimum();
        if trial.moves == 0 {
            self.history = History::default();
        }
        let thinking = if trial.moves == 0 && trial.last_attempt.is_none() && trial.hints == 0 {
            self.time_for(Stage::Planning(minimum))
        } else {
            self.time_for(Stage::Thinking) + self.time_to_resume()
        };
        let (step, is_closer) = if trial.hinted || has_fallen_behind(trial) {
            (best, true)
        } else {
            self.choose_move(trial)
        };

        if settings.give_up && trial.moves > 2 * minimum && self.chance(GIVE_UP_CHANCE) {
            self.send_when(thinking, Input::GiveUp);
        } else if settings.hints && !is_closer && self.chance(HINT_CHANCE) {
            self.send_when(thinking, Input::Hint);
        } else if !(self.chance(self.carelessness) && self.break_a_rule(trial, thinking)) {
            self.move_disk(trial, thinking, step);
            // An interruption may have come before the move.
            if (self.session.trial()).is_some_and(|later| later.moves > trial.moves) {
                self.history.last_move = Some(step);
                self.history.has_strayed |= !is_closer;
            }
        }
    }

    /// Draws a move by the model, and says whether it brings the goal closer.
    fn choose_move(&mut self, trial: &Trial) -> (Move, bool) {
        let choice = MoveChoice::on(trial.state, trial.shown.problem, self.history);
        let mut left = self.random.fraction();
        let mut chances = choice.chances(self.skill);
        let drawn = chances.find(|&(_, chance)| {
            left -= chance;
            left < 0.0
        });
        // A drawn fraction falls short of 1 by far more than the chances' rounding error.
        let (own, _) = drawn.expect("the chances add up to 1");
        (own.step, own.is_closer)
    }

    /// Attempts a move that breaks a rule. Returns false if the board allows no such attempt.
    fn break_a_rule(&mut self, trial: &Trial, thinking: Micros) -> bool {
        if let Some(peg) = peg_with_covered_disk(trial.state)
            && trial.shown.settings.allows(Control::Drag)
            && self.chance(COVERED_DISK_CHANCE)
        {
            let tugging = self.wait_around(100.0);
            self.send_in_turn([
                (thinking, press(Spot::of_place(peg, 0))),
                (tugging, release_after_drag(peg)),
            ]);
            return true;
        }
        let drop = forbidden_drop(trial.rules(), trial.state);
        drop.map(|step| self.move_disk(trial, thinking, step))
            .is_some()
    }

    /// Moves a disk by dragging if the trial allows that, or else by clicking, or else with keys.
    fn move_disk(&mut self, trial: &Trial, thinking: Micros, Move { from, to, .. }: Move) {
        let carrying = self.time_for(Stage::Carrying);
        match trial.shown.settings.input.iter().min() {
            Some(Control::Drag) => self.send_in_turn([
                (thinking, press(Spot::of_peg(from))),
                (carrying, release_after_drag(to)),
            ]),
            Some(Control::Click) => {
                let clicking = Micros(carrying.0 / 8);
                self.send_in_turn([
                    (thinking, press(Spot::of_peg(from))),
                    (clicking, release_after_click(from)),
                    (carrying - clicking, press(Spot::of_peg(to))),
                ]);
            }
            Some(Control::Keys) | None => self.send_in_turn([
                (thinking, Input::PegKey(from)),
                (carrying, Input::PegKey(to)),
            ]),
        }
    }
}

fn has_fallen_behind(trial: &Trial) -> bool {
    let problem = trial.shown.problem;
    let spare_moves = if model::is_fitted(problem.rules(), problem.pieces()) {
        SPARE_MOVES_WHERE_FITTED
    } else {
        SPARE_MOVES_ELSEWHERE
    };
    let needed = trial.moves + MOVES_PER_STEP * trial.distance;
    needed > MOVES_PER_STEP * problem.minimum() + spare_moves
}

fn peg_with_covered_disk(state: State) -> Option<Peg> {
    Peg::ALL.iter().copied().find(|&peg| state.height(peg) > 1)
}

/// Returns the first move that would be a violation on this board, if there is one.
fn forbidden_drop(rules: Rules, state: State) -> Option<Move> {
    for &to in rules.pegs() {
        for &from in rules.pegs() {
            let cause = rules.judge(state, from, to).err();
            if cause.map(Reason::from).is_some_and(Reason::is_violation) {
                let piece = state.top(from)?;
                return Some(Move { piece, from, to });
            }
        }
    }
    None
}

fn press(spot: Spot) -> Input {
    Input::Press { spot, touch: false }
}

fn release_after_drag(peg: Peg) -> Input {
    Input::Release {
        peg: Some(peg),
        dragged: true,
    }
}

fn release_after_click(peg: Peg) -> Input {
    Input::Release {
        peg: Some(peg),
        dragged: false,
    }
}
