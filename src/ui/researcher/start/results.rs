//! The tab that exports a study and makes its report.

use std::path::{Path, PathBuf};

use iced::Fill;

use super::dialogs::{Dialog, Prompt};
use super::error::Refusal;
use super::study::Study;
use super::{Response, Start, Tab};
use crate::export::{self, Format};
use crate::report;
use crate::store::{Include, Remarks};
use crate::ui::screen::Next;
use crate::ui::widgets::Element;
use crate::ui::widgets::desk::{self, Notice, Press, Tone, quiet, text};
use crate::ui::wording;

const FORMATS: [(&str, Format); 5] = [
    ("CSV", Format::Csv),
    ("CSV with ; and ,", Format::Csv2),
    ("Excel", Format::Xlsx),
    ("BIDS", Format::Bids),
    ("Psych-DS", Format::PsychDs),
];

/// Which sessions the results are made of.
#[derive(Default)]
pub struct ResultsTab {
    include: Include,
}

/// What its controls do.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Export(Format),
    Report,
    Include(Include),
    AskForDataFolder,
}

/// The sessions that an export or a report reads, and where it goes.
struct Job {
    sessions: PathBuf,
    out: PathBuf,
    include: Include,
}

impl ResultsTab {
    pub fn view<'a>(&self, study: &Study) -> Element<'a, super::Message> {
        let press = |label: &str, message| Press::labelled(label, super::Message::Results(message));
        let open =
            |label: &str, path| Press::labelled(label, super::Message::OpenOutside(path)).into();
        let include = self.include;
        let switch = |label, is_chosen, include| {
            press(label, Message::Include(include))
                .tone(Tone::Option { is_chosen })
                .into()
        };
        let exports = FORMATS.map(|(label, format)| press(label, Message::Export(format)).into());
        let report = press("Make the report", Message::Report)
            .tone(Tone::Main)
            .first();
        let lines = [
            line(
                "Report",
                [
                    report.into(),
                    quiet("One page of results, data quality and everyone's paths.").into(),
                ],
            ),
            line("Export as", exports),
            line(
                "Also include",
                [
                    switch(
                        "Pilots",
                        include.pilots,
                        Include {
                            pilots: !include.pilots,
                            ..include
                        },
                    ),
                    switch(
                        "Excluded sessions",
                        include.excluded,
                        Include {
                            excluded: !include.excluded,
                            ..include
                        },
                    ),
                ],
            ),
            desk::rule(),
            line(
                "Results go to",
                [
                    place(&study.results_folder()),
                    open("Open", study.results_folder()),
                ],
            ),
            line(
                "Sessions are in",
                [
                    place(&study.folder()),
                    press("Change…", Message::AskForDataFolder).into(),
                    open("Open", study.folder()),
                ],
            ),
        ];
        desk::scrolled(desk::card(desk::column(14, lines)).max_width(900)).into()
    }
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
                Ok(Next::Stay)
            }
            Message::AskForDataFolder => Ok(self.ask(Dialog::prompt(Prompt::DataFolder))),
        }
    }

    /// Has `work` write `name` among the study's results.
    fn produce(
        &mut self,
        name: &str,
        work: impl FnOnce(Job) -> Notice + Send + 'static,
    ) -> Response {
        if self.sessions.is_empty() {
            return Err(Refusal::NoSessions);
        }
        let study = self.study()?;
        let job = Job {
            sessions: study.folder(),
            out: study.results_folder().join(name),
            include: self.results.include,
        };
        self.run_job(Tab::Results, move || work(job))
    }
}

fn run_export(job: Job, format: Format) -> Notice {
    let request = export::Request {
        sessions: job.sessions,
        out: job.out,
        format,
        include: job.include,
    };
    match export::run(&request, &|_, _| {}) {
        Ok(remarks) => notice_of(&remarks, &request.out),
        Err(cause) => Notice::Alert(wording::export_error(&cause)),
    }
}

fn run_report(job: Job) -> Notice {
    match report::run(&job.sessions, &job.out, job.include, &|_, _| {}) {
        Ok(remarks) => {
            #[expect(
                clippy::let_underscore_must_use,
                reason = "the notice names the file, for a machine that has no browser to open it"
            )]
            let _ = open::that_detached(&job.out);
            notice_of(&remarks, &job.out)
        }
        Err(cause) => Notice::Alert(wording::report_error(&cause)),
    }
}

fn notice_of(remarks: &Remarks, out: &Path) -> Notice {
    let text = wording::remarks(remarks, out);
    if remarks.faults.is_empty() {
        Notice::News(text)
    } else {
        Notice::Alert(text)
    }
}
