//! Routes what happens to the current screen.

mod enlarging;
mod screens;
mod switching;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use iced::widget::operation::{self, AbsoluteOffset};
use iced::{Task, theme};
pub use screens::open_screen;
use screens::{AnyMessage, AnyScreen};

use super::error::ScreenResult;
use super::input::{Delivery, News, Sensors, Surface};
use super::renderer::Element;
use super::screen::{Next, WindowState};
use super::widgets::{Action, Kit, SCROLLED, Viewport};
use crate::player::geometry::{Size, unit};
use crate::player::input::{Key, Signal};
use crate::player::time::Moment;
use crate::player::{Controls, KeyJob, Needs, SCROLLED_LINE, TabOrder};

/// The window's size as it opens. With its title bar, it fits the smallest monitor that is
/// supported.
pub const FIRST_SIZE: Size = Size::new(1024.0, 576.0);

/// Anything that reaches the app.
#[derive(Clone, Debug)]
pub enum Message {
    Input(Delivery<Action<AnyMessage>>),
    /// The result of a screen's task.
    Done(AnyMessage),
    Rescaled(f32),
    /// What the sensors have noticed outside any frame or input.
    Sensed(Signal),
    /// The program has been told to end, by Ctrl-C or SIGTERM.
    Terminate,
}

/// The window's state.
pub struct App {
    screen: AnyScreen,
    /// The screen that comes once the window has grown.
    held_back: Option<AnyScreen>,
    /// The screens that are waiting for one that they opened, the start screen first.
    below: Vec<AnyScreen>,
    state: WindowState,
    controls: Controls<AnyMessage>,
    is_windowed: bool,
    is_closed: bool,
    /// Hands the last screen's result to the caller, which iced does not give the app back to.
    screen_result: Rc<Cell<ScreenResult>>,
}

impl App {
    pub fn new(
        screen: AnyScreen,
        sensors: Rc<Sensors>,
        is_windowed: bool,
        screen_result: Rc<Cell<ScreenResult>>,
    ) -> App {
        let state = WindowState {
            viewport: Viewport {
                // The surface starts counting at 0, so it treats this first page as a new one.
                page_number: 1,
                size: FIRST_SIZE,
                scale: 1.0,
                ..Viewport::default()
            },
            sensors,
            moment: Moment::in_window(Instant::now().into()),
        };
        let Needs {
            page,
            fills_monitor,
            ..
        } = screen.needs();
        let mut app = App {
            screen,
            held_back: None,
            below: vec![],
            state,
            controls: Controls::on_page(page),
            is_windowed,
            is_closed: false,
            screen_result,
        };
        if fills_monitor && !is_windowed {
            app.hold_back();
            app.controls = Controls::on_page(app.screen.needs().page);
        }
        app
    }

    /// Returns the work that the screen starts as it comes into view.
    pub fn appear(&mut self) -> Task<Message> {
        self.screen.appear().map(Message::Done)
    }

    pub fn style(&self, _: &iced::Theme) -> theme::Style {
        let palette = self.screen.look().palette;
        // iced repaints only the boxes of what has changed, and so leaves behind any stroke of a
        // letter that overhangs its box. A new background colour repaints everything, so each page
        // gets its own, too close to the last to be seen. `abs` keeps black within range.
        let nudge = 1e-6 * (self.state.viewport.page_number % 100) as f32;
        let mut background_color = palette.background;
        background_color.r = (background_color.r - nudge).abs();
        theme::Style {
            background_color,
            text_color: palette.ink,
        }
    }

