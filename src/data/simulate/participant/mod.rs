//! A simulated participant, who responds to every screen of a session on invented time.
//!
//! A seed gives the same simulation only as long as the random draws here keep their order.

mod answers;
mod manipulations;

use crate::base::random::Random;
use crate::base::time::Micros;
use crate::engine::plan::{Control, Mode, SessionSeed};
use crate::engine::session::event::{Method, Reason};
use crate::engine::session::{Input, Screen, Session, Spot, Trial};
use crate::engine::tower::{Move, Peg, Rules, State};

/// How widely waits spread around their typical length, on a logarithmic scale.
const WAIT_SPREAD: f64 = 0.7;
/// The factor by which the error rate shrinks each time the participant dismisses a trial's result.
const LEARNING_FACTOR: f64 = 0.9;
/// The highest probability that a move is a guess, however many subgoals it needs.
const MAX_GUESS_CHANCE: f64 = 0.45;
/// The probability of giving up at each move, once twice the minimum number of moves have been
/// made.
const GIVE_UP_CHANCE: f64 = 0.15;
/// The probability that a violation is an attempt to lift a covered disk, where there is one.
const COVERED_DISK_CHANCE: f64 = 0.3;

/// Plays a session to its end as a simulated participant.
pub fn play(session: &mut Session) {
    let mut participant = SimulatedParticipant::new(session);
    while !participant.session.is_over() {
        participant.act();
    }
}

/// A simulated participant, whose traits are drawn from the seed of their first visit.
struct SimulatedParticipant<'a> {
    session: &'a mut Session,
    random: Random,
    now: Micros,
    /// The probability of guessing at a move that needs no subgoal.
    error_rate: f64,
    /// The probability of breaking a rule at any move.
    carelessness: f64,
    /// The factor by which every wait is multiplied.
    slowness: f64,
    /// How many more times the participant wants to run through a block that offers to play again.
    rounds_wanted: usize,
    /// When the participant is going to press the probe's key, if they are going to.
    probe_response: Option<Micros>,
}

