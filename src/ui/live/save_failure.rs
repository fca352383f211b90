//! The page that shows while a session cannot be saved.

use std::path::PathBuf;

use crate::drive::LiveSession;
use crate::english::sentence;
use crate::language::Phrase;
use crate::store::{self, rescue_folders};
use crate::ui::screen::Next;
use crate::ui::tasks;
use crate::ui::widgets::{Button, Element, Field, Kit};

const ADVICE: &str = "Nothing is lost while this window is open. Mend the cause and try again, or \
                      go on in this folder:";

/// That page's state.
pub struct SaveFailurePage {
    /// Another data folder to go on in.
    pub folder: Field,
}

/// What its buttons do.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Retry,
    UseTypedFolder,
    Browse,
    Picked(PathBuf),
}

pub fn buttons() -> Vec<Button<Message>> {
    vec![
        Button::new("Try again", Message::Retry).main(),
        Button::new("Use that folder", Message::UseTypedFolder),
        Button::new("Browse…", Message::Browse),
    ]
}

impl SaveFailurePage {
    pub fn new() -> SaveFailurePage {
        let suggested = rescue_folders().into_iter().next().unwrap_or_default();
        SaveFailurePage {
            folder: Field::new(suggested.to_string_lossy()),
        }
    }

    /// The first line is for the participant, and the rest for the researcher.
    pub fn view<'a>(
        &'a self,
        kit: &Kit<'a, Message>,
        cause: &store::Error,
    ) -> Element<'a, Message> {
        let mut body = vec![
            kit.line(21.0, kit.say(Phrase::StorageProblem)),
            kit.alert(15.0, sentence(&cause.to_string())),
            kit.quiet(16.0, ADVICE).into(),
        ];
        body.extend(kit.field(&self.folder));
        kit.page(body, buttons())
    }

    pub fn update(&self, message: Message, live: &mut LiveSession) -> Next<Message> {
        let other_folder = match message {
            Message::Browse => return Next::Run(tasks::pick_folder().map(Message::Picked)),
            Message::Retry => None,
            Message::UseTypedFolder => tasks::typed_path(&self.folder.text),
            Message::Picked(folder) => Some(folder),
        };
        // A dialog may be answered after the cause has been mended.
        if live.save_failure().is_some() {
            match other_folder {
                Some(folder) => live.move_to(&folder),
                None => live.retry(),
            }
        }
        Next::Stay
    }
}
