//! A session as a pure machine: timed inputs go in, and records come out. It has no clock, no files
//! and no randomness but its seed's.

mod consent;
mod context;
pub mod event;
mod flow;
mod input;
mod intervention;
mod plan_check;
mod pulses;
mod reader;
mod screen;
mod sequence;
mod steps;
mod stopwatch;
mod tally;
mod tracer;
mod trial;

use std::collections::BTreeMap;

pub use consent::{Agreement, Consent, ConsentInput};
use context::Context;
use event::{Event, FrameStats, Header, Record, SoundCause, Status};
use flow::Flow;
pub use input::{Input, Spot, Stamp};
pub use plan_check::{PlanCheck, PlanFault, check_against_plan};
use pulses::Pulses;
pub use screen::{Screen, ShownPage, Stimulus};
use sequence::Sequence;
use steps::Step;
pub use stopwatch::Stopwatch;
pub use tally::{ProblemResult, ProblemTotals, Tally};
pub use tracer::{Observation, PointerState, room_for_positions};
pub use trial::Trial;

use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::{Binding, Plan, ProbeSignal, Style};

/// One run of a plan. The session handles whatever can happen at any moment, such as a pause, and
/// passes all other input to the current step.
pub struct Session {
    plan: Plan,
    context: Context,
    sequence: Sequence,
    pulses: Pulses,
    frame_stats: Option<FrameStats>,
    /// How the session will end. It is set once only the debrief is left.
    ending: Option<Status>,
    /// Whether the experimenter has removed the screen that was showing. The next screen waits
    /// until the pause ends, so that no trial starts before the participant is ready.
    owes_screen: bool,
}

impl Session {
    /// Starts a session that logs no consent, as an import or a plan without consent pages does.
    pub fn start(plan: Plan, header: Header, now: Timestamp) -> Session {
        Session::start_after(None, plan, header, now)
    }

    /// Starts a session after the consent pages. What happened on those is logged at time 0.
    pub fn start_after(
        agreement: Option<Agreement>,
        plan: Plan,
        header: Header,
        now: Timestamp,
    ) -> Session {
        let mut session = Session::blank(plan, header.clone(), now);
        session.log(Micros::ZERO, Event::SessionStart(Box::new(header)));
        for event in agreement.into_iter().flat_map(|agreed| agreed.events) {
            session.log(Micros::ZERO, event);
        }
        session.go_on(Micros::ZERO);
        session
    }

    /// Gives the answers that the experimenter has prepared to the questions that are due, which are
    /// a session's first. `answers` has them by the questions' names.
    pub fn take_answers(&mut self, mut answers: BTreeMap<String, Vec<String>>) {
        while let Screen::Question(question) = self.screen()
            && let Some(given) = answers.remove(&question.name)
        {
            self.handle(self.time(), Input::Answer(given));
        }
    }

    /// Continues a session from its log, which has been read and checked. The gap is logged, and
    /// does not count in `time_ms`.
    ///
    /// `id` is the participant's ID for pages to show, since the ID in the header may have been
    /// corrected. `ran_until` is how long the session is known to have run, which may be past its
    /// last event.
    pub fn resume(
        plan: Plan,
        header: Header,
        id: String,
        records: Vec<Record>,
        ran_until: Micros,
        now: Timestamp,
    ) -> Session {
        let mut session = Session::blank(plan, header, now);
        session.context.quoted_id = id;
        for record in records {
            session.context.set_anchor(record.time, record.timestamp);
            session.context.append(record);
            session.catch_up();
        }
        session.close_cut_trial(ran_until);
        let time = session.time();
        let cut_at = session.records().last().map_or(now, |last| last.timestamp);
        session.context.set_anchor(time, now);
        let resume = Event::Resume {
            gap_ms: Micros((now - cut_at).num_microseconds().unwrap_or(0)),
            program: crate::VERSION.into(),
        };
        session.log(time, resume);
        session.go_on(time);
        session
    }

