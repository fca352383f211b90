//! The start screen: a list of studies, and tabs for all that a lab does with the chosen study.
//! Session files and data folders are read and written only in the background, never on the
//! window's thread.

mod dialogs;
mod error;
mod frame;
mod listed;
mod online;
mod progress;
mod reading;
mod results;
mod run;
mod sessions;
mod studies;
mod study;
mod work;

use std::path::PathBuf;

use crate::engine::plan::NamedKey;
use crate::player::Needs;
use crate::player::input::Named;
use dialogs::Dialog;
use error::StartScreenError;
use iced::Task;
use online::OnlineTab;
use results::ResultsTab;
use run::RunTab;
use sessions::SessionsTab;
use study::Study;
use work::Work;

use super::overview::{self, Overview, Request};
use crate::data::preview::Excerpt;
use crate::data::studies::choice::Choice;
use crate::data::studies::history;
use crate::data::studies::library;
use crate::desktop::error::Error;
use crate::desktop::screen::{FirstTask, Launch, Next, Screen, WindowState};
use crate::desktop::tasks::TaskResult;
use crate::desktop::widgets::desk::Notice;
use crate::desktop::widgets::{Element, Kit, Look};
use crate::desktop::wording;
use crate::player::input::Signal;
use crate::player::view::Field;

/// The start screen's state.
pub struct Start {
    look: Look,
    choices: Vec<Choice>,
    chosen: Choice,
    /// The chosen study. It is `None` until it has been read from the disk.
    study: Option<Result<Study, StartScreenError>>,
    /// A data folder that was named on the command line. It overrides the data folder of every
    /// study.
    data: Option<PathBuf>,
    first: FirstTask,
    tab: Tab,
    run: RunTab,
    design: Overview,
    sessions: SessionsTab,
    results: ResultsTab,
    /// The study that is being served, if one is. It need not be the chosen study.
    online: Option<OnlineTab>,
    dialog: Option<Dialog>,
    /// The latest notice, and the tab that it belongs to. A notice shows only on its own tab,
    /// because it may name participants.
    notice: Option<(Tab, Notice)>,
    work: Work,
    /// Counts the changes of page. Adding to the count moves the keyboard focus to the page's first
    /// control.
    page: usize,
}

/// One of the start screen's tabs.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Tab {
    Run,
    Design,
    Sessions,
    Results,
    /// This tab is there only while a study is being served.
    Online,
}

/// What a control of the start screen does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    ShowTab(Tab),
    Studies(studies::Message),
    Run(run::Message),
    Design(overview::Message),
    Sessions(sessions::Message),
    Results(results::Message),
    Online(online::Message),
    Dialog(dialogs::Message),
    /// Opens a file or a folder in the program that the operating system chooses for it.
    OpenOutside(PathBuf),
    StopWaiting,
    Finished(TaskResult<Start, Message>),
}

/// The result of handling a message: what the window does next, or an error to show.
type Response = Result<Next<Message>, StartScreenError>;

impl Start {
    pub fn new(data: Option<PathBuf>, first: FirstTask) -> Start {
        Start {
            look: Look::desk(),
            choices: library::choices(),
            chosen: history::last_study(),
            study: None,
            data,
            first,
            tab: Tab::Run,
            run: RunTab::default(),
            design: Overview::default(),
            sessions: SessionsTab::default(),
            results: ResultsTab::default(),
            online: None,
            dialog: None,
            notice: None,
            work: Work::default(),
            page: 0,
        }
    }

    /// Returns the chosen study. If it could not be read, the screen is already showing why.
    fn study(&self) -> Result<&Study, StartScreenError> {
        match &self.study {
            Some(Ok(study)) => Ok(study),
            _ => Err(StartScreenError::NoStudy),
        }
    }

    fn try_update(&mut self, message: Message, state: &WindowState) -> Response {
        match message {
            Message::ShowTab(tab) => Ok(self.show_tab(tab)),
            Message::Studies(message) => self.update_studies(message),
            Message::Run(message) => self.update_run(message),
            Message::Design(message) => self.update_design(message),
            Message::Sessions(message) => self.update_sessions(message, state),
            Message::Results(message) => self.update_results(message),
            Message::Online(message) => self.update_online(message),
            Message::Dialog(message) => self.update_dialog(message),
            Message::OpenOutside(path) => Ok(self.open_outside(path)),
            Message::StopWaiting => {
                self.work.stop_waiting();
                Ok(Next::Stay)
            }
            Message::Finished(result) => Ok(result.act_on(self)),
        }
    }

