//! What the window asks of a screen, and what a screen can ask of the window.

use std::path::PathBuf;
use std::rc::Rc;

use iced::Task;

use super::error::{Error, ScreenResult};
use super::host::PreparedStudy;
use super::input::Sensors;
use super::widgets::{Element, Kit, Look, Viewport};
use crate::data::editing::{Recovered, SessionFile};
use crate::data::preview::Excerpt;
use crate::data::{Enrolment, Stored};
use crate::engine::plan::Skin;
use crate::engine::session::Observation;
use crate::engine::session::event::{Computer, FrameStats};
use crate::engine::tower::Problem;
use crate::player::geometry::Size;
use crate::player::host::{HostWindow, ShownFrame};
use crate::player::input::Signal;
use crate::player::time::{HostTime, Moment};
use crate::player::view::{Button, Field};
use crate::player::{Needs, Player};
use crate::study::draft::PreviewStart;
use crate::study::{Protocol, Role};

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
        /// The part to select, given as the place where a preview of it would begin.
        at: Option<(Role, PreviewStart)>,
    },
    Preview(Box<Protocol>, Box<Excerpt>),
    /// Leads into a real session. If the enrolment's ID is empty, it is asked for.
    Intake {
        study: Box<PreparedStudy>,
        enrolment: Enrolment,
        /// Leaving the intake would show the researcher's start screen.
        is_over_start_screen: bool,
    },
    Session(Box<Player>, Box<Look>),
    /// Resumes a session that `Stored::open_unfinished` has opened.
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

/// What the window tells a screen along with each input.
pub struct WindowState {
    pub viewport: Viewport,
    pub sensors: Rc<Sensors>,
    /// When the signal being handled happened, or the one that pressed the button.
    pub moment: Moment,
}

/// What a screen whose messages are `M` asks the window to do next.
pub enum Next<M> {
    Stay,
    /// A key has changed an answer. The window scrolls to it, and lets Enter press the main button.
    ShowAnswer,
    /// A press has ended an attempt, and the second half of a double click must not begin another.
    ExpectDoubleClick,
    /// Runs a task, whose result comes back as a message.
    Run(Task<M>),
    /// Opens another screen on top of this one, which comes back afterwards.
    Open(Launch),
    Replace(Launch),
    /// Shows the screen that was held back while the window grew.
    Reveal,
    /// Goes back to the screen that opened this one, or ends the program if there is none.
    Leave,
    Quit,
}

/// Something that fills the window. Each screen has its own state and messages.
pub trait Screen {
    type Message: Clone + 'static;

    fn look(&self) -> &Look;

    fn view<'a>(&'a self, kit: &Kit<'a, Self::Message>) -> Element<'a, Self::Message>;

    /// The buttons that the keyboard can reach, in the order in which Tab does. A screen of desk
    /// widgets lists none, because those take the focus themselves.
    fn buttons(&self) -> Vec<Button<Self::Message>> {
        vec![]
    }

    fn needs(&self) -> Needs;

    /// The text field that is showing.
    fn field(&mut self) -> Option<&mut Field> {
        None
    }

    fn update(&mut self, message: Self::Message, state: &WindowState) -> Next<Self::Message>;

    /// Takes a signal. If it returns `None`, a key goes to the buttons, and a request to close the
    /// window leaves the screen.
    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Self::Message>>;

    /// The work to start whenever the screen comes into view.
    fn appear(&mut self) -> Task<Self::Message> {
        Task::none()
    }

    /// Shows why a screen that this one asked for could not be opened, or has ended in an error.
    fn show_error(&mut self, _cause: Error) {}

    /// Is told that a session which this screen started has been stored.
    fn show_saved(&mut self) {}

    /// Called as the screen is left.
    fn close(&mut self, _state: &WindowState) -> ScreenResult {
        None
    }
}

impl HostWindow for WindowState {
    fn moment(&self) -> Moment {
        self.moment
    }

    fn size(&self) -> Size {
        self.viewport.size
    }

    fn scale(&self) -> f32 {
        self.viewport.scale
    }

    fn computer(&self) -> Option<Computer> {
        self.sensors.computer(self.size() * self.scale())
    }

    fn frame_stats(&self) -> FrameStats {
        self.sensors.stats()
    }

    fn await_frame(&self) {
        self.sensors.await_frame();
    }

    fn frame_shown(&self) -> Option<ShownFrame> {
        self.sensors.frame_shown()
    }

    fn take_trail(&self) -> Vec<(HostTime, Observation)> {
        self.sensors.take_trail()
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
