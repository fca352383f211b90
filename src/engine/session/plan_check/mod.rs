//! Checks that a log is what its plan and its seed called for.
//!
//! The check passes the log through the session's own steps, as a resume does. Before each event
//! that takes the session further, it asks the current step what is due. So this module knows
//! nothing of the order of a session but the ways in which one can be cut short.

mod answers;
mod board;
mod difference;
mod endings;
mod fault;
mod order;
mod pages;
mod timing;
mod trial_start;
mod wording;

use std::collections::VecDeque;

use fault::Departure;
pub use fault::PlanFault;
use pages::PagePosition;

use super::consent;
use super::context::Context;
use super::event::{DATA_FORMAT, Event, Header, Origin, Outcome, PageKind, Record, Verdict};
use super::sequence::Sequence;
use super::steps::{self, Due};
use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::Plan;

/// Returns the first line of the log that the plan did not call for. A log may stop at any point.
///
/// `plan` and `header` are those that the session was given. The records must already have passed
/// the check against the rules, which is not repeated here.
pub fn check_against_plan(
    plan: &Plan,
    header: &Header,
    records: &[Record],
) -> Result<(), PlanFault> {
    let mut check = PlanCheck::new(plan.clone(), header);
    records.iter().try_for_each(|record| check.accept(record))
}

/// The state of a session, as far as its log has been checked.
pub struct PlanCheck {
    plan: Plan,
    context: Context,
    sequence: Sequence,
    /// What the current step has called for, and the log has not yet shown.
    due: VecDeque<Due>,
    /// The participant's place among the pages at the front of `due`.
    page: PagePosition,
    /// The session's watch at the last event that took the session further.
    last_progress: Micros,
    /// The session's watch at the start of the current rest, blank screen or interruption.
    wait_began: Micros,
    /// The session's watch when the fixation cross of the coming trial appeared.
    fixation_began: Option<Micros>,
    course: Course,
    /// The outcome of a trial that has just been broken off. The next event must give the reason.
    unexplained: Option<Outcome>,
    /// The data format of the program that started the session, or that last resumed it.
    format: u32,
}

/// Whether a session is following its plan, or is being cut short.
#[derive(Clone, Copy, PartialEq)]
enum Course {
    Running,
    /// A page has been taken away, by an intervention, a block's time limit or the session's end.
    PageTakenAway,
    /// The session is being ended. Only a resume can take it further.
    Leaving,
    Debrief,
}

impl PlanCheck {
    pub fn new(plan: Plan, header: &Header) -> PlanCheck {
        let context = Context::new(header.clone(), plan.setup.words(), Timestamp::default());
        PlanCheck {
            due: due_for_consent(&plan, &context),
            sequence: Sequence::new(&plan),
            plan,
            context,
            page: PagePosition::default(),
            last_progress: Micros::ZERO,
            wait_began: Micros::ZERO,
            fixation_began: None,
            course: Course::Running,
            unexplained: None,
            format: header.format,
        }
    }

