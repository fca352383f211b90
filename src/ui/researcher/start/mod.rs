//! The start screen, from which a researcher can do the whole job without a terminal.

mod error;
mod history;
mod home;
mod library;
mod prompt;
mod study;
mod tabs;
mod update;

use std::path::PathBuf;

use error::Refusal;
pub use history::remember_use;
use iced::keyboard::key::Named;
use library::Choice;
use prompt::{Prompt, Wanted};
use study::Study;
use tabs::Tab;

use crate::export::Format;
use crate::session::event::Origin;
use crate::store::Include;
use crate::ui::error::Error;
use crate::ui::input::Signal;
use crate::ui::screen::{Next, PageId, Screen, WindowState};
use crate::ui::widgets::{Button, Element, Field, Kit, Look};
use crate::ui::wording;

/// The start screen's state.
pub struct Start {
    look: Look,
    choices: Vec<Choice>,
    choices_page: i32,
    chosen: Choice,
    study: Result<Study, Refusal>,
    /// A data folder that the researcher named, which overrides the session file's.
    data: Option<PathBuf>,
    id: Field,
    tab: Tab,
    tab_page: i32,
    /// It takes the whole screen while it asks for a path.
    prompt: Option<Prompt>,
    include: Include,
    notice: Option<Notice>,
    /// An export or a report is being written.
    is_busy: bool,
}

/// A few lines at the foot of the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    News(String),
    Alert(String),
}

/// What a control of the start screen does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Choose(Choice),
    TurnChoices(i32),
    Reload,
    CopyToEdit,
    Begin(Origin),
    UseNextId,
    ShowTab(Tab),
    TurnTab(i32),
    AskFor(Wanted),
    Browse(Wanted),
    UseTypedPath,
    Picked(Wanted, PathBuf),
    CancelPrompt,
    Resume(PathBuf),
    Replay(PathBuf),
    Export(Format),
    Report,
    TogglePilots,
    /// An export or a report has been written, or has failed.
    Finished(Notice),
    /// Has the system open a file or a folder.
    OpenOutside(PathBuf),
    Demo,
    TimingTest,
}

impl Start {
    pub fn new(data: Option<PathBuf>) -> Start {
        Start::showing(history::last_study(), library::choices(), data)
    }

    fn showing(chosen: Choice, choices: Vec<Choice>, data: Option<PathBuf>) -> Start {
        Start {
            look: Look::default(),
            choices,
            choices_page: 0,
            study: Study::load(&chosen, data.as_deref()),
            chosen,
            data,
            id: Field::default(),
            tab: Tab::Trials,
            tab_page: 0,
            prompt: None,
            include: Include::default(),
            notice: None,
            is_busy: false,
        }
    }

    fn reload(&mut self) {
        self.study = Study::load(&self.chosen, self.data.as_deref());
    }
}

impl Screen for Start {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        match &self.prompt {
            Some(prompt) => prompt.view(kit),
            None => self.home(kit),
        }
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        match &self.prompt {
            Some(prompt) => prompt.buttons(),
            None => self.home_buttons(),
        }
    }

    fn update(&mut self, message: Message, _: &WindowState) -> Next<Message> {
        self.notice = None;
        self.try_update(message).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::Alert(refusal.to_string()));
            Next::Stay
        })
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let message = match signal {
            Signal::FileDropped(path) if path.is_dir() => {
                Message::Picked(Wanted::Folder, path.clone())
            }
            Signal::FileDropped(path) => Message::Picked(Wanted::SessionFile, path.clone()),
            Signal::Key(key) if key.is(Named::Escape) => Message::CancelPrompt,
            Signal::Key(key) if key.is(Named::F5) => Message::Reload,
            _ => return None,
        };
        Some(self.update(message, state))
    }

    fn page(&self) -> PageId {
        PageId::named(if self.prompt.is_some() {
            "prompt"
        } else {
            "home"
        })
    }

    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.prompt {
            Some(prompt) => Some(&mut prompt.path),
            None => Some(&mut self.id),
        }
    }

    fn cannot_open(&mut self, cause: Error) {
        self.notice = Some(Notice::Alert(wording::error(&cause)));
    }

    /// The participant may still be looking, so this shows nobody's session.
    fn come_back(&mut self, failure: Option<Error>) {
        self.id = Field::default();
        self.tab = Tab::Trials;
        self.tab_page = 0;
        self.notice = failure.map(|cause| Notice::Alert(wording::error(&cause)));
        self.reload();
    }
}

#[cfg(test)]
mod tests;
