//! From one screen to the next, and out of the program.

use std::mem;

use iced::{Task, window};

use super::screens::{AnyMessage, enlarging_before, open_screen};
use super::{App, Message};
use crate::desktop::error::Error;
use crate::desktop::screen::{Farewell, Next};

impl App {
    pub(super) fn follow(&mut self, next: Next<AnyMessage>) -> Task<Message> {
        let was_full = self.screen.fills_monitor();
        let is_on_top = matches!(next, Next::Open(_));
        match next {
            Next::Stay => return Task::none(),
            Next::ShowAnswer => {
                self.state.viewport.changes_by_key += 1;
                self.focus = None;
                return Task::none();
            }
            Next::ExpectDoubleClick => {
                self.echo_filter.expect_double_click();
                return Task::none();
            }
            Next::Run(task) => return task.map(Message::Done),
            Next::Open(launch) | Next::Replace(launch) => match open_screen(launch) {
                Ok(screen) if is_on_top => {
                    self.below.push(mem::replace(&mut self.screen, screen));
                }
                Ok(screen) => self.screen = screen,
                Err(cause) => {
                    self.screen.cannot_open(cause);
                    return Task::none();
                }
            },
            Next::Reveal => self.reveal(),
            Next::Quit => {
                let farewell = self.close_screen();
                return self.exit(farewell);
            }
            Next::Leave => {
                let farewell = self.close_screen();
                let Some(opener) = self.below.pop() else {
                    return self.exit(farewell);
                };
                self.screen = opener;
                self.screen.come_back(farewell.and_then(Result::err));
            }
        }
        self.focus = None;
        self.page = None;
        // A session's figures are its own.
        self.state.sensors.reset_stats();
        Task::batch([self.fit_window(was_full), self.appear()])
    }

    /// Puts a blank screen in front of the current one.
    pub(super) fn hold_back(&mut self) {
        let blank = enlarging_before(&self.screen);
        self.held_back = Some(mem::replace(&mut self.screen, blank));
    }

    pub(super) fn terminate(&mut self) -> Task<Message> {
        let error = Error::Signalled(Box::new(self.close_screen()));
        self.exit(Some(Err(error)))
    }

    fn reveal(&mut self) {
        if let Some(screen) = self.held_back.take() {
            self.screen = screen;
        }
    }

    /// A screen that is still held back may have a session to end.
    fn close_screen(&mut self) -> Farewell {
        self.reveal();
        self.screen.close(&self.state)
    }

    fn fit_window(&mut self, was_full: bool) -> Task<Message> {
        let is_full = self.screen.fills_monitor();
        if self.is_windowed || is_full == was_full {
            return Task::none();
        }
        let mode = if is_full {
            self.hold_back();
            window::Mode::Fullscreen
        } else {
            window::Mode::Windowed
        };
        window::oldest().and_then(move |id| window::set_mode(id, mode))
    }

    fn exit(&mut self, farewell: Farewell) -> Task<Message> {
        self.part(farewell);
        iced::exit()
    }

    fn part(&mut self, farewell: Farewell) {
        // An editor may be waiting below a preview, with work to keep.
        for waiting in &mut self.below {
            waiting.close(&self.state);
        }
        self.farewell.set(farewell);
        self.is_closed = true;
    }
}

impl Drop for App {
    /// iced ends as if all were well when the display drops it. After a panic, a session ends itself.
    fn drop(&mut self) {
        if !self.is_closed && !std::thread::panicking() {
            let error = Error::DisplayLost(Box::new(self.close_screen()));
            self.part(Some(Err(error)));
        }
    }
}
