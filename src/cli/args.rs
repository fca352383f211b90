//! The commands and their flags. The doc comments on fields and variants are the text of `--help`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use strum::VariantNames;

use crate::base::english::suggestion;
use crate::base::text;
use crate::base::time::Micros;
use crate::data::MAX_VISIT;
use crate::data::import::{self, Program};
use crate::data::simulate::Effect;
use crate::engine::blueprint::participant_id;
use crate::engine::language;
use crate::engine::plan::Skin;
use crate::engine::tower::{Capacities, MAX_DISKS, PegCount, Puzzle, State};
use crate::files::home;
use crate::files::table::Meaning;
use crate::results::export::ExportFormat;
use crate::study::DEFAULT_DATA;
use crate::web::package::Target;

/// A Tower of Hanoi instrument for psychology. With no command, it opens the start screen.
#[derive(Parser)]
#[command(name = "hanoi", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub data: DataArg,
    #[command(flatten)]
    pub window: WindowArg,
}

/// The `--data` flag of the commands whose session file can also name a data folder.
#[derive(Args)]
pub struct DataArg {
    /// The folder to store sessions in, for this run only [default: the session file's data_dir, or
    /// else data]
    #[arg(long = "data", value_name = "DIR", value_parser = path())]
    pub folder: Option<PathBuf>,
}

/// The flag that sets the size of the window.
#[derive(Args)]
pub struct WindowArg {
    /// Run in a window instead of filling the monitor
    #[arg(long)]
    pub windowed: bool,
}

/// The flags that describe a puzzle's pegs.
#[derive(Args)]
pub struct SizeArgs {
    /// The number of pegs in the Tower of Hanoi, from 3 to 5 [default: 3]
    #[arg(long, value_name = "N")]
    pub pegs: Option<PegCount>,
    /// How many balls each peg of the Tower of London holds [default: 3,2,1]
    #[arg(long, value_name = "3,2,1")]
    pub capacities: Option<Capacities>,
}

/// The arguments that choose the sessions for an export or a report.
#[derive(Args)]
pub struct SessionsArgs {
    /// A session folder, or a folder that holds sessions at any depth
    #[arg(value_parser = path())]
    pub dir: PathBuf,
    /// Include pilot sessions
    #[arg(long)]
    pub include_pilots: bool,
    /// Include simulated sessions, which are otherwise left out if there are real ones
    #[arg(long)]
    pub include_simulated: bool,
    /// Include sessions that have been excluded
    #[arg(long)]
    pub include_excluded: bool,
    /// Replace IDs with codes, and leave out dates, free text and people's names. KEY_FILE records
    /// which code stands for which ID, and is created if it does not exist
    #[arg(long, value_name = "KEY_FILE", value_parser = path())]
    pub deidentify: Option<PathBuf>,
    /// When de-identifying, keep the typed answers to this question. Otherwise a typed answer is
    /// kept only if it is a number whose min and max are at most 1,000 apart
    #[arg(long, value_name = "NAME", requires = "deidentify")]
    pub keep: Vec<String>,
    /// Declare that the IDs do not reveal who took part. This lets you de-identify sessions whose
    /// random orders could be traced back to their IDs
    #[arg(long, requires = "deidentify")]
    pub ids_are_anonymous: bool,
}

