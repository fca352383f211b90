//! What a screen has done outside the window: file dialogs and slow work.

use std::path::PathBuf;

use iced::Task;
use iced::futures::channel::oneshot;

use super::{Action, Next};
use crate::home;
use crate::table::text::trim;
use crate::ui::app::Message;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    SessionFile,
    Folder,
}

/// Not every Linux desktop has a dialog, so wherever this is offered a path can be typed as well.
pub fn browse<A: Into<Action>>(
    wanted: Wanted,
    picked: impl Fn(PathBuf) -> A + Send + 'static,
) -> Next {
    let dialog = rfd::AsyncFileDialog::new();
    let choice = match wanted {
        Wanted::SessionFile => {
            Task::future(dialog.add_filter("Session files", &["toml"]).pick_file())
        }
        Wanted::Folder => Task::future(dialog.pick_folder()),
    };
    Next::Do(choice.map(move |file| {
        file.map_or(Message::Poke, |file| {
            Message::Action(picked(file.path().to_owned()).into())
        })
    }))
}

/// Windows copies a path with quotes around it.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let text = trim(text).trim_matches('"');
    (!text.is_empty()).then(|| home::expand(text))
}

/// Runs slow work off the window's thread.
pub fn in_background<A: Into<Action> + Send + 'static>(
    work: impl FnOnce() -> A + Send + 'static,
) -> Next {
    let (tell, done) = oneshot::channel();
    std::thread::spawn(move || tell.send(work()).is_ok());
    Next::Do(Task::perform(done, |done| {
        done.map_or(Message::Poke, |action| Message::Action(action.into()))
    }))
}
