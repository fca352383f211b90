//! How a trial's records build up its score.

use std::collections::HashSet;

use super::TrialScore;
use crate::measure::late::{LateTimes, Lateness};
use crate::measure::moves::{MoveScore, Span, Times};
use crate::measure::own_column::tag_column;
use crate::protocol::Mode;
use crate::session::Trial;
use crate::session::event::{
    Attempt, Event, Impossible, Presentation, Reason, Record, StampSource,
};
use crate::time::Micros;

/// How an attempt began.
struct AttemptStart {
    /// On the session's clock.
    time: Micros,
    source: Option<StampSource>,
    lifted_a_disk: bool,
}

impl TrialScore {
    pub(in crate::measure) fn new(
        shown: Presentation,
        record: &Record,
        is_imported: bool,
        scan_start: Option<Micros>,
    ) -> TrialScore {
        let tags = shown.settings.tags.iter();
        TrialScore {
            own_values: tags
                .map(|(tag, level)| (tag_column(tag), level.clone()))
                .collect(),
            questions_answered: 0,
            block_position: 0,
            boards_seen: HashSet::from([shown.problem.start()]),
            trial: Trial::new(shown, record.time),
            attempts: Vec::new(),
            focus_losses: 0,
            lateness: None,
            timestamp: record.timestamp,
            is_imported,
            scan_start,
            board_before_last_move: None,
            last_attempt: Span::default(),
            last_move: Span::default(),
            first_pickup: None,
            end: Span::default(),
        }
    }

    /// Takes in the trial's next record. The error says which rule it breaks.
    pub(in crate::measure) fn apply(
        &mut self,
        record: &Record,
        late_times: &LateTimes,
    ) -> Result<(), Impossible> {
        let now = self.since_onset(record.time);
        // An attempt is scored against the board before it, but kept only if the rules allow it.
        let scored = match record.event {
            Event::Attempt(attempt) => {
                let lateness = self.lateness_of_attempt(late_times);
                Some(self.score(attempt, record, now, lateness))
            }
            _ => None,
        };
        self.trial.apply(record.time, &record.event)?;

        self.end = now;
        let of_scan = self.scan_start.and_then(|pulse| late_times.at(pulse));
        self.lateness = late_times.since(self.trial.onset).max(of_scan);
        if record.event == Event::FocusLost {
            self.focus_losses += 1;
        }
        if self.first_pickup.is_none() && self.has_pickups() && ends_planning(&record.event) {
            self.first_pickup = Some(now.elapsed - now.paused);
        }
        if let Some(scored) = scored {
            self.add_attempt(scored, now);
        }
        Ok(())
    }

    fn since_onset(&self, time: Micros) -> Span {
        Span {
            elapsed: time - self.trial.onset,
            locked: self.trial.locked(time),
            paused: self.trial.watch.paused(time),
        }
    }

    /// An attempt's times count from the onset, the last attempt and the last legal move.
    fn lateness_of_attempt(&self, late_times: &LateTimes) -> Lateness {
        let onset = self.trial.onset;
        let since_last_move = late_times.since(onset + self.last_move.elapsed);
        since_last_move.max(late_times.at(onset))
    }

    /// Nothing is picked up in a demo, and an import does not say when.
    fn has_pickups(&self) -> bool {
        !self.is_imported && self.shown().settings.mode != Mode::Demo
    }

    fn score(&self, attempt: Attempt, record: &Record, now: Span, lateness: Lateness) -> MoveScore {
        let trial = &self.trial;
        let problem = self.problem();
        let start = self.start_of(attempt, record.time);
        let times = Times {
            timestamp: (!self.is_imported).then_some(record.timestamp),
            session: record.time,
            pickup: (!self.is_imported).then_some(start.time - trial.onset),
            was_held: start.lifted_a_disk,
            drop: now.elapsed,
            since_attempt: now.since(self.last_attempt),
            since_legal: now.since(self.last_move),
        };
        let is_legal = attempt.reason.is_none();
        MoveScore {
            attempt,
            problem,
            number: self.attempts.len() + 1,
            move_number: trial.moves + u32::from(is_legal),
            before: trial.state,
            distance_before: problem.distance_from(trial.state),
            distance_after: problem.distance_from(attempt.state),
            revisit: self.boards_seen.contains(&attempt.state),
            undo: self.board_before_last_move == Some(attempt.state),
            hinted: trial.hinted,
            pickup_source: start.source,
            lateness,
            times: trial.shown.timed.then_some(times),
        }
    }

    /// An attempt that lifts no disk starts and ends with the same input.
    fn start_of(&self, attempt: Attempt, end: Micros) -> AttemptStart {
        match self.trial.held {
            Some(held) => AttemptStart {
                time: held.since,
                source: held.pickup.source,
                lifted_a_disk: true,
            },
            None => AttemptStart {
                time: end,
                source: attempt.source,
                lifted_a_disk: false,
            },
        }
    }

    fn add_attempt(&mut self, scored: MoveScore, now: Span) {
        self.last_attempt = now;
        if scored.is_legal() {
            self.last_move = now;
            self.board_before_last_move = Some(scored.before);
            self.boards_seen.insert(scored.attempt.state);
        }
        self.attempts.push(scored);
    }
}

/// Whether the participant reaches for a disk on a board that is not locked.
fn ends_planning(event: &Event) -> bool {
    match event {
        Event::Pickup(_) => true,
        Event::Attempt(attempt) => {
            !matches!(attempt.reason, Some(Reason::EmptyPeg | Reason::Locked))
        }
        _ => false,
    }
}
