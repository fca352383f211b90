//! The start screen's background work, which includes everything that reads or writes a study's
//! file or its data.

use std::path::{Path, PathBuf};

use iced::Task;

use super::error::StartScreenError;
use super::study::Study;
use super::{Message, Response, Start, Tab};
use crate::data::studies::choice::Choice;
use crate::desktop::screen::Next;
use crate::desktop::tasks::TaskResult;
use crate::desktop::widgets::desk::Notice;
use crate::files::OnPath;

/// The state of the start screen's background work.
#[derive(Default)]
pub struct Work {
    /// What the researcher is waiting for, in words.
    pub awaited: Option<&'static str>,
    /// Counts the waits, so that the result of a wait that the researcher has cancelled can be
    /// ignored.
    waits: u64,
    /// Counts the changes of data folder, so that a result that was read from an earlier folder can
    /// be ignored.
    pub folder_changes: u64,
    /// The studies that are being read now. None is read twice at once, so a network drive that
    /// hangs blocks only one thread for each.
    being_read: Vec<ReadRequest>,
    /// True if the study may have changed since the read that is under way began.
    must_read_again: bool,
    job: Option<Job>,
}

/// Identifies one read of a study: which study, and which of the data folders that it has had.
#[derive(Clone, PartialEq)]
struct ReadRequest {
    choice: Choice,
    folder_changes: u64,
}

/// An export, a report, a collection, a withdrawal or a test of markers that is under way.
#[derive(Default)]
struct Job {
    has_held_window_open: bool,
}

impl Work {
    /// Fails if a job is under way. An export that ran during a withdrawal would write the
    /// withdrawn person's rows again. A job that ran during a session would take processor time,
    /// and a report would open over the participant's screen.
    pub fn check_idle(&self) -> Result<(), StartScreenError> {
        match self.job {
            Some(_) => Err(StartScreenError::Busy),
            None => Ok(()),
        }
    }

    /// Fails the first time that the window is closed while a job is under way. The second time it
    /// succeeds, because the job may be stuck on a network drive.
    pub fn check_closable(&mut self) -> Result<(), StartScreenError> {
        match &mut self.job {
            Some(job) if !job.has_held_window_open => {
                job.has_held_window_open = true;
                Err(StartScreenError::BusyAtClosing)
            }
            _ => Ok(()),
        }
    }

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
    TaskResult::of(work, finish).map(Message::Finished)
}

/// Opens a page that has just been written.
pub fn open_in_browser(page: &Path) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "the notice names the file, for a machine that has no browser to open it"
    )]
    let _ = open::that_detached(page);
}

impl Start {
    /// Works like [`later`], but shows what the researcher is waiting for and lets them cancel. It
    /// does nothing while another wait is under way.
    pub(super) fn wait_for<T: Send + 'static>(
        &mut self,
        doing: &'static str,
        work: impl FnOnce() -> Result<T, StartScreenError> + Send + 'static,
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
                // The cancelled work may still have changed the data folder.
                return Ok(Next::Run(start.read_study()));
            }
            start.work.stop_waiting();
            finish(start, result?)
        }))
    }

    /// Runs `work` in the background as a job, and shows the notice that it returns on `tab`.
    pub(super) fn run_job(
        &mut self,
        tab: Tab,
        work: impl FnOnce() -> Notice + Send + 'static,
    ) -> Response {
        self.run_job_then(tab, work, move |start, notice| {
            start.notice = Some((tab, notice));
        })
    }

    /// Runs `work` in the background as a job, and then has `finish` show its result.
    pub(super) fn run_job_then<T: Send + 'static>(
        &mut self,
        tab: Tab,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut Start, T) + Send + 'static,
    ) -> Response {
        self.work.check_idle()?;
        self.work.job = Some(Job::default());
        self.notice = Some((tab, Notice::Note("Working…".into())));
        Ok(Next::Run(later(work, move |start, result| {
            start.work.job = None;
            start.notice = None;
            finish(start, result);
            Ok(Next::Run(start.read_study()))
        })))
    }

    fn current_request(&self) -> ReadRequest {
        ReadRequest {
            choice: self.chosen.clone(),
            folder_changes: self.work.folder_changes,
        }
    }

    pub(super) fn read_study(&mut self) -> Task<Message> {
        let request = self.current_request();
        if self.work.being_read.contains(&request) {
            self.work.must_read_again = true;
            return Task::none();
        }
        self.work.must_read_again = false;
        self.work.being_read.push(request.clone());
        let data = self.data.clone();
        let read = move || (Study::read(&request.choice, data), request);
        later(read, |start, (read, request)| {
            start.work.being_read.retain(|other| *other != request);
            if request != start.current_request() {
                return Ok(Next::Stay);
            }
            let (study, sessions) = match read {
                Ok((study, sessions)) => (Ok(study), sessions),
                Err(error) => (Err(error), vec![]),
            };
            start.study = Some(study);
            start.sessions.replace(sessions);
            let again = start.work.must_read_again.then(|| start.read_study());
            let of_tabs = [
                start.score_more(),
                start.refresh_sheet(),
                start.refresh_main_results(),
                start.refresh_design(),
            ];
            Ok(Next::Run(Task::batch(again.into_iter().chain(of_tabs))))
        })
    }

    pub(super) fn open_outside(&mut self, path: PathBuf) -> Next<Message> {
        let open = move || {
            if !path.exists() {
                return Err(StartScreenError::Missing(path));
            }
            Ok(open::that_detached(&path).cannot("open", &path)?)
        };
        self.wait_for("Opening", open, |_, ()| Ok(Next::Stay))
    }
}
