//! A running session: signals become its inputs, and its state is drawn.

mod answer;
mod pages;
mod trial;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use answer::Draft;
pub use pages::framed;

use super::errand::{self, Wanted};
use super::{Action, Context, Next, Page, Screen};
use crate::device::Moment;
use crate::drive::LiveSession;
use crate::error::Result;
use crate::protocol::Mode;
use crate::puzzle::Peg;
use crate::session::event::{Event, Method, Window};
use crate::session::{self, Input, Session};
use crate::store::name;
use crate::time::Micros;
use crate::ui::app::Element;
use crate::ui::board::Geometry;
use crate::ui::input::{Key, Signal};
use crate::ui::kit::{Field, Kit, Look};

pub struct Run {
    sitting: LiveSession,
    look: Rc<Look>,
    /// The session's time at the latest signal.
    now: Micros,
    draft: Draft,
    /// Where to go on if the data folder fails.
    refuge: Field,
    /// The frame that first shows the board has begun. When the next begins, it is on the screen.
    has_drawn_onset: bool,
    logged_window: Option<Window>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Give(Input),
    Select(usize),
    Submit,
    Skip,
    Retry,
    Browse,
    MoveTo(Option<PathBuf>),
}

impl From<Input> for Action {
    fn from(input: Input) -> Action {
        Act::Give(input).into()
    }
}

impl Run {
    pub fn new(sitting: LiveSession, look: Rc<Look>) -> Run {
        let refuge = Field::new(
            crate::store::rescue_folders()
                .first()
                .map(|folder| folder.to_string_lossy())
                .unwrap_or_default(),
        );
        let (now, draft) = (sitting.session().time(), Draft::default());
        Run {
            sitting,
            look,
            now,
            draft,
            refuge,
            has_drawn_onset: false,
            logged_window: None,
        }
    }

    fn session(&self) -> &Session {
        self.sitting.session()
    }

    /// Neither paused nor in trouble.
    fn is_open(&self) -> bool {
        self.sitting.save_failure().is_none()
            && (!self.session().is_paused() || self.session().is_over())
    }

    fn give(&mut self, input: Input, context: &Context) {
        self.give_at(context.moment, input, context);
    }

    fn give_at(&mut self, moment: Moment, input: Input, context: &Context) {
        let window = Window {
            width: context.size.width,
            height: context.size.height,
            scale: context.scale,
        };
        // Logged with the next input, so that dragging the window's edge makes one row and not hundreds.
        if self.logged_window.replace(window) != Some(window) {
            self.sitting.handle(moment, Input::Window(window));
        }
        let screens_before = self.session().screens_shown();
        self.sitting
            .set_frame_stats(context.sensors.pace.borrow().timing());
        self.sitting.handle(moment, input);
        // The clock has just stepped back if the computer slept.
        self.now = self
            .sitting
            .clock()
            .at(moment.instant)
            .max(self.session().time());
        let is_new_screen = self.session().screens_shown() != screens_before;
        if is_new_screen {
            self.draft = Draft::default();
        }
        self.has_drawn_onset &= self.is_open() && !is_new_screen;
    }

    fn frame(&mut self, settled: Instant, context: &Context) {
        if self.has_drawn_onset {
            self.give(Input::Shown, context);
        }
        if self
            .session()
            .deadline()
            .is_some_and(|deadline| deadline <= self.sitting.clock().at(settled))
        {
            self.give_at(Moment::in_window(settled), Input::Tick, context);
        }
        self.has_drawn_onset =
            self.is_open() && matches!(self.session().screen(), session::Screen::Onset(_));
    }

    fn key(&mut self, key: &Key, context: &Context) -> Option<Next> {
        let keys = &self.look.keys;
        let input = match self.sitting.session().screen() {
            _ if self
                .reserved_key(context.moment.instant)
                .is_some_and(|pulse| key.is(pulse)) =>
            {
                Input::Pulse
            }
            _ if key.is("escape") && self.session().is_paused() && !self.session().is_over() => {
                Input::Unpause
            }
            _ if key.is("escape") => return Some(self.ask_to_leave(context)),
            _ if !self.is_open() => return None,
            session::Screen::Board | session::Screen::Onset(_) => {
                match keys.pegs.iter().position(|peg| key.is(peg)) {
                    _ if self.is_demo() => Input::Step(Method::Keys),
                    Some(peg) => Input::PegKey(Peg::ALL[peg]),
                    None if key.is(&keys.hint) => Input::Hint,
                    None if key.is(&keys.give_up) => Input::GiveUp,
                    None => return None,
                }
            }
            screen => {
                return self
                    .draft
                    .select_by_key(key, screen, &self.look)
                    .then_some(Next::Stay);
            }
        };
        self.give(input, context);
        Some(Next::Stay)
    }

