//! Synthetic participants, for trying a design and its analysis. They are no model of human problem solving.

use std::path::Path;

use crate::error::Result;
use crate::protocol::{Control, Form, Mode, Protocol, Question};
use crate::puzzle::{Move, Peg};
use crate::random::{Random, draw_seed};
use crate::session::event::{Method, Origin};
use crate::session::{Input, Screen, Session, Spot, Trial};
use crate::store::{Enrolment, Entry, Recorder, Roster};
use crate::time::{Micros, wall_time};

/// Stores `count` sessions, and tells `stored` of each.
pub fn run(
    protocol: &Protocol,
    data: &Path,
    count: u32,
    seed: Option<u64>,
    mut stored: impl FnMut(),
) -> Result<()> {
    let seed = Some(seed.or(protocol.seed).unwrap_or_else(draw_seed));
    let mut roster = Roster::read(data, &protocol.study)?;
    for _ in 0..count {
        let id = roster.next_free_id(Origin::Simulated, "SIM001");
        let (plan, header) = roster.assign(
            protocol,
            &Enrolment {
                seed,
                ..Enrolment::new(id, Origin::Simulated)
            },
        )?;
        let started = wall_time();
        let mut session = Session::start(plan, header.clone(), started);
        play(&mut session);
        let folder = Recorder::create(data, &session, Some(&protocol.source))?
            .folder()
            .to_owned();
        roster.0.push(Entry {
            folder,
            header,
            started,
        });
        stored();
    }
    Ok(())
}

/// Plays to the end on made-up time.
pub fn play(session: &mut Session) {
    let mut random = session.header().session_seed().random_for(&["simulation"]);
    let mut player = Player {
        error_rate: 0.02 + 0.2 * random.fraction(),
        carelessness: 0.06 * random.fraction(),
        slowness: 0.6 + random.fraction(),
        wish_to_repeat: 1 + random.below(3),
        now: session.time(),
        random,
        session,
    };
    while !player.session.is_over() {
        player.act();
    }
}

struct Player<'a> {
    session: &'a mut Session,
    random: Random,
    now: Micros,
    error_rate: f64,
    carelessness: f64,
    slowness: f64,
    wish_to_repeat: usize,
}

