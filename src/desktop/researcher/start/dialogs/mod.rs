//! The dialogs that open over the start screen.

mod collect;
mod import;
mod new_study;
mod package;
mod prompt;
mod result;
mod withdrawal;

use std::path::PathBuf;

use collect::Picker;
use iced::{Fill, Task};
use package::Packaging;
pub use prompt::Prompt;
use result::ResultView;

use super::{Response, Start, StartScreenError};
use crate::base::english::sentence;
use crate::desktop::screen::Next;
use crate::desktop::typed_path;
use crate::desktop::widgets::desk::{self, FIRST, Notice, Press, text};
use crate::desktop::widgets::{Action, Element, Kit};
use crate::results::withdrawal::Withdrawal;
use crate::web::package::Target;

/// An open dialog.
pub struct Dialog {
    subject: Subject,
    boxes: Vec<LabelledBox>,
    /// Why the researcher's answer was not accepted.
    pub error: Option<String>,
}

enum Subject {
    Prompt(Prompt),
    NewStudy(Box<new_study::Gallery>),
    Withdrawal(Box<Withdrawal>),
    Package(Box<Packaging>),
    Collect(Collecting),
    Import(Box<import::Importing>),
    Result(Box<ResultView>),
}

/// What to collect.
#[derive(Clone, Debug, Default, PartialEq)]
struct Collecting {
    /// The files and folders that have been picked or dropped.
    sources: Vec<PathBuf>,
    not_withdrawn: Vec<String>,
}

struct LabelledBox {
    label: &'static str,
    text: String,
    /// For a box that takes a path, the function that opens the system's file dialog.
    browse: Option<fn() -> Task<PathBuf>>,
    /// The texts to choose from. If there are any, they stand in place of the box.
    options: Vec<String>,
}

/// What a control of a dialog does. Each number is the index of one of the dialog's boxes.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Type(usize, String),
    Browse(usize),
    ChooseDesign(&'static str),
    RunDesignAsItIs,
    ChooseTarget(Target),
    PickSources(Picker),
    AddSource(PathBuf),
    Import(import::Message),
    OpenFolder,
    Confirm,
    Cancel,
}

impl LabelledBox {
    fn new(label: &'static str, text: impl ToString) -> LabelledBox {
        LabelledBox {
            label,
            text: text.to_string(),
            browse: None,
            options: vec![],
        }
    }

    fn with_browser(self, browse: fn() -> Task<PathBuf>) -> LabelledBox {
        LabelledBox {
            browse: Some(browse),
            ..self
        }
    }
}

impl Dialog {
    fn new(subject: Subject, boxes: Vec<LabelledBox>) -> Dialog {
        Dialog {
            subject,
            boxes,
            error: None,
        }
    }

    pub fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let height = kit.viewport.size.height;
        match &self.subject {
            Subject::Prompt(prompt) => prompt.view(self.form()),
            Subject::NewStudy(gallery) => gallery.view(
                self.form(),
                iced::Size::new(kit.viewport.size.width, height),
            ),
            Subject::Withdrawal(withdrawal) => withdrawal::view(withdrawal, self.form(), height),
            Subject::Package(packaging) => packaging.view(self.form()),
            Subject::Collect(collecting) => collecting.view(self.form()),
            Subject::Import(importing) => importing.view(kit, self.form()),
            Subject::Result(result) => result.view(self.form(), height),
        }
    }

    /// Lays out the dialog's text boxes, and any error below them.
    fn form<'a>(&self) -> Element<'a, Message> {
        let mut lines = Vec::new();
        for (index, own) in self.boxes.iter().enumerate() {
            let mut input = desk::line_box("", &own.text, move |text| Message::Type(index, text))
                .on_submit(Action::Screen(Message::Confirm));
            if index == 0 {
                input = input.id(FIRST);
            }
            let option = |name: &String| {
                Press::option(name, *name == own.text, Message::Type(index, name.clone())).into()
            };
            let control = match own.options[..] {
                [] => input.into(),
                _ => desk::row(own.options.iter().map(option)).wrap().into(),
            };
            let mut parts = vec![text(own.label).width(100).into(), control];
            parts.extend(
                own.browse
                    .map(|_| Press::labelled("Browse…", Message::Browse(index)).into()),
            );
            lines.push(desk::row(parts).into());
        }
        lines.extend(
            self.error
                .iter()
                .map(|error| Notice::Alert(sentence(error)).view()),
        );
        desk::column(8, lines).width(Fill).into()
    }
}