    fn ask_to_leave(&mut self, context: &Context) -> Next {
        if self.session().is_over() && self.is_open() {
            return Next::Leave;
        }
        self.give(Input::Pause, context);
        Next::Stay
    }

    fn is_demo(&self) -> bool {
        self.session()
            .trial()
            .is_some_and(|trial| trial.shown.settings.mode == Mode::Demo)
    }

    fn pointer_input(&self, signal: &Signal, context: &Context) -> Option<Input> {
        let geometry = Geometry::stage(context.size, self.session().trial()?.state.disks());
        match *signal {
            Signal::Press { touch, .. } if self.is_demo() => Some(Input::Step(if touch {
                Method::Touch
            } else {
                Method::Click
            })),
            // That is where a hand rests.
            Signal::Press { at, touch: true } if geometry.is_below(at) => None,
            Signal::Press { at, touch } => Some(Input::Press {
                spot: geometry.spot(at),
                touch,
            }),
            Signal::Release { at, dragged } => Some(Input::Release {
                peg: at.map(|at| geometry.peg_at(at)),
                dragged,
            }),
            Signal::PointerLost => Some(Input::PointerLost),
            _ => None,
        }
    }
}

impl Screen for Run {
    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        self.draw(kit)
    }

    fn page(&self) -> Page {
        let session = self.session();
        match session.screen() {
            _ if self.sitting.save_failure().is_some() => Page::named("trouble"),
            _ if !self.is_open() => Page::named("pause"),
            screen => Page {
                name: "session",
                number: session.screens_shown(),
                is_timed: matches!(screen, session::Screen::Onset(_) | session::Screen::Board),
            },
        }
    }

    fn act(&mut self, action: Action, context: &Context) -> Next {
        let Action::Run(act) = action else {
            return Next::Stay;
        };
        match act {
            Act::Give(input) => self.give(input, context),
            Act::Select(index) => self.draft.select(index),
            Act::Skip => self.give(Input::Answer(String::new()), context),
            Act::Submit => {
                let input = self
                    .draft
                    .submit(self.sitting.session().screen(), &self.look.words);
                input
                    .into_iter()
                    .for_each(|input| self.give(input, context));
            }
            Act::Retry => self.sitting.retry(),
            Act::Browse => {
                return errand::browse(Wanted::Folder, |folder| Act::MoveTo(Some(folder)));
            }
            Act::MoveTo(_) if self.sitting.save_failure().is_none() => {}
            Act::MoveTo(folder) => match folder.or(errand::typed_path(&self.refuge.text)) {
                Some(folder) => self.sitting.move_to(&folder),
                None => self.sitting.retry(),
            },
        }
        Next::Stay
    }

    fn sense(&mut self, signal: &Signal, context: &Context) -> Option<Next> {
        self.now = self
            .now
            .max(self.sitting.clock().at(context.moment.instant));
        match signal {
            Signal::Frame { settled } => self.frame(*settled, context),
            Signal::Key(key) => return self.key(key, context),
            Signal::CloseRequested => return Some(self.ask_to_leave(context)),
            Signal::Focus(is_focused) => self.give(Input::Focus(*is_focused), context),
            _ => self
                .pointer_input(signal, context)
                .into_iter()
                .for_each(|input| self.give(input, context)),
        }
        Some(Next::Stay)
    }

    fn wake(&self) -> Option<Instant> {
        let is_onset = matches!(self.session().screen(), session::Screen::Onset(_));
        let times = [
            self.session().deadline(),
            is_onset.then_some(self.now),
            self.next_change(),
        ];
        times
            .into_iter()
            .flatten()
            .min()
            .filter(|_| self.is_open())
            .map(|time| self.sitting.clock().instant(time))
    }

    fn field(&mut self) -> Option<&mut Field> {
        match self.session().screen() {
            _ if self.sitting.save_failure().is_some() => Some(&mut self.refuge),
            session::Screen::Question(question)
                if self.is_open() && question.options().is_empty() =>
            {
                Some(&mut self.draft.field)
            }
            _ => None,
        }
    }

    fn reserved_key(&self, moment: Instant) -> Option<crate::protocol::Binding> {
        let time = self.sitting.clock().at(moment);
        let is_typing_a_path =
            self.sitting.save_failure().is_some() && !self.session().is_scanning(time);
        let is_typed = is_typing_a_path || self.session().is_typing_scanner_key(time);
        self.session()
            .plan()
            .setup
            .markers
            .scanner_key
            .filter(|_| !is_typed)
    }

    fn is_dragging(&self) -> bool {
        self.session()
            .trial()
            .is_some_and(|trial| trial.is_dragging())
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn close(&mut self) -> Option<Result<String>> {
        Some(
            self.sitting
                .close()
                .map(|()| self.sitting.folder().display().to_string())
                .map_err(Into::into),
        )
    }
}
