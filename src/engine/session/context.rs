//! What every step works on: the log, the screen and the latest trial.

use std::collections::BTreeSet;

use super::event::{Event, Header, Intervention, Outcome, Record, SoundCause};
use super::stopwatch::Stopwatch;
use super::tracer::{Tracer, Tracing};
use super::{Screen, ShownPage, Tally, Trial};
use crate::base::time::{Micros, Timestamp};
use crate::engine::language::{Vocabulary, Words};
use crate::engine::plan::instructions::{self, Participant};
use crate::engine::plan::{Page, Pages, Style, TrialPlan};

const NO_ROOM_FOR_POSITIONS: &str =
    "the log has no room for more positions of the pointer, so later ones are not recorded";

/// The part of a session that its steps share.
pub struct Context {
    pub header: Header,
    /// The participant's ID as pages show it, in place of `{participant}`.
    pub quoted_id: String,
    words: Words,
    records: Vec<Record>,
    anchor: Anchor,
    screen: Screen,
    screens_shown: usize,
    /// What `watch` showed when the latest page or question appeared.
    presented_at: Micros,
    /// The colours and wording of the screen that is showing.
    pub style: Style,
    /// The name of the block that the screen belongs to.
    pub block: Option<String>,
    /// The latest trial, running or ended.
    pub trial: Option<Trial>,
    /// Whether the latest trial was interrupted and should continue, because nothing has skipped it
    /// or ended its block since.
    pub has_trial_to_resume: bool,
    /// The total points of the ended trials, apart from practice trials, which have a total of
    /// their own.
    points: i64,
    practice_points: i64,
    pub tally: Tally,
    /// The session's stopwatch, which stops during pauses.
    pub watch: Stopwatch,
    /// The vocabularies whose rules have been explained since the session began or was last
    /// resumed.
    pub vocabularies_explained: BTreeSet<Vocabulary>,
    pub tracer: Tracer,
}

/// One moment on both the session's clock and the wall clock. Timestamps are computed from it.
struct Anchor {
    time: Micros,
    timestamp: Timestamp,
}