    pub fn view(&self) -> Element<'_, Message> {
        let screen = &self.screen;
        let viewport = &self.state.viewport;
        let kit = Kit::new(screen.look(), viewport, self.controls.focus());
        let surface = Surface {
            content: screen.view(&kit),
            viewport,
            sensors: &self.state.sensors,
            look: screen.look(),
            needs: screen.needs(),
        };
        Element::new(surface).map(Message::Input)
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        if self.is_closed {
            return Task::none();
        }
        let gesture = match &message {
            Message::Input(delivery) => delivery.gesture.clone(),
            _ => None,
        };
        let is_for_this_page = self.controls.admit(gesture);
        let next = match message {
            Message::Input(delivery) if !is_for_this_page => self.take_stale(delivery.news),
            Message::Input(delivery) => self.take_in(delivery.news),
            Message::Done(message) => self.deliver_result(message),
            Message::Rescaled(scale) => self.take_in(News::Rescaled(scale)),
            Message::Sensed(signal) => {
                let moment = self.state.sensors.before_pending(Instant::now());
                self.sense(moment.in_host_time(), signal)
            }
            Message::Terminate => return self.terminate(),
        };
        let task = self.follow(next);
        Task::batch([task, self.meet_needs()])
    }

    /// Brings the window and the sensors into line with what the screen needs after an input.
    fn meet_needs(&mut self) -> Task<Message> {
        let needs = self.screen.needs();
        let WindowState {
            viewport, sensors, ..
        } = &mut self.state;
        if self.controls.follow_page(needs.page, Instant::now().into()) {
            viewport.page_number += 1;
            viewport.has_shown_end = false;
            sensors.await_frame();
        }
        let tab_order = || TabOrder::new(&self.screen.buttons(), viewport.has_shown_end);
        self.controls.follow_buttons(tab_order);
        if let Some(field) = self.screen.field() {
            viewport.long_text.follow(field);
        }
        sensors.is_frame_an_onset.set(needs.is_frame_an_onset);
        sensors.set_tracing(needs.is_tracing);
        let signals = sensors.set_in_session(needs.fills_monitor);
        sensors.heartbeat.beats().wake = needs.wake.map(Instant::from);
        signals.map(Message::Sensed)
    }

    fn take_in(&mut self, news: News<Action<AnyMessage>>) -> Next<AnyMessage> {
        let viewport = &mut self.state.viewport;
        match news {
            News::Signal(moment, signal) => return self.sense(moment, signal),
            News::Widget(action) => return self.act(action),
            News::EndShown { page_number } if page_number == viewport.page_number => {
                viewport.has_shown_end = true;
            }
            News::EndShown { .. } => {}
            News::Resized(size) => viewport.size = size,
            News::Rescaled(scale) => viewport.scale = scale,
        }
        Next::Stay
    }

    /// Takes input that was meant for an earlier page. It presses no button on this one.
    fn take_stale(&mut self, news: News<Action<AnyMessage>>) -> Next<AnyMessage> {
        if let News::Signal(moment, signal) = news
            && let Some(stale) = signal.into_stale()
        {
            return self.sense(moment, stale);
        }
        Next::Stay
    }

    fn sense(&mut self, moment: Moment, signal: Signal) -> Next<AnyMessage> {
        self.state.moment = moment;
        if let Some(next) = self.screen.sense(&signal, &self.state) {
            return next;
        }
        match signal {
            Signal::Key(key) if !self.screen.look().is_desk => self.navigate(&key),
            Signal::CloseRequested => Next::Leave,
            _ => Next::Stay,
        }
    }

    fn act(&mut self, action: Action<AnyMessage>) -> Next<AnyMessage> {
        match action {
            Action::Screen(message) => self.tell_screen(message),
            Action::Edit(edit) => {
                if let Some(field) = self.screen.field() {
                    self.state.viewport.long_text.edit(field, edit);
                }
                Next::Stay
            }
            Action::EditLines(id, action) => {
                if let Some(field) = self.screen.field() {
                    self.state.viewport.long_text.perform(field, id, action);
                }
                Next::Stay
            }
            Action::ReadOn => {
                let lines = self.controls.read_on(Instant::now().into());
                self.scroll(lines)
            }
        }
    }

    fn tell_screen(&mut self, message: AnyMessage) -> Next<AnyMessage> {
        if let AnyMessage::Session(_) = message {
            self.controls.drop_focus();
        }
        self.screen.update(message, &self.state)
    }

    /// A task can finish while its screen is waiting below another. That screen may then start
    /// more work, but cannot take the window.
    fn deliver_result(&mut self, message: AnyMessage) -> Next<AnyMessage> {
        for waiting in &mut self.below {
            if let Next::Run(task) = waiting.update(message.clone(), &self.state) {
                return Next::Run(task);
            }
        }
        self.tell_screen(message)
    }

    fn navigate(&mut self, key: &Key) -> Next<AnyMessage> {
        let is_typing = self.screen.field().is_some_and(|field| field.takes_keys());
        // Several keys can come between two frames, so this asks the screen and not its last view.
        let tab_order = || TabOrder::new(&self.screen.buttons(), self.state.viewport.has_shown_end);
        let styling = &self.screen.look().styling;
        match self.controls.take_key(key, styling, is_typing, tab_order) {
            Some(KeyJob::Press(action)) => self.act(action.into()),
            Some(KeyJob::Scroll(lines)) => self.scroll(lines),
            Some(KeyJob::Back) if !self.below.is_empty() => Next::Leave,
            Some(KeyJob::Back) | None => Next::Stay,
        }
    }

    fn scroll(&self, lines: f32) -> Next<AnyMessage> {
        let y = lines * (SCROLLED_LINE * unit(self.state.viewport.size));
        Next::Run(operation::scroll_by(SCROLLED, AbsoluteOffset { x: 0.0, y }))
    }
}

#[cfg(test)]
mod tests;
