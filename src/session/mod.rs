//! A session as a pure machine: timed inputs go in, and records come out. It has no clock and no files.

pub mod event;
mod flow;
mod input;
mod play;
mod progress;
mod scanner;
mod stopwatch;
mod trial;

use std::sync::Arc;

use event::{Event, Header, Presentation, Record, Status};
pub use input::{Input, Spot, Stamp};
use play::Grip;
use progress::Progress;
use scanner::Scanner;
pub use trial::Trial;

use crate::language::Words;
use crate::protocol::{Form, Plan, Question};
use crate::time::{Micros, Timestamp};

/// What the participant should be looking at. An `until` is a reading of the session's watch.
#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Question(Question),
    Instructions(String),
    Scanner,
    Choose(u8, u8),
    /// The board is being drawn for the first time. The trial starts when it is `Shown`.
    Onset(Box<Presentation>),
    Board,
    Result {
        until: Option<Micros>,
    },
    Again,
    Rest {
        until: Micros,
    },
    Ended(Status),
}

pub struct Session {
    plan: Arc<Plan>,
    header: Header,
    words: Words,
    screen: Screen,
    screens_shown: usize,
    scanner: Scanner,
    progress: Progress,
    /// The latest trial, running or ended.
    trial: Option<Trial>,
    grip: Option<Grip>,
    /// A moment on the session's clock, and its wall time.
    anchor: (Micros, Timestamp),
    timing: Option<event::FrameStats>,
    records: Vec<Record>,
}

impl Session {
    pub fn start(plan: Plan, header: Header, now: Timestamp) -> Session {
        let mut session = Session::blank(plan, header.clone(), now);
        session.emit(Micros::ZERO, Event::SessionStart(Box::new(header)));
        if session.plan.consent.is_some() {
            session.emit(Micros::ZERO, Event::Consent);
        }
        session.advance(Micros::ZERO);
        session
    }

    /// Goes on from a log that has been read and checked. The gap is recorded, and is no part of `time_ms`.
    pub fn resume(plan: Plan, header: Header, records: Vec<Record>, now: Timestamp) -> Session {
        let mut session = Session::blank(plan, header, now);
        let (time, then) = records
            .last()
            .map_or(session.anchor, |last| (last.time, last.timestamp));
        records
            .into_iter()
            .for_each(|record| session.absorb(record));
        session.anchor = (time, then);
        for event in session
            .trial
            .as_ref()
            .map(Trial::closing_events)
            .unwrap_or_default()
        {
            session.emit(time, event);
        }
        session.anchor = (time, now);
        let gap_ms = Micros((now - then).num_microseconds().unwrap_or(0));
        session.emit(
            time,
            Event::Resume {
                gap_ms,
                program: crate::VERSION.into(),
            },
        );
        session.advance(time);
        session
    }

    fn blank(plan: Plan, header: Header, now: Timestamp) -> Session {
        Session {
            words: plan.setup.words(),
            plan: Arc::new(plan),
            header,
            screen: Screen::Scanner,
            screens_shown: 0,
            scanner: Scanner::default(),
            progress: Progress::default(),
            trial: None,
            grip: None,
            anchor: (Micros::ZERO, now),
            timing: None,
            records: Vec::new(),
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Tells one screen from the next, even if they look the same.
    pub fn screens_shown(&self) -> usize {
        self.screens_shown
    }

    /// Whether the scanner's key is now a part of an answer, and no pulse.
    pub fn is_typing_scanner_key(&self, time: Micros) -> bool {
        let Some(key) = self.plan.setup.markers.scanner_key.map(String::from) else {
            return false;
        };
        let is_numeric = key
            .chars()
            .all(|character| character.is_ascii_digit() || "-.,".contains(character));
        let is_typed = match &self.screen {
            Screen::Question(Question {
                form: Form::Text, ..
            }) => key.chars().count() == 1 || key == "space",
            Screen::Question(Question {
                form: Form::Number { .. },
                ..
            }) => is_numeric,
            // A stray pulse would change a chosen answer unnoticed, and there are other ways to choose.
            Screen::Question(_) | Screen::Choose(..) => {
                is_numeric && !self.scanner.has_pulsed() && self.plan.setup.keys.go_on.is_none()
            }
            _ => false,
        };
        is_typed && !self.is_paused() && !self.is_scanning(time)
    }

    pub fn is_scanning(&self, time: Micros) -> bool {
        self.scanner.is_running(time)
    }

    pub fn trial(&self) -> Option<&Trial> {
        self.trial.as_ref()
    }

    /// The whole log. It stays in memory, so that it can be written again wherever there is room.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn time(&self) -> Micros {
        self.records
            .last()
            .map_or(Micros::ZERO, |record| record.time)
    }

    pub fn is_paused(&self) -> bool {
        self.progress.watch.is_stopped()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.screen, Screen::Ended(_))
    }

