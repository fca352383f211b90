//! Synthetic participants, for trying a design and its analysis. They are no model of human problem
//! solving.
//!
//! A seed fixes a simulation only as long as the random draws here keep their order.

mod answers;
mod manipulations;

use std::path::Path;

use crate::base::random::{Random, draw_seed};
use crate::base::time::{Micros, wall_time};
use crate::data::{self, Amendments, Enrolment, Recorder, Roster, RosterEntry};
use crate::engine::plan::{Control, Mode, Plan, SessionSeed};
use crate::engine::session::event::{Header, Method, Origin, Reason};
use crate::engine::session::{Agreement, Input, Screen, Session, Spot, Trial};
use crate::engine::tower::{Move, Peg, Rules, State};
use crate::study::Protocol;

/// How widely waits spread around their typical length, on a logarithmic scale.
const WAIT_SPREAD: f64 = 0.7;
/// What is left of the error rate after each result that the player dismisses.
const LEARNING_FACTOR: f64 = 0.9;
/// However deep the subgoals are, a move is a guess at most so often.
const MAX_GUESS_CHANCE: f64 = 0.45;
/// At each move, once twice the fewest moves have been made.
const GIVE_UP_CHANCE: f64 = 0.15;
/// That a broken rule is a pull at a covered disk, where that can be done.
const COVERED_DISK_CHANCE: f64 = 0.3;

/// Stores every planned visit of `count` participants, and calls `on_stored` after each of them.
/// Returns the groups of earlier simulations that the study no longer has.
pub fn run(
    protocol: &Protocol,
    data: &Path,
    count: u32,
    seed: Option<u64>,
    mut on_stored: impl FnMut(),
) -> Result<Vec<data::LostGroup>, data::Error> {
    let seed = seed.unwrap_or_else(draw_seed);
    let station = data::preferences::station();
    let earlier = Roster::read(data, &protocol.study)?;
    let mut counts = earlier.group_counts(protocol);
    data::keep_media(data, protocol)?;
    for id in earlier
        .free_ids(Origin::Simulated, "SIM001")
        .take(count as usize)
    {
        // Going through everybody else's sessions for each would take quadratic time.
        let mut own = earlier.emptied();
        for visit in 1..=protocol.visits.unwrap_or(1) {
            let enrolment = Enrolment {
                visit: Some(visit),
                seed: Some(seed),
                station: Some(station.clone()),
                ..Enrolment::new(id.clone(), Origin::Simulated)
            };
            let (plan, header) = own.assign_among(&counts, protocol, &enrolment)?;
            counts.add(&header, &header.group);
            own.entries.push(store_one(protocol, data, plan, header)?);
        }
        on_stored();
    }
    Ok(earlier.lost_groups(protocol, Origin::Simulated))
}

fn store_one(
    protocol: &Protocol,
    data: &Path,
    plan: Plan,
    header: Header,
) -> Result<RosterEntry, data::Error> {
    let started = wall_time();
    let agreement = Agreement::simulated(&plan);
    let mut session = Session::start_after(agreement, plan, header.clone(), started);
    play(&mut session);
    let recorder = Recorder::create(data, &session, Some(&protocol.source))?;
    Ok(RosterEntry {
        folder: recorder.folder().to_owned(),
        header,
        started,
        amendments: Amendments::default(),
    })
}

/// Plays to the end on made-up time.
pub fn play(session: &mut Session) {
    let mut player = Player::new(session);
    while !player.session.is_over() {
        player.act();
    }
}

/// A synthetic participant, whose traits are drawn from the seed of their first visit.
struct Player<'a> {
    session: &'a mut Session,
    random: Random,
    now: Micros,
    /// The chance of a guess, at a move that needs no subgoal.
    error_rate: f64,
    /// The chance of breaking a rule, at any move.
    carelessness: f64,
    /// A factor on every wait.
    slowness: f64,
    /// Counts down at each offer to play again, which is declined at zero.
    rounds_wanted: usize,
    /// When it is going to press the probe's key.
    probe_response: Option<Micros>,
}

impl Player<'_> {
    fn new(session: &mut Session) -> Player<'_> {
        let seed = session.header().session_seed();
        // They are the same person at every visit.
        let mut traits = SessionSeed { visit: 1, ..seed }.random_for(&["simulation"]);
        let later_visit = (seed.visit > 1).then(|| seed.random_for(&["simulation"]));
        Player {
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
                let answer = answers::to(&question, &mut self.random);
                self.send_after(3000.0, Input::Answer(answer));
            }
            Screen::Page(shown) => {
                // A player never pauses, so the session's watch shows its time.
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

    /// First waits for a skewed time around `typical_ms`, as reaction times are.
    fn send_after(&mut self, typical_ms: f64, input: Input) {
        // The sum of three even draws is roughly normal.
        let deviation: f64 = (0..3).map(|_| self.random.fraction() - 0.5).sum();
        let wait_ms = typical_ms * self.slowness * (WAIT_SPREAD * deviation).exp();
        self.now += Micros::from_ms(wait_ms);
        if self.attend_to_manipulations() {
            self.session.handle(self.now, input);
        }
    }

    /// True with that probability.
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

    /// Thinks longer, and guesses more often, the more subgoals the next move needs.
    fn work_on_problem(&mut self, trial: &Trial, best: Move) {
        let settings = &trial.shown.settings;
        let problem = trial.shown.problem;
        // Where no strategy counts subgoals, a longer way is taken to need more.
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

    /// Makes the best move if there is no rule to break.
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

    /// By dragging if the trial allows that, else by clicking, else with keys.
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

/// The first move that would be a violation.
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
