//! The dialog that imports moves which were recorded elsewhere. It shows what has been understood
//! before anything is stored.

mod columns;
mod explanation;
mod meanings;
mod preview;
mod view;

use std::path::PathBuf;

use iced::Task;
use uuid::Uuid;

use super::collect::Picker;
use super::result::ResultView;
use super::{Dialog, Subject};
use crate::base::english::counted;
use crate::base::text;
use crate::data::MAX_VISIT;
use crate::data::editing::SessionFile;
use crate::data::import::{self, ColumnPreview, Preview, Program, Remedy, Request};
use crate::data::studies::choice::Choice;
use crate::data::studies::library;
use crate::desktop::researcher::start::work::later;
use crate::desktop::researcher::start::{self, Response, Start, StartScreenError, Tab};
use crate::desktop::screen::Next;
use crate::desktop::typed_path::typed_path;
use crate::desktop::widgets::desk::Notice;
use crate::files::table::Meaning;
use crate::study::templates;

/// Only so many columns, faults and notes are laid out, because thousands would stall the window.
const MAX_LINES: usize = 100;

/// What is to be imported, and what has been understood of it.
#[derive(Default)]
pub(super) struct Importing {
    /// The files and folders that have been picked or dropped.
    sources: Vec<PathBuf>,
    typed_path: String,
    /// The first table's columns.
    columns: Vec<ColumnPreview>,
    /// False until the columns have been listed, and again once the table may have been edited.
    are_columns_current: bool,
    /// What the researcher has said that some titles mean, oldest first. It holds again whenever a
    /// table is read that has those titles.
    said: Vec<(String, Meaning)>,
    /// The index of the column whose meaning is being chosen.
    choosing: Option<usize>,
    is_pebl: bool,
    drops_bad_times: bool,
    visit: String,
    capacities: String,
    time_limit: String,
    /// The study that is open, with its name and its data folder, if it can take the sessions.
    open_study: Option<(String, PathBuf)>,
    is_for_open_study: bool,
    new_name: String,
    preview: Option<Result<Preview, StartScreenError>>,
    /// Names the preview that is being worked out, so that an earlier one is ignored.
    awaited: Option<Uuid>,
}

/// What a control of the dialog does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Pick(Picker),
    Add(PathBuf),
    Clear,
    ReadAgain,
    TypePath(String),
    ChooseColumn(Option<usize>),
    Mean(Meaning),
    DropBadTimes(bool),
    Visit(String),
    Capacities(String),
    TimeLimit(String),
    ForOpenStudy(bool),
    Name(String),
    Import,
}

impl Importing {
    fn tables(&self) -> Vec<PathBuf> {
        self.sources
            .iter()
            .cloned()
            .chain(typed_path(&self.typed_path))
            .collect()
    }

    /// The columns whose meanings the researcher chooses. PEBL's logs have none.
    fn own_columns(&self) -> &[ColumnPreview] {
        if self.is_pebl { &[] } else { &self.columns }
    }

    /// The name of a new study. It is the first table's, until another is typed.
    fn name(&self) -> String {
        let stem = self
            .tables()
            .first()
            .and_then(|first| Some(first.file_stem()?.display().to_string()));
        match text::trim(&self.new_name) {
            "" => stem.unwrap_or_default(),
            typed => typed.to_owned(),
        }
    }

    fn request(&self) -> Result<Request, StartScreenError> {
        let unfit = |name, cause: &str| StartScreenError::Typed(name, cause.to_owned());
        let visit = match text::trim(&self.visit) {
            "" => Some(1),
            typed => typed
                .parse()
                .ok()
                .filter(|visit| (1..=MAX_VISIT).contains(visit)),
        };
        let capacities = Some(text::trim(&self.capacities)).filter(|typed| !typed.is_empty());
        let time_limit = Some(text::trim(&self.time_limit)).filter(|typed| !typed.is_empty());
        let (study, data) = self
            .open_study
            .clone()
            .filter(|_| self.is_for_open_study)
            .unwrap_or_default();
        let columns = self.own_columns().iter();
        Ok(Request {
            tables: self.tables(),
            from: self.is_pebl.then_some(Program::Pebl),
            meanings: columns
                .filter_map(|column| Some((column.title.clone(), column.meaning?)))
                .collect(),
            capacities: capacities
                .map(str::parse)
                .transpose()
                .map_err(|_| unfit("the balls per peg", "must be numbers such as 3,2,1"))?,
            time_limit: time_limit
                .map(import::time_limit)
                .transpose()
                .map_err(|cause| unfit("PEBL's time limit", cause))?,
            visit: visit
                .ok_or_else(|| unfit("the visit", "must be a whole number, 1 or higher"))?,
            drop_bad_times: self.drops_bad_times,
            study,
            data,
        })
    }

    /// Gives the column that is being chosen a meaning.
    fn mean(&mut self, meaning: Meaning) {
        let chosen = self.choosing.take();
        if let Some(column) = chosen.and_then(|index| self.columns.get(index)) {
            self.said.push((column.title.clone(), meaning));
            import::apply_meanings(&mut self.columns, &self.said);
        }
    }

    fn forget_columns(&mut self) {
        self.columns.clear();
        self.are_columns_current = false;
        self.choosing = None;
        self.is_pebl = false;
    }

    fn work_out_preview(&self) -> Task<start::Message> {
        let id = self.awaited;
        let request = self.request();
        later(
            move || Ok(import::preview(&request?)?),
            move |start, preview| {
                let Some(importing) = start.importing().filter(|own| own.awaited == id) else {
                    return Ok(Next::Stay);
                };
                importing.preview = Some(preview);
                if importing.has_remedy(Remedy::Pebl) && !importing.is_pebl {
                    importing.is_pebl = true;
                    return Ok(Next::Run(importing.work_out_preview()));
                }
                importing.awaited = None;
                Ok(Next::Stay)
            },
        )
    }