    /// Ends the trial that was running when the log broke off. The time since the last event counts
    /// as used, but only up to the next deadline, since the log does not show that deadline
    /// passing.
    fn close_cut_trial(&mut self, ran_until: Micros) {
        let Some(trial) = self.context.running_trial() else {
            return;
        };
        let time = match trial.due_outcome() {
            Some(_) => self.time(),
            None => ran_until.min(self.deadline().unwrap_or(ran_until)),
        };
        for event in trial.closing_events() {
            self.log(time, event);
        }
    }

    fn blank(plan: Plan, header: Header, now: Timestamp) -> Session {
        Session {
            context: Context::new(header, plan.setup.words(), now),
            sequence: Sequence::new(&plan),
            plan,
            pulses: Pulses::default(),
            frame_stats: None,
            ending: None,
            owes_screen: false,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn header(&self) -> &Header {
        &self.context.header
    }

    pub fn screen(&self) -> &Screen {
        self.context.screen()
    }

    /// The colours and wording of the screen that is showing.
    pub fn style(&self) -> &Style {
        &self.context.style
    }

    /// What the session's stopwatch, which stops during pauses, shows at this time.
    pub fn watch_at(&self, time: Micros) -> Micros {
        self.context.watch.read(time)
    }

    /// How many screens have been shown. A change in this number marks a new screen, even if it
    /// looks like the last.
    pub fn screens_shown(&self) -> usize {
        self.context.screens_shown()
    }

    /// The latest trial, running or ended.
    pub fn trial(&self) -> Option<&Trial> {
        self.context.trial.as_ref()
    }

    pub fn totals(&self) -> ProblemTotals {
        self.context.tally.totals()
    }

    /// The score that the last screen shows. Only free play has one, once a problem has been scored.
    pub fn final_score(&self) -> Option<ProblemTotals> {
        let totals = self.totals();
        (self.header().is_free_play && totals.problems > 0).then_some(totals)
    }

    /// The whole log. It stays in memory, so that it can be written again wherever there is room.
    pub fn records(&self) -> &[Record] {
        self.context.records()
    }

    /// The time of the latest event.
    pub fn time(&self) -> Micros {
        self.context.time()
    }

    pub fn is_paused(&self) -> bool {
        self.context.watch.is_stopped()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.screen(), Screen::Ended(_))
    }

    /// When the scanner counts as having stopped, unless another pulse comes first. It is `None`
    /// before the first pulse.
    pub fn scanning_until(&self) -> Option<Micros> {
        self.pulses.expected_until()
    }

    pub fn is_scanning(&self, time: Micros) -> bool {
        self.scanning_until().is_some_and(|until| time < until)
    }

    /// Whether the scanner's key is part of an answer on this screen, and not a pulse, provided
    /// that the scanner is not running.
    pub fn may_type_scanner_key(&self) -> bool {
        let could_be_typed = pulses::could_be_typed(&self.plan.setup, self.screen());
        // The scanner is often started early, before the screen that waits for it.
        let is_scan_near = matches!(
            self.screen(),
            Screen::Question(question) if self.sequence.leads_up_to_scan(&self.plan, question)
        );
        could_be_typed && !is_scan_near && !self.is_paused()
    }

    /// The key that responds to probes. It is `Some` while the board of a trial with probes is
    /// showing, and afterwards until the last signal's response window has ended.
    pub fn probe_key(&self, time: Micros) -> Option<Binding> {
        let trial = self.trial()?;
        let is_expected = *self.screen() == Screen::Board || trial.probes.may_be_answered(time);
        let probe = trial.shown.settings.probe.as_ref()?;
        is_expected.then_some(probe.key)
    }

    /// What has to begin before the session can be given `Input::Shown`, if it is waiting for that.
    pub fn awaited(&self) -> Option<Stimulus> {
        match self.screen() {
            _ if self.is_paused() => None,
            Screen::Onset(_) | Screen::Return => Some(Stimulus::Frame),
            Screen::Board => {
                let trial = self.trial().filter(|trial| trial.probes.is_due())?;
                Some(match trial.probe_signal()? {
                    ProbeSignal::Flash => Stimulus::Frame,
                    ProbeSignal::Tone => Stimulus::Tone,
                })
            }
            _ => None,
        }
    }

    /// When the session will next act without any input, as at a time limit.
    pub fn deadline(&self) -> Option<Micros> {
        if self.is_over() {
            return None;
        }
        self.sequence.current()?.deadline(&self.context)
    }

    /// Stores the window's latest frame statistics, which are logged when the session ends.
    pub fn set_frame_stats(&mut self, stats: FrameStats) {
        self.frame_stats = Some(stats);
    }

    /// Takes note of what the host has seen at this time. It is logged before the next event, if a
    /// trial with `record_pointer` was running.
    pub fn observe(&mut self, time: Micros, observation: Observation) {
        self.context.tracer.observe(time, observation);
    }

    /// Logs the observations up to this time, although nothing else has happened. The caller
    /// promises that no input with an earlier time is still to come.
    pub fn log_trace(&mut self, until: Micros) {
        let deadline = self.deadline().unwrap_or(until);
        self.context.log_trace(until.min(deadline));
        self.catch_up();
    }

    pub fn handle(&mut self, stamp: impl Into<Stamp>, input: Input) {
        let stamp = stamp.into();
        let screen_meant = self.screens_shown();
        self.pass_deadlines(stamp);
        let has_timed_out = self.screens_shown() != screen_meant;
        if self.is_over() {
            return;
        }
        self.log_lateness(stamp.time, stamp);
        let time = stamp.time.max(self.time());
        match input {
            Input::Leave => self.leave(time),
            Input::End => self.end(time),
            Input::RecordBreaksOff => {
                self.ending = Some(Status::Interrupted);
                self.end(time);
            }
            Input::Window(window) => self.log(time, Event::Window(window)),
            Input::Computer(computer) => self.log(time, Event::Computer(computer)),
            Input::PieceSizes(sizes) => self.log(time, Event::PieceSizes(sizes)),
            Input::Fault(message) => self.log(time, Event::Fault { message }),
            Input::SoundOnset(onset) => self.log(time, Event::SoundOnset(onset)),
            Input::Pause => self.pause(time),
            Input::Unpause if self.is_paused() => self.unpause(time),
            Input::Intervene(action) => self.intervene(time, action),
            Input::Note(text) => self.log(time, Event::Note { text }),
            Input::Focus(true) => self.log(time, Event::FocusGained),
            Input::Focus(false) => {
                self.context.put_back(time);
                self.log(time, Event::FocusLost);
            }
            Input::Visible(true) => self.log(time, Event::Visible),
            Input::Visible(false) => {
                self.pause(time);
                self.log(time, Event::Hidden);
            }
            Input::Wake { gap, now } => {
                self.pause(time);
                self.context.set_anchor(time, now);
                self.log(time, Event::Wake { gap_ms: gap });
            }
            Input::Pulse => {
                self.pulses.note(time);
                self.log(time, Event::Pulse);
                self.pass_to_step(stamp, input);
            }
            Input::Key(key) if !self.answers_probe(key, time) => self.log(time, Event::Key { key }),
            // This input was meant for a screen that has just timed out, and must not dismiss the
            // next screen unseen.
            _ if has_timed_out => {}
            Input::Onset(source) if self.awaited().is_some() => {
                self.log(time, Event::Onset { source });
                self.pass_to_step(stamp, Input::Shown);
            }
            Input::Replay if !self.is_paused() => self.context.speak(time, SoundCause::Replay),
            _ => self.pass_to_step(stamp, input),
        }
    }

    /// Whether a press of this key would count as a hit or a false alarm.
    pub fn answers_probe(&self, key: Binding, time: Micros) -> bool {
        let is_playing = *self.screen() == Screen::Board && !self.is_paused();
        is_playing && self.probe_key(time) == Some(key)
    }

    fn log_lateness(&mut self, time: Micros, stamp: Stamp) {
        if let Some(by_ms) = stamp.late_by {
            self.log(time, Event::LateTime { by_ms });
        }
    }

    /// Lets the steps act on each deadline up to the time of the stamp.
    fn pass_deadlines(&mut self, stamp: Stamp) {
        while let Some(deadline) = self.deadline()
            && deadline <= stamp.time
        {
            // After a stall, an input that seems to have missed the deadline may have been in time,
            // so the deadline is flagged as well.
            self.log_lateness(deadline, stamp);
            let flow = self.with_step(|step, context| step.expire(deadline, context));
            if flow == Some(Flow::GoOn) {
                self.go_on(deadline);
            }
        }
    }

    fn pass_to_step(&mut self, stamp: Stamp, input: Input) {
        if self.is_paused() {
            return;
        }
        let flow = self.with_step(|step, context| step.respond(stamp, input, context));
        if flow == Some(Flow::GoOn) {
            self.go_on(stamp.time.max(self.time()));
        }
    }

    /// Runs the steps that need no input, until one of them shows a screen.
    fn go_on(&mut self, time: Micros) {
        self.owes_screen = false;
        loop {
            self.sequence.enter_step(&self.plan, &mut self.context);
            let flow = self.with_step(|step, context| step.begin(time, context));
            match (flow, self.ending) {
                (Some(Flow::GoOn), _) => {}
                (Some(Flow::Wait), _) => return,
                (None, None) => self.skip_to_end(Status::Completed),
                (None, Some(status)) => return self.finish(time, status),
            }
        }
    }

    fn skip_to_end(&mut self, status: Status) {
        self.ending = Some(status);
        self.sequence.skip_to_end(&self.plan);
    }

    /// Lets the current step act. `None` if every step is done.
    fn with_step<T>(&mut self, act: impl FnOnce(&mut dyn Step, &mut Context) -> T) -> Option<T> {
        let result = act(self.sequence.current_mut()?, &mut self.context);
        self.catch_up();
        Some(result)
    }

    fn pause(&mut self, time: Micros) {
        if !self.is_paused() {
            self.context.put_back(time);
            self.log(time, Event::Pause);
        }
    }

    fn unpause(&mut self, time: Micros) {
        self.log(time, Event::Unpause);
        if self.owes_screen {
            self.go_on(time);
        } else {
            self.context.speak(time, SoundCause::Unpause);
        }
    }

    /// Goes to the debrief and then ends the session. If the debrief is already showing, the
    /// session ends at once.
    fn leave(&mut self, time: Micros) {
        if self.ending.is_some() {
            return self.end(time);
        }
        let status = self.leave_step(time);
        self.skip_to_end(status);
        if self.is_paused() && self.plan.debrief.iter().any(|page| !page.is_empty()) {
            self.log(time, Event::Unpause);
        }
        self.go_on(time);
    }

    fn end(&mut self, time: Micros) {
        let status = self.leave_step(time);
        self.context.style = self.plan.style.clone();
        self.finish(time, self.ending.unwrap_or(status));
    }

    /// Leaves the current step, and returns the session's status. The session still counts as
    /// completed if only optional steps were left.
    fn leave_step(&mut self, time: Micros) -> Status {
        self.sequence.stop_cutting_in();
        let are_later_optional = self.sequence.are_later_steps_optional(&self.plan);
        self.with_step(|step, context| step.leave(time, are_later_optional, context));
        if self.sequence.are_remaining_steps_optional(&self.plan) {
            Status::Completed
        } else {
            Status::Interrupted
        }
    }

    fn finish(&mut self, time: Micros, status: Status) {
        if let Some(stats) = self.frame_stats.take() {
            self.log(time, Event::Timing(stats));
        }
        self.log(time, Event::SessionEnd { status });
        self.context.show(Screen::Ended(status));
    }

    fn log(&mut self, time: Micros, event: Event) {
        self.context.log(time, event);
        self.catch_up();
    }

    fn catch_up(&mut self) {
        self.sequence.catch_up(&self.plan, &self.context);
    }
}

#[cfg(test)]
mod tests;