    /// Takes in the log's next record, which must have passed the check against the rules. After an
    /// error the check cannot go on.
    pub fn accept(&mut self, record: &Record) -> Result<(), PlanFault> {
        let checked = self.check(record);
        checked.map_err(|departure| PlanFault::at(record.seq, departure))?;
        self.context.append(record.clone());
        self.sequence.catch_up(&self.plan, &self.context);
        if !can_happen_at_any_time(&record.event) {
            self.last_progress = self.context.watch.read(record.time);
        }
        Ok(())
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The records that have been accepted.
    pub fn records(&self) -> &[Record] {
        self.context.records()
    }

    /// Checks the log's next record, which has not yet been applied.
    fn check(&mut self, record: &Record) -> Result<(), Departure> {
        let Record { time, event, .. } = record;
        if self.context.running_trial().is_some() {
            self.check_block_has_time(*time)?;
            board::check_timers(*time, &mut self.context)?;
        }
        match event {
            Event::SessionStart(logged) => {
                return difference::check("the session", &**logged, &self.context.header);
            }
            // A resume shows no consent pages, so it must not stand in for them.
            Event::Resume { program, .. } if !self.is_consent_due() => {
                self.resume(program);
                return Ok(());
            }
            _ if can_happen_at_any_time(event) => return Ok(()),
            _ => {}
        }
        let broken_off = self.unexplained.take();
        if let Some(outcome) = broken_off.filter(|&outcome| !endings::explains(event, outcome)) {
            return Err(Departure::Unexplained(outcome));
        }
        match event {
            _ if self.is_consent_due() => self.check_is_due(record),
            Event::TrialEnd { outcome } => self.check_trial_end(*time, *outcome),
            Event::BlockEnd { block, ending } => self.check_block_end(record, block, *ending),
            Event::Intervention { action, block } => {
                self.check_intervention(*action, block.as_deref(), broken_off)
            }
            Event::SessionEnd { status } => self.check_session_end(*status),
            Event::Answer(_) | Event::InterruptionEnd => self.check_is_due(record),
            _ if event.needs_trial() => self.check_on_board(record),
            _ => self.check_is_due(record),
        }
    }

    /// A resumed session keeps only what its log records, so every screen is shown anew.
    fn resume(&mut self, program: &str) {
        self.format = self.format.max(format_written_by(program));
        self.context.vocabularies_explained.clear();
        self.unexplained = None;
        self.course = Course::Running;
        self.forget_due();
    }

    fn forget_due(&mut self) {
        self.due.clear();
        self.page = PagePosition::default();
        self.fixation_began = None;
    }

    fn is_consent_due(&self) -> bool {
        matches!(self.due.back(), Some(Due::Event(Event::Consent)))
    }

    /// Brings the next thing that the log must show to the front of `due`, if anything is left.
    ///
    /// A step is asked only once an event needs its answer. The log does not record when a result
    /// was dismissed, so until then the next step may never have begun.
    fn find_due(&mut self) {
        loop {
            match self.due.front() {
                // Data format 1 logged no pages.
                Some(Due::Pages(_, pages)) if pages.is_empty() || self.format == 1 => {
                    self.due.pop_front();
                }
                Some(_) => return,
                None if self.course == Course::Debrief => return,
                None if self.context.running_trial().is_some() => return,
                None => {
                    self.sequence.enter_step(&self.plan, &mut self.context);
                    let Some(step) = self.sequence.current_mut() else {
                        return;
                    };
                    self.due = step.take_due(&mut self.context).into();
                }
            }
        }
    }

    /// The fault of an event that came where something else was due.
    fn unexpected(&mut self, event: &Event) -> Departure {
        Departure::Unexpected {
            logged: wording::of_event(event),
            due: self.describe_due(),
        }
    }

    fn describe_due(&mut self) -> String {
        self.find_due();
        match self.due.front() {
            Some(due) => wording::of_due(due, self.page, &self.context),
            None if self.context.running_trial().is_some() => "the rest of the trial".into(),
            None => "the end of the session".into(),
        }
    }

    /// Refuses an event that takes the session further while it is paused or being cut short.
    fn check_can_go_on(&self, event: &Event) -> Result<(), Departure> {
        let logged = || wording::of_event(event);
        match self.course {
            _ if self.context.watch.is_stopped() => Err(Departure::DuringPause(logged())),
            Course::Running => Ok(()),
            Course::Debrief if matches!(event, Event::Page(_)) => Ok(()),
            Course::PageTakenAway => Err(Departure::PageTakenAway),
            Course::Leaving | Course::Debrief => Err(Departure::AfterLeaving(logged())),
        }
    }

    fn check_on_board(&mut self, record: &Record) -> Result<(), Departure> {
        self.check_can_go_on(&record.event)?;
        let Some(trial) = self.context.running_trial() else {
            return Err(self.unexpected(&record.event));
        };
        board::check_event(trial, record, self.context.header.session_seed())?;
        if record.event == Event::InterruptionStart {
            self.wait_began = self.context.watch.read(record.time);
            self.due = steps::due_in_interruption(&self.context).into();
        }
        Ok(())
    }
}

/// The events that open the log of a study that asks for consent.
fn due_for_consent(plan: &Plan, context: &Context) -> VecDeque<Due> {
    let mut due = VecDeque::new();
    let Some(pages) = &plan.consent else {
        return due;
    };
    // A simulated participant agrees without reading.
    if context.header.origin != Origin::Simulated {
        let pages = consent::pages_shown(pages, context);
        due.push_back(Due::Pages(PageKind::Consent, pages));
    }
    for statement in plan.consent_items.iter().cloned() {
        due.push_back(Due::Event(Event::ConsentItem { statement }));
    }
    due.push_back(Due::Event(Event::Consent));
    due
}

/// Whether the plan has no say in an event. The check against the rules covers points and subgoals.
fn can_happen_at_any_time(event: &Event) -> bool {
    match event {
        Event::Attempt(attempt) => attempt.verdict() == Verdict::Cancelled,
        Event::Sound { .. }
        | Event::SoundOnset(_)
        | Event::Onset { .. }
        | Event::Pointer(_)
        | Event::Regions(_)
        | Event::Points { .. }
        | Event::SubgoalReached
        | Event::Pause
        | Event::Unpause
        | Event::Note { .. }
        | Event::FocusLost
        | Event::FocusGained
        | Event::Hidden
        | Event::Visible
        | Event::Pulse
        | Event::Key { .. }
        | Event::Window(_)
        | Event::Computer(_)
        | Event::PieceSizes(_)
        | Event::LateTime { .. }
        | Event::Fault { .. }
        | Event::Timing(_)
        | Event::Wake { .. } => true,
        _ => false,
    }
}

/// The data format of a version of the program. A `resume` event names only the version.
fn format_written_by(program: &str) -> u32 {
    match program {
        "0.1.0" => 1,
        "0.2.0" => 2,
        _ => DATA_FORMAT,
    }
}

#[cfg(test)]
mod tests;
