//! Times the window's input and its frames.

use std::cell::{Cell, RefCell};
use std::time::Instant;

use iced::futures::channel::mpsc::{UnboundedSender, unbounded};
use iced::{Task, task};

use super::heartbeat::{Beats, Heartbeat};
use super::pace::Pace;
use crate::desktop::device::system::{Awake, Handles, KeyPresser, WindowSystem};
use crate::desktop::device::{InputKind, Moment, Stamper};
use crate::desktop::renderer::{Observer, Presented};
use crate::engine::session::event::{Computer, FrameStats, StampSource};
use crate::player::geometry::Size;
use crate::player::input::Signal;

/// The timing state that the surface, the compositor and the screens share. It changes too often to
/// be passed around in messages.
#[derive(Default)]
pub struct Sensors {
    pub stamper: Stamper,
    pub heartbeat: Heartbeat,
    pub pace: RefCell<Pace>,
    /// When the frame that is being drawn began.
    pub(super) frame_began: Cell<Option<Instant>>,
    pub(super) is_animating: Cell<bool>,
    /// When the display server took the frame that was last awaited.
    frame_shown: Cell<Option<Moment>>,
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
            | StampSource::Browser => moment,
        }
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

    /// When the display server took the awaited frame, once it has.
    pub fn frame_shown(&self) -> Option<Moment> {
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
}

impl Observer for Sensors {
    fn window_opened(&self, handles: Handles) {
        self.desktop
            .replace(WindowSystem::open(handles, &self.stamper));
    }

    fn is_animating(&self) -> bool {
        self.is_animating.get()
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
        if let Some(desktop) = self.desktop.borrow().as_ref()
            && self.session.borrow().is_some()
        {
            desktop.wait_for_server();
        }
        let taken = Instant::now();
        let shown = Moment::in_window(taken).held_up_for(taken - frame.from);
        self.frame_shown.set(Some(shown));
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
