//! A blank screen that holds another back until the window fills the monitor. A board that was
//! shown sooner would jump, and its onset and marker would be early.

use std::time::Duration;

use iced::widget::space;
use iced::{Color, Size, window};

use crate::desktop::screen::{Next, Screen, WindowState};
use crate::desktop::widgets::{Element, Kit, Look};
use crate::player::Needs;
use crate::player::input::Signal;
use crate::player::palette::Palette;
use crate::player::time::HostTime;

/// The longest wait for the window to grow. Some window managers never grant the whole monitor.
const MAX_WAIT: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(5);

/// The sizes of a window and of the monitor that it fills can differ by up to this, through
/// rounding.
const SIZE_TOLERANCE: f32 = 2.0;

/// A full-screen window stays below a MacBook's notch, which takes up to this share of the height.
const NOTCH: f32 = 0.05;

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

/// Whether a window has all of the monitor that it is going to get. `notch` is the share of the
/// monitor's height that the system may keep.
fn fills(window: Size, monitor: Size, notch: f32) -> bool {
    let heights = (1.0 - notch) * monitor.height - SIZE_TOLERANCE..monitor.height + SIZE_TOLERANCE;
    (monitor.width - window.width).abs() < SIZE_TOLERANCE && heights.contains(&window.height)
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
        let notch = if cfg!(target_os = "macos") {
            NOTCH
        } else {
            0.0
        };
        let is_filled = |monitor| fills(state.viewport.size.into(), monitor, notch);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_below_a_notch_fills_the_monitor_only_where_there_can_be_one() {
        let macbook = Size::new(1512.0, 982.0);
        let below_notch = Size::new(1512.0, 945.0);
        assert!(fills(below_notch, macbook, NOTCH));
        assert!(!fills(below_notch, macbook, 0.0));
        assert!(fills(macbook, macbook, 0.0));
        assert!(!fills(Size::new(1024.0, 576.0), macbook, NOTCH));
        assert!(!fills(Size::new(1512.0, 870.0), macbook, NOTCH));
    }
}
