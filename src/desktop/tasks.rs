//! Runs file dialogs and slow work for a screen, away from the window's thread.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use iced::futures::channel::oneshot;
use iced::{Task, window};
use rfd::{AsyncFileDialog, FileHandle};

use super::screen::Next;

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

/// Gives each of the files that are picked.
pub fn pick_files() -> Task<PathBuf> {
    let each = |files: Vec<FileHandle>| Task::batch(files.into_iter().map(path_of));
    dialog().then(move |dialog| Task::future(dialog.pick_files()).and_then(each))
}

pub fn pick_folder() -> Task<PathBuf> {
    dialog().then(|dialog| Task::future(dialog.pick_folder()).and_then(path_of))
}

/// Makes a file dialog that belongs to the program's window, so that it cannot get lost behind the
/// window.
fn dialog() -> Task<AsyncFileDialog> {
    window::oldest()
        .and_then(|id| window::run(id, |window| AsyncFileDialog::new().set_parent(window)))
}

fn path_of(picked: FileHandle) -> Task<PathBuf> {
    Task::done(picked.path().to_owned())
}

/// The result of background work, together with the function that applies it to a screen `S`. The
/// result travels as a message and so can be cloned, but it is applied only once.
pub struct TaskResult<S, M>(Arc<Mutex<Option<Finish<S, M>>>>);

type Finish<S, M> = Box<dyn FnOnce(&mut S) -> Next<M> + Send>;

impl<S: 'static, M: 'static> TaskResult<S, M> {
    /// Does `work` on a thread of its own, so that a network drive that hangs holds up nothing
    /// else. `finish` later applies the result to the screen.
    pub fn of<T: Send + 'static>(
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut S, T) -> Next<M> + Send + 'static,
    ) -> Task<TaskResult<S, M>> {
        in_background(move || {
            let result = work();
            let finish: Finish<S, M> = Box::new(move |screen| finish(screen, result));
            TaskResult(Arc::new(Mutex::new(Some(finish))))
        })
    }

    pub fn act_on(self, screen: &mut S) -> Next<M> {
        let finish = self.0.lock().ok().and_then(|mut finish| finish.take());
        finish.map_or(Next::Stay, |finish| finish(screen))
    }
}

impl<S, M> Clone for TaskResult<S, M> {
    fn clone(&self) -> TaskResult<S, M> {
        TaskResult(self.0.clone())
    }
}

impl<S, M> PartialEq for TaskResult<S, M> {
    fn eq(&self, other: &TaskResult<S, M>) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<S, M> fmt::Debug for TaskResult<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("TaskResult")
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
    // Background work gives no result only if it has panicked.
    Task::perform(receiver, Result::ok).and_then(Task::done)
}
