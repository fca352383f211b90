//! Builds up a trial's score from its records.

use std::collections::{BTreeMap, HashSet};
use std::sync::OnceLock;

use super::{FirstPickup, ManipulationEvent, Ready, TrialScore};
use crate::base::time::Micros;
use crate::engine::measure::late::{LateTimes, if_reliable};
use crate::engine::measure::moves::{MoveScore, Reach, Span, Times};
use crate::engine::measure::requests::Requests;
use crate::engine::measure::tracing::Trace;
use crate::engine::plan::{Mode, tag_column};
use crate::engine::session::Trial;
use crate::engine::session::event::{
    Attempt, Event, ImpossibleEvent, OnsetSource, Presentation, Reason, Record, StampSource,
};

/// How an attempt began.
struct AttemptStart {
    /// When the attempt began, on the session's clock.
    time: Micros,
    source: Option<StampSource>,
    lifted_a_disk: bool,
}

impl TrialScore {
    pub(in crate::engine::measure) fn new(
        shown: Presentation,
        record: &Record,
        is_imported: bool,
        scan_start: Option<Micros>,
    ) -> TrialScore {
        let tags = shown.settings.tags.iter();
        TrialScore {
            study_values: tags
                .map(|(tag, level)| (tag_column(tag), level.clone()))
                .collect(),
            repeated_answers: BTreeMap::new(),
            questions_answered: 0,
            block_position: 0,
            structure: OnceLock::new(),
            boards_seen: HashSet::from([shown.problem.start()]),
            trial: Trial::new(shown, record.time),
            attempts: Vec::new(),
            probes: Vec::new(),
            trace: Trace::default(),
            manipulation_events: Vec::new(),
            focus_losses: 0,
            hidden: Micros::ZERO,
            is_hidden: false,
            lateness: None,
            onset_source: None,
            return_source: None,
            timestamp: (!is_imported).then_some(record.timestamp),
            is_imported,
            scan_start,
            board_before_last_move: None,
            last_attempt: Span::default(),
            last_move: Span::default(),
            requests_by_last_attempt: Requests::default(),
            ready: None,
            reach: None,
            first_pickup: None,
            lateness_of_execution: None,
            resumes: 0,
            end: Span::default(),
        }
    }

    /// Adds the trial's next record to its score. The error says which rule the record breaks.
    pub(in crate::engine::measure) fn apply(
        &mut self,
        record: &Record,
        late_times: &LateTimes,
    ) -> Result<(), ImpossibleEvent> {
        let now = self.since_onset(record.time);
        // An attempt is scored against the board before it, but kept only if the rules allow it.
        let scored = match record.event {
            Event::Attempt(attempt) => Some(self.score(attempt, record, now, late_times)),
            _ => None,
        };
        self.trial.apply(record.time, &record.event)?;
        let attempts = self.attempts.len();
        self.trace
            .follow(&record.event, self.trial.onset, record.time, attempts);

        if self.is_hidden {
            self.hidden += now.elapsed - self.end.elapsed;
        }
        self.end = now;
        let of_scan = self.scan_start.and_then(|pulse| late_times.at(pulse));
        self.lateness = late_times.since(self.trial.onset).max(of_scan);
        self.update_probes(record, late_times);
        if self.reaches_for_a_disk(&record.event) {
            self.update_reach(now, late_times);
        }
        self.lateness_of_execution = self
            .first_pickup
            .and_then(|pickup| late_times.since(self.trial.onset + pickup.since_onset.elapsed));
        match scored {
            Some(scored) => self.add_attempt(scored, now),
            None => self.add_other_event(&record.event, now),
        }
        Ok(())
    }

    /// Notes what timed the event that has just been applied, if that is an onset within the trial.
    pub(in crate::engine::measure) fn credit_onset(
        &mut self,
        event: &Event,
        source: Option<OnsetSource>,
    ) {
        match (event, self.probes.last_mut()) {
            (Event::Probe { .. }, Some(probe)) => probe.onset_source = source,
            (Event::InterruptionEnd, _) => self.return_source = source,
            _ => {}
        }
    }

    fn update_reach(&mut self, now: Span, late_times: &LateTimes) {
        let onset = self.trial.onset;
        // In an import, an earlier attempt may have come without its pick-up.
        if !self.is_imported || self.attempts.is_empty() {
            self.first_pickup.get_or_insert_with(|| FirstPickup {
                since_onset: now,
                lateness: late_times.since(onset),
            });
        }
        if let Some(Ready { at, reach }) = self.ready.take() {
            let lateness = late_times.since(onset + at.elapsed);
            let time = now.since(at).free();
            self.reach = time.and_then(|time| if_reliable(time, lateness)).map(reach);
        }
    }

