//! Gives the session its input, its deadlines and its onsets, each with its time and with how late
//! that time may be.

use std::time::Duration;

use super::Player;
use crate::base::time::Micros;
use crate::engine::session::event::{Computer, OnsetSource, PieceSizes, Window};
use crate::engine::session::{Input, Screen, Stimulus};
use crate::player::host::HostWindow;
use crate::player::screens;
use crate::player::sounds::ToneOnset;
use crate::player::time::{HostTime, Moment};

/// How often a session is checked while it logs nothing. If the program is killed, a trial loses at
/// most this much of the time that it has used.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// How often the player looks whether the output has said when a probe's tone will play.
const TONE_POLL: Duration = Duration::from_millis(5);

/// What the player remembers of times, and of the window that it has described in the log.
pub struct Timing {
    /// The session's time at the latest signal.
    pub now: Micros,
    /// When the time of a page or a question began to run. It is `None` once its first frame has
    /// been shown.
    unshown_since: Option<HostTime>,
    /// When the session last logged an event or was checked.
    last_check: HostTime,
    logged_window: Option<Window>,
    logged_piece_sizes: Option<PieceSizes>,
    logged_computer: Option<Computer>,
}

impl Timing {
    pub fn new(now: Micros, instant: HostTime) -> Timing {
        Timing {
            now,
            unshown_since: None,
            last_check: instant,
            logged_window: None,
            logged_piece_sizes: None,
            logged_computer: None,
        }
    }
}

impl Player {
    /// Passes an input to the session, with the time of the signal that caused it.
    pub(super) fn give(&mut self, input: Input, window: &dyn HostWindow) {
        let chooses_again = input == Input::GiveUp && self.session().header().is_free_play;
        self.give_at(window.moment(), input, window);
        if chooses_again {
            for input in [Input::Continue, Input::Again(true)] {
                self.give_at(window.moment(), input, window);
            }
        }
    }

    fn give_at(&mut self, moment: Moment, input: Input, window: &dyn HostWindow) {
        self.log_window(window);
        self.live.observe(window.take_trail(), moment.instant);
        self.live.set_frame_stats(window.frame_stats());
        let page = self.page();
        let was_awaiting = self.awaits_frame();
        let passed_deadline = self.deadline_up_to(moment.instant);
        // From this time on, the display has shown an earlier screen than the log says it did.
        let behind_since = self.timing.unshown_since.or(passed_deadline);
        let behind = behind_since.map(|since| self.live.now() - since);
        let moment = moment.held_up_for(behind.unwrap_or_default());
        let records = self.session().records().len();
        self.live.handle(moment, input);
        if self.session().records().len() > records {
            self.timing.last_check = moment.instant;
        }
        if self.page() != page {
            self.await_first_frame(passed_deadline.unwrap_or(moment.instant));
        } else if self.awaits_frame() && !was_awaiting {
            // A flash does not count as a new page, because the echo filter would then drop the
            // release of a piece that is being dragged. So its frame has to be asked for here.
            window.await_frame();
        }
        self.follow_screen();
        self.log_piece_sizes(window);
        // The session's clock has just stepped back if the computer has slept.
        let on_the_clock = self.live.time_at(moment.instant);
        self.timing.now = on_the_clock.max(self.session().time());
    }

    /// Logs the window's size if it has changed. This waits for an input, so that dragging the
    /// window's edge makes one row and not hundreds.
    fn log_window(&mut self, window: &dyn HostWindow) {
        let size = Window {
            width: window.size().width,
            height: window.size().height,
            scale: window.scale(),
        };
        if self.timing.logged_window.replace(size) == Some(size) {
            return;
        }
        if let Some(computer) = window.computer()
            && self.timing.logged_computer.as_ref() != Some(&computer)
        {
            self.timing.logged_computer = Some(computer.clone());
            self.live.note(Input::Computer(Box::new(computer)));
        }
        self.live.note(Input::Window(size));
    }

    /// Logs the sizes of the pieces, for a paper's Methods. They cannot be worked out later from
    /// the window's size, because a later version may draw them differently.
    fn log_piece_sizes(&mut self, window: &dyn HostWindow) {
        let trial = self.session().trial();
        let Some(trial) = trial.filter(|trial| trial.outcome.is_none()) else {
            return;
        };
        let sizes = self.stage_of(trial, window).piece_sizes(window.scale());
        if self.timing.logged_piece_sizes.replace(sizes) != Some(sizes) {
            self.live.note(Input::PieceSizes(sizes));
        }
    }

