//! The commands and their flags.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use strum::VariantNames;

use crate::base::text;
use crate::base::time::Micros;
use crate::data::MAX_VISIT;
use crate::data::import::Program;
use crate::data::name::participant_id;
use crate::engine::language;
use crate::engine::plan::Skin;
use crate::engine::tower::{Capacities, MAX_DISKS, PegCount, Puzzle, State};
use crate::files::home;
use crate::results::export::Format;
use crate::study::DEFAULT_DATA;

/// A Tower of Hanoi instrument for psychology. With no command, it opens the start screen.
#[derive(Parser)]
#[command(name = "hanoi", version, args_conflicts_with_subcommands = true)]
pub struct Call {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub data: DataArg,
    #[command(flatten)]
    pub window: WindowArg,
}

/// The data folder, where a session file may name one too.
#[derive(Args)]
pub struct DataArg {
    /// Where sessions are stored, for this run only [default: the session file's data_dir, else data]
    #[arg(long = "data", value_name = "DIR", value_parser = path())]
    pub folder: Option<PathBuf>,
}

/// The size of the window.
#[derive(Args)]
pub struct WindowArg {
    /// Stay in a window, and do not fill the monitor
    #[arg(long)]
    pub windowed: bool,
}

/// The pegs of a puzzle.
#[derive(Args)]
pub struct SizeArgs {
    /// How many pegs Hanoi has, from 3 to 5 [default: 3]
    #[arg(long, value_name = "N")]
    pub pegs: Option<PegCount>,
    /// How many balls each of London's pegs holds [default: 3,2,1]
    #[arg(long, value_name = "3,2,1")]
    pub capacities: Option<Capacities>,
}

/// The sessions that an export or a report is made of.
#[derive(Args)]
pub struct SessionsArgs {
    /// A session folder, or any folder above some
    #[arg(value_parser = path())]
    pub dir: PathBuf,
    /// Include pilot sessions
    #[arg(long)]
    pub include_pilots: bool,
    /// Include simulated sessions even where there are real ones
    #[arg(long)]
    pub include_simulated: bool,
    /// Include sessions that have been excluded
    #[arg(long)]
    pub include_excluded: bool,
    /// Replace IDs by codes, and drop dates, free text and names. This file keeps the key to the
    /// codes, and is made if it does not exist
    #[arg(long, value_name = "KEY_FILE", value_parser = path())]
    pub deidentify: Option<PathBuf>,
    /// Keep what was typed in answer to this question. Otherwise only numbers are kept whose min
    /// and max span 1,000 or less
    #[arg(long, value_name = "NAME", requires = "deidentify")]
    pub keep: Vec<String>,
    /// De-identify sessions even if their random orders could be traced to their IDs
    #[arg(long, requires = "deidentify")]
    pub ids_are_anonymous: bool,
}

/// What to import, and where to.
#[derive(Args)]
pub struct ImportArgs {
    /// CSV, TSV or workbooks, with participant_id, trial, start, goal, from_peg and to_peg. With
    /// --from, that program's logs or any folder above them
    #[arg(required = true, value_name = "TABLE", value_parser = path())]
    pub tables: Vec<PathBuf>,
    /// The program that wrote them
    #[arg(long, value_name = "PROGRAM")]
    pub from: Option<Program>,
    /// How many balls each of London's pegs holds, where the tables do not say
    #[arg(long, value_name = "3,2,1")]
    pub capacities: Option<Capacities>,
    /// The seconds that PEBL gave for each problem, or `off`, for logs that have no summary
    #[arg(long, value_name = "SECONDS", requires = "from", value_parser = time_limit)]
    pub time_limit: Option<Micros>,
    /// The visit of the rows that name none
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = visit())]
    pub visit: u32,
    /// Keep a trial whose times cannot be right, without them
    #[arg(long)]
    pub drop_bad_times: bool,
    /// The study's name
    #[arg(long, value_name = "NAME", default_value = "imported", value_parser = study)]
    pub study: String,
    /// Where sessions are stored
    #[arg(long, value_name = "DIR", default_value = DEFAULT_DATA, value_parser = path())]
    pub data: PathBuf,
}

