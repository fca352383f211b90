//! The command line: parses the arguments, runs the command, and sets the exit status.

mod args;
mod data;
mod design;
mod error;
mod faults;
mod listing;
mod output;
mod package;
mod problem;
mod progress;
mod remedies;
mod results;
mod serve;
mod study_run;
mod window;

use std::process::ExitCode;

use args::{Arguments, Command};
use clap::{CommandFactory, Parser};
use error::Error;

/// Runs the `hanoi` program on the arguments of this process.
///
/// The exit status is 0 on success, 2 for a wrong call or a bad input file, and 1 for any other
/// failure.
pub fn main() -> ExitCode {
    crate::files::panics::hide_expected();
    match dispatch(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell_error(&error);
            error.exit_status()
        }
    }
}

fn dispatch(arguments: Arguments) -> Result<(), Error> {
    let Some(command) = arguments.command else {
        return window::start(arguments.data.folder, arguments.window);
    };
    match command {
        Command::Run(args) => window::run(args),
        Command::Serve(args) => serve::serve(args),
        Command::Release { session_dir } => serve::release(&session_dir),
        Command::Package(args) => package::package(&args),
        Command::Collect(args) => package::collect(&args),
        Command::Edit { file, window } => window::edit(file, window),
        Command::Demo {
            disks,
            puzzle,
            size,
            skin,
            language,
        } => window::demo(
            problem::example(puzzle, &size, disks, skin)?,
            skin,
            language,
        ),
        Command::Resume {
            session_dir,
            window,
        } => window::resume(&session_dir, window),
        Command::Replay { session_dir } => window::replay(&session_dir),
        Command::Timing { data, window } => window::timing(data, window),
        Command::Markers { file } => design::test_markers(&file),

        Command::Solve { start, goal, size } => design::solve(start, goal, &size),
        Command::Init { list: true, .. } => design::list_templates(),
        Command::Init { template, out, .. } => design::init(&template, &out),
        Command::Check { file, csv: false } => design::check(&file),
        Command::Check { file, csv: true } => design::check_as_csv(&file),

        Command::Verify { dir } => data::verify(&dir),
        Command::Simulate {
            file,
            participants,
            seed,
            effects,
            data,
        } => data::simulate(&file, participants, seed, &effects, data),
        Command::Import(args) => data::import(args),
        Command::Export {
            sessions,
            out,
            format,
        } => results::export(sessions, &out, format),
        Command::Report {
            sessions,
            participant,
            visit,
            out,
        } => match participant {
            Some(id) => results::sheet(sessions, &id, visit, &out),
            None => results::report(sessions, &out),
        },

        Command::Amend {
            session_dir,
            changes,
        } => data::amend(&session_dir, changes),
        Command::Withdraw {
            dir,
            participant,
            yes,
        } => results::withdraw(&dir, &participant, yes),

        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "hanoi", &mut script);
            output::print_bytes(&script)
        }
    }
}