fn cancel<'a>() -> Press<'a, Message> {
    Press::labelled("Cancel", Message::Cancel)
}

impl Start {
    pub(super) fn ask(&mut self, dialog: Dialog) -> Next<super::Message> {
        self.dialog = Some(dialog);
        self.notice = None;
        self.page += 1;
        Next::Stay
    }

    fn close_dialog(&mut self) {
        self.dialog = None;
        self.page += 1;
    }

    pub(super) fn update_dialog(&mut self, message: Message) -> Response {
        if message == Message::Cancel {
            self.work.stop_waiting();
            self.close_dialog();
        }
        let Some(dialog) = &mut self.dialog else {
            return Ok(Next::Stay);
        };
        dialog.error = None;
        let typed: Vec<String> = dialog.boxes.iter().map(|own| own.text.clone()).collect();
        match (message, &mut dialog.subject) {
            (Message::Type(index, text), _) => {
                if let Some(own) = dialog.boxes.get_mut(index) {
                    own.text = text;
                }
            }
            (Message::Browse(index), _) => {
                if let Some(browse) = dialog.boxes.get(index).and_then(|own| own.browse) {
                    let fill_in =
                        move |path: PathBuf| Message::Type(index, path.display().to_string());
                    return Ok(Next::Run(browse().map(fill_in).map(super::Message::Dialog)));
                }
            }
            (Message::ChooseDesign(name), Subject::NewStudy(gallery)) => {
                gallery.chosen = new_study::design_called(name);
                self.page += 1;
                return Ok(Next::Run(self.prepare_cards()));
            }
            (Message::RunDesignAsItIs, Subject::NewStudy(gallery)) => {
                let design = gallery.chosen;
                return Ok(self.run_as_it_is(design));
            }
            (Message::Confirm, Subject::NewStudy(gallery)) => {
                let design = gallery.chosen;
                return self.create_study(design, &typed);
            }
            (Message::Confirm, Subject::Prompt(prompt)) => {
                let prompt = prompt.clone();
                return self.take_answer(prompt, &typed);
            }
            (Message::Confirm, Subject::Withdrawal(withdrawal)) => {
                let confirmed = (**withdrawal).clone();
                return self.withdraw(confirmed);
            }
            (Message::ChooseTarget(target), Subject::Package(packaging)) => {
                dialog.boxes = packaging.choose(target);
            }
            (Message::Confirm, Subject::Package(packaging)) => {
                let (file, target) = packaging.file_and_target();
                return self.package(file, target, &typed);
            }
            (Message::PickSources(picker), _) => {
                let picked = picker.open().map(Message::AddSource);
                return Ok(Next::Run(picked.map(super::Message::Dialog)));
            }
            (Message::AddSource(path), Subject::Collect(collecting)) => {
                collecting.sources.push(path);
            }
            (Message::AddSource(path), Subject::Import(_)) => {
                return self.update_import(import::Message::Add(path));
            }
            (Message::Confirm, Subject::Collect(collecting)) => {
                let collecting = collecting.clone().with_typed(&typed[0])?;
                return self.collect(collecting);
            }
            (Message::Confirm, Subject::Result(result)) => {
                if let Some(collecting) = result.with_those_in_doubt.clone() {
                    return self.collect(collecting);
                }
            }
            (Message::Import(message), _) => return self.update_import(message),
            (Message::Confirm, Subject::Import(_)) => {}
            (Message::OpenFolder, Subject::Result(result)) => {
                if let Some(folder) = result.folder.clone() {
                    return Ok(self.open_outside(folder));
                }
            }
            // The dialog has been closed, or the message is from another that has been.
            (
                Message::ChooseDesign(_)
                | Message::RunDesignAsItIs
                | Message::ChooseTarget(_)
                | Message::AddSource(_)
                | Message::OpenFolder
                | Message::Cancel,
                _,
            ) => {}
        }
        Ok(Next::Stay)
    }
}

fn typed_path(name: &'static str, text: &str) -> Result<PathBuf, StartScreenError> {
    typed_path::typed_path(text).ok_or(StartScreenError::Typed(name, "is empty".into()))
}