    /// Notes that a new screen's first frame is due. The time of a page or a question runs from
    /// `since`, which is the input or the deadline that led to it.
    pub(super) fn await_first_frame(&mut self, since: HostTime) {
        let screen = self.session().screen();
        let is_timed = matches!(screen, Screen::Page(_) | Screen::Question(_));
        self.timing.unshown_since = (is_timed && self.is_in_view()).then_some(since);
    }

    /// Brings the session up to the moment of a signal, before the signal is handled.
    ///
    /// A trial, the return of its board and a flash begin when their first frame has been shown, and
    /// a probe's tone when it plays. A page has begun already, and is marked as late if its first
    /// frame was. Input from before an onset is handled first. A pause in between is a page of its
    /// own, so the wait starts again.
    pub(super) fn catch_up_with(&mut self, window: &dyn HostWindow) {
        let at = window.moment().instant;
        self.timing.now = self.timing.now.max(self.live.time_at(at));
        if self.awaited() == Some(Stimulus::Tone) {
            return self.catch_up_with_tone(at, window);
        }
        let Some(frame) = window
            .frame_shown()
            .filter(|frame| frame.moment.instant <= at)
        else {
            return;
        };
        if let Some(since) = self.timing.unshown_since.take() {
            let shown = frame.moment.held_up_for(frame.moment.instant - since);
            if shown.late_by.is_some() {
                self.give_at(shown, Input::Tick, window);
            }
        } else if self.awaits_frame() {
            self.give_at(frame.moment, Input::Onset(frame.source), window);
        }
    }

    fn catch_up_with_tone(&mut self, at: HostTime, window: &dyn HostWindow) {
        match self.live.tone_onset() {
            ToneOnset::At(onset) if onset <= at => {
                // The onset is logged too late if the output gave it only after a later event.
                let behind = self.live.instant_of(self.session().time()) - onset;
                let moment = Moment {
                    late_by: Some(behind).filter(|behind| !behind.is_zero()),
                    ..Moment::in_window(onset)
                };
                self.give_at(moment, Input::Onset(OnsetSource::SoundOutput), window);
            }
            ToneOnset::Never => self.give_at(Moment::in_window(at), Input::Shown, window),
            ToneOnset::At(_) | ToneOnset::Unknown => {}
        }
    }

    /// Lets the session act on its deadlines, and checks it if that is due. A deadline counts only
    /// up to `settled`, because input from after that time may still be on its way.
    pub(super) fn pass_time(&mut self, settled: HostTime, window: &dyn HostWindow) {
        if self.deadline_up_to(settled).is_some() {
            self.give_at(Moment::in_window(settled), Input::Tick, window);
        }
        let now = window.moment().instant;
        if self.next_check().is_some_and(|due| due <= now) {
            self.timing.last_check = now;
            self.live.observe(window.take_trail(), now);
            self.live.check(now);
            self.other_folder
                .take_if(|_| self.live.save_error().is_none());
        }
    }

    /// When the player next needs a `Signal::Frame`.
    pub(super) fn next_wake(&self) -> Option<HostTime> {
        // A preview of consent alone is over as it begins, and needs a signal in order to leave.
        if self.is_preview_over() {
            return Some(HostTime::AT_ONCE);
        }
        if !self.is_in_view() {
            return self.next_check();
        }
        let session = self.session();
        let now = self.timing.now;
        let change = screens::next_change(session, now);
        let times = [session.deadline(), change].into_iter().flatten();
        let instants = times.map(|time| self.live.instant_of(time));
        let latest_signal = self.live.instant_of(now);
        let onset = self
            .awaited()
            .map(|stimulus| match (stimulus, self.live.tone_onset()) {
                (Stimulus::Tone, ToneOnset::At(onset)) => onset,
                (Stimulus::Tone, ToneOnset::Unknown) => latest_signal + TONE_POLL,
                (Stimulus::Tone, ToneOnset::Never) | (Stimulus::Frame, _) => latest_signal,
            });
        instants.chain(onset).chain(self.next_check()).min()
    }

    fn awaited(&self) -> Option<Stimulus> {
        self.session().awaited().filter(|_| self.is_in_view())
    }

    /// Whether the next frame is an onset.
    pub(super) fn awaits_frame(&self) -> bool {
        self.awaited() == Some(Stimulus::Frame)
    }

    /// The session's next deadline, if it is no later than `instant`.
    fn deadline_up_to(&self, instant: HostTime) -> Option<HostTime> {
        let deadline = self.session().deadline()?;
        (deadline <= self.live.time_at(instant)).then(|| self.live.instant_of(deadline))
    }

    /// When the session is next checked, unless it logs an event first.
    fn next_check(&self) -> Option<HostTime> {
        let due = self.timing.last_check + CHECK_INTERVAL;
        self.live.needs_checks().then_some(due)
    }
}
