//! What a screen has done outside the window's thread: file dialogs and slow work.

use std::path::PathBuf;

use iced::Task;
use iced::futures::channel::oneshot;
use rfd::{AsyncFileDialog, FileHandle};

use crate::home;
use crate::table::text::trim;

pub fn pick_session_file() -> Task<PathBuf> {
    let dialog = AsyncFileDialog::new().add_filter("Session files", &["toml"]);
    Task::future(dialog.pick_file()).and_then(path_of)
}

pub fn pick_folder() -> Task<PathBuf> {
    Task::future(AsyncFileDialog::new().pick_folder()).and_then(path_of)
}

fn path_of(picked: FileHandle) -> Task<PathBuf> {
    Task::done(picked.path().to_owned())
}

/// Not every Linux desktop has a dialog, so wherever one is offered a path can be typed as well.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    // Windows copies a path with quotes around it.
    let text = trim(text).trim_matches('"');
    (!text.is_empty()).then(|| home::expand(text))
}

pub fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    let (sender, receiver) = oneshot::channel();
    std::thread::spawn(move || {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "once the window has closed, nobody waits for the result"
        )]
        let _ = sender.send(work());
    });
    // There is no result only if the work panicked.
    Task::perform(receiver, Result::ok).and_then(Task::done)
}
