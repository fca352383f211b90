//! Routes what happens to the current screen, and moves the keyboard's focus among its buttons.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use iced::widget::operation::{self, AbsoluteOffset};
use iced::{Color, Size, Task, window};

use super::input::{EchoFilter, Gesture, Key, Sensors, Signal, Surface};
use super::kit::{Kit, SCROLLED, Targets};
use super::screens::{Action, Context, Enlarging, Next, Page, Screen, StartAct};
use super::system::FIRST_SIZE;
use crate::device::{Moment, Stamper};
use crate::error::{Error, Result};

const LINES_IN_A_PAGE: f32 = 6.0;

pub type Element<'a> = iced::Element<'a, Message>;

#[derive(Clone, Debug)]
pub enum Message {
    Signal(Moment, Signal),
    Action(Action),
    /// What came of a press, which may yet prove to be meant for the last page.
    Caused(Gesture, Box<Message>),
    /// The end of a page's text has come into view.
    EndShown {
        page_number: usize,
    },
    MonitorMeasured(Option<Size>),
    Resized(Size),
    Rescaled(f32),
    /// Only makes the window run.
    Poke,
    /// Ctrl-C or SIGTERM.
    Terminate,
}

pub struct App {
    screen: Box<dyn Screen>,
    /// The start screen, while something that it opened is showing.
    home: Option<Box<dyn Screen>>,
    context: Context,
    /// The button that Tab or an arrow key has reached.
    focus: Option<Action>,
    /// The screen's page as of the last message. It is `None` when the screen itself has just changed.
    page: Option<Page>,
    echo_filter: EchoFilter,
    is_windowed: bool,
    is_closed: bool,
    outcomes: Rc<RefCell<Vec<Result<String>>>>,
}

impl App {
    pub fn new(
        screen: Box<dyn Screen>,
        stamper: Stamper,
        is_windowed: bool,
        outcomes: Rc<RefCell<Vec<Result<String>>>>,
    ) -> App {
        let (sensors, moment) = (
            Rc::new(Sensors::new(stamper)),
            Moment::in_window(Instant::now()),
        );
        let context = Context {
            sensors,
            size: FIRST_SIZE,
            monitor: None,
            scale: 1.0,
            moment,
            page_number: 0,
            has_shown_end: false,
        };
        let screen = if screen.fills_monitor() && !is_windowed {
            Enlarging::before(screen)
        } else {
            screen
        };
        App {
            page: Some(screen.page()),
            screen,
            home: None,
            context,
            focus: None,
            echo_filter: EchoFilter::default(),
            is_windowed,
            is_closed: false,
            outcomes,
        }
    }

    pub fn title(&self) -> String {
        "Hanoi Lab".into()
    }

    pub fn style(&self, _: &iced::Theme) -> iced::theme::Style {
        let palette = self.screen.look().palette;
        // iced repaints only the boxes of what has changed, and so leaves behind any stroke of a letter that
        // overhangs its box. A new background repaints everything, even if no screen could show the difference.
        let nudge = 1e-6 * (self.context.page_number % 100) as f32;
        // Both white and black must stay within range.
        let background_color = Color {
            r: (palette.background.r - nudge).abs(),
            ..palette.background
        };
        iced::theme::Style {
            background_color,
            text_color: palette.ink,
        }
    }