/// What to say of a stored session. At least one is needed.
#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct AmendArgs {
    /// The ID that it should have had
    #[arg(long, value_name = "ID", value_parser = participant_id)]
    pub participant: Option<String>,
    /// The visit that it should have had
    #[arg(long, value_name = "N", value_parser = visit())]
    pub visit: Option<u32>,
    /// Leave it out of exports and reports
    #[arg(long, value_name = "REASON", value_parser = remark)]
    pub exclude: Option<String>,
    /// Take an exclusion back
    #[arg(long, conflicts_with = "exclude")]
    pub include: bool,
    /// Add a note
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = remark)]
    pub note: Option<String>,
}

/// Whom to run, and on what.
#[derive(Args)]
pub struct RunArgs {
    /// A session file [default: the built-in session]
    #[arg(value_parser = path())]
    pub file: Option<PathBuf>,
    /// The participant's ID, which is asked for otherwise
    #[arg(long, value_name = "ID", value_parser = participant_id)]
    pub participant: Option<String>,
    /// Which of the participant's sessions this is [default: 1, or asked for an ID that has been
    /// run]
    #[arg(long, value_name = "N", value_parser = visit())]
    pub visit: Option<u32>,
    /// The group [default: the participant's earlier one, else the least filled]
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    /// With the ID and the visit, this fixes the session's orders and waits, which can then be
    /// traced to the ID [default: one is drawn]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Mark the session as a pilot, which counts towards no group and is left out of exports
    #[arg(long)]
    pub pilot: bool,
    /// Who runs the session, for the column `experimenter`
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub experimenter: Option<String>,
    /// What to call this computer in the column `station` [default: a name that is drawn once]
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub station: Option<String>,
    #[command(flatten)]
    pub data: DataArg,
    #[command(flatten)]
    pub window: WindowArg,
}

