//! The study editor. It shows a [`Draft`], and checks and saves the draft in the background.

mod checking;
mod colours;
mod control;
mod field;
mod form;
mod form_view;
mod frame;
mod live_preview;
mod outline;
mod problem;
mod saving;
mod update;

use std::path::PathBuf;

use crate::player::input::Named;
use checking::Checking;
use form::{Form, Section};
use iced::Task;
use iced::widget::text_editor::{self};
use live_preview::LivePreview;
use outline::Outline;
use saving::{Afterwards, Saver};
use uuid::Uuid;

use super::overview::{self, Overview};
use crate::data::editing::{Recovered, SessionFile};
use crate::desktop::error::Error;
use crate::desktop::error::ScreenResult;
use crate::desktop::renderer::Content;
use crate::desktop::screen::{Next, Screen, WindowState};
use crate::desktop::tasks::TaskResult;
use crate::desktop::widgets::desk::Notice;
use crate::desktop::widgets::{Element, Kit, Look};
use crate::desktop::wording;
use crate::player::Needs;
use crate::player::input::{Shortcut, Signal};
use crate::study::Role;
use crate::study::draft::{Address, Draft, DraftChange, PreviewStart};

/// The editor's state.
pub struct Editor {
    /// Identifies this editor, so that it ignores the results of background work that an earlier
    /// editor began.
    id: Uuid,
    look: Look,
    file: SessionFile,
    draft: Draft,
    view: View,
    outline: Outline,
    form: Form,
    live_preview: LivePreview,
    overview: Overview,
    /// The content of the Text view's box. It is kept up to date only while that view is showing.
    text: Content,
    checking: Checking,
    saver: Saver,
    role: Role,
    notice: Option<Notice>,
    /// Counts the changes of page. Adding to the count moves the keyboard focus to the page's first
    /// control.
    page: usize,
}

/// One of the editor's tabs.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum View {
    Form,
    Overview,
    Text,
}

/// What a control of the editor does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Show(View),
    Select(Address),
    Change(DraftChange),
    /// An edit or a cursor movement in a form's box that has several lines.
    EditLines(Address, text_editor::Action),
    EditText(text_editor::Action),
    Search(String),
    /// Shows or hides the less usual fields of a topic.
    Fold(Section),
    Browse(Address),
    /// Asks for a picture to put in the text of a page.
    AddPicture(Address),
    Undo,
    Redo,
    OutlineScrolled(f32),
    ProblemsScrolled(f32),
    Overview(overview::Message),
    GoToFaultOrWarning,
    NextRole,
    Preview,
    Saving(saving::Message),
    Finished(TaskResult<Editor, Message>),
}

impl Editor {
    /// Opens the editor on a file. `data`, if given, overrides the study's own data folder.
    pub fn new(file: SessionFile, recovered: Option<Recovered>, data: Option<PathBuf>) -> Editor {
        let mut draft = Draft::new(file.text());
        let notice = match recovered {
            Some(Recovered::Text(text)) => {
                draft.set_text(&text, false);
                Some(
                    "Your unsaved changes from last time have been restored. Press Undo to discard them."
                        .to_owned(),
                )
            }
            Some(Recovered::SetAside(path)) => Some(format!(
                "You had unsaved changes last time, but the file has been changed since. \
                 Your version has been kept as {}",
                path.display()
            )),
            None => file.encoding_warning(),
        };
        let mut editor = Editor {
            id: Uuid::new_v4(),
            look: Look::desk(),
            file,
            draft,
            view: View::Form,
            outline: Outline::default(),
            form: Form::default(),
            live_preview: LivePreview::default(),
            overview: Overview::default(),
            text: Content::new(),
            checking: Checking::new(data),
            saver: Saver::default(),
            role: Role::FIRST,
            notice: notice.map(Notice::Warning),
            page: 0,
        };
        editor.refresh();
        editor
    }

    /// Selects the part at which a preview would begin.
    pub fn opened_at(mut self, place: Option<(Role, PreviewStart)>) -> Editor {
        if let (Some((role, begin_at)), Some(document)) = (place, self.draft.document()) {
            self.role = role;
            self.draft.select(&begin_at.part(document, role.group));
            self.refresh();
        }
        self
    }

    /// Rebuilds the outline, the form and the Text view from the draft.
    fn refresh(&mut self) {
        match self.draft.document() {
            Some(document) => {
                self.outline.refresh(document, self.draft.selected());
                self.form.refresh(document, self.draft.selected());
            }
            None => self.view = View::Text,
        }
        if self.view == View::Text {
            self.text = Content::with_text(self.draft.text());
        }
    }

    /// Does `work` in the background, and then has `finish` deal with its result.
    fn later<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut Editor, T) -> Next<Message> + Send + 'static,
    ) -> Task<Message> {
        let id = self.id;
        let finish = move |editor: &mut Editor, result| {
            if editor.id == id {
                finish(editor, result)
            } else {
                Next::Stay
            }
        };
        TaskResult::of(work, finish).map(Message::Finished)
    }

    fn refuse(&mut self, cause: impl ToString) -> Next<Message> {
        self.notice = Some(Notice::Alert(cause.to_string()));
        Next::Stay
    }
}

impl Screen for Editor {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        self.frame(kit)
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        self.respond(message, state)
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let message = match signal {
            Signal::CloseRequested => Message::Saving(saving::Message::Close(Afterwards::Quit)),
            Signal::Key(key) if key.is(Named::Escape) => Message::Saving(saving::Message::Cancel),
            _ if self.saver.is_asking() => return None,
            Signal::Focus(true) => return Some(Next::Run(self.look_for_outside_edit())),
            Signal::Shortcut(Shortcut::Save) => {
                Message::Saving(saving::Message::Save(Afterwards::Stay))
            }
            Signal::Shortcut(Shortcut::Undo) => Message::Undo,
            Signal::Shortcut(Shortcut::Redo) => Message::Redo,
            _ => return None,
        };
        Some(self.respond(message, state))
    }

    fn needs(&self) -> Needs {
        Needs::of_page("editor", self.page)
    }

    fn appear(&mut self) -> Task<Message> {
        self.check()
    }

    fn show_error(&mut self, cause: Error) {
        self.refuse(wording::error(&cause));
    }

    /// Keeps a recovery copy of any unsaved work. The editor closes with unsaved work only when the
    /// operating system tells the program to end.
    fn close(&mut self, _: &WindowState) -> ScreenResult {
        self.file.keep_unsaved(self.draft.text());
        None
    }
}
