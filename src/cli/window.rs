//! The commands that open the window.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::args::{RunArgs, WindowArg};
use super::output::{print, tell_notes, tell_warnings};
use super::study_run::StudyRun;
use super::{Error, remedies};
use crate::data::{Enrolment, Stored, name};
use crate::desktop::PreparedStudy;
use crate::desktop::{self, FirstTask, Launch};
use crate::engine::plan::Skin;
use crate::engine::tower::Problem;

/// The window size for the demo and the replay, which never fill the monitor.
const WINDOWED: WindowArg = WindowArg { windowed: true };

pub fn start(data: Option<PathBuf>, window: WindowArg) -> Result<(), Error> {
    let first = FirstTask::Run;
    open(Launch::Start { data, first }, window)
}

pub fn edit(file: Option<PathBuf>, window: WindowArg) -> Result<(), Error> {
    let first = file.map_or(FirstTask::NewStudy, FirstTask::Edit);
    open(Launch::Start { data: None, first }, window)
}

pub fn run(args: RunArgs) -> Result<(), Error> {
    let run = StudyRun {
        file: args.file.as_deref(),
        data: args.data.folder.as_deref(),
        is_pilot: args.pilot,
    };
    let protocol = run.load()?;
    let mut enrolment = Enrolment {
        participant: String::new(),
        experimenter: args.experimenter,
        station: args.station,
        visit: args.visit,
        group: args.group,
        seed: args.seed,
        origin: run.origin(),
    };
    if let Some(id) = &args.participant {
        enrolment.set_id(id, &protocol)?;
    }
    tell_notes(name::id_hint(&enrolment.participant));
    let data = run.data_folder(&protocol)?;
    let mut study = PreparedStudy::new(protocol, data)?;
    study.is_data_named = run.data.is_some();
    // The group and the data folder are checked before the window opens, so that a mistake in the
    // arguments is reported in the terminal.
    let roster = study.roster_for(&enrolment)?;
    tell_warnings(roster.lost_groups(&study.protocol, enrolment.origin));
    run.remember(&study.protocol, &study.data);
    if !args.pilot && !study.protocol.is_free_play() && std::io::stderr().is_terminal() {
        tell_notes(["when the session is over, press Ctrl+Shift+E to leave its last screen"]);
    }
    let intake = Launch::Intake {
        study: Box::new(study),
        enrolment,
        is_over_start_screen: false,
    };
    open(intake, args.window)
}

pub fn resume(folder: &Path, window: WindowArg) -> Result<(), Error> {
    let stored = Stored::open_unfinished(folder)?;
    tell_notes(stored.warnings.iter().map(remedies::warning));
    open(Launch::Resume(Box::new(stored)), window)
}

pub fn replay(folder: &Path) -> Result<(), Error> {
    let stored = Stored::open_one(folder)?;
    tell_notes(stored.warnings.iter().map(remedies::warning));
    open(Launch::Replay(Box::new(stored)), WINDOWED)
}

pub fn demo(problem: Problem, skin: Skin, language: String) -> Result<(), Error> {
    open(
        Launch::Demo {
            problem,
            skin,
            language,
        },
        WINDOWED,
    )
}

pub fn timing(data: PathBuf, window: WindowArg) -> Result<(), Error> {
    let closes_itself = true;
    open(
        Launch::TimingTest {
            data,
            closes_itself,
        },
        window,
    )
}

fn open(launch: Launch, window: WindowArg) -> Result<(), Error> {
    #[cfg(windows)]
    crate::desktop::device::system::console::close_own();
    match desktop::open(launch, window.windowed)? {
        Some(result) => print(result),
        None => Ok(()),
    }
}
