//! The way back into a session. A device or a picture that has gone is pointed out, but cannot block
//! it for ever.

use std::path::PathBuf;

use crate::base::english::sentence;
use crate::data::{Resumable, Stored};
use crate::desktop::error::Error;
use crate::desktop::input::Signal;
use crate::desktop::running::{Devices, LiveSession, StartError};
use crate::desktop::screen::{Farewell, Launch, Next, Screen, WindowState};
use crate::desktop::widgets::{Button, Element, Kit, Look};
use crate::desktop::wording;
use crate::engine::plan::Plan;
use crate::engine::session::Input;

/// What came of asking for a resume.
pub enum Resumed {
    Running(Launch),
    Blocked(Box<BlockedResume>),
}

/// The screen that says what is missing.
pub struct BlockedResume {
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
    match all_devices(&cut) {
        Ok(devices) => Ok(Resumed::Running(resume(cut, devices, vec![])?)),
        Err(cause) => Ok(Resumed::Blocked(Box::new(BlockedResume {
            look: Look::default(),
            folder: cut.folder().to_owned(),
            cause,
        }))),
    }
}

fn all_devices(cut: &Resumable) -> Result<Devices, Error> {
    match &cut.missing_media {
        Some(missing) => Err(missing.clone().into()),
        None => Ok(Devices::open(cut.plan(), &cut.assets)?),
    }
}

/// The `faults` are logged once the session runs.
fn resume(cut: Resumable, devices: Devices, faults: Vec<String>) -> Result<Launch, Error> {
    // Consent has been given, so its words need no font.
    let plan = Plan {
        consent: None,
        ..cut.plan().clone()
    };
    let look = Look::checked(&plan, cut.assets.clone(), |name| cut.attached(name))?;
    let mut live = LiveSession::resume(cut, devices)?;
    for message in faults {
        live.log(Input::Fault(message));
    }
    Ok(Launch::Session(Box::new(live), Box::new(look)))
}

impl BlockedResume {
    fn try_update(&self, message: Message) -> Result<Next<Message>, Error> {
        let read_again = || Stored::open_unfinished(&self.folder);
        Ok(match message {
            Message::Retry => Next::Replace(Launch::Resume(Box::new(read_again()?))),
            Message::GoOnWithout => {
                let cut = Resumable::read(read_again()?)?;
                let (devices, mut faults) = Devices::open_any(cut.plan(), &cut.assets)?;
                if let Some(missing) = &cut.missing_media {
                    faults.push(format!("resumed without some files: {missing}"));
                }
                Next::Replace(resume(cut, devices, faults)?)
            }
            Message::Close => Next::Leave,
        })
    }
}

impl Screen for BlockedResume {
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
        let without = match self.cause {
            Error::Media(_) => "Go on without them",
            Error::Start(StartError::Sound(_)) => "Go on without sound",
            _ => "Go on without markers",
        };
        vec![
            Button::new("Try again", Message::Retry).main(),
            Button::new(without, Message::GoOnWithout),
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

    fn close(&mut self, _: &WindowState) -> Farewell {
        Some(Err(self.cause.clone()))
    }
}