    fn has_remedy(&self, remedy: Remedy) -> bool {
        match &self.preview {
            Some(Err(StartScreenError::Import(import::Error::Refused { remedies, .. }))) => {
                remedies.contains(&remedy)
            }
            _ => false,
        }
    }
}

impl Start {
    pub(in crate::desktop::researcher::start) fn ask_for_tables(&mut self) -> Next<start::Message> {
        let study = self
            .study()
            .ok()
            .filter(|_| matches!(self.chosen, Choice::File(_)));
        let importing = Importing {
            open_study: study.map(|study| (study.protocol.study.clone(), study.data.clone())),
            ..Importing::default()
        };
        self.ask(Dialog::new(Subject::Import(Box::new(importing)), vec![]))
    }

    fn importing(&mut self) -> Option<&mut Importing> {
        match &mut self.dialog.as_mut()?.subject {
            Subject::Import(importing) => Some(importing),
            _ => None,
        }
    }

    pub(super) fn update_import(&mut self, message: Message) -> Response {
        let Some(importing) = self.importing() else {
            return Ok(Next::Stay);
        };
        match message {
            Message::Pick(picker) => {
                let add = |path| start::Message::Dialog(super::Message::Import(Message::Add(path)));
                return Ok(Next::Run(picker.open().map(add)));
            }
            Message::Add(path) => {
                if importing.sources.is_empty() {
                    importing.typed_path.clear();
                    importing.forget_columns();
                }
                if !importing.sources.contains(&path) {
                    importing.sources.push(path);
                }
            }
            Message::Clear => {
                importing.sources.clear();
                importing.forget_columns();
            }
            Message::TypePath(text) => {
                importing.typed_path = text;
                importing.forget_columns();
            }
            Message::ChooseColumn(index) => {
                importing.choosing = index;
                return Ok(Next::Stay);
            }
            Message::ReadAgain => return Ok(Next::Run(self.read_import_again())),
            Message::Mean(meaning) => importing.mean(meaning),
            Message::DropBadTimes(is_on) => importing.drops_bad_times = is_on,
            Message::Visit(text) => importing.visit = text,
            Message::Capacities(text) => importing.capacities = text,
            Message::TimeLimit(text) => importing.time_limit = text,
            Message::ForOpenStudy(is_on) => importing.is_for_open_study = is_on,
            Message::Name(text) => {
                importing.new_name = text;
                importing.is_for_open_study = false;
            }
            Message::Import => return self.import(),
        }
        Ok(Next::Run(self.preview_import()))
    }

    /// Call this when the tables may have been edited.
    pub(in crate::desktop::researcher::start) fn read_import_again(
        &mut self,
    ) -> Task<start::Message> {
        if let Some(importing) = self.importing() {
            importing.are_columns_current = false;
        }
        self.preview_import()
    }

    /// Works out in the background what would be imported. The columns are listed first, if need be.
    fn preview_import(&mut self) -> Task<start::Message> {
        let Some(importing) = self.importing() else {
            return Task::none();
        };
        let Some(first) = importing.tables().into_iter().next() else {
            importing.preview = None;
            importing.awaited = None;
            return Task::none();
        };
        let id = Some(*importing.awaited.insert(Uuid::new_v4()));
        if importing.are_columns_current {
            return importing.work_out_preview();
        }
        let look = move || (first.is_dir(), import::columns(&first));
        later(look, move |start, (is_folder, columns)| {
            let Some(importing) = start.importing().filter(|own| own.awaited == id) else {
                return Ok(Next::Stay);
            };
            importing.is_pebl |= is_folder;
            importing.columns = columns;
            importing.are_columns_current = true;
            import::apply_meanings(&mut importing.columns, &importing.said);
            Ok(Next::Run(importing.work_out_preview()))
        })
    }

    fn import(&mut self) -> Response {
        let chosen = self.chosen.clone();
        let data = self.data.clone();
        let tab = self.tab;
        let Some(importing) = self.importing() else {
            return Ok(Next::Stay);
        };
        let mut request = importing.request()?;
        let new_name = (!importing.is_for_open_study).then(|| text::name(&importing.name()));
        let new_name = new_name
            .transpose()
            .map_err(|cause| StartScreenError::Typed("the study's name", cause))?;
        let run = move || -> Result<_, StartScreenError> {
            let choice = match new_name {
                Some(name) => {
                    let path =
                        SessionFile::create(templates::BLANK, &name, &library::working_folder())?;
                    library::add(&path);
                    Choice::File(path)
                }
                None => chosen,
            };
            let protocol = choice.load()?;
            request.data = library::data_folder(&choice, &protocol, data);
            request.study.clone_from(&protocol.study);
            library::remember(&choice, &protocol);
            Ok((choice, import::run(&request)?))
        };
        self.run_job_then(tab, run, |start, result| match result {
            Ok((choice, imported)) => {
                start.choices = library::choices();
                start.switch_to(choice);
                start.tab = Tab::Sessions;
                let sessions = counted(imported.folders.len(), "session");
                start.show_result(ResultView {
                    title: "The table has been imported",
                    lines: vec![format!(
                        "The study has gained {sessions}. Select one in the list to see or print \
                         its results."
                    )],
                    notes: imported.notes,
                    ..ResultView::default()
                });
            }
            Err(cause) => match &mut start.dialog {
                Some(dialog) => dialog.error = Some(cause.to_string()),
                None => start.notice = Some((start.tab, Notice::Alert(cause.to_string()))),
            },
        })
    }
}
