//! What a screen has done outside the window's thread: file dialogs and slow work.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use iced::futures::channel::oneshot;
use iced::{Task, window};
use rfd::{AsyncFileDialog, FileHandle};

use super::screen::Next;
use crate::base::text::trim;
use crate::files::home;

pub fn pick_session_file() -> Task<PathBuf> {
    dialog().then(|dialog| {
        let dialog = dialog.add_filter("Session files", &["toml"]);
        Task::future(dialog.pick_file()).and_then(path_of)
    })
}

pub fn pick_file_in(folder: &Path) -> Task<PathBuf> {
    let folder = folder.to_owned();
    dialog().then(move |dialog| {
        Task::future(dialog.set_directory(&folder).pick_file()).and_then(path_of)
    })
}

pub fn pick_folder() -> Task<PathBuf> {
    dialog().then(|dialog| Task::future(dialog.pick_folder()).and_then(path_of))
}

/// One that belongs to the window, and so cannot get lost behind it.
fn dialog() -> Task<AsyncFileDialog> {
    window::oldest()
        .and_then(|id| window::run(id, |window| AsyncFileDialog::new().set_parent(window)))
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

/// What a screen `S` does with the result of slow work. As a message, it can be acted on once.
pub struct Sequel<S, M>(Arc<Mutex<Option<Finish<S, M>>>>);

type Finish<S, M> = Box<dyn FnOnce(&mut S) -> Next<M> + Send>;

impl<S: 'static, M: 'static> Sequel<S, M> {
    /// Does `work` on a thread of its own, so that a share that hangs holds up nothing else.
    pub fn of<T: Send + 'static>(
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut S, T) -> Next<M> + Send + 'static,
    ) -> Task<Sequel<S, M>> {
        in_background(move || {
            let result = work();
            let finish: Finish<S, M> = Box::new(move |screen| finish(screen, result));
            Sequel(Arc::new(Mutex::new(Some(finish))))
        })
    }

    pub fn act_on(self, screen: &mut S) -> Next<M> {
        let finish = self.0.lock().ok().and_then(|mut finish| finish.take());
        finish.map_or(Next::Stay, |finish| finish(screen))
    }
}

impl<S, M> Clone for Sequel<S, M> {
    fn clone(&self) -> Sequel<S, M> {
        Sequel(self.0.clone())
    }
}

impl<S, M> PartialEq for Sequel<S, M> {
    fn eq(&self, other: &Sequel<S, M>) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<S, M> fmt::Debug for Sequel<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Sequel")
    }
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
