//! The list of studies at the side, and choosing, opening and editing one.

use std::path::{Path, PathBuf};

use iced::widget::container;
use iced::{Fill, Task, padding};

use super::dialogs::{Dialog, Prompt};
use super::sessions::SessionsTab;
use super::work::later;
use super::{Response, Start, Tab};
use crate::data::data_folders;
use crate::data::editing::SessionFile;
use crate::data::studies::choice::Choice;
use crate::data::studies::history;
use crate::data::studies::library;
use crate::desktop::screen::{Launch, Next};
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Press, quiet, text};
use crate::engine::plan::Skin;
use crate::engine::tower::Problem;
use crate::files::{absolute, read_limited};
use crate::player::screens::demo;
use crate::study::draft::PreviewStart;
use crate::study::{self, DEFAULT_DATA, MAX_BYTES, Role, templates};

pub const WIDTH: f32 = 216.0;

/// What a control does to the list of studies, or to the chosen study as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Choose(Choice),
    New,
    AskForFile,
    /// A session file or a data folder has been dropped on the window.
    Dropped(PathBuf),
    OpenAndEdit(PathBuf),
    Edit,
    RemoveFromList(PathBuf),
    Import,
    Demo,
    TimingTest,
}

impl Start {
    pub(super) fn studies_view<'a>(&self) -> Element<'a, Message> {
        let entry = |choice: &Choice| {
            let place = match choice {
                Choice::BuiltIn(_) => "Built in".to_owned(),
                Choice::File(path) => {
                    // A folder with the study's own name is skipped, because naming it would add
                    // nothing.
                    let mut folders = path.ancestors().skip(1).filter_map(Path::file_name);
                    let folder = folders.find(|&name| Some(name) != path.file_stem());
                    format!("In {}", folder.unwrap_or_default().display())
                }
            };
            let lines = [text(choice.name()), quiet(place)].map(|line| desk::one_line(line).into());
            let lines = desk::column(0, lines).padding(padding::vertical(4).horizontal(10));
            Press::row(
                lines,
                *choice == self.chosen,
                Message::Choose(choice.clone()),
            )
            .into()
        };
        let buttons = |buttons: [(&str, Message); 2]| {
            desk::row(buttons.map(|(label, message)| Press::labelled(label, message).into())).into()
        };
        let parts = [
            desk::heading("Hanoi Lab").into(),
            buttons([("New study", Message::New), ("Open…", Message::AskForFile)]),
            Press::labelled("Import moves…", Message::Import).into(),
            desk::scrolled(desk::column(2, self.choices.iter().map(entry)))
                .height(Fill)
                .into(),
            buttons([
                ("Demo", Message::Demo),
                ("Test timing", Message::TimingTest),
            ]),
        ];
        desk::side(container(desk::column(12, parts)).padding(12), WIDTH)
    }

    pub(super) fn update_studies(&mut self, message: Message) -> Response {
        Ok(match message {
            Message::Choose(choice) => Next::Run(self.choose(choice)),
            Message::New => self.ask_for_new_study(templates::BLANK.name.to_owned()),
            Message::AskForFile => self.ask(Dialog::prompt(Prompt::SessionFile)),
            Message::Dropped(path) => self.use_dropped(path),
            Message::OpenAndEdit(path) => self.open_editor(absolute(&path), None)?,
            Message::Edit => match self.chosen.clone() {
                Choice::File(path) => self.open_editor(path, None)?,
                Choice::BuiltIn(design) => self.ask_for_new_study(design),
            },
            Message::RemoveFromList(path) => {
                library::remove(&path);
                self.choices = library::choices();
                Next::Run(self.choose(Choice::default()))
            }
            Message::Import => self.ask_for_tables(),
            Message::Demo => Next::Open(Launch::Demo {
                problem: Problem::classic(demo::USUAL_DISKS),
                skin: Skin::Disks,
                language: "en".to_owned(),
            }),
            Message::TimingTest => self.test_timing()?,
        })
    }

    pub(super) fn choose(&mut self, choice: Choice) -> Task<super::Message> {
        self.switch_to(choice);
        self.read_study()
    }

