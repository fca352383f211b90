//! The pointer of a simulated participant. The model knows nothing of hands, so the window, the pegs'
//! places and the paths are all invented. They let an analysis be written before there is data.

use std::collections::VecDeque;
use std::f32::consts::PI;

use crate::base::random::Random;
use crate::base::time::Micros;
use crate::engine::session::event::{Position, Region};
use crate::engine::session::{Input, Observation, PointerState, Session};
use crate::engine::tower::Peg;

const WINDOW_WIDTH: i16 = 1024;
const PEG_TOP: i16 = 270;
const PEG_SIZE: [i16; 2] = [180, 200];
/// The height at which a peg is pressed, and the usual height of a path's arc above that.
const REACH_Y: f32 = 420.0;
const USUAL_ARC: f32 = 130.0;
const SCATTER: f32 = 15.0;

/// The mouse reports at 125 Hz.
const INTERVAL: Micros = Micros::ms(8);
/// An empty hand moves for at most this long before it presses.
const LONGEST_REACH: Micros = Micros::ms(400);

/// The pointer. It has random draws of its own, so that `record_pointer` changes no simulated move.
pub struct Hand {
    random: Random,
    state: PointerState,
    /// The movement that is under way.
    planned: VecDeque<(Micros, PointerState)>,
}

impl Hand {
    pub fn new(random: Random) -> Hand {
        Hand {
            random,
            state: PointerState {
                at: Position::near(f32::from(WINDOW_WIDTH) / 2.0, REACH_Y),
                is_pressed: false,
            },
            planned: VecDeque::new(),
        }
    }

    /// Plans the way to an input that is due at `end`, if the pointer is being recorded. Any earlier
    /// plan is given up.
    pub fn plan(&mut self, input: &Input, start: Micros, end: Micros, session: &mut Session) {
        self.planned.clear();
        let trial = session
            .trial()
            .filter(|trial| trial.shown.settings.record_pointer);
        let Some(pegs) = trial.map(|trial| trial.rules().pegs()) else {
            return;
        };
        let middle_of =
            |peg: Peg| WINDOW_WIDTH * (2 * peg.index() as i16 + 1) / (2 * pegs.len() as i16);
        let (peg, ends_pressed, start) = match *input {
            Input::Press { spot, .. } => (spot.peg, true, start.max(end - LONGEST_REACH)),
            Input::Release { peg: Some(peg), .. } => (peg, false, start),
            _ => return,
        };
        let [width, height] = PEG_SIZE;
        let region = |&peg| {
            (
                Region::of_peg(peg),
                [middle_of(peg) - width / 2, PEG_TOP, width, height],
            )
        };
        let regions = Observation::Regions(pegs.iter().map(region).collect());
        session.observe(session.time(), regions);

        let mut scattered = |around: f32| around + SCATTER * self.random.normal() as f32;
        let [to_x, to_y] = [scattered(middle_of(peg).into()), scattered(REACH_Y)];
        let [from_x, from_y] = self.state.at.as_pair();
        let arc = scattered(USUAL_ARC).min((to_x - from_x).abs());
        let steps = ((end - start).0 / INTERVAL.0).max(1);
        for step in 1..=steps {
            let progress = (1.0 - (PI * step as f32 / steps as f32).cos()) / 2.0;
            let x = from_x + (to_x - from_x) * progress;
            let y = from_y + (to_y - from_y) * progress - arc * (PI * progress).sin();
            let state = PointerState {
                at: Position::near(x, y),
                is_pressed: ends_pressed == (step == steps),
            };
            self.planned
                .push_back((end - Micros(INTERVAL.0 * (steps - step)), state));
        }
    }

    pub fn move_until(&mut self, time: Micros, session: &mut Session) {
        let due = self.planned.partition_point(|&(at, _)| at <= time);
        for (at, state) in self.planned.drain(..due) {
            self.state = state;
            session.observe(at, Observation::Pointer(state));
        }
    }
}
