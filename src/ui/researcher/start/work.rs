//! The start screen's slow work, which is all that touches a folder.

use std::path::PathBuf;

use iced::Task;

use super::error::Refusal;
use super::study::Study;
use super::{Message, Response, Start};
use crate::files::OnPath;
use crate::ui::researcher::library::Choice;
use crate::ui::screen::Next;
use crate::ui::tasks::Sequel;

/// What is going on in the background.
#[derive(Default)]
pub struct Work {
    /// What the researcher is waiting for, in words.
    pub awaited: Option<&'static str>,
    /// Counts the waits, so that one that was given up has no effect when it ends.
    waits: u64,
    /// The studies that are being read, so that a share that hangs holds only one thread for each.
    being_read: Vec<Choice>,
    /// What is being read may be out of date by now.
    must_read_again: bool,
    /// Results are being written or deleted.
    pub is_busy: bool,
}

impl Work {
    pub fn stop_waiting(&mut self) {
        self.awaited = None;
        self.waits += 1;
    }
}

/// Does `work` in the background, and then has `finish` deal with its result.
pub fn later<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    finish: impl FnOnce(&mut Start, T) -> Response + Send + 'static,
) -> Task<Message> {
    let finish = |start: &mut Start, result| {
        let response = finish(start, result);
        start.conclude(response)
    };
    Sequel::of(work, finish).map(Message::Finished)
}

impl Start {
    /// The same as [`later`], for one thing at a time, which the researcher may give up on.
    pub(super) fn wait_for<T: Send + 'static>(
        &mut self,
        doing: &'static str,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
        finish: impl FnOnce(&mut Start, T) -> Response + Send + 'static,
    ) -> Next<Message> {
        if self.work.awaited.is_some() {
            return Next::Stay;
        }
        self.notice = None;
        self.work.awaited = Some(doing);
        let wait = self.work.waits;
        Next::Run(later(work, move |start, result| {
            if start.work.waits != wait {
                // It may have changed the folder all the same.
                return Ok(Next::Run(start.read_study()));
            }
            start.work.stop_waiting();
            finish(start, result?)
        }))
    }

    pub(super) fn read_study(&mut self) -> Task<Message> {
        if self.work.being_read.contains(&self.chosen) {
            self.work.must_read_again = true;
            return Task::none();
        }
        self.work.must_read_again = false;
        self.work.being_read.push(self.chosen.clone());
        let choice = self.chosen.clone();
        let data = self.data.clone();
        let read = move || (Study::read(&choice, data), choice);
        later(read, |start, (read, choice)| {
            start.work.being_read.retain(|other| *other != choice);
            if choice != start.chosen {
                return Ok(Next::Stay);
            }
            let (study, sessions) = match read {
                Ok((study, sessions)) => (Ok(study), sessions),
                Err(refusal) => (Err(refusal), vec![]),
            };
            start.study = Some(study);
            start.sessions.replace(sessions);
            let again = start.work.must_read_again.then(|| start.read_study());
            Ok(Next::Run(Task::batch(
                again.into_iter().chain([start.score_more()]),
            )))
        })
    }

    pub(super) fn open_outside(&mut self, path: PathBuf) -> Next<Message> {
        let open = move || {
            if !path.exists() {
                return Err(Refusal::Missing(path));
            }
            Ok(open::that_detached(&path).cannot("open", &path)?)
        };
        self.wait_for("Opening", open, |_, ()| Ok(Next::Stay))
    }
}
