//! Gives the session its input, its deadlines and its onsets, each with its time and any doubt.

use std::time::{Duration, Instant};

use super::SessionScreen;
use crate::desktop::board::{Geometry, Shape};
use crate::desktop::device::Moment;
use crate::desktop::screen::{Screen, WindowState};
use crate::engine::plan::ProbeSignal;
use crate::engine::session::event::Window;
use crate::engine::session::{self, Input, Trial};

/// A kill costs a trial at most so much of the time that it has used.
const WATCH_INTERVAL: Duration = Duration::from_secs(1);

impl SessionScreen {
    pub(super) fn give(&mut self, moment: Moment, input: Input, state: &WindowState) {
        self.log_window(state);
        self.live.set_frame_stats(state.sensors.stats());
        let page = self.page();
        let was_awaiting = self.awaits_onset();
        let passed_deadline = self.deadline_up_to(moment.instant);
        // Since then the screen has not been what the log says.
        let behind_since = self.unshown_since.or(passed_deadline);
        let behind = behind_since.map(|since| since.elapsed());
        let moment = moment.held_up_for(behind.unwrap_or_default());
        let records = self.session().records().len();
        self.live.handle(moment, input);
        if self.session().records().len() > records {
            self.last_watch = moment.instant;
        }
        if self.page() != page {
            self.await_first_frame(passed_deadline.unwrap_or(moment.instant));
        } else if self.awaits_onset() && !was_awaiting {
            // A probe is no new page, which would cost a disk in hand its release.
            state.sensors.await_frame();
        }
        self.view.forget_old_answer(self.live.session());
        self.look.restyle(self.live.session().style());
        self.log_piece_sizes(state);
        // The clock has just stepped back if the computer slept.
        let on_the_clock = self.live.clock().at(moment.instant);
        self.now = on_the_clock.max(self.session().time());
    }

    /// It waits for an input, so that dragging the window's edge makes one row and not hundreds.
    fn log_window(&mut self, state: &WindowState) {
        let window = Window {
            width: state.viewport.size.width,
            height: state.viewport.size.height,
            scale: state.viewport.scale,
        };
        if self.logged_window == Some(window) {
            return;
        }
        self.logged_window = Some(window);
        let computer = state.sensors.computer(state.viewport.size * window.scale);
        if let Some(computer) = computer
            && self.logged_computer.as_ref() != Some(&computer)
        {
            self.logged_computer = Some(computer.clone());
            self.live.log(Input::Computer(Box::new(computer)));
        }
        self.live.log(Input::Window(window));
    }

    /// For a paper's Methods. A later version may draw them otherwise, so they are not left to be
    /// worked out from the window's size.
    fn log_piece_sizes(&mut self, state: &WindowState) {
        let Some(trial) = self
            .session()
            .trial()
            .filter(|trial| trial.outcome.is_none())
        else {
            return;
        };
        let shape = Shape::in_look(&self.look, trial.rules(), trial.state.pieces());
        let sizes = Geometry::stage(state.viewport.size, shape).piece_sizes(state.viewport.scale);
        if self.logged_piece_sizes.replace(sizes) != Some(sizes) {
            self.live.log(Input::PieceSizes(sizes));
        }
    }

    /// A page's or a question's time runs from the input or the deadline that led to it.
    pub(super) fn await_first_frame(&mut self, since: Instant) {
        let is_timed = matches!(
            self.session().screen(),
            session::Screen::Page(_) | session::Screen::Question(_)
        );
        self.unshown_since = (is_timed && self.is_in_view()).then_some(since);
    }

    /// A trial, the board's return and a probe begin when their first frame has been shown, and a
    /// page is in doubt if that was late.
    /// Input from before that comes first. A pause in between is a page of its own, and so starts
    /// that over.
    pub(super) fn notice_first_frame(&mut self, state: &WindowState) {
        let shown = state.sensors.frame_shown();
        let Some(shown) = shown.filter(|shown| shown.instant <= state.moment.instant) else {
            return;
        };
        if let Some(since) = self.unshown_since.take() {
            let shown = shown.held_up_for(shown.instant - since);
            if shown.late_by.is_some() {
                self.give(shown, Input::Tick, state);
            }
        } else if self.awaits_onset() {
            self.give(self.with_delay_of_tone(shown), Input::Shown, state);
        }
    }

    /// A tone is asked for only now, however long ago its frame was shown.
    fn with_delay_of_tone(&self, shown: Moment) -> Moment {
        let trial = self.session().trial().filter(|trial| trial.probes.is_due());
        match trial.and_then(Trial::probe_signal) {
            Some(ProbeSignal::Tone) => shown.held_up_for(shown.instant.elapsed()),
            Some(ProbeSignal::Flash) | None => shown,
        }
    }

    /// The session's next deadline, if it is no later than `instant`.
    fn deadline_up_to(&self, instant: Instant) -> Option<Instant> {
        let clock = self.live.clock();
        let deadline = self.session().deadline()?;
        (deadline <= clock.at(instant)).then(|| clock.instant(deadline))
    }

    /// When the session is next looked after, unless it logs an event first.
    pub(super) fn next_watch(&self) -> Option<Instant> {
        let is_running = !self.session().is_over() && !self.cannot_save();
        is_running.then_some(self.last_watch + WATCH_INTERVAL)
    }

    pub(super) fn keep_watch(&mut self, now: Instant) {
        if self.next_watch().is_some_and(|due| due <= now) {
            self.last_watch = now;
            self.live.keep_watch(now);
        }
    }

    /// A deadline counts only up to `settled`, since input from after that may still be on its way.
    pub(super) fn pass_deadline(&mut self, settled: Instant, state: &WindowState) {
        if self.deadline_up_to(settled).is_some() {
            self.give(Moment::in_window(settled), Input::Tick, state);
        }
    }
}
