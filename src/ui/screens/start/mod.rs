//! The start screen, from which a researcher can do the whole job without a terminal.

mod history;
mod library;
mod tabs;
mod view;

use std::path::{Path, PathBuf};

pub use history::remember_use;
use library::Choice;

use super::demo::{self, Demo};
use super::errand::{self, Wanted};
use super::intake::Intake;
use super::replay::Replay;

use super::timing::Timing;
use super::{Action, Context, Next, Page, Screen, resume};
use crate::drive::PreparedStudy;
use crate::error::{Error, OnPath, Result};
use crate::export::{self, Format};
use crate::protocol::{DEFAULT_DATA, Protocol, templates};
use crate::report;
use crate::session::event::Origin;
use crate::store::{Enrolment, Entry, Include, Remarks, Roster, Standing, Stored, name};
use crate::ui::app::Element;
use crate::ui::input::Signal;
use crate::ui::kit::{Field, Kit, Look};

pub struct Start {
    look: Look,
    choices: Vec<Choice>,
    chosen: Choice,
    study: Result<Study>,
    /// A data folder that the researcher named, which overrides the session file's.
    data: Option<PathBuf>,
    id: Field,
    tab: Tab,
    /// Of the list of files, and of the tab.
    pages: [i32; 2],
    prompt: Option<(Wanted, Field)>,
    include: Include,
    notice: Option<Result<String, String>>,
    is_busy: bool,
}

struct Study {
    protocol: Protocol,
    data: PathBuf,
    roster: Roster,
    next_id: String,
    /// Latest first.
    sessions: Vec<(Entry, Standing)>,
    /// What to see to before running anybody.
    warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Tab {
    Trials,
    Sessions,
    Results,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Choose(Choice),
    Reload,
    CopyToEdit,
    Begin(Origin),
    UseNextId,
    Show(Tab),
    Turn { list: usize, by: i32 },
    Ask(Option<Wanted>),
    Browse(Wanted),
    Picked(Wanted, Option<PathBuf>),
    Resume(PathBuf),
    Replay(PathBuf),
    Export(Format),
    Report,
    IncludePilots,
    Finished(Result<String, String>),
    Reveal(PathBuf),
    Demo,
    Timing,
}

impl Study {
    fn load(choice: &Choice, data: Option<&Path>) -> Result<Study> {
        let protocol = choice.load()?;
        let named = data
            .map(Path::to_owned)
            .or_else(|| history::data_folder(choice, &protocol));
        let data = library::workplace().join(protocol.data_folder(named.as_deref()));
        let roster = Roster::read(&data, &protocol.study)?;

        let sessions = roster
            .entries
            .iter()
            .rev()
            .map(|entry| (entry.clone(), entry.standing()))
            .collect();
        Ok(Study {
            warnings: missing_drive(&data)
                .into_iter()
                .chain(protocol.warnings.iter().map(ToString::to_string))
                .collect(),
            next_id: roster.next_free_id(Origin::Participant, "P001"),
            protocol,
            data,
            roster,
            sessions,
        })
    }

    fn folder(&self) -> PathBuf {
        name::study_folder(&self.data, &self.protocol.study)
    }

    /// A name that no study's folder can have.
    fn results(&self) -> PathBuf {
        self.folder().with_added_extension("results")
    }
}

/// A data folder is made when it is needed, so only the lack of the folder above it is a bad sign.
fn missing_drive(data: &Path) -> Option<String> {
    let is_missing = data.parent().is_some_and(|parent| !parent.exists());
    is_missing.then(|| {
        format!(
            "the data folder {} is not there. If it is on a drive, connect that first",
            data.display()
        )
    })
}

impl Start {
    pub fn new(data: Option<PathBuf>) -> Start {
        let chosen = history::last_study();
        Start {
            look: Look::default(),
            choices: library::choices(),
            study: Study::load(&chosen, data.as_deref()),
            chosen,
            data,
            id: Field::default(),
            tab: Tab::Trials,
            pages: [0; 2],
            prompt: None,
            include: Include::default(),
            notice: None,
            is_busy: false,
        }
    }

