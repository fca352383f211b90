//! What the start screen's controls do.

use std::path::{Path, PathBuf};

use super::error::Refusal;
use super::library::{self, Choice};
use super::prompt::{Prompt, Wanted};
use super::study::Study;
use super::{Message, Notice, Start, history};
use crate::drive::PreparedStudy;
use crate::export::{self, Format};
use crate::files::OnPath;
use crate::protocol::{DEFAULT_DATA, templates};
use crate::report;
use crate::session::event::Origin;
use crate::store::{Enrolment, Include, Remarks, Stored, name};
use crate::ui::participant::demo;
use crate::ui::screen::{Launch, Next};
use crate::ui::widgets::Field;
use crate::ui::{tasks, wording};

/// What a control leads to, unless it is refused.
type Response = Result<Next<Message>, Refusal>;

/// The sessions that an export or a report reads, and where it goes.
struct Job {
    sessions: PathBuf,
    out: PathBuf,
    include: Include,
}

impl Start {
    pub(super) fn try_update(&mut self, message: Message) -> Response {
        match message {
            Message::Choose(choice) => {
                self.chosen = choice;
                self.tab_page = 0;
                self.reload();
            }
            Message::TurnChoices(pages) => self.choices_page += pages,
            Message::Reload => self.reload(),
            Message::CopyToEdit => self.copy_to_edit()?,
            Message::Begin(origin) => return self.begin(origin),
            Message::UseNextId => self.id = Field::new(&self.study()?.next_id),
            Message::ShowTab(tab) => {
                self.tab = tab;
                self.tab_page = 0;
                self.id.shows_keys = false;
                self.reload();
            }
            Message::TurnTab(pages) => self.tab_page += pages,
            Message::AskFor(wanted) => self.prompt = Some(Prompt::new(wanted)),
            Message::Browse(wanted) => return Ok(browse(wanted)),
            Message::UseTypedPath => self.use_typed_path()?,
            Message::Picked(wanted, path) => self.use_path(wanted, path)?,
            Message::CancelPrompt => self.prompt = None,
            Message::Resume(folder) => {
                self.remember();
                let stored = Stored::open_unfinished(&folder)?;
                return Ok(Next::Open(Launch::Resume(Box::new(stored))));
            }
            Message::Replay(folder) => {
                let stored = Stored::open_one(&folder)?;
                return Ok(Next::Open(Launch::Replay(Box::new(stored))));
            }
            Message::Export(format) => {
                return self.produce(&format.to_string(), move |job| run_export(job, format));
            }
            Message::Report => return self.produce("report.html", run_report),
            Message::TogglePilots => self.include.pilots = !self.include.pilots,
            Message::Finished(notice) => {
                self.notice = Some(notice);
                self.is_busy = false;
            }
            Message::OpenOutside(path) => open_outside(path)?,
            Message::Demo => {
                let disks = demo::USUAL_DISKS;
                let language = "en".to_owned();
                return Ok(Next::Open(Launch::Demo { disks, language }));
            }
            Message::TimingTest => return Ok(self.timing_test()),
        }
        Ok(Next::Stay)
    }

    /// Why there is none is on the screen already.
    fn study(&self) -> Result<&Study, Refusal> {
        self.study.as_ref().or(Err(Refusal::NoStudy))
    }

    /// The start screen will open on this study and its folder. Merely looking does not count.
    fn remember(&self) {
        if let Ok(study) = &self.study {
            history::remember(&self.chosen, &study.protocol, &study.data);
        }
    }

    fn use_typed_path(&mut self) -> Result<(), Refusal> {
        if let Some(prompt) = self.prompt.take()
            && let Some(path) = tasks::typed_path(&prompt.path.text)
        {
            self.use_path(prompt.wanted, path)?;
        }
        Ok(())
    }

    fn use_path(&mut self, wanted: Wanted, path: PathBuf) -> Result<(), Refusal> {
        self.prompt = None;
        match wanted {
            Wanted::Folder => self.data = Some(path),
            Wanted::SessionFile => {
                let path = std::path::absolute(&path).cannot("open", &path)?;
                library::remember(&path);
                self.choices = library::choices();
                self.chosen = Choice::File(path);
                self.choices_page = 0;
                self.tab_page = 0;
            }
        }
        self.reload();
        self.remember();
        Ok(())
    }

    fn copy_to_edit(&mut self) -> Result<(), Refusal> {
        let template = templates::find(&self.chosen.name())?;
        let folder = library::working_folder();
        let copy = template.path_in(&folder);
        if copy.exists() {
            let news = "this is your earlier copy: rename it to make another";
            self.notice = Some(Notice::News(news.into()));
        } else {
            template.write(&folder)?;
        }
        self.use_path(Wanted::SessionFile, copy)
    }

    fn begin(&mut self, origin: Origin) -> Response {
        // The file may have been edited since it was shown.
        self.reload();
        let study = self.study()?;
        let is_unnamed_pilot = origin == Origin::Pilot && self.id.text.trim().is_empty();
        let id = if is_unnamed_pilot {
            study.roster.next_free_id(origin, "pilot1")
        } else {
            name::participant_id(&self.id.text)?
        };
        let prepared = PreparedStudy::new(study.protocol.clone(), study.data.clone())?;
        self.remember();
        let enrolment = Enrolment::new(id, origin);
        Ok(Next::Open(Launch::Intake(Box::new(prepared), enrolment)))
    }

    fn timing_test(&self) -> Next<Message> {
        let data = match &self.study {
            Ok(study) => study.data.clone(),
            Err(_) => DEFAULT_DATA.into(),
        };
        Next::Open(Launch::TimingTest {
            data,
            closes_itself: false,
        })
    }

    /// Has `work` write `name` among the study's results, in the background.
    fn produce(
        &mut self,
        name: &str,
        work: impl FnOnce(Job) -> Notice + Send + 'static,
    ) -> Response {
        if self.is_busy {
            return Err(Refusal::Busy);
        }
        let study = self.study()?;
        if study.sessions.is_empty() {
            return Err(Refusal::NoSessions);
        }
        let job = Job {
            sessions: study.folder(),
            out: study.results_folder().join(name),
            include: self.include,
        };
        self.is_busy = true;
        self.notice = Some(Notice::News("Working…".into()));
        let task = tasks::in_background(move || work(job));
        Ok(Next::Run(task.map(Message::Finished)))
    }
}

fn browse(wanted: Wanted) -> Next<Message> {
    let dialog = match wanted {
        Wanted::SessionFile => tasks::pick_session_file(),
        Wanted::Folder => tasks::pick_folder(),
    };
    Next::Run(dialog.map(move |path| Message::Picked(wanted, path)))
}

fn open_outside(path: PathBuf) -> Result<(), Refusal> {
    if !path.exists() {
        return Err(Refusal::Missing(path));
    }
    open::that_detached(&path).cannot("open", &path)?;
    Ok(())
}

fn run_export(
    Job {
        sessions,
        out,
        include,
    }: Job,
    format: Format,
) -> Notice {
    let request = export::Request {
        sessions,
        out,
        format,
        include,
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
