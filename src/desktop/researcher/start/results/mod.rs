//! The tab that shows a study's main results, exports it and makes its report.

mod main_results;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use iced::{Fill, Task};
use main_results::ShownResults;

use super::dialogs::{Dialog, Prompt};
use super::error::StartScreenError;
use super::reading::Reading;
use super::study::Study;
use super::work::open_in_browser;
use super::{Response, Start, Tab};
use crate::base::english::sentence;
use crate::data::{DataSetOutcome, Deidentify, Include, Selection};
use crate::desktop::screen::Next;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Notice, Press, PressStyle, quiet, text};
use crate::desktop::wording;
use crate::results::analysis::study_results::StudyResults;
use crate::results::export::{self, ExportFormat};
use crate::results::report;

const FORMATS: [(&str, ExportFormat); 6] = [
    ("CSV", ExportFormat::Csv),
    ("CSV with ; and ,", ExportFormat::Csv2),
    ("Excel", ExportFormat::Xlsx),
    ("Wide, for SPSS", ExportFormat::Wide),
    ("BIDS", ExportFormat::Bids),
    ("Psych-DS", ExportFormat::PsychDs),
];

/// The folder for de-identified results, within a study's results folder. The key from codes to IDs
/// is kept outside it, so that the whole folder can be shared.
const DEIDENTIFIED_FOLDER: &str = "de-identified";
const KEY_FILE: &str = "private-key.csv";

/// The main results, and the options of the Results tab: which sessions the results include, and
/// whether they are de-identified.
#[derive(Default)]
pub struct ResultsTab {
    pub(super) main: Reading<ShownResults>,
    include: Include,
    is_deidentified: bool,
    /// The questions whose typed answers stay in de-identified results.
    kept: BTreeSet<String>,
    are_ids_anonymous: bool,
}

/// What a control of the Results tab does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Export(ExportFormat),
    Report,
    Include(Include),
    Deidentify(bool),
    /// Switches whether de-identified results keep the typed answers to this question.
    ToggleKept(String),
    IdsAreAnonymous(bool),
    AskForDataFolder,
}

/// The sessions that an export or a report reads, and where it goes.
struct Job {
    selection: Selection,
    out: PathBuf,
}

impl ResultsTab {
    /// Drops the results and the exceptions to de-identification when another study or data folder
    /// is chosen. What is safe to share of some people's data may not be safe of others'.
    pub fn forget_study(&mut self) {
        self.main = Reading::default();
        self.kept.clear();
        self.are_ids_anonymous = false;
    }

    pub fn view<'a>(&self, study: &Study, has_sessions: bool) -> Element<'a, super::Message> {
        let press = |label: &str, message| Press::labelled(label, super::Message::Results(message));
        let open =
            |label: &str, path| Press::labelled(label, super::Message::OpenOutside(path)).into();
        let exports = FORMATS.map(|(label, format)| press(label, Message::Export(format)).into());
        let report = press("Make the report", Message::Report)
            .style(PressStyle::Main)
            .first();
        let mut lines = vec![
            line(
                "Report",
                [
                    report.into(),
                    quiet("One page of results, reliability, Methods and everyone's paths.").into(),
                ],
            ),
            line("Export as", exports),
            line("Also include", self.include_switches()),
            line(
                "To share",
                [
                    switch(
                        "De-identify",
                        self.is_deidentified,
                        Message::Deidentify(!self.is_deidentified),
                    ),
                    quiet("Codes in place of IDs, and no dates, typed text or notes.").into(),
                ],
            ),
        ];
        if self.is_deidentified {
            lines.extend(self.deidentifying_lines(study));
        }
        lines.extend([
            desk::rule(),
            line(
                "Results go to",
                [place(&self.folder(study)), open("Open", self.folder(study))],
            ),
            line(
                "Sessions are in",
                [
                    place(&study.folder()),
                    press("Change…", Message::AskForDataFolder).into(),
                    open("Open", study.folder()),
                ],
            ),
        ]);
        let main = match &self.main.result {
            _ if !has_sessions => {
                quiet("The main results will be here once somebody has been run.").into()
            }
            Some(Ok(shown)) => shown.view(),
            Some(Err(message)) => text(sentence(message)).into(),
            None => quiet("Working out the main results…").into(),
        };
        // The controls come first, so that they do not move when the results arrive.
        let cards = [desk::column(10, lines).into(), main];
        let card = |content: Element<'a, super::Message>| {
            desk::card(content).width(Fill).max_width(900).into()
        };
        desk::scrolled(desk::column(8, cards.map(card))).into()
    }

    fn deidentifying_lines<'a>(&self, study: &Study) -> Vec<Element<'a, super::Message>> {
        let anonymous = Message::IdsAreAnonymous(!self.are_ids_anonymous);
        let mut lines = vec![line(
            "",
            [
                switch("The IDs are anonymous", self.are_ids_anonymous, anonymous),
                quiet("Allows sessions whose IDs could be worked out. It is rarely needed.").into(),
            ],
        )];
        let keep = |name: &String| {
            switch(
                name,
                self.kept.contains(name),
                Message::ToggleKept(name.clone()),
            )
        };
        if !study.typed_questions.is_empty() {
            let switches = desk::row(study.typed_questions.iter().map(keep)).wrap();
            lines.push(line("Keep typed text", [switches.into()]));
        }
        lines
    }

    fn include_switches<'a>(&self) -> [Element<'a, super::Message>; 2] {
        let include = self.include;
        let pilots = Include {
            pilots: !include.pilots,
            ..include
        };
        let excluded = Include {
            excluded: !include.excluded,
            ..include
        };
        [
            switch("Pilots", include.pilots, Message::Include(pilots)),
            switch(
                "Excluded sessions",
                include.excluded,
                Message::Include(excluded),
            ),
        ]
    }

    /// Returns the folder that the results are written to.
    fn folder(&self, study: &Study) -> PathBuf {
        if self.is_deidentified {
            study.results_folder().join(DEIDENTIFIED_FOLDER)
        } else {
            study.results_folder()
        }
    }
}