/// The arguments of `hanoi import`.
#[derive(Args)]
pub struct ImportArgs {
    /// CSV or TSV files or workbooks, with the columns participant_id, trial, start, goal, from_peg
    /// and to_peg. With --from, give that program's log files, or a folder that holds them
    #[arg(required = true, value_name = "TABLE", value_parser = path())]
    pub tables: Vec<PathBuf>,
    /// The program that wrote the log files
    #[arg(long, value_name = "PROGRAM")]
    pub from: Option<Program>,
    /// A column that describes the participant, such as age, to keep as a field. May be repeated
    #[arg(long, value_name = "COLUMN", conflicts_with = "from")]
    pub field: Vec<String>,
    /// What a column with a title of your own holds, as in Subject=participant_id. May be repeated
    #[arg(long, value_name = "TITLE=NAME", conflicts_with = "from", value_parser = column)]
    pub column: Vec<(String, Meaning)>,
    /// How many balls each peg of the Tower of London holds, if the tables do not say
    #[arg(long, value_name = "3,2,1")]
    pub capacities: Option<Capacities>,
    /// The time limit that PEBL set for each problem, or `off`. Used for logs that have no summary
    /// file
    #[arg(long, value_name = "SECONDS", requires = "from", value_parser = import::time_limit)]
    pub time_limit: Option<Micros>,
    /// The visit number for rows that do not have one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = visit())]
    pub visit: u32,
    /// If a trial's times are impossible, import the trial without its times
    #[arg(long)]
    pub drop_bad_times: bool,
    /// The study's name
    #[arg(long, value_name = "NAME", default_value = "imported", value_parser = study)]
    pub study: String,
    /// The folder to store the sessions in
    #[arg(long, value_name = "DIR", default_value = DEFAULT_DATA, value_parser = path())]
    pub data: PathBuf,
}

/// The changes that `hanoi amend` can make to a stored session. At least one is required.
#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct AmendArgs {
    /// Correct the session's participant ID to this one
    #[arg(long, value_name = "ID", value_parser = participant_id)]
    pub participant: Option<String>,
    /// Correct the session's visit number to this one
    #[arg(long, value_name = "N", value_parser = visit())]
    pub visit: Option<u32>,
    /// Correct the participant's group, in all their sessions. Both groups must get the same session
    #[arg(long, value_name = "NAME", value_parser = group)]
    pub group: Option<String>,
    /// Leave the session out of exports and reports, for this reason
    #[arg(long, value_name = "REASON", value_parser = free_text)]
    pub exclude: Option<String>,
    /// Undo an earlier exclusion
    #[arg(long, conflicts_with = "exclude")]
    pub include: bool,
    /// Add a note to the session
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = free_text)]
    pub note: Option<String>,
}

/// The arguments of `hanoi run`.
#[derive(Args)]
pub struct RunArgs {
    /// A session file [default: the built-in session]
    #[arg(value_parser = path())]
    pub file: Option<PathBuf>,
    /// The participant's ID [default: the window asks for it]
    #[arg(long, value_name = "ID", value_parser = participant_id)]
    pub participant: Option<String>,
    /// The number of the participant's visit [default: 1; for an ID that has been run before, the
    /// window asks]
    #[arg(long, value_name = "N", value_parser = visit())]
    pub visit: Option<u32>,
    /// The participant's group [default: their group at an earlier visit, or else the smallest
    /// group, unless the study has the experimenter assign them]
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    /// The seed that, with the ID and the visit, decides the session's random orders and waits.
    /// Anybody who knows it can trace those back to the ID [default: a random seed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Mark the session as a pilot, which does not count towards the size of a group and is left
    /// out of exports
    #[arg(long)]
    pub pilot: bool,
    /// The name of the person who runs the session, stored in the column `experimenter`
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub experimenter: Option<String>,
    /// The name of this computer, stored in the column `station` [default: a random name that this
    /// computer keeps]
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub station: Option<String>,
    #[command(flatten)]
    pub data: DataArg,
    #[command(flatten)]
    pub window: WindowArg,
}

/// The arguments of `hanoi serve`.
#[derive(Args)]
pub struct ServeArgs {
    /// A session file [default: free play and the demo]
    #[arg(value_parser = path())]
    pub file: Option<PathBuf>,
    /// The address and the port to listen on. Port 0 picks a free one, and the address 0.0.0.0 lets
    /// other devices in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8080", value_parser = socket)]
    pub listen: SocketAddr,
    /// Mark every session as a pilot, which does not count towards the size of a group and is left
    /// out of exports
    #[arg(long)]
    pub pilot: bool,
    #[command(flatten)]
    pub data: DataArg,
}

