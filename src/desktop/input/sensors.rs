//! Times the window's input and its frames.

use std::cell::{Cell, RefCell};
use std::time::Instant;

use iced::futures::channel::mpsc::{UnboundedSender, unbounded};
use iced::{Task, task};

use super::heartbeat::{Beats, Heartbeat};
use super::pace::Pace;
use crate::desktop::device::system::{Awake, FrameReport, Handles, KeyPresser, WindowSystem};
use crate::desktop::device::{InputKind, Moment, Stamper};
use crate::desktop::renderer::{Observer, Presented};
use crate::engine::session::Observation;
use crate::engine::session::event::{Computer, FrameStats, OnsetSource, StampSource};
use crate::player::geometry::Size;
use crate::player::host::ShownFrame;
use crate::player::input::{Pointer, PointerEvent, Signal};
use crate::player::time::HostTime;
use crate::player::trail::{Trail, When};

/// The timing state that the surface, the compositor and the screens share. It changes too often to
/// be passed around in messages.
#[derive(Default)]
pub struct Sensors {
    pub stamper: Stamper,
    pub heartbeat: Heartbeat,
    pub pace: RefCell<Pace>,
    pub(super) trail: RefCell<Trail>,
    /// When the frame that is being drawn began.
    pub(super) frame_began: Cell<Option<Instant>>,
    pub(super) is_animating: Cell<bool>,
    /// When the frame that was last awaited was shown.
    frame_shown: Cell<Option<ShownFrame>>,
    /// Whether a time is measured from the awaited frame.
    pub is_frame_an_onset: Cell<bool>,
    /// The system's promise to report the frame that is being handed over.
    frame_report: Cell<Option<FrameReport>>,
    /// Wakes the window as soon as an awaited frame has been taken.
    on_shown: Option<UnboundedSender<Signal>>,
    /// The system's own interface to the window. It is `None` until there is a window.
    desktop: RefCell<Option<WindowSystem>>,
    session: RefCell<Option<InSession>>,
}

/// The things that run only during a session.
struct InSession {
    awake: Awake,
    _heartbeat: task::Handle,
}

impl Sensors {
    /// Makes the sensors, and a task that gives a `Signal::Shown` for each awaited frame of a
    /// session.
    pub fn new() -> (Sensors, Task<Signal>) {
        let (on_shown, signals) = unbounded();
        let sensors = Sensors {
            on_shown: Some(on_shown),
            ..Sensors::default()
        };
        (sensors, Task::stream(signals))
    }

    /// During a session input is timed as well as it can be, and the display stays on. At other
    /// times nothing runs while the window is idle. The task gives each `Signal::Overdue`.
    pub fn set_in_session(&self, is_in_session: bool) -> Task<Signal> {
        let mut session = self.session.borrow_mut();
        let mut desktop = self.desktop.borrow_mut();
        let Some(desktop) = desktop.as_mut() else {
            return Task::none();
        };
        if is_in_session == session.is_some() {
            return Task::none();
        }
        self.stamper.set_wanted(is_in_session);
        *self.heartbeat.beats() = Beats::default();
        if !is_in_session {
            *session = None;
            return Task::none();
        }
        let awake = desktop.begin_session();
        let (beats, handle) = self.heartbeat.run(self.stamper.clone()).abortable();
        *session = Some(InSession {
            awake,
            _heartbeat: handle.abort_on_drop(),
        });
        beats.map(|settled| Signal::Overdue {
            settled: settled.into(),
        })
    }

    /// The best known time of an input that reached the window at `now`.
    pub(super) fn moment_of(&self, kind: InputKind, now: Instant) -> Moment {
        let moment = self.stamper.claim(kind, now);
        match moment.source {
            // These sources have no time from the system, so the input may have waited in a stall.
            StampSource::Window | StampSource::Windows => self.late_if_stalled(moment, now),
            StampSource::X11
            | StampSource::X11Server
            | StampSource::Wayland
            | StampSource::WaylandCompositor
            | StampSource::Browser
            | StampSource::Macos => moment,
        }
    }

    /// Begins or ends the keeping of every position of the pointer.
    pub fn set_tracing(&self, is_tracing: bool) {
        let was_tracing = std::mem::replace(&mut self.trail.borrow_mut().is_wanted, is_tracing);
        if is_tracing == was_tracing {
            return;
        }
        self.stamper.set_tracing(is_tracing);
        if !is_tracing {
            self.trail.take();
        } else if let Some(desktop) = self.desktop.borrow_mut().as_mut() {
            desktop.time_movements(&self.stamper);
        }
    }

