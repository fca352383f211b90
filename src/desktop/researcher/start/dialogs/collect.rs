//! The dialog that collects sessions into the chosen study.

use std::path::PathBuf;

use iced::Task;

use super::result::ResultView;
use super::{Collecting, Dialog, LabelledBox, Message, Subject, cancel, typed_path};
use crate::base::english::{counted, listed};
use crate::data::collect::{self, Outcome, Request};
use crate::data::studies::library;
use crate::desktop::researcher::start::{self, Response, Start, StartScreenError, Tab};
use crate::desktop::screen::Next;
use crate::desktop::tasks;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Notice, Press, PressStyle, quiet, text};

/// The dialog lists the names of at most this many of the chosen files and folders.
const MAX_NAMED: usize = 4;

const ABOUT: &str = "Add the sessions from JATOS's results, from files that were handed in, or from \
                     another computer's folder. Folders and zip archives are searched as they are, \
                     and collecting twice does no harm.";

impl Collecting {
    pub(super) fn view<'a>(&self, form: Element<'a, Message>) -> Element<'a, Message> {
        let pickers = [
            Press::labelled("Choose files…", Message::PickSources(Picker::Files)).into(),
            Press::labelled("Choose a folder…", Message::PickSources(Picker::Folder)).into(),
            quiet("Or drag them onto this window.").into(),
        ];
        let mut lines = vec![text(ABOUT).into(), desk::row(pickers).into()];
        if !self.sources.is_empty() {
            let names = self.sources.iter().take(MAX_NAMED);
            let names =
                Vec::from_iter(names.map(|path| path.file_name().unwrap_or_default().display()));
            let more = if self.sources.len() > MAX_NAMED {
                ", …"
            } else {
                ""
            };
            let count = counted(self.sources.len(), "source");
            lines.push(text(format!("{count}: {}{more}", listed(&names, ", "))).into());
        }
        lines.push(form);
        let confirm = Press::labelled("Collect", Message::Confirm).style(PressStyle::Main);
        desk::dialog(
            "Collect sessions",
            680.0,
            desk::column(12, lines),
            vec![confirm, cancel()],
        )
    }

    /// Adds the path that has been typed, which is needed only if there is no other source.
    pub(super) fn with_typed(mut self, typed: &str) -> Result<Collecting, StartScreenError> {
        match typed_path("the path", typed) {
            Ok(path) => self.sources.push(path),
            Err(empty) if self.sources.is_empty() => return Err(empty),
            Err(_) => {}
        }
        Ok(self)
    }
}

/// One of the system's file dialogs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picker {
    Files,
    Folder,
}

impl Picker {
    pub(super) fn open(self) -> Task<PathBuf> {
        match self {
            Picker::Files => tasks::pick_files(),
            Picker::Folder => tasks::pick_folder(),
        }
    }
}

impl Dialog {
    pub fn takes_files(&self) -> bool {
        matches!(self.subject, Subject::Collect(_) | Subject::Import(_))
    }
}

impl Start {
    pub(in crate::desktop::researcher::start) fn ask_for_sources(
        &mut self,
    ) -> Next<start::Message> {
        let boxes = vec![LabelledBox::new("Or type a path", "")];
        self.ask(Dialog::new(Subject::Collect(Collecting::default()), boxes))
    }

    pub(super) fn collect(&mut self, collecting: Collecting) -> Response {
        let choice = self.chosen.clone();
        let data = self.data.clone();
        let tab = self.tab;
        let run = move || -> Result<_, StartScreenError> {
            let protocol = &choice.load()?;
            let request = Request {
                sources: &collecting.sources,
                protocol,
                data: &library::data_folder(&choice, protocol, data),
                not_withdrawn: &collecting.not_withdrawn,
            };
            let outcome = collect::run(&request, &|_, _| {})?;
            library::remember(&choice, protocol);
            Ok(result_of(outcome, collecting))
        };
        let next = self.run_job_then(tab, run, move |start, result| match result {
            Ok(result) => {
                start.tab = Tab::Sessions;
                start.show_result(result);
            }
            Err(cause) => start.notice = Some((tab, Notice::Alert(cause.to_string()))),
        })?;
        self.close_dialog();
        Ok(next)
    }
}

fn result_of(outcome: Outcome, mut collecting: Collecting) -> ResultView {
    let refusals = outcome.refusals.iter().cloned();
    collecting.not_withdrawn.extend(outcome.in_doubt.clone());
    ResultView {
        title: if outcome.has_found_any() {
            "The sessions have been collected"
        } else {
            "No session of this study has been collected"
        },
        lines: outcome.summary(),
        troubles: refusals
            .chain(outcome.warnings())
            .chain(outcome.doubt())
            .collect(),
        with_those_in_doubt: outcome.doubt().map(|_| collecting),
        ..ResultView::default()
    }
}
