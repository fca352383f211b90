//! The dialog that packages the chosen study.

use std::path::{Path, PathBuf};

use super::result::ResultView;
use super::{Dialog, LabelledBox, Message, Subject, cancel, typed_path};
use crate::base::english::sentence;
use crate::base::text::trim;
use crate::data::studies::choice::Choice;
use crate::desktop::researcher::start::{Response, Start, StartScreenError};
use crate::desktop::tasks;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Notice, Press, PressStyle, quiet, text};
use crate::study::Protocol;
use crate::web::package::{self, Request, Target};

const TARGETS: [(Target, &str, &str); 3] = [
    (
        Target::Jatos,
        "For JATOS",
        "An archive to import into your university's JATOS. People take part by its link, and the \
         groups are balanced.",
    ),
    (
        Target::Page,
        "As one page",
        "One HTML file to send to a class, or to put on a course site. Each person hands in a small \
         file at the end. Groups are drawn at random.",
    ),
    (
        Target::Station,
        "For lab computers",
        "A folder for each computer, with its own IDs. The computers need no shared drive, and the \
         groups are balanced.",
    ),
];

/// The study that is about to be packaged, and for what.
pub struct Packaging {
    file: PathBuf,
    protocol: Protocol,
    target: Target,
}

impl Packaging {
    /// Chooses a target, and returns the dialog's boxes for it.
    pub(super) fn choose(&mut self, target: Target) -> Vec<LabelledBox> {
        self.target = target;
        let usual = self
            .file
            .with_file_name(target.file_name(&self.protocol.study));
        let mut boxes =
            vec![LabelledBox::new("Save as", usual.display()).with_browser(tasks::pick_folder)];
        if target == Target::Station {
            boxes.push(LabelledBox::new("Computers", 3));
        }
        boxes
    }

    pub(super) fn view<'a>(&self, form: Element<'a, Message>) -> Element<'a, Message> {
        let option = |(target, label, _)| {
            Press::option(label, target == self.target, Message::ChooseTarget(target)).into()
        };
        let mut lines = vec![desk::row(TARGETS.map(option)).into()];
        let chosen = TARGETS.iter().filter(|(target, ..)| *target == self.target);
        lines.extend(chosen.map(|(_, _, about)| text(about).into()));
        let obstacles = package::obstacles(&self.protocol, self.target);
        let is_possible = obstacles.is_empty();
        if is_possible {
            lines.push(form);
        } else {
            let target = self.target;
            let error = package::Error::Unfit { target, obstacles };
            lines.push(Notice::Alert(sentence(&error.to_string())).view());
        }
        lines.push(
            quiet("When people have taken part, press Collect to bring their sessions back.")
                .into(),
        );
        let confirm = Press::labelled("Package", Message::Confirm).style(PressStyle::Main);
        let buttons = vec![confirm.enabled(is_possible), cancel()];
        desk::dialog("Package the study", 680.0, desk::column(12, lines), buttons)
    }

    pub(super) fn file_and_target(&self) -> (PathBuf, Target) {
        (self.file.clone(), self.target)
    }
}

impl Start {
    pub(in crate::desktop::researcher::start) fn ask_about_package(&mut self) -> Response {
        let Choice::File(file) = self.chosen.clone() else {
            return Err(package::Error::BuiltIn.into());
        };
        let mut packaging = Packaging {
            file,
            protocol: self.study()?.protocol.clone(),
            target: Target::Jatos,
        };
        let boxes = packaging.choose(Target::Jatos);
        Ok(self.ask(Dialog::new(Subject::Package(Box::new(packaging)), boxes)))
    }

    pub(super) fn package(&mut self, file: PathBuf, target: Target, typed: &[String]) -> Response {
        // A bare name goes beside the session file, and not wherever the program was started.
        let folder = file.parent().unwrap_or(Path::new(""));
        let out = folder.join(typed_path("the path", &typed[0])?);
        let not_a_number =
            |_| StartScreenError::Typed("the number of computers", "must be a whole number".into());
        let stations = typed
            .get(1)
            .map_or(Ok(0), |count| trim(count).parse().map_err(not_a_number))?;
        let choice = self.chosen.clone();
        let write = move || {
            // The file may have been edited since it was shown.
            let protocol = &choice.load()?;
            let request = Request {
                file: &file,
                protocol,
                target,
                out: &out,
                stations,
            };
            let package = package::write(&request)?;
            let folder = if out.is_dir() {
                Some(&*out)
            } else {
                out.parent()
            };
            Ok(ResultView {
                title: "The study has been packaged",
                lines: package.written,
                notes: package.notes,
                folder: folder.map(PathBuf::from),
                ..ResultView::default()
            })
        };
        Ok(self.wait_for("Packaging", write, |start, result| {
            Ok(start.show_result(result))
        }))
    }
}