impl Context {
    pub fn new(header: Header, words: Words, now: Timestamp) -> Context {
        Context {
            quoted_id: header.participant_id.clone(),
            tracer: Tracer::new(header.delivery),
            header,
            words,
            records: Vec::new(),
            anchor: Anchor {
                time: Micros::ZERO,
                timestamp: now,
            },
            // The first step replaces this screen before it can be drawn.
            screen: Screen::Page(ShownPage::default()),
            screens_shown: 0,
            presented_at: Micros::ZERO,
            style: Style::default(),
            block: None,
            trial: None,
            has_trial_to_resume: false,
            points: 0,
            practice_points: 0,
            tally: Tally::default(),
            watch: Stopwatch::default(),
            vocabularies_explained: BTreeSet::new(),
        }
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The time of the latest event.
    pub fn time(&self) -> Micros {
        self.records.last().map_or(Micros::ZERO, |last| last.time)
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    pub fn screens_shown(&self) -> usize {
        self.screens_shown
    }

    pub fn running_trial(&self) -> Option<&Trial> {
        self.trial.as_ref().filter(|trial| trial.outcome.is_none())
    }

    pub fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.screens_shown += 1;
    }

    /// Changes the screen without counting it as a new one, for a change that the participant does
    /// not see.
    pub fn show_in_place(&mut self, screen: Screen) {
        self.screen = screen;
    }

    /// Shows a page or a question, starts its time, and plays its sound.
    pub fn present(&mut self, time: Micros, screen: Screen) {
        self.presented_at = self.watch.read(time);
        self.show(screen);
        self.speak(time, SoundCause::Shown);
    }

    pub fn presented_at(&self) -> Micros {
        self.presented_at
    }

    /// How long the page or the question has been showing, without pauses.
    pub fn time_presented(&self, time: Micros) -> Micros {
        self.watch.read(time.max(self.time())) - self.presented_at
    }

    /// Plays the recording of the page or the question that is showing, if it has one.
    pub fn speak(&mut self, time: Micros, cause: SoundCause) {
        if let Some(name) = self.screen.audio() {
            let file = Some(name.clone());
            self.log(time, Event::Sound { cause, file });
        }
    }

    /// Fills the placeholders in some pages, which describe these trials.
    pub fn filled(&self, pages: &Pages, trials: &[TrialPlan]) -> Vec<Page> {
        let totals = self.tally.totals();
        let participant = Participant {
            id: &self.quoted_id,
            problems: totals.problems,
            solved: totals.solved,
            optimal: totals.optimal,
            points: self.points,
        };
        instructions::fill(pages, trials, &participant, &self.words())
    }

    pub fn words(&self) -> Words {
        self.words
            .restyled(self.style.vocabulary(), &self.style.text)
    }

    /// The number of the latest trial, or 0 before the first.
    pub fn last_trial_number(&self) -> u32 {
        self.trial.as_ref().map_or(0, |last| last.shown.number)
    }

    /// The number of the trial that is shown next. After a resume, that is the trial that was
    /// interrupted.
    pub fn next_trial_number(&self) -> u32 {
        self.last_trial_number() + u32::from(!self.has_trial_to_resume)
    }

    pub fn points_so_far(&self, is_practice: bool) -> i64 {
        if is_practice {
            self.practice_points
        } else {
            self.points
        }
    }

    /// Ties a session time to a wall time. Later timestamps count on from it.
    pub fn set_anchor(&mut self, time: Micros, timestamp: Timestamp) {
        self.anchor = Anchor { time, timestamp };
    }

    /// Appends an event to the log. A time earlier than the latest event's is raised to it, so that
    /// the log's times never decrease.
    pub fn log(&mut self, time: Micros, event: Event) {
        self.log_trace(time);
        self.log_alone(time, event);
    }

    /// Logs what has been observed of the pointer and of the regions up to this time.
    pub fn log_trace(&mut self, until: Micros) {
        let tracing = match self.running_trial() {
            Some(trial) if trial.shown.settings.record_pointer => {
                if self.watch.is_stopped() || trial.is_interrupted() {
                    Tracing::RegionsOnly
                } else {
                    Tracing::Everything
                }
            }
            _ => Tracing::Nothing,
        };
        let since = self.time();
        for (time, event) in self.tracer.take_events(tracing, since, until.max(since)) {
            let is_position = matches!(event, Event::Pointer(_));
            if is_position && self.tracer.is_full() {
                continue;
            }
            self.log_alone(time, event);
            if is_position && self.tracer.is_full() {
                let message = NO_ROOM_FOR_POSITIONS.to_owned();
                self.log_alone(time, Event::Fault { message });
            }
        }
    }

    fn log_alone(&mut self, time: Micros, event: Event) {
        let time = time.max(self.time());
        let trial = match &event {
            Event::TrialStart(shown) => Some(shown.number),
            Event::TrialResume => Some(self.last_trial_number()),
            _ => self.running_trial().map(|trial| trial.shown.number),
        };
        let timestamp = (time - self.anchor.time).after(self.anchor.timestamp);
        self.append(Record {
            seq: self.records.len() as u64 + 1,
            time,
            timestamp: timestamp.unwrap_or(self.anchor.timestamp),
            trial,
            event,
        });
    }

    /// Applies a record and stores it. The record is either new, or from the log of a session that
    /// is being resumed.
    pub fn append(&mut self, record: Record) {
        if let Some(trial) = &mut self.trial
            && trial.owns(&record.event)
        {
            let applied = trial.apply(record.time, &record.event);
            debug_assert_eq!(applied, Ok(()));
            match (
                trial.outcome.is_some_and(Outcome::keeps_points),
                trial.shown.practice,
            ) {
                (true, true) => self.practice_points += trial.points,
                (true, false) => self.points += trial.points,
                (false, _) => {}
            }
            if trial.outcome.is_some() {
                self.tally.add(trial);
            }
        }
        if let Event::TrialStart(shown) = &record.event {
            self.trial = Some(Trial::new((**shown).clone(), record.time));
        }
        match record.event {
            Event::TrialEnd { outcome } => {
                self.has_trial_to_resume = outcome == Outcome::Interrupted;
            }
            Event::TrialStart(_)
            | Event::TrialResume
            | Event::BlockEnd { .. }
            | Event::Intervention {
                action: Intervention::SkipTrial | Intervention::SkipBlock,
                ..
            } => self.has_trial_to_resume = false,
            Event::Pointer(ref stretch) => self.tracer.count(stretch),
            _ => {}
        }
        self.watch.follow(&record);
        self.records.push(record);
    }

    /// Puts back the piece that the participant is holding, if any.
    pub fn put_back(&mut self, time: Micros) {
        if let Some(attempt) = self.trial.as_ref().and_then(Trial::put_back) {
            self.log(time, Event::Attempt(attempt));
        }
    }
}