impl Player<'_> {
    fn act(&mut self) {
        let (wait_ms, input) = match self.session.screen().clone() {
            Screen::Question(question) => (3000.0, Input::Answer(self.answer(&question))),
            Screen::Instructions(_) => (8000.0, Input::Continue),
            Screen::Scanner => (2000.0, Input::Pulse),
            Screen::Choose(least, most) => (
                2000.0,
                Input::Choose((3 + self.random.below(3) as u8).clamp(least, most)),
            ),
            Screen::Onset(_) => (10.0, Input::Shown),
            Screen::Board => {
                return self
                    .session
                    .trial()
                    .cloned()
                    .into_iter()
                    .for_each(|trial| self.attempt(&trial));
            }
            Screen::Result { until: None } => {
                self.error_rate *= 0.9;
                (1200.0, Input::Continue)
            }
            Screen::Again => {
                self.wish_to_repeat = self.wish_to_repeat.saturating_sub(1);
                (1500.0, Input::Again(self.wish_to_repeat > 0))
            }
            Screen::Result { .. } | Screen::Rest { .. } | Screen::Ended(_) => {
                self.now = self.session.deadline().unwrap_or(self.now);
                (0.0, Input::Tick)
            }
        };
        self.after(wait_ms, input);
    }

    /// Waits for a skewed time around `typical_ms`, as reaction times are.
    fn after(&mut self, typical_ms: f64, input: Input) {
        let bell: f64 = (0..3).map(|_| self.random.fraction() - 0.5).sum();
        self.now += Micros::from_ms(typical_ms * self.slowness * (0.7 * bell).exp());
        self.session.handle(self.now, input);
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.random.fraction() < probability
    }

    fn answer(&mut self, question: &Question) -> String {
        match question.form {
            Form::Text => "simulated".into(),
            Form::Number { min, max } => {
                let least = min.unwrap_or(max.map_or(18.0, |max| max.min(50.0) - 50.0));
                let most = max.unwrap_or(least + 50.0);
                (least + (most - least) * self.random.fraction())
                    .round()
                    .clamp(least, most)
                    .to_string()
            }
            _ => self.random.pick(&question.options()).clone(),
        }
    }

    fn attempt(&mut self, trial: &Trial) {
        let (settings, problem) = (&trial.shown.settings, trial.shown.problem);
        self.now = self.now.max(trial.unlocks_at().unwrap_or(self.now));
        let Some(best) = trial.best_move() else {
            return;
        };
        let depth = f64::from(problem.subgoal_depth(trial.state));
        let think_ms = if trial.moves == 0 {
            1500.0 + 600.0 * depth
        } else {
            350.0 + 450.0 * depth
        };
        let unsure = (self.error_rate * (1.0 + depth)).min(0.45);
        match settings.mode {
            Mode::Demo => self.after(700.0, Input::Step(Method::Click)),
            Mode::Follow => self.carry(trial, 350.0, best),
            _ if settings.give_up && trial.moves > 2 * problem.minimum() && self.chance(0.15) => {
                self.after(think_ms, Input::GiveUp)
            }
            _ if settings.hints && !trial.hinted && self.chance(unsure / 3.0) => {
                self.after(think_ms, Input::Hint)
            }
            _ if trial.hinted => self.carry(trial, 500.0, best),
            _ if self.chance(self.carelessness) => self.break_a_rule(trial, think_ms, best),
            _ if self.chance(unsure) => {
                let any: Vec<Move> = trial.state.neighbours().map(|(step, _)| step).collect();
                let step = *self.random.pick(&any);
                self.carry(trial, think_ms, step);
            }
            _ => self.carry(trial, think_ms, best),
        }
    }

    fn break_a_rule(&mut self, trial: &Trial, think_ms: f64, best: Move) {
        let covered = Peg::ALL
            .into_iter()
            .find(|&peg| trial.state.stack(peg).count() > 1);
        let backwards = trial
            .state
            .neighbours()
            .map(|(step, _)| step)
            .find(|step| trial.state.top(step.to).is_some());
        match (covered, backwards) {
            (Some(peg), _) if trial.shown.settings.allows(Control::Drag) && self.chance(0.3) => {
                self.after(
                    think_ms,
                    Input::Press {
                        spot: Spot {
                            peg,
                            level: Some(0),
                            reach: 1,
                        },
                        touch: false,
                    },
                );
                self.after(
                    100.0,
                    Input::Release {
                        peg: Some(peg),
                        dragged: true,
                    },
                );
            }
            (_, Some(step)) => self.carry(
                trial,
                think_ms,
                Move {
                    from: step.to,
                    to: step.from,
                    ..step
                },
            ),
            _ => self.carry(trial, think_ms, best),
        }
    }

    fn carry(&mut self, trial: &Trial, think_ms: f64, Move { from, to, .. }: Move) {
        let press = |peg| Input::Press {
            spot: Spot {
                peg,
                level: None,
                reach: 1,
            },
            touch: false,
        };
        let release = |peg, dragged| Input::Release {
            peg: Some(peg),
            dragged,
        };
        let gesture = match trial.shown.settings.input.iter().min() {
            Some(Control::Drag) => vec![(think_ms, press(from)), (450.0, release(to, true))],
            Some(Control::Click) => {
                vec![
                    (think_ms, press(from)),
                    (80.0, release(from, false)),
                    (400.0, press(to)),
                ]
            }
            _ => vec![(think_ms, Input::PegKey(from)), (300.0, Input::PegKey(to))],
        };
        gesture
            .into_iter()
            .for_each(|(wait_ms, input)| self.after(wait_ms, input));
    }
}
