//! The command line: parse, dispatch, exit status. Results go to standard output, and messages to standard error.

mod args;
mod check;
mod data;
mod faults;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use args::{Call, Command};
use clap::{CommandFactory, Parser};

use crate::drive::PreparedStudy;
use crate::error::{Error, Result};
use crate::protocol::{Protocol, Setup, templates};
use crate::session::event::Origin;
use crate::store::{Enrolment, Stored, name};
use crate::ui::{self, Launch};

/// Runs the `hanoi` program on the arguments of this process.
///
/// The exit status is 0 on success, 2 for a wrong call or a bad input file, and 1 for any other failure.
pub fn main() -> ExitCode {
    let Err(error) = dispatch(Call::parse()) else {
        return ExitCode::SUCCESS;
    };
    tell(format_args!("error: {error}"));
    ExitCode::from(if matches!(error, Error::Input(_)) {
        2
    } else {
        1
    })
}

fn dispatch(call: Call) -> Result<()> {
    let Some(command) = call.command else {
        return window(
            Launch::Start {
                data: call.data.folder,
            },
            call.window.windowed,
        );
    };
    match command {
        Command::Run(call) => run(call),
        Command::Demo { disks, language } => window(
            Launch::Demo(
                disks,
                Setup {
                    language,
                    ..Setup::default()
                }
                .into(),
            ),
            true,
        ),
        Command::Solve { start, goal } => {
            let mismatch = || {
                Error::Input(format!(
                    "{start} has {} disks, but {goal} has {}",
                    start.disks(),
                    goal.disks()
                ))
            };
            print(start.solution(goal).ok_or_else(mismatch)?)
        }
        Command::Init { list: true, .. } => print(
            templates::ALL
                .iter()
                .map(|template| format!("{:16}{}", template.name, template.summary())),
        ),
        Command::Init { template, out, .. } => {
            print([templates::find(&template)?.write(&out)?.display()])
        }
        Command::Check { file, csv } => check(&file, csv),
        Command::Resume {
            session_dir,
            window: how,
        } => {
            warn_of(&Stored::open_unfinished(&session_dir)?);
            window(Launch::Resume(session_dir), how.windowed)
        }
        Command::Verify { dir } => data::verify(&dir),
        Command::Simulate {
            file,
            participants,
            seed,
            data,
        } => data::simulate(&load(&file)?, participants, seed, data),
        Command::Import { table, study, data } => data::import(&table, &study, &data),
        Command::Export {
            sessions,
            out,
            format,
        } => data::export(sessions, out, format),
        Command::Report { sessions, out } => data::report(sessions, &out),
        Command::Replay { session_dir } => {
            let stored = Stored::open_one(&session_dir)?;
            warn_of(&stored);
            window(Launch::Replay(stored.into()), true)
        }
        Command::Timing { data, window: how } => window(Launch::Timing { data }, how.windowed),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Call::command(), "hanoi", &mut script);
            write(&script)
        }
    }
}

fn load(file: &Path) -> Result<Protocol> {
    let protocol = crate::store::load_protocol(file)?;
    for warning in &protocol.warnings {
        tell(format_args!("warning: {}: {warning}", file.display()));
    }
    Ok(protocol)
}

fn check(file: &Path, as_csv: bool) -> Result<()> {
    let protocol = load(file)?;
    let drawable = ui::check_fonts(&protocol);
    if !as_csv {
        drawable?;
        return print(check::listing(&protocol));
    }
    // The trials are as good on a machine that could not show them, such as an analyst's server.
    if let Err(cause) = drawable {
        tell(format_args!("warning: {cause}"));
    }
    write(&check::csv(&protocol))
}

fn run(call: args::Run) -> Result<()> {
    let protocol = call
        .file
        .as_deref()
        .map_or_else(|| Ok(Protocol::built_in(templates::DEFAULT)?), load)?;
    let (participant, origin) = (
        call.participant.unwrap_or_default(),
        if call.pilot {
            Origin::Pilot
        } else {
            Origin::Participant
        },
    );
    name::id_hint(&participant)
        .into_iter()
        .for_each(|hint| tell(format_args!("note: {hint}")));
    let request = Enrolment {
        participant,
        visit: call.visit,
        group: call.group,
        seed: call.seed,
        origin,
    };
    let data = protocol.data_folder(call.data.folder.as_deref());
    let booking = PreparedStudy::new(protocol, data)?;
    // A wrong group is a wrong call, and is said here and not in the window.
    booking.roster()?.assign(&booking.protocol, &request)?;
    // A pilot in a scratch folder, or a quick look at the built-in session, is not the lab's study.
    if let Some(file) = call.file.filter(|_| !call.pilot) {
        ui::remember_use(&file, &booking.protocol, &booking.data);
    }
    window(Launch::Run(booking.into(), request), call.window.windowed)
}

fn window(launch: Launch, is_windowed: bool) -> Result<()> {
    print(ui::open(launch, is_windowed)?)
}

fn warn_of(stored: &Stored) {
    stored
        .warnings
        .iter()
        .for_each(|warning| tell(format_args!("note: {warning}")));
}

fn print(lines: impl IntoIterator<Item: Display>) -> Result<()> {
    write(String::from_iter(lines.into_iter().map(|line| format!("{line}\n"))).as_bytes())
}

/// A reader that has seen enough, such as `head`, is no failure.
fn write(bytes: &[u8]) -> Result<()> {
    match io::stdout()
        .write_all(bytes)
        .and_then(|()| io::stdout().flush())
    {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Failure(format!("cannot print: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln`, this does not panic when the terminal has been closed.
fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

impl From<crate::protocol::Error> for Error {
    fn from(error: crate::protocol::Error) -> Error {
        match error {
            crate::protocol::Error::Invalid(invalid) => Error::Input(faults::describe(&invalid)),
            error if error.is_bad_input() => Error::Input(error.to_string()),
            error => Error::Failure(error.to_string()),
        }
    }
}