    fn reload(&mut self) {
        self.study = Study::load(&self.chosen, self.data.as_deref());
    }

    /// The start screen will open on this study and its folder. Merely looking at a study does not count.
    fn remember(&self) {
        if let Ok(study) = &self.study {
            history::remember(&self.chosen, &study.protocol, &study.data);
        }
    }

    fn study(&self) -> Result<&Study> {
        self.study
            .as_ref()
            .map_err(|_| Error::Input("mend the session file first".into()))
    }

    fn open_file(&mut self, path: &Path) -> Result<()> {
        let path = std::path::absolute(path).cannot("open", path)?;
        library::remember(&path);
        (self.choices, self.chosen, self.pages) = (library::choices(), Choice::File(path), [0; 2]);
        self.reload();
        self.remember();
        Ok(())
    }

    fn begin(&mut self, origin: Origin) -> Result<Next> {
        // The file may have been edited since it was shown.
        self.reload();
        let study = self.study()?;
        let is_unnamed_pilot = origin == Origin::Pilot && self.id.text.trim().is_empty();
        let id = if is_unnamed_pilot {
            study.roster.next_free_id(origin, "pilot1")
        } else {
            name::participant_id(&self.id.text).map_err(|cause| Error::Input(cause.to_string()))?
        };
        let booking = PreparedStudy::new(study.protocol.clone(), study.data.clone())?;
        self.remember();
        Ok(Next::Open(Box::new(Intake::new(
            booking,
            Enrolment::new(id, origin),
        )?)))
    }

    /// `work` is given the sessions' folder, and writes `name` among the results.
    fn produce(
        &mut self,
        name: String,
        work: impl FnOnce(PathBuf, PathBuf, Include) -> Result<Remarks> + Send + 'static,
    ) -> Result<Next> {
        let (study, include) = (self.study()?, self.include);
        if study.sessions.is_empty() {
            return Err(Error::Input("nobody has been run in this study yet".into()));
        }
        let (sessions, out) = (study.folder(), study.results().join(name));
        (self.is_busy, self.notice) = (true, Some(Ok("Working…".into())));
        Ok(errand::in_background(move || {
            Act::Finished(
                work(sessions, out.clone(), include)
                    .map_err(|cause| cause.to_string())
                    .and_then(|remarks| {
                        let lines = [remarks.summary(&out)]
                            .into_iter()
                            .chain(remarks.faults.iter().map(ToString::to_string))
                            .chain(remarks.notes.iter().map(ToString::to_string));
                        let told = Vec::from_iter(lines).join("\n");
                        if remarks.faults.is_empty() {
                            Ok(told)
                        } else {
                            Err(told)
                        }
                    }),
            )
        }))
    }

