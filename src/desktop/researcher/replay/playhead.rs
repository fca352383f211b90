//! The replay's position in a stored session. The position can be moved by time or by attempted
//! move.

use crate::base::time::Micros;
use crate::engine::measure::{ManipulationEvent, MoveScore, TrialScore};
use crate::engine::session::event::Event;
use crate::engine::tower::Peg;
use crate::player::board::Scene;

/// How long the replay gives each move that was recorded without a time.
const TIME_PER_UNTIMED_MOVE: Micros = Micros::ms(800);

/// A session's trials, and a moment in one of them.
pub struct Playhead {
    /// The session's trials. There is always at least one.
    pub trials: Vec<TrialScore>,
    pub index: usize,
    /// The time since the current trial's onset.
    pub time: Micros,
    /// How many of the trial's attempts have been shown. Several attempts can share a time, so this
    /// count cannot be derived from `time`.
    pub attempts_made: usize,
}

impl Playhead {
    /// Makes a playhead at the start of the first trial. Returns `None` if the session has no
    /// trials.
    pub fn new(trials: Vec<TrialScore>) -> Option<Playhead> {
        if trials.is_empty() {
            return None;
        }
        Some(Playhead {
            trials,
            index: 0,
            time: Micros::ZERO,
            attempts_made: 0,
        })
    }

    pub fn trial(&self) -> &TrialScore {
        &self.trials[self.index]
    }

    pub fn is_in_last_trial(&self) -> bool {
        self.index + 1 == self.trials.len()
    }

    pub fn latest_attempt(&self) -> Option<&MoveScore> {
        self.trial().attempts[..self.attempts_made].last()
    }

    /// Returns how long the current trial lasts.
    pub fn length(&self) -> Micros {
        let last_attempt = self.trial().attempts.last().map_or(Micros::ZERO, end_of);
        self.trial().elapsed().max(last_attempt)
    }

    /// Goes to the start of a trial.
    pub fn open(&mut self, index: usize) {
        self.index = index.min(self.trials.len() - 1);
        self.time = Micros::ZERO;
        self.attempts_made = 0;
    }

    pub fn seek(&mut self, time: Micros) {
        self.time = time.clamp(Micros::ZERO, self.length());
        let attempts = &self.trial().attempts;
        self.attempts_made = attempts.partition_point(|scored| end_of(scored) <= self.time);
    }

    /// Steps to the next attempt. After a trial's last attempt comes the start of the next trial.
    pub fn step_forwards(&mut self) {
        if self.attempts_made < self.trial().attempts.len() {
            self.attempts_made += 1;
        } else if !self.is_in_last_trial() {
            self.open(self.index + 1);
        }
        self.stop_at_latest_attempt();
    }

    pub fn step_back(&mut self) {
        if self.attempts_made > 0 {
            self.attempts_made -= 1;
        } else if self.index > 0 {
            self.index -= 1;
            self.attempts_made = self.trial().attempts.len();
        }
        self.stop_at_latest_attempt();
    }

    pub fn scene(&self) -> Scene {
        let was_reset = self.recent_events().any(|event| *event == Event::Reset);
        let state = match self.latest_attempt() {
            Some(scored) if !was_reset => scored.attempt.state,
            _ => self.trial().problem().start(),
        };
        Scene {
            trial: self.trial().shown().number,
            held: self.held(),
            ..Scene::of(self.trial().problem().rules(), state)
        }
    }

    /// Returns the events other than moves that have happened since the latest attempt, up to the
    /// playhead's time.
    pub fn recent_events(&self) -> impl Iterator<Item = &Event> {
        let happenings = self.trial().manipulation_events.iter();
        let is_past = |own: &&ManipulationEvent| {
            own.attempts_before == self.attempts_made && own.time <= self.time
        };
        happenings.filter(is_past).map(|own| &own.event)
    }

    fn stop_at_latest_attempt(&mut self) {
        self.time = self.latest_attempt().map_or(Micros::ZERO, end_of);
    }

    /// The peg whose disk has been lifted for the next attempt.
    fn held(&self) -> Option<Peg> {
        let next = self.trial().attempts.get(self.attempts_made)?;
        let times = next.times?;
        let is_lifted = times.was_held && times.pickup? < self.time;
        next.attempt.from.filter(|_| is_lifted)
    }
}

fn end_of(scored: &MoveScore) -> Micros {
    match scored.times {
        Some(times) => times.drop,
        None => Micros(TIME_PER_UNTIMED_MOVE.0 * scored.number as i64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::simulate;
    use crate::engine::measure::DataTable;
    use crate::engine::session::Input;
    use crate::study::{Protocol, templates};
    use crate::testing::{Script, start};

    /// Formats the trial and board that are showing like the columns `trial` and `state_after` of
    /// moves.csv.
    fn shown(playhead: &Playhead) -> String {
        let scene = playhead.scene();
        format!("{},{}", scene.trial, scene.state)
    }

    #[test]
    fn a_reset_is_replayed_at_its_time_and_each_step_still_shows_state_after() {
        let mut script = Script::block("reset = true\n trials = { disks = 2 }");
        script
            .moves("AB")
            .after(1000, Input::Reset)
            .moves("AC AB CB");
        let mut playhead = Playhead::new(script.scores().trials).unwrap();
        for (ms, board) in [(1499, "1,BA"), (1500, "1,AA"), (2000, "1,CA")] {
            playhead.seek(Micros::ms(ms));
            assert_eq!(shown(&playhead), board);
        }
        playhead.step_back();
        assert_eq!(shown(&playhead), "1,BA");
    }

    #[test]
    fn the_replays_board_after_each_step_is_state_after() {
        let ladder = Protocol::built_in(templates::find("ladder").unwrap()).unwrap();
        let mut session = start(&ladder, "P1");
        simulate::play(&mut session);
        let script = Script { session, now: 0 };
        let rows = script.rows(DataTable::Moves, "trial state_after");
        let outcomes = script.rows(DataTable::Moves, "outcome");
        assert!(outcomes.contains(&"violation".into()));

        let mut playhead = Playhead::new(script.scores().trials).unwrap();
        for (index, row) in rows.iter().enumerate() {
            playhead.step_forwards();
            if playhead.attempts_made == 0 {
                assert_eq!(playhead.scene().state, playhead.trial().problem().start());
                playhead.step_forwards();
            }
            assert_eq!(shown(&playhead), *row);
            playhead.seek(playhead.time);
            assert_eq!(shown(&playhead), *row, "seeking to row {index}");
            assert_eq!(playhead.scene().held, None, "seeking to row {index}");
        }
        for row in rows.iter().rev() {
            if playhead.attempts_made == 0 {
                playhead.step_back();
            }
            assert_eq!(shown(&playhead), *row);
            playhead.step_back();
        }
    }
}