    pub fn view(&self) -> Element<'_> {
        let content = self.screen.view(&self.kit());
        Surface::new(content, &self.context, &*self.screen).into()
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        let (gesture, message) = match message {
            Message::Caused(gesture, message) => (Some(gesture), *message),
            message => (None, message),
        };
        if self.is_closed || !self.echo_filter.admits(gesture) {
            return Task::none();
        }
        let next = match message {
            Message::Signal(moment, signal) => {
                self.context.moment = moment;
                self.sense(signal)
            }
            Message::Action(action) => self.act(action),
            Message::EndShown { page_number } => {
                self.stay(|context| context.has_shown_end |= page_number == context.page_number)
            }
            Message::MonitorMeasured(size) => self.stay(|context| context.monitor = size),
            Message::Resized(size) => self.stay(|context| context.size = size),
            Message::Rescaled(scale) => self.stay(|context| context.scale = scale),
            Message::Poke | Message::Caused(..) => Next::Stay,
            Message::Terminate => {
                let kept = self
                    .screen
                    .close()
                    .map(|closed| closed.unwrap_or_else(|cause| cause.to_string()));
                let message = kept.map_or("stopped by a signal".into(), |kept| {
                    format!("stopped by a signal: {kept}")
                });
                self.outcomes
                    .borrow_mut()
                    .push(Err(Error::Failure(message)));
                return self.exit();
            }
        };
        let task = self.follow(next);
        self.notice_new_page();
        if self
            .focus
            .as_ref()
            .is_some_and(|focus| !self.targets().buttons.contains(focus))
        {
            self.focus = None;
        }
        task
    }

    fn notice_new_page(&mut self) {
        let page = self.screen.page();
        if self.page.replace(page) != Some(page) {
            self.context.page_number += 1;
            self.context.has_shown_end = false;
            self.echo_filter.page_changed(Instant::now(), page.is_timed);
        }
    }

    fn scroll(&self, lines: f32) -> Next {
        let offset = AbsoluteOffset {
            x: 0.0,
            y: lines * self.kit().px(50.0),
        };
        Next::Do(operation::scroll_by(SCROLLED, offset))
    }

    fn stay(&mut self, change: impl FnOnce(&mut Context)) -> Next {
        change(&mut self.context);
        Next::Stay
    }

    fn kit(&self) -> Kit<'_> {
        Kit::new(self.screen.look(), &self.context, self.focus.as_ref())
    }

    /// Several keys can come between two frames, so this asks afresh.
    fn targets(&self) -> Targets {
        let kit = self.kit();
        drop(self.screen.view(&kit));
        kit.into_targets()
    }

    fn act(&mut self, action: Action) -> Next {
        match (action, &mut self.home) {
            (Action::Leave, _) => Next::Leave,
            (Action::ReadOn, _) => {
                // The same button may now agree or continue.
                self.echo_filter.expect_echo(Instant::now());
                self.scroll(LINES_IN_A_PAGE)
            }
            (Action::Edit(edit), _) => {
                self.screen
                    .field()
                    .into_iter()
                    .for_each(|field| field.edit(&edit));
                Next::Stay
            }
            // Work that the start screen began can finish while a session is showing.
            (action @ Action::Start(StartAct::Finished(_)), Some(home)) => {
                home.act(action, &self.context)
            }
            (action, _) => {
                // The next question has the same buttons, and Enter must not skip it too.
                self.focus.take_if(|_| matches!(action, Action::Run(_)));
                self.screen.act(action, &self.context)
            }
        }
    }

    fn sense(&mut self, signal: Signal) -> Next {
        match (self.screen.sense(&signal, &self.context), signal) {
            (Some(next), _) => next,
            (None, Signal::Key(key)) => self.navigate(&key),
            (None, Signal::CloseRequested) => Next::Leave,
            (None, _) => Next::Stay,
        }
    }

    fn navigate(&mut self, key: &Key) -> Next {
        let Targets {
            buttons: targets,
            main,
        } = self.targets();
        let is_typing = self.screen.field().is_some();
        let (look, current) = (self.screen.look(), self.focus.clone().or(main));
        let step = match key.name() {
            _ if is_typing && key.is_for_text() => return Next::Stay,
            "tab" => 1,
            "backtab" => -1,
            "left" | "right" => key.step(look).unwrap_or(0),
            "down" => return self.scroll(1.0),
            "up" => return self.scroll(-1.0),
            "pagedown" => return self.scroll(LINES_IN_A_PAGE),
            "pageup" => return self.scroll(-LINES_IN_A_PAGE),
            "escape" if self.home.is_some() => return Next::Leave,
            _ if key.continues(&look.keys) => {
                return current.map_or(Next::Stay, |action| self.act(action));
            }
            _ => match key.step(look) {
                Some(step) => step,
                None => return Next::Stay,
            },
        };
        let place = targets
            .iter()
            .position(|target| Some(target) == current.as_ref());
        let next = place
            .map_or(step.min(0), |place| place as i32 + step)
            .rem_euclid(targets.len().max(1) as i32);
        self.focus = targets.into_iter().nth(next as usize);
        Next::Stay
    }

    fn follow(&mut self, next: Next) -> Task<Message> {
        let was_full = self.screen.fills_monitor();
        let must_grow = !was_full && !self.is_windowed;
        let when_ready = |screen: Box<dyn Screen>| {
            if must_grow && screen.fills_monitor() {
                Enlarging::before(screen)
            } else {
                screen
            }
        };
        match next {
            Next::Stay => return Task::none(),
            Next::Do(task) => return task,
            Next::Replace(screen) => self.screen = when_ready(screen),
            Next::Open(screen) => {
                self.home = Some(std::mem::replace(&mut self.screen, when_ready(screen)))
            }
            Next::Leave => {
                let outcome = self.screen.close();
                let Some(home) = self.home.take() else {
                    self.outcomes.borrow_mut().extend(outcome);
                    return self.exit();
                };
                self.screen = home;
                self.screen.come_back(outcome.and_then(Result::err));
            }
        }
        self.focus = None;
        self.page = None;
        // A session's figures are its own.
        self.context.sensors.pace.take();
        if self.is_windowed || was_full == self.screen.fills_monitor() {
            return Task::none();
        }
        let mode = if was_full {
            window::Mode::Windowed
        } else {
            window::Mode::Fullscreen
        };
        window::oldest().and_then(move |id| window::set_mode(id, mode))
    }

    fn exit(&mut self) -> Task<Message> {
        self.is_closed = true;
        iced::exit()
    }
}
