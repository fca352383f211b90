//! A blank screen that holds another back until the window fills the monitor. A board that was
//! shown sooner would jump, and its onset and marker would be early.

use std::time::Duration;

use iced::widget::space;
use iced::{Color, Size, window};

use crate::desktop::device::system::fills;
use crate::desktop::screen::{Next, Screen, WindowState};
use crate::desktop::widgets::{Element, Kit, Look};
use crate::player::Needs;
use crate::player::input::Signal;
use crate::player::palette::Palette;
use crate::player::time::HostTime;

/// The longest wait for the window to grow. Some window managers never grant the whole monitor.
const MAX_WAIT: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(5);

/// The monitor's size, if the system tells it.
type Monitor = Option<Size>;

/// The screen that shows while the window grows.
pub struct Enlarging {
    look: Look,
    monitor: Monitor,
    first_frame: Option<HostTime>,
    next_poll: HostTime,
}

impl Enlarging {
    pub fn new(palette: Palette<Color>) -> Enlarging {
        let mut look = Look::default();
        look.palette = palette;
        Enlarging {
            look,
            monitor: None,
            first_frame: None,
            next_poll: HostTime::AT_ONCE,
        }
    }
}

impl Screen for Enlarging {
    type Message = Monitor;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, _: &Kit<'a, Monitor>) -> Element<'a, Monitor> {
        space().into()
    }

    fn update(&mut self, monitor: Monitor, _: &WindowState) -> Next<Monitor> {
        self.monitor = monitor;
        Next::Stay
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Monitor>> {
        let Signal::Frame { .. } = signal else {
            return None;
        };
        let now = state.moment.instant;
        let since = *self.first_frame.get_or_insert(now);
        let window = state.viewport.size;
        let is_filled = |monitor: Size| fills([window.width, window.height], monitor.into());
        if self.monitor.is_some_and(is_filled) || now > since + MAX_WAIT {
            return Some(Next::Reveal);
        }
        self.next_poll = now + POLL;
        Some(Next::Run(window::oldest().and_then(window::monitor_size)))
    }

    fn needs(&self) -> Needs {
        Needs {
            wake: Some(self.next_poll),
            fills_monitor: true,
            ..Needs::default()
        }
    }
}
