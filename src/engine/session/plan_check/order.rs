//! Checks the events that take a session further, each of which must be the next one that is due.

use super::fault::Departure;
use super::pages::{self, PagePosition};
use super::{Course, PlanCheck, answers, timing, trial_start, wording};
use crate::base::time::Micros;
use crate::engine::session::event::{Answer, Event, PageExit, PageKind, PageView, Record};
use crate::engine::session::steps::{self, Due};

impl PlanCheck {
    /// Checks an event that must be the next one that the plan calls for.
    pub(super) fn check_is_due(&mut self, record: &Record) -> Result<(), Departure> {
        let event = &record.event;
        let page = match event {
            Event::Page(view) => Some(view),
            _ => None,
        };
        if page.is_some_and(|view| view.kind == PageKind::Debrief) {
            self.begin_debrief();
        }
        if page.is_none_or(|view| view.exit != PageExit::Ended) {
            self.check_can_go_on(event)?;
        }
        self.find_due();
        let previous = self.context.records().last();
        let follows_pulse = previous.is_some_and(|previous| previous.event == Event::Pulse);
        if follows_pulse && matches!(self.due.front(), Some(Due::Pulse)) {
            self.due.pop_front();
            self.find_due();
        }
        if matches!(self.due.back(), Some(Due::Trial | Due::Again)) {
            self.check_block_has_time(record.time)?;
        }
        let now = self.context.watch.read(record.time);
        match (self.due.front(), event) {
            (Some(Due::Pages(..)), Event::Page(view)) => return self.check_page(now, view, event),
            (Some(Due::Question(question, _)), Event::Answer(answer))
                if answer.name == question.name =>
            {
                return self.check_answer(now, answer);
            }
            (Some(Due::Event(due)), _) if due == event => self.wait_began = now,
            (Some(Due::After(length, due)), _) if due == event => {
                timing::check_length(wording::of_wait(due), now - self.wait_began, *length)?;
            }
            (Some(Due::Again), Event::Again { .. }) => {}
            (Some(Due::Trial), Event::Fixation | Event::TrialStart(_) | Event::TrialResume) => {
                return self.check_trial_start(record);
            }
            (None, Event::InterruptionEnd) => {
                if let Some(length) = self.interruption_length() {
                    timing::check_at_least("the interruption", now - self.wait_began, length)?;
                }
            }
            _ => return Err(self.unexpected(event)),
        }
        self.due.pop_front();
        Ok(())
    }

    /// The participant may leave at any point, and is then shown the debrief.
    fn begin_debrief(&mut self) {
        let is_too_early = self.is_consent_due() || self.context.running_trial().is_some();
        if is_too_early || self.course == Course::Debrief {
            return;
        }
        self.course = Course::Debrief;
        self.forget_due();
        self.context.block = None;
        self.context.style.clone_from(&self.plan.style);
        for mut step in steps::after_blocks(&self.plan) {
            self.due.extend(step.take_due(&mut self.context));
        }
    }

    fn check_page(&mut self, now: Micros, view: &PageView, event: &Event) -> Result<(), Departure> {
        let is_out_of_time = self.is_interruption_out_of_time(now)?;
        let pages = match self.due.front() {
            Some(Due::Pages(kind, pages)) if *kind == view.kind && self.page.is_at(view) => pages,
            _ => return Err(self.unexpected(event)),
        };
        pages::check_place(view, self.format, &self.context)?;
        let time_on_page = match view.kind {
            // The pages of consent are read before the session's clock starts.
            PageKind::Consent => view.shown_ms,
            _ => view.shown_ms.min(now - self.last_progress),
        };
        if view.exit == PageExit::Ended {
            self.page = PagePosition::default();
            self.due.pop_front();
            if self.course == Course::Running {
                self.course = Course::PageTakenAway;
            }
        } else if view.exit == PageExit::TimeLimit && is_out_of_time {
            self.forget_due();
        } else if self.page.turn(view, time_on_page, pages)? {
            self.page = PagePosition::default();
            self.due.pop_front();
        }
        Ok(())
    }

    fn check_answer(&mut self, now: Micros, answer: &Answer) -> Result<(), Departure> {
        let timed_out = self.is_interruption_out_of_time(now)? && answer.timed_out;
        if let Some(Due::Question(question, occasion)) = self.due.pop_front() {
            let occasion = Answer {
                // Data format 1 did not name an answer's block.
                block: self.context.block.clone().filter(|_| self.format > 1),
                timed_out,
                ..occasion
            };
            answers::check(answer, &question, occasion)?;
        }
        if timed_out {
            self.forget_due();
        }
        Ok(())
    }

    /// The length that was drawn for the running trial's interruption, if it has a set length.
    fn interruption_length(&self) -> Option<Micros> {
        let settings = &self.context.running_trial()?.shown.settings;
        Some(settings.interrupt.as_ref()?.duration?.length())
    }

    /// Whether an interruption's time ends just now. It is a fault if that time ended earlier.
    fn is_interruption_out_of_time(&self, now: Micros) -> Result<bool, Departure> {
        let Some(length) = self.interruption_length() else {
            return Ok(false);
        };
        let lasted = now - self.wait_began;
        timing::check_at_most("the interruption", lasted, length)?;
        Ok(lasted >= length)
    }

    fn check_trial_start(&mut self, record: &Record) -> Result<(), Departure> {
        let now = self.context.watch.read(record.time);
        // Up to data format 2, a resume showed the trial that was cut again from its start.
        let is_continued = self.context.has_trial_to_resume && self.format > 2;
        match (&record.event, self.sequence.block_progress()) {
            (Event::Fixation, _) if !is_continued && self.fixation_began.is_none() => {
                self.fixation_began = Some(now);
                return Ok(());
            }
            (Event::TrialResume, _) if is_continued => {}
            (Event::TrialStart(shown), Some(progress)) if !is_continued => {
                trial_start::check(shown, progress, self.format, &self.context)?;
                let lasted = self.fixation_began.map(|began| now - began);
                trial_start::check_fixation(shown, lasted)?;
            }
            (event, _) => return Err(self.unexpected(event)),
        }
        self.forget_due();
        Ok(())
    }
}
