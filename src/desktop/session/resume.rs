//! Resumes a cut session. A device or a picture that has gone is pointed out, but cannot keep the
//! session from being resumed.

use std::path::PathBuf;

use crate::base::english::sentence;
use crate::data::{self, Recorder, Resumable, Stored};
use crate::desktop::device::SystemClock;
use crate::desktop::error::Error;
use crate::desktop::error::ScreenResult;
use crate::desktop::host::StartError;
use crate::desktop::host::devices::Devices;
use crate::desktop::host::folder_log::FolderLog;
use crate::desktop::screen::{Launch, Next, Screen, WindowState};
use crate::desktop::widgets::{Element, Kit, Look};
use crate::desktop::{paint, wording};
use crate::engine::plan::Plan;
use crate::engine::session::Input;
use crate::player::input::Signal;
use crate::player::view::{Button, Text, View};
use crate::player::{LiveSession, Needs, Player};

/// The result of asking for a session to be resumed.
pub enum Resumed {
    Running(Launch),
    Blocked(Box<BlockedResume>),
}

/// The screen that says which device or file a cut session is missing.
pub struct BlockedResume {
    look: Look,
    folder: PathBuf,
    cause: Error,
}

/// What the researcher does about the missing device or file.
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

/// Resumes the session, and logs the `faults` in it. A refusal changes nothing in its folder.
fn resume(cut: Resumable, devices: Devices, faults: Vec<String>) -> Result<Launch, Error> {
    // Consent has been given already, so its pages need no font.
    let plan = Plan {
        consent: None,
        ..cut.plan().clone()
    };
    let look = Look::checked(&plan, cut.assets.clone(), |name| cut.attached(name))?;
    let mut live = LiveSession::open(
        plan.prepare(),
        SystemClock::boxed(),
        Box::new(devices),
        |now| {
            let (recorder, session) = Recorder::resume(cut, now)?;
            Ok::<_, data::Error>((session, FolderLog::boxed(recorder)))
        },
    )?;
    for message in faults {
        live.note(Input::Fault(message));
    }
    let player = Player::new(live, look.styling.clone(), None);
    Ok(Launch::Session(Box::new(player), Box::new(look)))
}

impl BlockedResume {
    fn try_update(&self, message: Message) -> Result<Next<Message>, Error> {
        let read_again = || Stored::open_unfinished(&self.folder);
        Ok(match message {
            Message::Retry => Next::Replace(Launch::Resume(Box::new(read_again()?))),
            Message::GoOnWithout => {
                let cut = Resumable::read(read_again()?)?;
                let (devices, mut faults) = Devices::open_any(cut.plan(), &cut.assets);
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
        let title = Text::title("The session cannot go on yet");
        let cause = Text::plain(19.0, sentence(&wording::error(&self.cause))).alert();
        paint::view(
            kit,
            View::page([title.into(), cause.into()], self.buttons()),
        )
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

    fn needs(&self) -> Needs {
        Needs {
            fills_monitor: true,
            ..Needs::default()
        }
    }

    fn update(&mut self, message: Message, _: &WindowState) -> Next<Message> {
        self.try_update(message).unwrap_or_else(|cause| {
            self.show_error(cause);
            Next::Stay
        })
    }

    fn sense(&mut self, _: &Signal, _: &WindowState) -> Option<Next<Message>> {
        None
    }

    fn show_error(&mut self, cause: Error) {
        self.cause = cause;
    }

    fn close(&mut self, _: &WindowState) -> ScreenResult {
        Some(Err(self.cause.clone()))
    }
}
