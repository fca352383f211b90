//! A simulated participant, who responds to every screen of a session on invented time.
//!
//! A seed gives the same simulation only as long as the random draws here keep their order.

mod answers;
mod hand;
mod manipulations;
mod moves;
mod reading;

use crate::base::random::Random;
use crate::base::time::Micros;
use crate::engine::model::{History, Pace};
use crate::engine::plan::SessionSeed;
use crate::engine::session::{Input, Screen, Session};
use crate::study::Assets;

use hand::Hand;
pub use reading::time_to_read;

/// How widely a wait outside a move spreads around its typical length, as the standard deviation of
/// its logarithm.
const WAIT_SPREAD: f64 = 0.35;
/// The highest probability, over all participants, of breaking a rule at a move.
const MAX_CARELESSNESS: f64 = 0.06;

/// A simulated participant, whose traits are drawn from the seed of their first visit.
pub struct SimulatedParticipant<'a> {
    session: &'a mut Session,
    /// The study's recordings, to which the participant listens.
    assets: &'a Assets,
    random: Random,
    now: Micros,
    /// How many standard deviations the participant's skill is above the mean of adults.
    skill: f64,
    pace: Pace,
    /// The probability of breaking a rule at any move.
    carelessness: f64,
    history: History,
    hand: Hand,
    /// How many more times the participant wants to run through a block that offers to play again.
    rounds_wanted: usize,
    /// When the participant is going to press the probe's key, if they are going to.
    probe_response: Option<Micros>,
}

impl<'a> SimulatedParticipant<'a> {
    /// Draws a participant from a group whose mean skill is `effect` standard deviations above that
    /// of adults.
    pub fn new(session: &'a mut Session, assets: &'a Assets, effect: f64) -> Self {
        let seed = session.header().session_seed();
        // The traits are drawn as for visit 1, so that the participant is the same person at every
        // visit.
        let mut traits = SessionSeed { visit: 1, ..seed }.random_for(&["traits"]);
        SimulatedParticipant {
            skill: effect + traits.normal(),
            pace: Pace::draw(&mut traits),
            carelessness: MAX_CARELESSNESS * traits.fraction(),
            rounds_wanted: 1 + traits.below(3),
            history: History::default(),
            hand: Hand::new(seed.random_for(&["hand"])),
            probe_response: None,
            now: session.time(),
            random: seed.random_for(&["simulation"]),
            assets,
            session,
        }
    }

    /// Plays until the session is over, or for as long as `goes_on` says.
    pub fn play_while(mut self, goes_on: impl Fn(&Session) -> bool) {
        while !self.session.is_over() && goes_on(self.session) {
            self.act();
        }
    }

    /// Responds to the current screen.
    fn act(&mut self) {
        match self.session.screen().clone() {
            Screen::Question(question) => {
                let answer = answers::draw(&question, &mut self.random);
                let time = reading::time_to_answer(&question, self.assets);
                self.send_after(time.as_ms(), Input::Answer(answer));
            }
            Screen::Page(shown) => {
                // A simulated participant never pauses, so the session's watch shows the same time
                // as `now`.
                let reading = self.wait_around(time_to_read(&shown.page, self.assets).as_ms());
                self.send_when(reading.max(shown.free_from - self.now), Input::Continue);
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
            Screen::Result { until: None } => self.send_after(1200.0, Input::Continue),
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

    /// Draws a wait. Like a reaction time, it has a skewed distribution around `typical_ms`.
    fn wait_around(&mut self, typical_ms: f64) -> Micros {
        let spread = (WAIT_SPREAD * self.random.normal()).exp();
        Micros::from_ms(typical_ms * self.pace.slowness() * spread)
    }

    /// Waits for about `typical_ms`, and then sends an input.
    fn send_after(&mut self, typical_ms: f64, input: Input) {
        let wait = self.wait_around(typical_ms);
        self.send_when(wait, input);
    }

    fn send_when(&mut self, wait: Micros, input: Input) {
        self.send_in_turn([(wait, input)]);
    }

    /// Sends each input after its wait. If the screen changes during a wait, as at a time limit or an
    /// interruption, the remaining inputs are given up.
    fn send_in_turn(&mut self, inputs: impl IntoIterator<Item = (Micros, Input)>) {
        for (wait, input) in inputs {
            self.hand
                .plan(&input, self.now, self.now + wait, self.session);
            if !self.wait_on_this_screen(wait) {
                return;
            }
            self.session.handle(self.now, input);
        }
    }

    /// Lets time pass, and responds to any probes. Returns false as soon as the screen changes.
    fn wait_on_this_screen(&mut self, wait: Micros) -> bool {
        let screen_at_start = self.session.screens_shown();
        let end = self.now + wait;
        while let Some(time) = self.next_timer().filter(|&time| time <= end) {
            self.hand.move_until(time, self.session);
            self.session.handle(time, Input::Tick);
            if self.session.screens_shown() != screen_at_start {
                self.now = time;
                return false;
            }
            self.attend_to_probe(time);
        }
        self.hand.move_until(end, self.session);
        self.now = end;
        true
    }

    fn next_timer(&self) -> Option<Micros> {
        let deadline = self.session.deadline();
        deadline.into_iter().chain(self.probe_response).min()
    }

    /// Returns true with the given probability.
    fn chance(&mut self, probability: f64) -> bool {
        self.random.fraction() < probability
    }
}
