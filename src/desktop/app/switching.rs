//! Changes from one screen to the next, and ends the program.

use std::mem;

use iced::{Task, window};

use super::screens::{AnyMessage, enlarging_before, open_screen};
use super::{App, Message};
use crate::desktop::error::{Error, ScreenResult, WorkDone};
use crate::desktop::screen::Next;

impl App {
    pub(super) fn follow(&mut self, next: Next<AnyMessage>) -> Task<Message> {
        let was_full = self.screen.needs().fills_monitor;
        let is_on_top = matches!(next, Next::Open(_));
        match next {
            Next::Stay => return Task::none(),
            Next::ShowAnswer => {
                self.state.viewport.changes_by_key += 1;
                self.controls.drop_focus();
                return Task::none();
            }
            Next::ExpectDoubleClick => {
                self.controls.expect_double_click();
                return Task::none();
            }
            Next::Run(task) => return task.map(Message::Done),
            Next::Open(launch) | Next::Replace(launch) => match open_screen(launch) {
                Ok(screen) if is_on_top => {
                    self.below.push(mem::replace(&mut self.screen, screen));
                }
                Ok(screen) => self.screen = screen,
                Err(cause) => {
                    self.screen.show_error(cause);
                    return Task::none();
                }
            },
            Next::Reveal => self.reveal(),
            Next::Quit => {
                let screen_result = self.close_screen();
                return self.exit(screen_result);
            }
            Next::Leave => {
                let screen_result = self.close_screen();
                let Some(opener) = self.below.pop() else {
                    return self.exit(screen_result);
                };
                self.screen = opener;
                match screen_result {
                    Some(Err(cause)) => self.screen.show_error(cause),
                    Some(Ok(WorkDone::Session { .. })) => self.screen.show_saved(),
                    Some(Ok(WorkDone::Verdict(_))) | None => {}
                }
            }
        }
        self.controls.change_screen();
        // The frames and stalls that a session logs must be its own, and not an earlier screen's.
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

    /// Closes the current screen, or the one that is being held back, which may have a session to
    /// end.
    fn close_screen(&mut self) -> ScreenResult {
        self.reveal();
        self.screen.close(&self.state)
    }

    fn fit_window(&mut self, was_full: bool) -> Task<Message> {
        let is_full = self.screen.needs().fills_monitor;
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

    fn exit(&mut self, screen_result: ScreenResult) -> Task<Message> {
        self.finish(screen_result);
        iced::exit()
    }

    fn finish(&mut self, screen_result: ScreenResult) {
        // An editor may be waiting below a preview, and has to keep its unsaved work.
        for waiting in &mut self.below {
            waiting.close(&self.state);
        }
        self.screen_result.set(screen_result);
        self.is_closed = true;
    }
}

impl Drop for App {
    /// Reports a lost display, after which iced ends as if all were well. After a panic this does
    /// nothing, because a session then ends itself.
    fn drop(&mut self) {
        if !self.is_closed && !std::thread::panicking() {
            let error = Error::DisplayLost(Box::new(self.close_screen()));
            self.finish(Some(Err(error)));
        }
    }
}
