//! The way back into a session. A marker device that has gone is pointed out, but cannot block it
//! for ever.

use std::path::PathBuf;
use std::rc::Rc;

use crate::device::Outputs;
use crate::drive::LiveSession;
use crate::english::sentence;
use crate::protocol::Markers;
use crate::store::{Resumable, Stored};
use crate::ui::error::Error;
use crate::ui::input::Signal;
use crate::ui::screen::{Farewell, Launch, Next, Screen, WindowState};
use crate::ui::widgets::{Button, Element, Kit, Look};
use crate::ui::wording;

/// What came of asking for a resume.
pub enum Resumed {
    Running(Launch),
    Blocked(Box<MissingDeviceScreen>),
}

/// The screen that says which device is missing.
pub struct MissingDeviceScreen {
    look: Look,
    folder: PathBuf,
    cause: Error,
}

/// What its buttons do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    Retry,
    GoOnWithout,
    Close,
}

pub fn open(stored: Stored) -> Result<Resumed, Error> {
    let cut = Resumable::read(stored)?;
    match Outputs::open(&cut.plan().setup.markers) {
        Ok(outputs) => Ok(Resumed::Running(resume(cut, outputs, None)?)),
        Err(cause) => Ok(Resumed::Blocked(Box::new(MissingDeviceScreen {
            look: Look::default(),
            folder: cut.folder().to_owned(),
            cause: cause.into(),
        }))),
    }
}

/// `fault` is logged once the session runs.
fn resume(cut: Resumable, outputs: Outputs, fault: Option<String>) -> Result<Launch, Error> {
    let plan = cut.plan();
    let look = Look::checked(&plan.setup, &plan.wording(), |name| cut.attached(name))?;
    let mut live = LiveSession::resume(cut, outputs)?;
    if let Some(message) = fault {
        live.log_fault(message);
    }
    Ok(Launch::Session(Box::new(live), Rc::new(look)))
}

impl MissingDeviceScreen {
    fn try_update(&self, message: Message) -> Result<Next<Message>, Error> {
        let read_again = || Stored::open_unfinished(&self.folder);
        Ok(match message {
            Message::Retry => Next::Replace(Launch::Resume(Box::new(read_again()?))),
            Message::GoOnWithout => {
                let cut = Resumable::read(read_again()?)?;
                let no_outputs = Outputs::open(&Markers::default())?;
                let fault = format!("resumed without markers: {}", self.cause);
                Next::Replace(resume(cut, no_outputs, Some(fault))?)
            }
            Message::Close => Next::Leave,
        })
    }
}

impl Screen for MissingDeviceScreen {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let title = kit.title("The session cannot go on yet");
        let cause = kit.alert(19.0, sentence(&wording::error(&self.cause)));
        kit.page([title, cause], self.buttons())
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        vec![
            Button::new("Try again", Message::Retry).main(),
            Button::new("Go on without markers", Message::GoOnWithout),
            Button::new("Close", Message::Close),
        ]
    }

    fn update(&mut self, message: Message, _: &WindowState) -> Next<Message> {
        self.try_update(message).unwrap_or_else(|cause| {
            self.cannot_open(cause);
            Next::Stay
        })
    }

    fn sense(&mut self, _: &Signal, _: &WindowState) -> Option<Next<Message>> {
        None
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn cannot_open(&mut self, cause: Error) {
        self.cause = cause;
    }

    fn close(&mut self) -> Farewell {
        Some(Err(self.cause.clone()))
    }
}