impl SimulatedParticipant<'_> {
    fn new(session: &mut Session) -> SimulatedParticipant<'_> {
        let seed = session.header().session_seed();
        // The traits are drawn as for visit 1, so that the participant is the same person at every
        // visit.
        let mut traits = SessionSeed { visit: 1, ..seed }.random_for(&["simulation"]);
        let later_visit = (seed.visit > 1).then(|| seed.random_for(&["simulation"]));
        SimulatedParticipant {
            error_rate: 0.02 + 0.2 * traits.fraction(),
            carelessness: 0.06 * traits.fraction(),
            slowness: 0.6 + traits.fraction(),
            rounds_wanted: 1 + traits.below(3),
            probe_response: None,
            now: session.time(),
            random: later_visit.unwrap_or(traits),
            session,
        }
    }

    /// Responds to the current screen.
    fn act(&mut self) {
        match self.session.screen().clone() {
            Screen::Question(question) => {
                let answer = answers::draw(&question, &mut self.random);
                self.send_after(3000.0, Input::Answer(answer));
            }
            Screen::Page(shown) => {
                // A simulated participant never pauses, so the session's watch shows the same time
                // as `now`.
                self.now = self.now.max(shown.free_from);
                self.send_after(8000.0, Input::Continue);
            }
            Screen::Scanner => self.send_after(2000.0, Input::Pulse),
            Screen::Choose(least, most) => {
                let disks = *self.random.pick(&[3, 4, 5]);
                self.send_after(2000.0, Input::Choose(disks.clamp(least, most)));
            }
            Screen::Onset(_) | Screen::Return => self.send_after(10.0, Input::Shown),
            Screen::Board | Screen::Count => {
                if let Some(trial) = self.session.trial().cloned() {
                    self.take_turn(&trial);
                }
            }
            Screen::Result { until: None } => {
                self.error_rate *= LEARNING_FACTOR;
                self.send_after(1200.0, Input::Continue);
            }
            Screen::Again => {
                self.rounds_wanted = self.rounds_wanted.saturating_sub(1);
                self.send_after(1500.0, Input::Again(self.rounds_wanted > 0));
            }
            Screen::Result { .. }
            | Screen::Fixation { .. }
            | Screen::Blank { .. }
            | Screen::Rest { .. }
            | Screen::Ended(_) => self.wait_for_deadline(),
        }
    }

    fn wait_for_deadline(&mut self) {
        self.now = self.session.deadline().unwrap_or(self.now);
        self.send_after(0.0, Input::Tick);
    }

    /// Waits and then sends an input. Like a reaction time, the wait has a skewed distribution
    /// around `typical_ms`.
    fn send_after(&mut self, typical_ms: f64, input: Input) {
        // The sum of three uniform draws is roughly normally distributed.
        let deviation: f64 = (0..3).map(|_| self.random.fraction() - 0.5).sum();
        let wait_ms = typical_ms * self.slowness * (WAIT_SPREAD * deviation).exp();
        self.now += Micros::from_ms(wait_ms);
        if self.attend_to_manipulations() {
            self.session.handle(self.now, input);
        }
    }

    /// Returns true with the given probability.
    fn chance(&mut self, probability: f64) -> bool {
        self.random.fraction() < probability
    }

    /// Does one thing on the board, as soon as it is unlocked.
    fn take_turn(&mut self, trial: &Trial) {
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
            Mode::Follow => self.move_disk(trial, 350.0, best),
            Mode::Count => self.count_moves(trial),
            Mode::Play => self.work_on_problem(trial, best),
        }
    }

    /// Takes a turn in a trial that is played. The more subgoals the next move needs, the longer
    /// the participant thinks and the more often they guess.
    fn work_on_problem(&mut self, trial: &Trial, best: Move) {
        let settings = &trial.shown.settings;
        let problem = trial.shown.problem;
        // In a puzzle with no measure of subgoal depth, a board that is further from the goal is
        // taken to need more subgoals.
        let by_distance = || problem.distance_from(trial.state).ilog2() / 2;
        let depth = f64::from(
            problem
                .subgoal_depth(trial.state)
                .unwrap_or_else(by_distance),
        );
        let think_ms = if trial.moves == 0 {
            1500.0 + 600.0 * depth
        } else {
            350.0 + 450.0 * depth + self.time_to_resume_ms()
        };
        let guess_chance = (self.error_rate * (1.0 + depth)).min(MAX_GUESS_CHANCE);
        let hint_chance = guess_chance / 3.0;
        let is_lost = trial.moves > 2 * problem.minimum();

        if settings.give_up && is_lost && self.chance(GIVE_UP_CHANCE) {
            self.send_after(think_ms, Input::GiveUp);
        } else if settings.hints && !trial.hinted && self.chance(hint_chance) {
            self.send_after(think_ms, Input::Hint);
        } else if trial.hinted {
            self.move_disk(trial, 500.0, best);
        } else if self.chance(self.carelessness) {
            self.break_a_rule(trial, think_ms, best);
        } else if self.chance(guess_chance) {
            let legal_moves: Vec<Move> = trial.rules().moves(trial.state).collect();
            let guess = *self.random.pick(&legal_moves);
            self.move_disk(trial, think_ms, guess);
        } else {
            self.move_disk(trial, think_ms, best);
        }
    }

    /// Attempts a move that breaks a rule. If the board allows no such attempt, this makes the best
    /// move.
    fn break_a_rule(&mut self, trial: &Trial, think_ms: f64, best: Move) {
        if let Some(peg) = peg_with_covered_disk(trial.state)
            && trial.shown.settings.allows(Control::Drag)
            && self.chance(COVERED_DISK_CHANCE)
        {
            self.send_after(think_ms, press(Spot::of_place(peg, 0)));
            self.send_after(100.0, release_after_drag(peg));
        } else {
            let step = forbidden_drop(trial.rules(), trial.state).unwrap_or(best);
            self.move_disk(trial, think_ms, step);
        }
    }

    /// Moves a disk by dragging if the trial allows that, or else by clicking, or else with keys.
    fn move_disk(&mut self, trial: &Trial, think_ms: f64, Move { from, to, .. }: Move) {
        match trial.shown.settings.input.iter().min() {
            Some(Control::Drag) => {
                self.send_after(think_ms, press(Spot::of_peg(from)));
                self.send_after(450.0, release_after_drag(to));
            }
            Some(Control::Click) => {
                self.send_after(think_ms, press(Spot::of_peg(from)));
                self.send_after(80.0, release_after_click(from));
                self.send_after(400.0, press(Spot::of_peg(to)));
            }
            Some(Control::Keys) | None => {
                self.send_after(think_ms, Input::PegKey(from));
                self.send_after(300.0, Input::PegKey(to));
            }
        }
    }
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