    pub fn is_dragging(&self) -> bool {
        self.grip.is_some_and(|grip| grip.is_down)
    }

    pub fn has_another_try(&self) -> bool {
        self.progress.has_another_try()
    }

    /// When something next happens by itself.
    pub fn deadline(&self) -> Option<Micros> {
        let own = match self.screen {
            Screen::Ended(_) => return None,
            Screen::Board => self.trial.as_ref().and_then(Trial::deadline),
            Screen::Result { until: Some(until) } | Screen::Rest { until } => {
                self.progress.watch.when(until)
            }
            _ => None,
        };
        own.into_iter()
            .chain(self.progress.deadline(&self.plan))
            .min()
    }

    pub fn handle(&mut self, stamp: impl Into<Stamp>, input: Input) {
        let (stamp, mut has_moved_on) = (stamp.into(), false);
        while let Some(deadline) = self.deadline().filter(|&deadline| deadline <= stamp.time) {
            self.expire(deadline);
            has_moved_on = true;
        }
        let time = stamp.time.max(self.time());
        match input {
            _ if self.is_over() => {}
            Input::End => self.end(time),
            Input::Note(event) => self.emit(time, event),
            Input::Pause => self.pause(time),
            Input::Unpause if self.is_paused() => self.emit(time, Event::Unpause),
            Input::Focus(true) => self.emit(time, Event::FocusGained),
            Input::Focus(false) => {
                self.put_back(time);
                self.emit(time, Event::FocusLost);
            }
            Input::Wake { gap, now } => {
                self.pause(time);
                self.anchor = (time, now);
                self.emit(time, Event::Wake { gap_ms: gap });
            }
            Input::Pulse => {
                self.scanner.note_pulse(time);
                self.emit(time, Event::Pulse);
                if self.screen == Screen::Scanner && !self.is_paused() {
                    self.open_block(time);
                }
            }
            // It was meant for a screen that has just timed out, and must not dismiss the next unseen.
            _ if self.is_paused() || has_moved_on => {}
            _ if self.screen == Screen::Board => self.play(stamp, input),
            _ => self.respond(time, input),
        }
    }

    /// The window's latest figures, to be logged when the sitting ends.
    pub fn set_timing(&mut self, timing: event::FrameStats) {
        self.timing = Some(timing);
    }

    fn emit(&mut self, time: Micros, event: Event) {
        let time = time.max(self.time());
        let running = self
            .trial
            .as_ref()
            .filter(|trial| trial.outcome.is_none())
            .map(|trial| trial.shown.number);
        let trial = if let Event::TrialStart(shown) = &event {
            Some(shown.number)
        } else {
            running
        };
        let timestamp = (time - self.anchor.0)
            .after(self.anchor.1)
            .unwrap_or(self.anchor.1);
        self.absorb(Record {
            seq: self.records.len() as u64 + 1,
            time,
            timestamp,
            trial,
            event,
        });
    }

    fn absorb(&mut self, record: Record) {
        match (&record.event, &mut self.trial) {
            (Event::TrialStart(shown), _) => {
                self.trial = Some(Trial::new((**shown).clone(), record.time))
            }
            (event, Some(trial)) if trial.outcome.is_none() => {
                let applied = trial.apply(record.time, event);
                debug_assert_eq!(applied, Ok(()));
            }
            _ => {}
        }
        self.progress.apply(
            &self.plan,
            &self.header,
            record.time,
            &record.event,
            self.trial.as_ref(),
        );
        self.records.push(record);
    }
}

#[cfg(test)]
mod tests;
