//! The page that shows while a session cannot be saved.

use std::path::{Path, PathBuf};

use crate::base::english::sentence;
use crate::data::{self, rescue_folders};
use crate::desktop::running::LiveSession;
use crate::desktop::screen::Next;
use crate::desktop::tasks;
use crate::desktop::widgets::{Button, Element, Field, Kit};
use crate::engine::language::Phrase;

const RESCUED: &str = "A copy of all the data is safe in the rescue folder.";
const NOT_RESCUED: &str = "No folder can be written, so keep this window open.";
const ADVICE: &str = "Mend the cause and try again, or go on in this folder:";

/// The state of the page, which appears in the middle of a trial, so at first it has no box for the
/// participant's keys to type into, and no path that names the study.
#[derive(Default)]
pub struct SaveFailurePage {
    /// Another data folder to go on in, once the researcher has asked to choose one.
    pub folder: Option<Field>,
}

/// What its buttons do.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Retry,
    UseRescueFolder,
    ShowDetails,
    UseTypedFolder,
    Browse,
    Picked(PathBuf),
}

impl SaveFailurePage {
    /// The first line is for the participant, and the rest for the researcher.
    pub fn view<'a>(
        &'a self,
        kit: &Kit<'a, Message>,
        cause: &data::Error,
        rescue: Option<&Path>,
    ) -> Element<'a, Message> {
        let cause = match (&self.folder, cause) {
            (Some(_), _) => cause.to_string(),
            (None, data::Error::File(failure)) => failure.cause(),
            (None, _) => String::new(),
        };
        let state = if rescue.is_some() {
            RESCUED
        } else {
            NOT_RESCUED
        };
        let mut body = vec![
            kit.line(21.0, kit.say(Phrase::StorageProblem)),
            kit.alert(15.0, sentence(&cause)),
            kit.quiet(16.0, state).into(),
        ];
        if let Some(folder) = &self.folder {
            body.push(kit.quiet(16.0, ADVICE).into());
            body.extend(kit.field(folder));
        }
        kit.page(body, self.buttons())
    }

    pub fn buttons(&self) -> Vec<Button<Message>> {
        let retry = Button::new("Try again", Message::Retry).main();
        match self.folder {
            None => vec![
                retry,
                Button::new("Use the rescue folder", Message::UseRescueFolder),
                Button::new("Details…", Message::ShowDetails),
            ],
            Some(_) => vec![
                retry,
                Button::new("Use that folder", Message::UseTypedFolder),
                Button::new("Browse…", Message::Browse),
            ],
        }
    }

    pub fn update(&mut self, message: Message, live: &mut LiveSession) -> Next<Message> {
        let other_folder = match message {
            Message::Browse => return Next::Run(tasks::pick_folder().map(Message::Picked)),
            Message::ShowDetails => {
                let suggestion = || Field::new(rescue_folder(live).to_string_lossy());
                self.folder.get_or_insert_with(suggestion);
                return Next::Stay;
            }
            Message::Retry => None,
            Message::UseRescueFolder => Some(rescue_folder(live)),
            Message::UseTypedFolder => self
                .folder
                .as_ref()
                .and_then(|folder| tasks::typed_path(&folder.text)),
            Message::Picked(folder) => Some(folder),
        };
        // A dialog may be answered after the cause has been mended.
        if live.save_failure().is_some() {
            match other_folder {
                Some(folder) => live.move_to(&folder),
                None => live.retry(),
            }
        }
        if live.save_failure().is_none() {
            self.folder = None;
        }
        Next::Stay
    }
}

fn rescue_folder(live: &LiveSession) -> PathBuf {
    let in_use = live.rescue_folder().map(Path::to_owned);
    in_use
        .or(rescue_folders().into_iter().next())
        .unwrap_or_default()
}