    /// Notes where an event has left the pointer. A press or a release has its own time already.
    pub(super) fn trace(&self, pointer: &Pointer, event: PointerEvent, time: HostTime, scale: f32) {
        let is_movement = matches!(
            event,
            PointerEvent::MouseMoved(_) | PointerEvent::FingerMoved(..)
        );
        let earliest = self.stamper.earliest_undelivered().filter(|_| is_movement);
        let when = When {
            time,
            earliest: earliest.map(HostTime::from),
        };
        self.trail.borrow_mut().follow(pointer, event, when, scale);
    }

    pub fn take_trail(&self) -> Vec<(HostTime, Observation)> {
        let mut trail = self.trail.borrow_mut();
        self.stamper
            .with_movements(|movements| trail.take(movements))
    }

    /// A time for an event that is not an input. It is no later than any input that is on its way.
    pub fn before_pending(&self, now: Instant) -> Moment {
        Moment::in_window(self.stamper.before_pending(now))
    }

    /// Marks a moment as possibly late, if the window has just stalled.
    pub fn late_if_stalled(&self, moment: Moment, now: Instant) -> Moment {
        let stall = self.heartbeat.beats().recent_stall(now);
        let late_by = stall.and_then(|began| moment.instant.checked_duration_since(began));
        Moment { late_by, ..moment }
    }

    /// Has the next frame timed, because it is the first of a new page or the onset of a probe.
    pub fn await_frame(&self) {
        self.frame_shown.set(None);
    }

    /// When the awaited frame was shown, once it has been.
    pub fn frame_shown(&self) -> Option<ShownFrame> {
        self.frame_shown.get()
    }

    pub fn stats(&self) -> FrameStats {
        let pace = self.pace.borrow();
        let stalls = self.heartbeat.beats().stalls(Instant::now());
        FrameStats {
            frames: pace.frames,
            frame_median_ms: pace.median(),
            frame_max_ms: pace.longest(),
            stalls: stalls.count,
            longest_stall_ms: stalls.longest.map(Into::into),
        }
    }

    pub fn reset_stats(&self) {
        self.pace.take();
        self.heartbeat.beats().forget_stalls();
    }

    /// The facts of the computer, once there is a window. `window` is in the monitor's own pixels.
    pub fn computer(&self, window: Size) -> Option<Computer> {
        Some(
            self.desktop
                .borrow()
                .as_ref()?
                .computer([window.width, window.height]),
        )
    }

    pub fn key_presser(&self) -> Option<KeyPresser> {
        self.desktop.borrow().as_ref()?.key_presser()
    }

    pub fn is_display_kept_on(&self) -> bool {
        let session = self.session.borrow();
        session.as_ref().is_some_and(|on| on.awake.is_granted())
    }

    /// Finds the best time for a frame whose handing over began at `sent`. It waits for that time, so
    /// that no input from after an onset is handled before the onset.
    fn time_frame(&self, sent: Instant) -> ShownFrame {
        if let Some(desktop) = self.desktop.borrow().as_ref()
            && self.session.borrow().is_some()
        {
            desktop.wait_for_server();
        }
        let taken = Instant::now();
        if let Some(report) = self.frame_report.take()
            && let source = report.source
            && let Some(shown) = report.time_shown(sent)
        {
            let moment = Moment::in_window(shown).in_host_time();
            return ShownFrame { moment, source };
        }
        ShownFrame {
            moment: Moment::in_window(taken)
                .held_up_for(sent.elapsed())
                .in_host_time(),
            source: OnsetSource::Window,
        }
    }
}

impl Observer for Sensors {
    fn window_opened(&self, handles: Handles) {
        self.desktop
            .replace(WindowSystem::open(handles, &self.stamper));
    }

    /// The display server takes no input while it copies a whole frame. So lost pixels are made up for
    /// only by the last frame of an animation.
    fn must_send_all(&self) -> bool {
        let desktop = self.desktop.borrow();
        !self.is_animating.get()
            && desktop
                .as_ref()
                .is_none_or(WindowSystem::may_have_lost_pixels)
    }

    fn frame_drawn(&self) {
        if self.is_frame_an_onset.get() && self.frame_shown.get().is_none() {
            let desktop = self.desktop.borrow();
            self.frame_report
                .set(desktop.as_ref().and_then(WindowSystem::report_next_frame));
        }
    }

    fn frame_presented(&self, frame: Presented) {
        if let Some(began) = self.frame_began.take() {
            let drawing = (frame.until - began).saturating_sub(frame.waited);
            self.pace.borrow_mut().add_frame(drawing);
        }
        self.heartbeat.beats().drawn = Some(frame.until);
        if self.frame_shown.get().is_some() {
            return;
        }
        self.frame_shown.set(Some(self.time_frame(frame.from)));
        if let Some(on_shown) = &self.on_shown
            && self.session.borrow().is_some()
        {
            #[expect(
                clippy::let_underscore_must_use,
                reason = "it fails only once the window is gone"
            )]
            let _ = on_shown.unbounded_send(Signal::Shown);
        }
    }
}
