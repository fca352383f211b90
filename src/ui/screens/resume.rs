//! The way back into a session. A marker device that has gone is pointed out, but cannot block it for ever.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::run::Run;
use super::{Action, Context, Next, Screen};
use crate::device::Outputs;
use crate::drive::LiveSession;
use crate::english::sentence;
use crate::error::{Error, Result};
use crate::protocol::Markers;
use crate::store::{Manifest, Stored};
use crate::ui::app::Element;
use crate::ui::input::Signal;
use crate::ui::kit::{Kit, Look};

struct MissingDevice {
    look: Look,
    folder: PathBuf,
    cause: Error,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Retry,
    GoOnWithout,
}

pub fn open(folder: &Path) -> Result<Box<dyn Screen>> {
    let folder = Stored::open_unfinished(folder)?.folder;
    let manifest = Manifest::read(&folder)?;
    match Outputs::open(&manifest.plan.setup.markers) {
        Ok(outputs) => run(&folder, &manifest, outputs, None),
        Err(cause) => Ok(Box::new(MissingDevice {
            look: Look::default(),
            folder,
            cause: Error::Failure(cause.to_string()),
        })),
    }
}

fn run_without_markers(folder: &Path, cause: &Error) -> Result<Box<dyn Screen>> {
    let no_outputs =
        Outputs::open(&Markers::default()).map_err(crate::drive::StartError::Device)?;
    run(
        folder,
        &Manifest::read(folder)?,
        no_outputs,
        Some(format!("resumed without markers: {cause}")),
    )
}

fn run(
    folder: &Path,
    manifest: &Manifest,
    outputs: Outputs,
    fault: Option<String>,
) -> Result<Box<dyn Screen>> {
    let plan = &manifest.plan;
    let cut = crate::store::Resumable::read(Stored::open_unfinished(folder)?)?;
    let copy_of = |name: &str| cut.attached(name);
    let look = Look::checked(&plan.setup, &plan.wording(), copy_of)?;
    let mut sitting = LiveSession::resume(cut, outputs)?;
    if let Some(message) = fault {
        sitting.log_fault(message);
    }
    Ok(Box::new(Run::new(sitting, Rc::new(look))))
}

impl Screen for MissingDevice {
    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        let buttons = [
            kit.button("Try again", Act::Retry).main().into(),
            kit.button("Go on without markers", Act::GoOnWithout).into(),
            kit.button("Close", Action::Leave).into(),
        ];
        kit.page(
            [
                kit.title("The session cannot go on yet"),
                kit.alert(19.0, sentence(&self.cause.to_string())),
            ],
            buttons,
        )
    }

    fn act(&mut self, action: Action, _: &Context) -> Next {
        let opened = match action {
            Action::Resume(Act::Retry) => open(&self.folder),
            Action::Resume(Act::GoOnWithout) => run_without_markers(&self.folder, &self.cause),
            _ => return Next::Stay,
        };
        opened.map(Next::Replace).unwrap_or_else(|cause| {
            self.cause = cause;
            Next::Stay
        })
    }

    fn sense(&mut self, _: &Signal, _: &Context) -> Option<Next> {
        None
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn close(&mut self) -> Option<Result<String>> {
        Some(Err(self.cause.clone()))
    }
}
