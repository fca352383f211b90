//! What the window can show. Each screen has its own state and actions, and says what should follow it.

mod demo;
mod enlarging;
mod errand;
mod intake;
mod replay;
mod resume;
mod run;
mod start;
mod timing;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

pub use demo::USUAL_DISKS as DEMO_DISKS;
pub use enlarging::Enlarging;
use iced::{Size, Task};
pub use start::{Act as StartAct, remember_use};

use super::app::{Element, Message};
use super::input::{Sensors, Signal};
use super::kit::{Edit, Field, Kit, Look};
use crate::device::Moment;
use crate::drive::PreparedStudy;
use crate::error::{Error, Result};
use crate::protocol::Setup;
use crate::store::{Enrolment, Stored};

/// What a command opens the window for.
pub enum Launch {
    Start { data: Option<PathBuf> },
    Intake(Box<PreparedStudy>, Enrolment),
    Resume(Box<Stored>),
    Demo { disks: u8, language: String },
    Replay(Box<Stored>),
    TimingTest { data: PathBuf, closes_itself: bool },
}

impl Launch {
    pub(super) fn screen(self) -> Result<Box<dyn Screen>> {
        Ok(match self {
            Launch::Start { data } => Box::new(start::Start::new(data)),
            Launch::Intake(booking, request) => Box::new(intake::Intake::new(*booking, request)?),
            Launch::Resume(stored) => resume::open(&stored.folder)?,
            Launch::Demo { disks, language } => Box::new(demo::Demo::new(
                disks,
                Look::checked(
                    &Setup {
                        language,
                        ..Setup::default()
                    },
                    &[],
                    |_| None,
                )?,
            )),
            Launch::Replay(stored) => Box::new(replay::Replay::new(*stored)?),
            Launch::TimingTest {
                data,
                closes_itself,
            } => Box::new(timing::Timing::new(data, closes_itself)),
        })
    }
}

macro_rules! actions {
    ($($variant:ident($type:ty),)*) => {
        /// What a button does.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Action {
            Leave,
            /// Scrolls on through a long text.
            ReadOn,
            $($variant($type),)*
        }

        $(impl From<$type> for Action {
            fn from(action: $type) -> Action {
                Action::$variant(action)
            }
        })*
    };
}

actions! {
    Edit(Edit),
    Start(start::Act),
    Intake(intake::Act),
    Resume(resume::Act),
    Run(run::Act),
    Demo(demo::Act),
    Replay(replay::Act),
}

pub struct Context {
    pub sensors: Rc<Sensors>,
    pub size: Size,
    /// As last measured.
    pub monitor: Option<Size>,
    pub scale: f32,
    /// When the signal being handled happened, or the one that pressed the button.
    pub moment: Moment,
    /// Counts the pages that the window has shown.
    pub page_number: usize,
    /// This page's text has been in view to its end.
    pub has_shown_end: bool,
}

/// Which of its pages a screen is showing. A new one starts at its top, and gets no press meant for the last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Page {
    pub name: &'static str,
    /// Tells pages of one name apart.
    pub number: usize,
    /// Response times are measured on it.
    pub is_timed: bool,
}

impl Page {
    fn named(name: &'static str) -> Page {
        Page {
            name,
            ..Page::default()
        }
    }
}

pub enum Next {
    Stay,
    Do(Task<Message>),
    /// On top of the start screen.
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Back to the start screen if there is one, else out of the program.
    Leave,
}

pub trait Screen {
    fn look(&self) -> &Look;

    fn view<'a>(&'a self, kit: &Kit<'a>) -> Element<'a>;

    fn page(&self) -> Page {
        Page::default()
    }

    fn act(&mut self, _: Action, _: &Context) -> Next {
        Next::Stay
    }

    /// `None` leaves a key to the buttons, and lets a request to close through.
    fn sense(&mut self, signal: &Signal, context: &Context) -> Option<Next>;

    /// When it next needs a `Signal::Frame`.
    fn wake(&self) -> Option<Instant> {
        None
    }

    /// The text field that is showing.
    fn field(&mut self) -> Option<&mut Field> {
        None
    }

    /// A key that no text field may take at this moment.
    fn reserved_key(&self, _: Instant) -> Option<crate::protocol::Binding> {
        None
    }

    /// A disk is under the pointer, so no other finger may take over.
    fn is_dragging(&self) -> bool {
        false
    }

    fn fills_monitor(&self) -> bool {
        false
    }

    /// Called as it is left. Returns what the terminal should be told.
    fn close(&mut self) -> Option<Result<String>> {
        None
    }

    /// A screen that this one opened has been left.
    fn come_back(&mut self, _: Option<Error>) {}
}

#[cfg(test)]
mod tests;