    /// Makes a study the chosen one, without reading it yet.
    pub(super) fn switch_to(&mut self, choice: Choice) {
        if choice != self.chosen {
            self.forget_study();
        }
        if !self.choices.contains(&choice) {
            self.choices.push(choice.clone());
        }
        self.chosen = choice;
        self.dialog = None;
        self.notice = None;
        self.page += 1;
        self.work.stop_waiting();
    }

    /// Drops all that has been read or chosen for one study's sessions in one data folder.
    fn forget_study(&mut self) {
        self.study = None;
        self.run.forget_choices();
        self.sessions = SessionsTab::default();
        self.results.forget_study();
    }

    /// Adds a session file to the list and chooses it. The start screen will open on that study
    /// next time.
    pub(super) fn open_file(&mut self, path: PathBuf) -> Next<super::Message> {
        let open = move || {
            let path = absolute(&path);
            // A file that has faults is still listed, so that it can be edited.
            read_limited(&path, MAX_BYTES).map_err(study::Error::from)?;
            Ok(list_file(path))
        };
        self.wait_for("Opening", open, |start, choice| {
            start.choices = library::choices();
            Ok(Next::Run(start.choose(choice)))
        })
    }

    /// Opens the timing test, unless a background job is running, which would distort the result.
    fn test_timing(&mut self) -> Response {
        self.work.check_idle()?;
        let known = self.study().ok().map(|study| study.data.clone());
        let find_folder =
            move || Ok(known.unwrap_or_else(|| library::working_folder().join(DEFAULT_DATA)));
        Ok(self.wait_for("Opening", find_folder, |_, data| {
            Ok(Next::Open(Launch::TimingTest {
                data,
                closes_itself: false,
            }))
        }))
    }

    /// Opens the editor, unless a background job is running. The editor can close the window, which
    /// would cut the job short.
    pub(super) fn open_editor(
        &mut self,
        path: PathBuf,
        at: Option<(Role, PreviewStart)>,
    ) -> Response {
        self.work.check_idle()?;
        let open = move || {
            let file = SessionFile::open(&path)?;
            let recovered = file.recover()?;
            Ok((list_file(path), file, recovered))
        };
        Ok(
            self.wait_for("Opening", open, move |start, (choice, file, recovered)| {
                start.choices = library::choices();
                start.tab = Tab::Run;
                start.dialog = None;
                // The study is read again when the editor is closed.
                start.forget_study();
                start.chosen = choice;
                let data = start.data.clone();
                Ok(Next::Open(Launch::Editor {
                    file,
                    recovered,
                    data,
                    at,
                }))
            }),
        )
    }

    fn ask_for_new_study(&mut self, design: String) -> Next<super::Message> {
        let find_folder = || Ok(library::working_folder());
        self.wait_for("Opening", find_folder, move |start, folder| {
            start.ask(Dialog::new_study(&design, &folder));
            Ok(Next::Run(start.prepare_cards()))
        })
    }

    fn use_dropped(&mut self, path: PathBuf) -> Next<super::Message> {
        let look = move || Ok((path.is_dir(), path));
        self.wait_for("Opening", look, |start, (is_folder, path)| {
            if is_folder {
                start.use_data_folder(path)
            } else {
                Ok(start.open_file(path))
            }
        })
    }

    pub(super) fn use_data_folder(&mut self, folder: PathBuf) -> Response {
        let protocol = self.study()?.protocol.clone();
        history::remember(&self.chosen, &protocol, &folder);
        let leave_others = move || data_folders::leave_others(&protocol, &folder);
        let leaving = later(leave_others, |_, ()| Ok(Next::Stay));
        self.work.folder_changes += 1;
        self.data = None;
        self.forget_study();
        Ok(Next::Run(Task::batch([
            leaving,
            self.choose(self.chosen.clone()),
        ])))
    }
}

/// Adds a file to the list of studies. If it has no faults, it also becomes the study that was last
/// used.
fn list_file(path: PathBuf) -> Choice {
    library::add(&path);
    let choice = Choice::File(path);
    if let Ok(protocol) = choice.load() {
        library::remember(&choice, &protocol);
    }
    choice
}