    fn try_act(&mut self, act: Act) -> Result<Next> {
        match act {
            Act::Choose(choice) => {
                (self.chosen, self.pages[1]) = (choice, 0);
                self.reload();
            }
            Act::Reload => self.reload(),
            Act::CopyToEdit => {
                let (template, folder) =
                    (templates::find(&self.chosen.name())?, library::workplace());
                let copy = template.path_in(&folder);
                self.notice = copy
                    .exists()
                    .then(|| Ok("this is your earlier copy: rename it to make another".into()));
                self.open_file(&if copy.exists() {
                    copy
                } else {
                    template.write(&folder)?
                })?;
            }
            Act::Begin(origin) => return self.begin(origin),
            Act::UseNextId => self.id = Field::new(&self.study()?.next_id),
            Act::Show(tab) => {
                (self.tab, self.pages[1], self.id.shows_keys) = (tab, 0, false);
                self.reload();
            }
            Act::Turn { list, by } => self.pages[list] += by,
            Act::Ask(wanted) => self.prompt = wanted.map(|wanted| (wanted, Field::default())),
            Act::Browse(wanted) => {
                return Ok(errand::browse(wanted, move |path| {
                    Act::Picked(wanted, Some(path))
                }));
            }
            Act::Picked(wanted, path) => match (
                wanted,
                path.or(self
                    .prompt
                    .take()
                    .and_then(|(_, field)| errand::typed_path(&field.text))),
            ) {
                (Wanted::SessionFile, Some(path)) => self.open_file(&path)?,
                (Wanted::Folder, Some(path)) => {
                    self.data = Some(path);
                    self.reload();
                    self.remember();
                }
                (_, None) => {}
            },
            Act::Resume(folder) => {
                self.remember();
                return Ok(Next::Open(resume::open(&folder)?));
            }
            Act::Replay(folder) => {
                return Ok(Next::Open(Box::new(Replay::new(Stored::open_one(
                    &folder,
                )?)?)));
            }
            Act::Export(_) | Act::Report if self.is_busy => {
                return Err(Error::Input("the last one is still being written".into()));
            }
            Act::Export(format) => {
                return self.produce(format.to_string(), move |sessions, out, include| {
                    export::run(
                        &export::Request {
                            sessions,
                            out,
                            format,
                            include,
                        },
                        &|_, _| {},
                    )
                    .map_err(Into::into)
                });
            }
            Act::Report => {
                return self.produce("report.html".into(), |sessions, out, include| {
                    // The notice names the file, for a machine that has no browser to open it.
                    report::run(&sessions, &out, include, &|_, _| {})
                        .inspect(|_| _ = open::that_detached(&out))
                        .map_err(Into::into)
                });
            }
            Act::IncludePilots => self.include.pilots ^= true,
            Act::Finished(outcome) => (self.notice, self.is_busy) = (Some(outcome), false),
            Act::Reveal(path) if !path.exists() => {
                return Err(Error::Input(format!(
                    "{} does not exist yet",
                    path.display()
                )));
            }
            Act::Reveal(path) => open::that_detached(&path).cannot("open", &path)?,
            Act::Demo => {
                return Ok(Next::Open(Box::new(Demo::new(
                    demo::USUAL_DISKS,
                    Look::default(),
                ))));
            }
            Act::Timing => {
                let data = self
                    .study()
                    .map_or(DEFAULT_DATA.into(), |study| study.data.clone());
                return Ok(Next::Open(Box::new(Timing::new(data, false))));
            }
        }
        Ok(Next::Stay)
    }
}

impl Screen for Start {
    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        self.prompt.as_ref().map_or_else(
            || self.home(kit),
            |(wanted, field)| view::prompt(kit, *wanted, field),
        )
    }

    fn page(&self) -> Page {
        Page::named(if self.prompt.is_some() {
            "prompt"
        } else {
            "home"
        })
    }

    fn act(&mut self, action: Action, _: &Context) -> Next {
        let Action::Start(act) = action else {
            return Next::Stay;
        };
        self.notice = None;
        self.try_act(act).unwrap_or_else(|cause| {
            self.notice = Some(Err(cause.to_string()));
            Next::Stay
        })
    }

    fn sense(&mut self, signal: &Signal, context: &Context) -> Option<Next> {
        let act = match signal {
            Signal::FileDropped(path) => Act::Picked(
                if path.is_dir() {
                    Wanted::Folder
                } else {
                    Wanted::SessionFile
                },
                Some(path.clone()),
            ),
            Signal::Key(key) if key.is("escape") => Act::Ask(None),
            Signal::Key(key) if key.is("f5") => Act::Reload,
            _ => return None,
        };
        Some(self.act(act.into(), context))
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(
            self.prompt
                .as_mut()
                .map_or(&mut self.id, |(_, field)| field),
        )
    }

    /// The participant may still be looking, so this shows nobody's session.
    fn come_back(&mut self, failure: Option<Error>) {
        (self.id, self.tab, self.pages[1]) = (Field::default(), Tab::Trials, 0);
        self.notice = failure.map(|cause| Err(cause.to_string()));
        self.reload();
    }
}