/// The arguments of `hanoi package`.
#[derive(Args)]
pub struct PackageArgs {
    /// A session file
    #[arg(value_parser = path())]
    pub file: PathBuf,
    /// An archive to import into JATOS, one HTML file that needs no server, or a folder for each
    /// lab computer
    #[arg(long = "for", value_name = "TARGET", value_parser = word::<Target>(Target::VARIANTS))]
    pub target: Target,
    /// The .jzip or .html file to write, or the folder to put the stations' folders in
    #[arg(long, value_name = "PATH", value_parser = path())]
    pub out: PathBuf,
    /// How many lab computers there are
    #[arg(long, value_name = "N", required_if_eq("target", "station"))]
    pub stations: Option<usize>,
}

/// The arguments of `hanoi collect`.
#[derive(Args)]
pub struct CollectArgs {
    /// JATOS's results, files that were handed in, or other computers' folders. Folders and zip
    /// archives are searched at any depth
    #[arg(required = true, value_name = "SOURCE", value_parser = path())]
    pub sources: Vec<PathBuf>,
    /// The study's session file
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub into: PathBuf,
    /// Add the sessions of an ID that was left out because it may have withdrawn
    #[arg(long, value_name = "ID", value_parser = participant_id)]
    pub not_withdrawn: Vec<String>,
    #[command(flatten)]
    pub data: DataArg,
}