    /// Adds any event other than an attempt to the trial's score.
    fn add_other_event(&mut self, event: &Event, now: Span) {
        match event {
            Event::TrialResume => {
                self.resumes += 1;
                // After a resume, the moves belong to another run of the scanner.
                self.scan_start = None;
            }
            Event::FocusLost => self.focus_losses += 1,
            Event::Hidden => self.is_hidden = true,
            Event::Visible | Event::TrialEnd { .. } => self.is_hidden = false,
            Event::Reset => self.board_before_last_move = None,
            Event::Feedback { .. } => {
                if let Some(judged) = self.attempts.iter_mut().rfind(|scored| scored.is_legal()) {
                    judged.feedback_shown = Some(true);
                }
            }
            Event::InterruptionEnd => {
                self.ready = Some(Ready {
                    at: now,
                    reach: Reach::AfterInterruption,
                });
            }
            _ => {}
        }
        if event.belongs_to_manipulation() {
            self.manipulation_events.push(ManipulationEvent {
                event: event.clone(),
                time: now.elapsed,
                attempts_before: self.attempts.len(),
            });
        }
    }

    fn since_onset(&self, time: Micros) -> Span {
        Span {
            elapsed: time - self.trial.onset,
            locked: self.trial.clock.locked(time),
            paused: self.trial.clock.paused(time),
            interrupted: self.trial.clock.interrupted(time),
            resumes: self.resumes,
        }
    }

    /// Whether an event is the participant reaching for a piece. A press on a locked board or an
    /// empty peg does not count. Nor does an attempt in a demo, where nothing is picked up, or an
    /// imported attempt, which does not say when it began.
    fn reaches_for_a_disk(&self, event: &Event) -> bool {
        match event {
            Event::Pickup(_) => true,
            Event::Attempt(_) if self.is_imported || self.shown().settings.mode == Mode::Demo => {
                false
            }
            Event::Attempt(attempt) => {
                !matches!(attempt.reason, Some(Reason::EmptyPeg | Reason::Locked))
            }
            _ => false,
        }
    }

    fn score(
        &self,
        attempt: Attempt,
        record: &Record,
        now: Span,
        late_times: &LateTimes,
    ) -> MoveScore {
        let trial = &self.trial;
        let lateness_since_move = late_times.since(trial.onset + self.last_move.elapsed);
        let problem = self.problem();
        let start = self.start_of(attempt, record.time);
        let times = Times {
            timestamp: (!self.is_imported).then_some(record.timestamp),
            session: record.time,
            pickup: (!self.is_imported || start.lifted_a_disk).then_some(start.time - trial.onset),
            was_held: start.lifted_a_disk,
            drop: now.elapsed,
            since_attempt: now.since(self.last_attempt),
            since_legal: now.since(self.last_move),
        };
        let is_legal = attempt.reason.is_none();
        let is_interruptible = trial.shown.settings.interrupt.is_some();
        let is_first_time = !trial.has_reached_subgoal;
        let subgoal = trial.subgoal.filter(|_| is_legal);
        MoveScore {
            attempt,
            problem,
            number: self.attempts.len() + 1,
            move_number: trial.moves + u32::from(is_legal),
            before: trial.state,
            distance_before: trial.distance,
            // `add_attempt` corrects this once the attempt has been applied.
            distance_after: trial.distance,
            revisit: self.boards_seen.contains(&attempt.state),
            undo: self.board_before_last_move == Some(attempt.state),
            hinted: trial.hinted,
            pickup_source: start.source,
            lateness: lateness_since_move.max(late_times.at(trial.onset)),
            lateness_since_move,
            points: None,
            feedback_shown: (is_legal && self.has_move_feedback()).then_some(false),
            reaches_subgoal: subgoal.map(|subgoal| subgoal == attempt.state && is_first_time),
            interrupted: is_interruptible.then_some(times.since_attempt.interrupted),
            requests: Requests::so_far(trial, record.time).since(self.requests_by_last_attempt),
            return_source: self.return_source,
            reach: None,
            path: self.trace.path_of(attempt),
            times: trial.shown.timed.then_some(times),
        }
    }

    /// When and how an attempt began. An attempt that lifts no piece begins and ends with the same
    /// input.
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

    /// Stores a scored attempt, and fills in what is known only after the attempt has been applied
    /// to the trial.
    fn add_attempt(&mut self, mut scored: MoveScore, now: Span) {
        let earned = if scored.is_cancelled() {
            0
        } else {
            self.trial.latest_points
        };
        scored.points = self.points().map(|_| earned);
        scored.distance_after = self.trial.distance;
        scored.reach = self.reach.take();
        self.last_attempt = now;
        if self.is_imported {
            self.ready = None;
        }
        self.requests_by_last_attempt = self.requests();
        if scored.is_legal() {
            self.ready = Some(Ready {
                at: now,
                reach: Reach::AfterMove,
            });
            self.last_move = now;
            self.board_before_last_move = Some(scored.before);
            self.boards_seen.insert(scored.attempt.state);
        }
        self.attempts.push(scored);
    }
}
