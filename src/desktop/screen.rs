//! What the window asks of a screen, and what a screen can ask of the window.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use iced::Task;

use super::error::{Error, Parting};
use super::input::{Activity, Key, Sensors, Signal};
use super::widgets::{Button, Element, Field, Kit, Look, Viewport};
use crate::data::preview::Excerpt;
use crate::data::{Enrolment, Stored};
use crate::desktop::device::Moment;
use crate::desktop::running::{LiveSession, PreparedStudy};
use crate::desktop::session_file::{Recovered, SessionFile};
use crate::engine::plan::{Binding, Skin};
use crate::engine::tower::Problem;
use crate::study::Protocol;

/// A request for a screen, from a command or from another screen.
pub enum Launch {
    Start {
        data: Option<PathBuf>,
        first: FirstTask,
    },
    Editor {
        file: SessionFile,
        recovered: Option<Recovered>,
        /// A data folder that overrides the file's.
        data: Option<PathBuf>,
    },
    Preview(Box<Protocol>, Box<Excerpt>),
    /// An empty ID in the enrolment is asked for.
    Intake {
        study: Box<PreparedStudy>,
        enrolment: Enrolment,
        /// To leave it is to see the researcher's window.
        is_over_start_screen: bool,
    },
    Session(Box<LiveSession>, Box<Look>),
    /// From `Stored::open_unfinished`.
    Resume(Box<Stored>),
    Demo {
        problem: Problem,
        skin: Skin,
        language: String,
    },
    Replay(Box<Stored>),
    TimingTest {
        data: PathBuf,
        closes_itself: bool,
    },
}

/// What the start screen opens with.
pub enum FirstTask {
    Run,
    NewStudy,
    Edit(PathBuf),
}

/// What the window knows.
pub struct WindowState {
    pub viewport: Viewport,
    pub sensors: Rc<Sensors>,
    /// When the signal being handled happened, or the one that pressed the button.
    pub moment: Moment,
}

/// Which of its pages a screen is showing. A new one starts at its top, and gets no press that was
/// meant for the last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PageId {
    pub name: &'static str,
    /// Tells pages of one name apart.
    pub number: usize,
    pub activity: Activity,
}

/// What should follow, for a screen whose messages are `M`.
pub enum Next<M> {
    Stay,
    /// A key has changed an answer. That comes into view, and Enter presses the main button again.
    ShowAnswer,
    /// A press has ended an attempt, and the second half of a double click must not begin another.
    ExpectDoubleClick,
    /// Its result comes back as a message.
    Run(Task<M>),
    /// On top of this screen, which comes back afterwards.
    Open(Launch),
    Replace(Launch),
    /// On to the screen that was held back while the window grew.
    Reveal,
    /// Back to the screen that opened this one, or else out of the program.
    Leave,
    Quit,
}

/// What a screen leaves for the terminal: a result to print, or an error to end with.
pub type Farewell = Option<Result<Parting, Error>>;

/// Something that fills the window. Each screen has its own state and messages.
pub trait Screen {
    type Message: Clone + 'static;

    fn look(&self) -> &Look;

    fn view<'a>(&'a self, kit: &Kit<'a, Self::Message>) -> Element<'a, Self::Message>;

    /// The buttons that the keyboard can reach, in the order in which Tab does. A desk lists
    /// none, since its widgets take the focus themselves.
    fn buttons(&self) -> Vec<Button<Self::Message>> {
        vec![]
    }

    fn update(&mut self, message: Self::Message, state: &WindowState) -> Next<Self::Message>;

    /// `None` leaves a key to the buttons, and lets a request to close through.
    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Self::Message>>;

    /// A key that was meant for an earlier page. It may be logged, but must do nothing else.
    fn overhear(&mut self, _key: &Key, _state: &WindowState) {}

    fn page(&self) -> PageId {
        PageId::default()
    }

    /// When it next needs a `Signal::Frame`.
    fn wake(&self) -> Option<Instant> {
        None
    }

    /// The text field that is showing.
    fn field(&mut self) -> Option<&mut Field> {
        None
    }

    /// A key that no text field may take at this moment.
    fn reserved_key(&self, _at: Instant) -> Option<Binding> {
        None
    }

    /// The keys that have a job only in the trial that is showing.
    fn keys_of_trial(&self) -> Vec<Binding> {
        vec![]
    }

    /// A disk is under the pointer, so no other finger may take over.
    fn is_dragging(&self) -> bool {
        false
    }

    fn hides_pointer(&self) -> bool {
        false
    }

    fn fills_monitor(&self) -> bool {
        false
    }

    /// The screen that it asked for cannot be opened, and so it stays.
    fn cannot_open(&mut self, _cause: Error) {}

    /// What to start whenever it has come into view.
    fn appear(&mut self) -> Task<Self::Message> {
        Task::none()
    }

    /// A screen that this one opened has been left.
    fn come_back(&mut self, _failure: Option<Error>) {}

    /// Called as it is left.
    fn close(&mut self, _state: &WindowState) -> Farewell {
        None
    }
}

impl PageId {
    pub fn named(name: &'static str) -> PageId {
        PageId {
            name,
            ..PageId::default()
        }
    }
}

impl<M: Send + 'static> Next<M> {
    pub fn map<N: Send + 'static>(self, wrap: fn(M) -> N) -> Next<N> {
        match self {
            Next::Stay => Next::Stay,
            Next::ShowAnswer => Next::ShowAnswer,
            Next::ExpectDoubleClick => Next::ExpectDoubleClick,
            Next::Run(task) => Next::Run(task.map(wrap)),
            Next::Open(launch) => Next::Open(launch),
            Next::Replace(launch) => Next::Replace(launch),
            Next::Reveal => Next::Reveal,
            Next::Leave => Next::Leave,
            Next::Quit => Next::Quit,
        }
    }
}
