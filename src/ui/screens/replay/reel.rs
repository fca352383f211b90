//! A place in a stored session, which can be moved by time or by attempt.

use crate::measure::{MoveScore, TrialScore};
use crate::time::Micros;
use crate::ui::board::Scene;

/// The pace of moves that were recorded without times.
const UNTIMED: Micros = Micros::ms(800);

pub struct Reel {
    /// Never empty.
    pub trials: Vec<TrialScore>,
    pub index: usize,
    /// Since the trial's onset.
    pub time: Micros,
    /// How many attempts have been made. Several can share a time, so this is not derived from it.
    pub made: usize,
}

impl Reel {
    pub fn new(trials: Vec<TrialScore>) -> Option<Reel> {
        (!trials.is_empty()).then_some(Reel {
            trials,
            index: 0,
            time: Micros::ZERO,
            made: 0,
        })
    }

    pub fn trial(&self) -> &TrialScore {
        &self.trials[self.index]
    }

    pub fn latest(&self) -> Option<&MoveScore> {
        self.trial().attempts[..self.made].last()
    }

    pub fn length(&self) -> Micros {
        self.trial()
            .elapsed()
            .max(self.trial().attempts.last().map_or(Micros::ZERO, end_of))
    }

    pub fn open(&mut self, index: usize) {
        (self.index, self.time, self.made) = (index.min(self.trials.len() - 1), Micros::ZERO, 0);
    }

    pub fn seek(&mut self, time: Micros) {
        self.time = time.clamp(Micros::ZERO, self.length());
        self.made = self
            .trial()
            .attempts
            .partition_point(|scored| end_of(scored) <= self.time);
    }

    /// Goes on into the next trial, or back into the last.
    pub fn step(&mut self, forwards: bool) {
        match forwards {
            true if self.made < self.trial().attempts.len() => self.made += 1,
            true if self.index + 1 < self.trials.len() => self.open(self.index + 1),
            false if self.made > 0 => self.made -= 1,
            false if self.index > 0 => {
                (self.index, self.made) =
                    (self.index - 1, self.trials[self.index - 1].attempts.len())
            }
            _ => {}
        }
        self.time = self.latest().map_or(Micros::ZERO, end_of);
    }

    pub fn scene(&self) -> Scene {
        let is_in_hand = |next: &&MoveScore| {
            next.times.is_some_and(|times| {
                times.was_held && times.pickup.is_some_and(|pickup| pickup < self.time)
            })
        };
        Scene {
            take: self.trial().shown().number,
            held: self
                .trial()
                .attempts
                .get(self.made)
                .filter(is_in_hand)
                .map(|next| next.attempt.from),
            ..Scene::of(
                self.latest()
                    .map_or(self.trial().problem().start(), |scored| {
                        scored.attempt.state
                    }),
            )
        }
    }
}

fn end_of(scored: &MoveScore) -> Micros {
    scored
        .times
        .map_or(Micros(UNTIMED.0 * scored.number as i64), |times| times.drop)
}