    fn show_tab(&mut self, tab: Tab) -> Next<Message> {
        self.stop_reading_logs();
        self.tab = tab;
        self.page += 1;
        self.work.stop_waiting();
        // The study is read again, because another computer may have added sessions. The old list
        // shows meanwhile. The logs are scored only afterwards: on two cores, doing both at once
        // would leave no core to draw the tab.
        Next::Run(self.read_study())
    }

    fn stop_reading_logs(&mut self) {
        self.results.main.stop();
        self.sessions.sheets.stop();
    }

    fn refresh_design(&mut self) -> Task<Message> {
        let study = self.study.iter().flatten().next();
        let shown = study.filter(|_| self.tab == Tab::Design);
        let refresh = self.design.refresh(shown.map(|study| &study.protocol));
        refresh.map(Message::Design)
    }

    fn update_design(&mut self, message: overview::Message) -> Response {
        let (role, begin_at) = match (self.design.update(message), self.chosen.clone()) {
            (None, _) => return Ok(Next::Stay),
            (Some(Request::Open(role, part)), Choice::File(path)) => {
                return self.open_editor(path, Some((role, part)));
            }
            // A built-in design cannot be edited, so its parts open as previews.
            (Some(Request::Open(role, part) | Request::Preview(role, part)), _) => (role, part),
        };
        let protocol = self.study()?.protocol.clone();
        let excerpt = Excerpt::of(&protocol, &begin_at, role)?;
        Ok(Next::Open(Launch::Preview(
            Box::new(protocol),
            Box::new(excerpt),
        )))
    }

    /// Shows an error where the researcher is looking: in the open dialog, or else on the current
    /// tab. If another screen is about to open, such as a session, it gets the processor to itself.
    fn conclude(&mut self, response: Response) -> Next<Message> {
        if let Ok(Next::Open(_)) = response {
            self.stop_reading_logs();
        }
        response.unwrap_or_else(|error| {
            match &mut self.dialog {
                Some(dialog) => dialog.error = Some(error.to_string()),
                None => self.notice = Some((self.tab, Notice::Alert(error.to_string()))),
            }
            Next::Stay
        })
    }
}

impl Screen for Start {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        self.frame(kit)
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        let response = self.try_update(message, state);
        self.conclude(response)
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let is_in_table = self.tab == Tab::Sessions && self.dialog.is_none();
        let takes_files = self.dialog.as_ref().is_some_and(Dialog::takes_files);
        let message = match signal {
            Signal::FileDropped(path) if takes_files => {
                Message::Dialog(dialogs::Message::AddSource(path.clone()))
            }
            Signal::FileDropped(path) => Message::Studies(studies::Message::Dropped(path.clone())),
            Signal::Key(key) if key.is(Named::Escape) => Message::Dialog(dialogs::Message::Cancel),
            Signal::Key(key) if key.is(NamedKey::F5.into()) => Message::ShowTab(self.tab),
            Signal::Key(key) if is_in_table => Message::Sessions(sessions::Message::of_key(key)?),
            Signal::Focus(true) => {
                return Some(Next::Run(Task::batch([
                    self.read_study(),
                    self.read_import_again(),
                ])));
            }
            Signal::Frame { .. } => {
                self.online.as_mut()?.refresh(state.moment.instant);
                return Some(Next::Stay);
            }
            Signal::CloseRequested => {
                let serving = self
                    .online
                    .as_mut()
                    .map_or(Ok(()), OnlineTab::check_closable);
                let error = self.work.check_closable().and(serving).err()?;
                return Some(self.conclude(Err(error)));
            }
            _ => return None,
        };
        Some(self.update(message, state))
    }

    fn needs(&self) -> Needs {
        let online = self.online.as_ref().filter(|_| self.tab == Tab::Online);
        Needs {
            wake: online.map(OnlineTab::next_refresh),
            ..Needs::of_page("start", self.page)
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.run.id)
    }

    fn appear(&mut self) -> Task<Message> {
        let first = match std::mem::replace(&mut self.first, FirstTask::Run) {
            FirstTask::Run => return self.read_study(),
            FirstTask::NewStudy => studies::Message::New,
            FirstTask::Edit(path) => studies::Message::OpenAndEdit(path),
        };
        Task::batch([self.read_study(), Task::done(Message::Studies(first))])
    }

    fn show_saved(&mut self) {
        let words = "The session has been saved. It is listed in the Sessions tab.";
        self.notice = Some((Tab::Run, Notice::Note(words.to_owned())));
    }

    fn show_error(&mut self, cause: Error) {
        self.notice = Some((self.tab, Notice::Alert(wording::error(&cause))));
    }
}