/// What the program is asked to do.
#[derive(Subcommand)]
pub enum Command {
    /// Run a participant
    Run(RunArgs),
    /// Run participants in their own browsers
    Serve(ServeArgs),
    /// Let a participant go on in another browser, by a link that works once
    Release {
        /// The session's folder
        #[arg(value_parser = path())]
        session_dir: PathBuf,
    },
    /// Write a study with its media, for JATOS, as one page, or for several lab computers
    Package(PackageArgs),
    /// Add sessions to a study from JATOS's results, handed-in files or other computers
    Collect(CollectArgs),
    /// Design a study in the editor
    Edit {
        /// A session file, which need not exist yet [default: a new study]
        #[arg(value_parser = path())]
        file: Option<PathBuf>,
        #[command(flatten)]
        window: WindowArg,
    },
    /// Step through an optimal solution on the screen, without storing anything
    Demo {
        /// The number of disks (1 to 10) or balls [default: 8 disks]
        #[arg(allow_negative_numbers = true, value_parser = disks)]
        disks: Option<u8>,
        /// Which puzzle to show [default: hanoi, or london if --capacities is given]
        #[arg(long, value_parser = word::<Puzzle>(Puzzle::VARIANTS))]
        puzzle: Option<Puzzle>,
        #[command(flatten)]
        size: SizeArgs,
        /// How the Tower of Hanoi is drawn
        #[arg(long, default_value = "disks")]
        #[arg(value_parser = word::<Skin>(&["disks", "reversed", "plates"]))]
        skin: Skin,
        /// The language of the words on the screen
        #[arg(long, default_value = "en")]
        #[arg(value_parser = PossibleValuesParser::new(language::CODES))]
        language: String,
    },
    /// Print a shortest solution, with one move on each line: the disk, the peg it leaves and the
    /// peg it goes to
    Solve {
        /// The starting board. For Hanoi, give each disk's peg, smallest disk first, as in AAB. For
        /// London, give each peg's balls from the bottom up, as in RG/B/0
        start: State,
        /// The goal board, written in the same way
        goal: State,
        #[command(flatten)]
        size: SizeArgs,
    },
    /// Write an example session file, with comments, for you to edit
    Init {
        /// The name of the template (see --list)
        #[arg(default_value = "default")]
        template: String,
        /// The folder to write it in
        #[arg(long, value_name = "DIR", default_value = ".", value_parser = path())]
        out: PathBuf,
        /// List the templates instead of writing one
        #[arg(long)]
        list: bool,
    },
    /// Validate a session file, and print its trials and a forecast
    Check {
        /// A session file
        #[arg(value_parser = path())]
        file: PathBuf,
        /// Print the trials as CSV
        #[arg(long)]
        csv: bool,
    },
    /// Continue a session that was interrupted
    Resume {
        /// The session's folder
        #[arg(value_parser = path())]
        session_dir: PathBuf,
        #[command(flatten)]
        window: WindowArg,
    },
    /// Check that stored sessions are intact, and that their logs follow the rules and their plans
    Verify {
        /// A session folder, or a folder that holds sessions at any depth
        #[arg(value_parser = path())]
        dir: PathBuf,
    },
    /// Correct a session's ID, visit or group, exclude the session, or add a note, without
    /// changing its log
    Amend {
        /// The session's folder
        #[arg(value_parser = path())]
        session_dir: PathBuf,
        #[command(flatten)]
        changes: AmendArgs,
    },
    /// Delete all of one person's sessions, with their copies in the study's other folders on this
    /// computer, and the study's exports and report that hold their data
    Withdraw {
        /// The study's folder, or the data folder
        #[arg(value_parser = path())]
        dir: PathBuf,
        /// The person's ID. If it has been corrected, give the corrected ID
        #[arg(long, value_name = "ID", value_parser = participant_id)]
        participant: String,
        /// Really delete. Without this flag, the command only lists what it would delete
        #[arg(long)]
        yes: bool,
    },
    /// Run simulated participants through a session file, to try out a design or an analysis
    Simulate {
        /// A session file
        #[arg(value_parser = path())]
        file: PathBuf,
        /// How many participants to simulate
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
        participants: u32,
        /// The seed for the simulated participants' orders and moves [default: a random seed]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Make a group's mean skill D standard deviations higher, such as trained=0.5. Repeat this for other groups
        #[arg(long = "effect", value_name = "GROUP=D")]
        effects: Vec<Effect>,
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
        /// The format of the files
        #[arg(long, default_value = "csv")]
        format: ExportFormat,
    },
    /// Write one HTML page with the results, their reliability, a Methods section and the
    /// participants' paths
    Report {
        #[command(flatten)]
        sessions: SessionsArgs,
        /// Write this participant's result sheet, in place of the study's report
        #[arg(long, value_name = "ID")]
        participant: Option<String>,
        /// The visit that the sheet is about. By default it is the participant's latest
        #[arg(long, value_name = "N", requires = "participant", value_parser = visit())]
        visit: Option<u32>,
        /// The HTML file to write
        #[arg(long, value_name = "FILE.html", value_parser = path())]
        out: PathBuf,
    },
    /// Play a stored session back on the board
    Replay {
        /// The session's folder
        #[arg(value_parser = path())]
        session_dir: PathBuf,
    },
    /// Test whether this computer's timing is accurate enough for a study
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

/// Parses a path, and expands a leading `~`. Windows shells never expand it, and other shells do
/// not in `--data=~/x`.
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

fn socket(text: &str) -> Result<SocketAddr, String> {
    let numeric = text.replace("localhost:", "127.0.0.1:");
    let advice = "must be an address and a port, such as 127.0.0.1:8080 or 0.0.0.0:8080";
    numeric.parse().map_err(|_| advice.into())
}

fn free_text(text: &str) -> Result<String, String> {
    text::note(text).map_err(|cause| format!("the text {cause}"))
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

fn column(text: &str) -> Result<(String, Meaning), String> {
    let (title, name) = text.rsplit_once('=').ok_or("must be TITLE=NAME")?;
    let expected = &import::EXPECTED;
    let known = expected.known_name(name).ok_or_else(|| {
        format!(
            "there is no column `{name}`: {}",
            suggestion(name, expected.known)
        )
    })?;
    Ok((title.to_owned(), Meaning::Known(known)))
}

fn group(text: &str) -> Result<String, String> {
    text::name(text).map_err(|cause| format!("a group's name {cause}"))
}

fn study(text: &str) -> Result<String, String> {
    text::name(text).map_err(|cause| format!("a study's name {cause}"))
}
