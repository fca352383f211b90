//! A blank screen that holds another back until the window fills the monitor. A board that was shown sooner would
//! jump, and its onset and marker would be early.

use std::time::{Duration, Instant};

use iced::widget::space;
use iced::window;

use super::{Context, Next, Screen};
use crate::error::Result;
use crate::ui::app::{Element, Message};
use crate::ui::input::Signal;
use crate::ui::kit::{Kit, Look};

/// Some window managers never grant the whole monitor.
const PATIENCE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(5);

pub struct Enlarging {
    look: Look,
    next: Option<Box<dyn Screen>>,
    /// When its first frame was drawn.
    since: Option<Instant>,
    next_poll: Instant,
}

impl Enlarging {
    pub fn before(next: Box<dyn Screen>) -> Box<dyn Screen> {
        let look = Look {
            palette: next.look().palette,
            ..Look::default()
        };
        Box::new(Enlarging {
            look,
            next: Some(next),
            since: None,
            next_poll: Instant::now(),
        })
    }
}

impl Screen for Enlarging {
    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, _: &Kit<'a>) -> Element<'a> {
        space().into()
    }

    fn sense(&mut self, signal: &Signal, context: &Context) -> Option<Next> {
        let Signal::Frame { .. } = signal else {
            return None;
        };
        let now = context.moment.instant;
        // Scaling rounds the two sizes apart.
        let is_full = context.monitor.is_some_and(|monitor| {
            (monitor.width - context.size.width).abs() < 2.0
                && (monitor.height - context.size.height).abs() < 2.0
        });
        if is_full || now > *self.since.get_or_insert(now) + PATIENCE {
            return self.next.take().map(Next::Replace);
        }
        self.next_poll = now + POLL;
        Some(Next::Do(
            window::oldest()
                .and_then(window::monitor_size)
                .map(Message::MonitorMeasured),
        ))
    }

    fn wake(&self) -> Option<Instant> {
        Some(self.next_poll)
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn close(&mut self) -> Option<Result<String>> {
        self.next.as_mut()?.close()
    }
}