fn switch<'a>(label: &str, is_chosen: bool, message: Message) -> Element<'a, super::Message> {
    Press::tick_box(label, is_chosen, super::Message::Results(message)).into()
}

fn line<'a, M: 'a>(label: &str, parts: impl IntoIterator<Item = Element<'a, M>>) -> Element<'a, M> {
    desk::row([text(label).width(120).into()].into_iter().chain(parts)).into()
}

fn place<'a, M: 'a>(path: &Path) -> Element<'a, M> {
    quiet(path.display()).width(Fill).into()
}

impl Start {
    pub(super) fn update_results(&mut self, message: Message) -> Response {
        match message {
            Message::Export(format) => {
                self.produce(&format.to_string(), move |job| run_export(job, format))
            }
            Message::Report => self.produce("report.html", run_report),
            Message::Include(include) => {
                self.results.include = include;
                Ok(Next::Run(self.refresh_main_results()))
            }
            Message::Deidentify(is_on) => {
                self.results.is_deidentified = is_on;
                Ok(Next::Stay)
            }
            Message::ToggleKept(name) => {
                if !self.results.kept.remove(&name) {
                    self.results.kept.insert(name);
                }
                Ok(Next::Stay)
            }
            Message::IdsAreAnonymous(is_on) => {
                self.results.are_ids_anonymous = is_on;
                Ok(Next::Stay)
            }
            Message::AskForDataFolder => Ok(self.ask(Dialog::prompt(Prompt::DataFolder))),
        }
    }

    /// Works out the main results again if they are in view, and their sessions have changed.
    pub(super) fn refresh_main_results(&mut self) -> Task<super::Message> {
        let Some(Ok(study)) = &self.study else {
            return Task::none();
        };
        if self.tab != Tab::Results || self.sessions.is_empty() {
            return Task::none();
        }
        let name = study.protocol.study.clone();
        let work_out = move |results: StudyResults| ShownResults {
            results: results.main_results(&name),
            faults: results.outcome.faults.len(),
            not_real: results.not_real(),
        };
        let include = self.results.include;
        self.results.main.refresh(
            study,
            include,
            work_out,
            |start| &mut start.results.main,
            |_| Task::none(),
        )
    }

    /// Runs `work` as a background job that writes `name` in the study's results folder.
    fn produce(
        &mut self,
        name: &str,
        work: impl FnOnce(Job) -> Notice + Send + 'static,
    ) -> Response {
        if self.sessions.is_empty() {
            return Err(StartScreenError::NoSessions);
        }
        let study = self.study()?;
        let deidentify = Deidentify {
            key: study.results_folder().join(KEY_FILE),
            keep: self
                .results
                .kept
                .intersection(&study.typed_questions)
                .cloned()
                .collect(),
            are_ids_anonymous: self.results.are_ids_anonymous,
        };
        let job = Job {
            selection: Selection {
                folder: study.folder(),
                include: self.results.include,
                deidentify: self.results.is_deidentified.then_some(deidentify),
            },
            out: self.results.folder(study).join(name),
        };
        self.run_job(Tab::Results, move || work(job))
    }
}

fn run_export(job: Job, format: ExportFormat) -> Notice {
    match export::run(&job.selection, &job.out, format, &|_, _| {}) {
        Ok(outcome) => notice_of(&outcome, &job.out),
        Err(cause) => Notice::Alert(wording::export_error(&cause)),
    }
}

fn run_report(job: Job) -> Notice {
    match report::run(&job.selection, &job.out, &|_, _| {}) {
        Ok(outcome) => {
            open_in_browser(&job.out);
            notice_of(&outcome, &job.out)
        }
        Err(cause) => Notice::Alert(wording::report_error(&cause)),
    }
}

fn notice_of(outcome: &DataSetOutcome, out: &Path) -> Notice {
    let text = wording::outcome(outcome, out);
    if outcome.faults.is_empty() {
        Notice::Note(text)
    } else {
        Notice::Alert(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::desktop::screen::FirstTask;
    use crate::desktop::widgets::Action;

    #[test]
    fn exceptions_to_deidentification_do_not_carry_over_to_another_data_folder() {
        let lab = tempfile::tempdir().unwrap();
        let mut start = Start::new(None, FirstTask::Run);
        let (study, _) = Study::read(&start.chosen, Some(lab.path().join("one"))).unwrap();
        start.study = Some(Ok(study));
        start.results.are_ids_anonymous = true;
        start.results.kept.insert("comment".into());
        assert!(start.use_data_folder(lab.path().join("other")).is_ok());
        assert!(!start.results.are_ids_anonymous && start.results.kept.is_empty());
    }

    #[test]
    fn the_folder_that_is_opened_for_sharing_is_not_the_one_with_the_key() {
        let lab = tempfile::tempdir().unwrap();
        let (study, _) = Study::read(&Default::default(), Some(lab.path().into())).unwrap();
        let tab = ResultsTab {
            is_deidentified: true,
            ..ResultsTab::default()
        };
        let mut screen = iced_test::Simulator::new(tab.view(&study, false));
        screen.click("Open").unwrap();
        let shared = study.results_folder().join("de-identified");
        let open = Action::Screen(super::super::Message::OpenOutside(shared));
        assert_eq!(Vec::from_iter(screen.into_messages()), [open]);
    }
}
