//! Routes what happens to the current screen.

mod enlarging;
mod navigation;
mod screens;
mod switching;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use iced::widget::operation::{self, AbsoluteOffset};
use iced::{Size, Task, theme};
use navigation::{LINES_IN_A_PAGE, Navigation, TabOrder};
pub use screens::open_screen;
use screens::{AnyMessage, AnyScreen};

use super::input::{Delivery, EchoFilter, Key, Needs, News, Sensors, Signal, Surface};
use super::renderer::Element;
use super::screen::{Farewell, Next, PageId, WindowState};
use super::widgets::{Action, Kit, SCROLLED, Viewport, unit};
use crate::desktop::device::Moment;

/// With its title bar, this fits the smallest monitor that is supported.
pub const FIRST_SIZE: Size = Size::new(1024.0, 576.0);

/// How far an arrow key scrolls, in units.
const LINE: f32 = 50.0;

/// Anything that reaches the app.
#[derive(Clone, Debug)]
pub enum Message {
    Input(Delivery<Action<AnyMessage>>),
    /// The result of a screen's task.
    Done(AnyMessage),
    Rescaled(f32),
    /// What the sensors have noticed outside any frame or input.
    Sensed(Signal),
    /// Ctrl-C or SIGTERM.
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
    /// The action of the button that Tab or an arrow key has reached.
    focus: Option<Action<AnyMessage>>,
    /// The screen's page as of the last message. `None` when the screen itself has just changed.
    page: Option<PageId>,
    echo_filter: EchoFilter,
    is_windowed: bool,
    is_closed: bool,
    /// iced keeps the app, so this is how the last screen's word gets out.
    farewell: Rc<Cell<Farewell>>,
}

impl App {
    pub fn new(
        screen: AnyScreen,
        sensors: Rc<Sensors>,
        is_windowed: bool,
        farewell: Rc<Cell<Farewell>>,
    ) -> App {
        let state = WindowState {
            viewport: Viewport {
                // The surface starts at 0, and so takes the first page for a new one.
                page_number: 1,
                size: FIRST_SIZE,
                scale: 1.0,
                ..Viewport::default()
            },
            sensors,
            moment: Moment::in_window(Instant::now()),
        };
        let mut app = App {
            screen,
            held_back: None,
            below: vec![],
            state,
            focus: None,
            page: None,
            echo_filter: EchoFilter::default(),
            is_windowed,
            is_closed: false,
            farewell,
        };
        if app.screen.fills_monitor() && !is_windowed {
            app.hold_back();
        }
        app.page = Some(app.screen.page());
        app
    }

    /// The work that the screen starts as it comes into view.
    pub fn appear(&mut self) -> Task<Message> {
        self.screen.appear().map(Message::Done)
    }

    pub fn style(&self, _: &iced::Theme) -> theme::Style {
        let palette = self.screen.look().palette;
        // iced repaints only the boxes of what has changed, and so leaves behind any stroke of a
        // letter that overhangs its box. A new background repaints everything, even if no screen
        // could show the difference. Both white and black must stay within range.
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
        let kit = Kit::new(screen.look(), viewport, self.focus.as_ref());
        let surface = Surface {
            content: screen.view(&kit),
            viewport,
            sensors: &self.state.sensors,
            needs: Needs {
                wake: screen.wake(),
                is_dragging: screen.is_dragging(),
                hides_pointer: screen.hides_pointer(),
                is_desk: screen.look().is_desk,
                keys: &screen.look().keys,
                keys_of_trial: screen.keys_of_trial(),
                reserved_key: Box::new(|at| screen.reserved_key(at)),
            },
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
        let is_for_this_page = self.echo_filter.admit(gesture);
        let next = match message {
            Message::Input(delivery) if !is_for_this_page => self.overhear(delivery.news),
            Message::Input(delivery) => self.take_in(delivery.news),
            Message::Done(message) => self.deliver_result(message),
            Message::Rescaled(scale) => self.take_in(News::Rescaled(scale)),
            Message::Sensed(signal) => {
                let moment = self.state.sensors.before_pending(Instant::now());
                self.sense(moment, signal)
            }
            Message::Terminate => return self.terminate(),
        };
        let task = self.follow(next);
        self.notice_new_page();
        if let Some(focus) = &self.focus
            && !self.tab_order().contains(focus)
        {
            self.focus = None;
        }
        Task::batch([task, self.keep_watch()])
    }

    /// Tells the sensors what the screen now needs of them.
    fn keep_watch(&self) -> Task<Message> {
        let sensors = &self.state.sensors;
        let signals = sensors.set_in_session(self.screen.fills_monitor());
        sensors.heartbeat.beats().wake = self.screen.wake();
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

    /// What was meant for an earlier page does nothing on this one, but a key may still be data.
    fn overhear(&mut self, news: News<Action<AnyMessage>>) -> Next<AnyMessage> {
        if let News::Signal(moment, Signal::Key(key)) = news {
            self.state.moment = moment;
            self.screen.overhear(&key, &self.state);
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
                    field.edit(edit);
                }
                Next::Stay
            }
            Action::ReadOn => {
                // The same button may now agree or continue.
                self.echo_filter.expect_echo(Instant::now());
                self.scroll(LINES_IN_A_PAGE)
            }
        }
    }

    fn tell_screen(&mut self, message: AnyMessage) -> Next<AnyMessage> {
        if message.clears_focus() {
            self.focus = None;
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
        if self.screen.field().is_some_and(|field| field.takes_keys()) && key.is_for_text() {
            return Next::Stay;
        }
        match Navigation::of(key, self.screen.look()) {
            Some(Navigation::MoveFocus(step)) => {
                self.focus = self.tab_order().moved(self.focus.as_ref(), step);
                Next::Stay
            }
            Some(Navigation::Press) => match self.tab_order().current(self.focus.as_ref()) {
                Some(action) => self.act(action),
                None => Next::Stay,
            },
            Some(Navigation::Scroll(lines)) => self.scroll(lines),
            Some(Navigation::Back) if !self.below.is_empty() => Next::Leave,
            Some(Navigation::Back) | None => Next::Stay,
        }
    }

    /// Several keys can come between two frames, so this asks the screen and not its last view.
    fn tab_order(&self) -> TabOrder<AnyMessage> {
        TabOrder::new(&self.screen.buttons(), self.state.viewport.has_shown_end)
    }

    fn scroll(&self, lines: f32) -> Next<AnyMessage> {
        let y = lines * (LINE * unit(self.state.viewport.size));
        Next::Run(operation::scroll_by(SCROLLED, AbsoluteOffset { x: 0.0, y }))
    }

    fn notice_new_page(&mut self) {
        let page = self.screen.page();
        if self.page == Some(page) {
            return;
        }
        self.page = Some(page);
        self.state.viewport.page_number += 1;
        self.state.viewport.has_shown_end = false;
        self.state.sensors.await_frame();
        self.echo_filter.page_changed(Instant::now(), page.activity);
    }
}

#[cfg(test)]
mod tests;