/// What the program is asked to do.
#[derive(Subcommand)]
pub enum Command {
    /// Run a participant
    Run(RunArgs),
    /// Design a study in the editor
    Edit {
        /// A session file, which need not exist yet [default: a new study]
        #[arg(value_parser = path())]
        file: Option<PathBuf>,
        #[command(flatten)]
        window: WindowArg,
    },
    /// Step through the optimal solution; nothing is stored
    Demo {
        /// How many disks, from 1 to 10, or balls [default: 8 disks]
        #[arg(allow_negative_numbers = true, value_parser = disks)]
        disks: Option<u8>,
        /// Which tower [default: hanoi, or london if there are capacities]
        #[arg(long, value_parser = word::<Puzzle>(Puzzle::VARIANTS))]
        puzzle: Option<Puzzle>,
        #[command(flatten)]
        size: SizeArgs,
        /// How Hanoi is drawn
        #[arg(long, default_value = "disks")]
        #[arg(value_parser = word::<Skin>(&["disks", "reversed", "plates"]))]
        skin: Skin,
        /// The language of the words on the screen
        #[arg(long, default_value = "en")]
        #[arg(value_parser = PossibleValuesParser::new(language::CODES))]
        language: String,
    },
    /// Print a shortest solution, one move a line: disk, from, to
    Solve {
        /// One peg letter per disk, smallest disk first, as in AAB; or London's balls, as in RG/B/0
        start: State,
        /// The state to reach
        goal: State,
        #[command(flatten)]
        size: SizeArgs,
    },
    /// Write a commented session file to edit
    Init {
        /// Which one
        #[arg(default_value = "default")]
        template: String,
        /// The folder to write it in
        #[arg(long, value_name = "DIR", default_value = ".", value_parser = path())]
        out: PathBuf,
        /// Name the templates, and write nothing
        #[arg(long)]
        list: bool,
    },
    /// Validate a session file, and print its trials
    Check {
        /// A session file
        #[arg(value_parser = path())]
        file: PathBuf,
        /// Print the trials as CSV
        #[arg(long)]
        csv: bool,
    },
    /// Go on with a session that was cut
    Resume {
        /// The session's folder
        #[arg(value_parser = path())]
        session_dir: PathBuf,
        #[command(flatten)]
        window: WindowArg,
    },
    /// Check stored sessions against their logs and the rules
    Verify {
        /// A session folder, or any folder above some
        #[arg(value_parser = path())]
        dir: PathBuf,
    },
    /// Correct a session's ID or visit, exclude it, or add a note; its log never changes
    Amend {
        /// The session's folder
        #[arg(value_parser = path())]
        session_dir: PathBuf,
        #[command(flatten)]
        changes: AmendArgs,
    },
    /// Delete all of one person's sessions, and the study's results that hold them
    Withdraw {
        /// The study's folder, or the data folder
        #[arg(value_parser = path())]
        dir: PathBuf,
        /// Their ID, as corrected
        #[arg(long, value_name = "ID", value_parser = participant_id)]
        participant: String,
        /// Delete, and do not only list what would go
        #[arg(long)]
        yes: bool,
    },
    /// Play a session file with synthetic participants
    Simulate {
        /// A session file
        #[arg(value_parser = path())]
        file: PathBuf,
        /// How many
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
        participants: u32,
        /// The seed for their orders and their play [default: one is drawn]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        data: DataArg,
    },
    /// Score moves that were recorded elsewhere, and store them as sessions
    Import(ImportArgs),
    /// Join sessions into one data set
    Export {
        #[command(flatten)]
        sessions: SessionsArgs,
        /// The folder to write it in
        #[arg(long, value_name = "OUT_DIR", value_parser = path())]
        out: PathBuf,
        /// The form of the files
        #[arg(long, default_value = "csv")]
        format: Format,
    },
    /// Write one HTML page of results, reliability, Methods and paths
    Report {
        #[command(flatten)]
        sessions: SessionsArgs,
        /// The page to write
        #[arg(long, value_name = "FILE.html", value_parser = path())]
        out: PathBuf,
    },
    /// Play a stored session back on the board
    Replay {
        /// The session's folder
        #[arg(value_parser = path())]
        session_dir: PathBuf,
    },
    /// Test whether this machine is fit to time a study
    Timing {
        /// The data folder whose disk is tested
        #[arg(long, value_name = "DIR", default_value = DEFAULT_DATA, value_parser = path())]
        data: PathBuf,
        #[command(flatten)]
        window: WindowArg,
    },
    /// Send each of a study's marker codes once, to test a trigger box or an LSL recorder
    Markers {
        /// A session file
        #[arg(value_parser = path())]
        file: PathBuf,
    },
    /// Print tab completions for a shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

/// Windows' shells leave `~` as it is, and so do the others in `--data=~/x`.
fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(home::expand)
}

fn word<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| word.parse::<T>())
}

fn visit() -> impl TypedValueParser<Value = u32> {
    value_parser!(u32).range(1..=i64::from(MAX_VISIT))
}

fn time_limit(text: &str) -> Result<Micros, &'static str> {
    match text.parse::<u32>() {
        Ok(seconds @ 1..) => Ok(Micros::ms(i64::from(seconds) * 1000)),
        _ if text == "off" => Ok(Micros(i64::MAX)),
        _ => Err("it must be a whole number of seconds from 1, or `off`"),
    }
}

fn remark(text: &str) -> Result<String, String> {
    text::note(text).map_err(|cause| format!("it {cause}"))
}

fn name(text: &str) -> Result<String, String> {
    text::name(text).map_err(|cause| format!("a name {cause}"))
}

fn disks(text: &str) -> Result<u8, String> {
    match text.parse() {
        Ok(disks @ 1..=MAX_DISKS) => Ok(disks),
        _ => Err(format!("there must be 1 to {MAX_DISKS} disks")),
    }
}

fn study(text: &str) -> Result<String, String> {
    text::name(text).map_err(|cause| format!("a study's name {cause}"))
}
