//! The commands that open the window.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::args::{RunArgs, WindowArg};
use super::design::load;
use super::output::{print, tell_notes, tell_warnings};
use super::{Error, remedies};
use crate::data::{Enrolment, Stored, name};
use crate::desktop::PreparedStudy;
use crate::desktop::{self, FirstTask, Launch};
use crate::engine::plan::Skin;
use crate::engine::session::event::Origin;
use crate::engine::tower::Problem;
use crate::study::{Protocol, templates};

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
    let protocol = match &args.file {
        Some(file) => load(file)?,
        None => Protocol::built_in(templates::DEFAULT)?,
    };
    let mut enrolment = Enrolment {
        participant: String::new(),
        experimenter: args.experimenter,
        station: args.station,
        visit: args.visit,
        group: args.group,
        seed: args.seed,
        origin: if args.pilot {
            Origin::Pilot
        } else {
            Origin::Participant
        },
    };
    if let Some(id) = &args.participant {
        enrolment.set_id(id, &protocol)?;
    }
    tell_notes(name::id_hint(&enrolment.participant));
    let asked_for = args.data.folder.as_deref();
    let data = protocol.data_folder(asked_for);
    // The program checks and remembers the study's data folder only for a real run of a session
    // file, and not for a pilot or for the built-in session.
    let real_study_file = args.file.as_deref().filter(|_| !args.pilot);
    if let Some(file) = real_study_file
        && asked_for.is_none()
    {
        desktop::check_data_folder(file, &protocol, &data)?;
    }
    let mut study = PreparedStudy::new(protocol, data)?;
    study.is_data_named = asked_for.is_some();
    // The group and the data folder are checked before the window opens, so that a mistake in the
    // arguments is reported in the terminal.
    let roster = study.roster_for(&enrolment)?;
    tell_warnings(roster.lost_groups(&study.protocol, enrolment.origin));
    if let Some(file) = real_study_file {
        let usual_folder = asked_for.is_none().then_some(&*study.data);
        desktop::remember_use(file, &study.protocol, usual_folder);
    }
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
