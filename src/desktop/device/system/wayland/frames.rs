//! Asks the compositor when a frame has reached the screen.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use rustix::time::ClockId;
use wayland_backend::client::WaylandError;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle};
use wayland_protocols::wp::presentation_time::client::wp_presentation::{self, WpPresentation};
use wayland_protocols::wp::presentation_time::client::wp_presentation_feedback::{
    self, WpPresentationFeedback,
};

use crate::desktop::device::system::{SystemResult, frames};

/// The clocks that a compositor may give its times on.
const CLOCKS: [ClockId; 3] = [ClockId::Monotonic, ClockId::MonotonicRaw, ClockId::Realtime];

/// The compositor's presentation protocol, with an event queue of its own.
pub struct Frames {
    presentation: WpPresentation,
    queue: EventQueue<Answers>,
    answers: Answers,
}

/// What the compositor has said.
#[derive(Default)]
struct Answers {
    clock: Option<ClockId>,
    /// The request about the latest frame, until it has been answered.
    awaited: Option<WpPresentationFeedback>,
    /// When that frame was shown. It stays `None` if the frame was discarded.
    shown: Option<Duration>,
}

impl Frames {
    pub fn open(connection: &Connection) -> SystemResult<Frames> {
        let (globals, queue) = registry_queue_init(connection)?;
        Ok(Frames {
            presentation: globals.bind(&queue.handle(), 1..=1, ())?,
            queue,
            answers: Answers::default(),
        })
    }

    /// Asks about the next frame that is committed to the surface.
    pub fn ask(&mut self, surface: &WlSurface) {
        let request = self
            .presentation
            .feedback(surface, &self.queue.handle(), ());
        self.answers.awaited = Some(request);
        self.answers.shown = None;
    }

    /// Waits for the answer, and returns when the frame was shown.
    pub fn wait(&mut self, until: Instant) -> SystemResult<Instant> {
        self.queue.dispatch_pending(&mut self.answers)?;
        while self.answers.awaited.is_some() {
            self.read(until)?;
            self.queue.dispatch_pending(&mut self.answers)?;
        }
        let Answers { shown, clock, .. } = self.answers;
        let (shown, clock) = shown.zip(clock).ok_or("the frame has no time")?;
        frames::instant_of(shown, clock)
    }

    fn read(&self, until: Instant) -> SystemResult<()> {
        // There is no guard if another thread has read some of this queue's events already.
        let Some(guard) = self.queue.prepare_read() else {
            return Ok(());
        };
        frames::wait_for_data(guard.connection_fd(), until)?;
        match guard.read() {
            Ok(_) => Ok(()),
            Err(WaylandError::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => Ok(()),
            Err(cause) => Err(cause.into()),
        }
    }
}

impl Dispatch<WpPresentation, ()> for Answers {
    fn event(
        answers: &mut Answers,
        _: &WpPresentation,
        event: wp_presentation::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Answers>,
    ) {
        if let wp_presentation::Event::ClockId { clk_id } = event {
            answers.clock = CLOCKS.into_iter().find(|&clock| clock as u32 == clk_id);
        }
    }
}

impl Dispatch<WpPresentationFeedback, ()> for Answers {
    fn event(
        answers: &mut Answers,
        request: &WpPresentationFeedback,
        event: wp_presentation_feedback::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Answers>,
    ) {
        // The answer about an earlier frame can still come after the wait for it has been given up.
        if answers.awaited.as_ref() != Some(request) {
            return;
        }
        match event {
            wp_presentation_feedback::Event::Presented {
                tv_sec_hi,
                tv_sec_lo,
                tv_nsec,
                ..
            } => {
                let seconds = u64::from(tv_sec_hi) << 32 | u64::from(tv_sec_lo);
                answers.shown =
                    Duration::from_secs(seconds).checked_add(Duration::from_nanos(tv_nsec.into()));
                answers.awaited = None;
            }
            wp_presentation_feedback::Event::Discarded => answers.awaited = None,
            _ => {}
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Answers {
    fn event(
        _: &mut Answers,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Answers>,
    ) {
    }
}
