//! Measures the time and memory that export, report, import, collect, simulate and the largest
//! searches take. `cargo bench --bench data -- collect` measures only collecting, `-- results` only the
//! reports and the workbook, and `-- model` only predictions, forecasts and simulated moves.
//! The benchmark needs Linux, and about 21 GB of free space under target/.

mod collect;
mod model;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use support::{BENCHES, HANOI, peak_megabytes, python, succeed};

/// A study in which each trial ends after exactly 50 attempts, whether or not it is solved.
const STUDY: &str = "\
[[block]]
move_limit = 50
violations_count = true
generate = { count = 10, disks = 6, minimum_moves = 50 }";

/// A study in which each participant has their own 30 problems, from about 500.
const MANY_PROBLEMS: &str = "\
group = [{ name = 'a' }, { name = 'b' }]
[[block]]
generate = { count = 30, disks = 3, minimum_moves = [3, 7], per_participant = true }";

const OWN_PROBLEMS: &str = "\
[[block]]
pegs = 4
generate = { count = 5, start = 'AAAAAAAAA', minimum_moves = [10, 20], per_participant = true }";

const MEMORY_POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The program's exit status for a bad input file.
const REFUSED: i32 = 2;

fn main() {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = scratch.path();
    fs::write(folder.join("s.toml"), STUDY).unwrap();

    println!("| task | seconds | peak MB |\n|---|---|---|");
    let asks_for = |part: &str| std::env::args().any(|argument| argument == part);
    if asks_for("collect") {
        return collect::measure_all(folder);
    }
    if asks_for("model") {
        measure_simulation(folder);
        return model::measure_all(folder);
    }
    measure_results(folder);
    if asks_for("results") {
        return;
    }
    collect::measure_all(folder);
    let python = python();
    measure_export(folder, &python);
    measure_import(folder);
    measure_simulation(folder);
    measure_refusal(folder);
    measure_searches(folder);
    measure_report_of_own_problems(folder);
    model::measure_all(folder);
}

/// Measures the report, a sheet and the workbook of two studies of 1,000 sessions each.
fn measure_results(folder: &Path) {
    fs::write(folder.join("drawn.toml"), MANY_PROBLEMS).unwrap();
    for (study, sessions) in [
        ("s", "of 500 attempts"),
        ("drawn", "that have 30 of 500 problems each"),
    ] {
        let simulate = format!("simulate {study}.toml --participants 1000 --seed 1 --data {study}");
        succeed(&mut hanoi(folder, &simulate));
        for (task, command) in [
            (
                &*format!("report 1,000 sessions {sessions}"),
                "report STUDY --out STUDY.html",
            ),
            (
                "write the sheet of one of them",
                "report STUDY --participant SIM500 --out sheet.html",
            ),
            ("export them to csv", "export STUDY --out STUDY-csv"),
            (
                "export them to xlsx",
                "export STUDY --out STUDY-xlsx --format xlsx",
            ),
        ] {
            let runs = (0..3).map(|_| hanoi(folder, &command.replace("STUDY", study)));
            measure(&format!("{task} (mean of 3)"), runs);
        }
    }
    let mut trials = csv::Reader::from_path(folder.join("drawn-csv/trials.csv")).unwrap();
    let column = trials
        .headers()
        .unwrap()
        .iter()
        .position(|name| name == "problem")
        .unwrap();
    let problems = BTreeSet::from_iter(trials.records().map(|row| row.unwrap()[column].to_owned()));
    assert!(problems.len() >= 500, "{}", problems.len());
}

/// Measures exports and reports of a study in which every trial has its own goal, and so needs its
/// own search.
fn measure_report_of_own_problems(folder: &Path) {
    fs::write(folder.join("own.toml"), OWN_PROBLEMS).unwrap();
    for people in [14, 20, 40, 80] {
        let simulate =
            format!("simulate own.toml --participants {people} --seed 1 --data own/{people}");
        succeed(&mut hanoi(folder, &simulate));
        measure(
            &format!(
                "export {people} people with 5 problems each of their own, of 9 disks on four pegs"
            ),
            [hanoi(
                folder,
                &format!("export own/{people} --out own-out/{people}"),
            )],
        );
        let report = format!("report own/{people} --out own.html");
        measure("report them", [hanoi(folder, &report)]);
    }
}

fn measure_export(folder: &Path, python: &Path) {
    // A single export of 1,000 sessions would fit in caches that the export of 10,000 overflows. To
    // compare the two fairly, the same 10,000 sessions are also exported as ten sets of 1,000.
    for lab in 0..10 {
        // Each set is a separate study, because all the sets use the same participant IDs.
        fs::write(folder.join(format!("{lab}.toml")), STUDY).unwrap();
        let simulate = format!("simulate {lab}.toml --participants 1000 --seed 1");
        succeed(&mut hanoi(folder, &simulate));
    }
    measure(
        "export 1,000 sessions of 500 attempts to csv (mean of 10)",
        (0..10).map(|lab| hanoi(folder, &format!("export data/{lab} --out out/{lab}"))),
    );
    let on_one_core = |lab| {
        let mut export = hanoi(folder, &format!("export data/{lab} --out serial/{lab}"));
        export.env("RAYON_NUM_THREADS", "1");
        export
    };
    measure("the same on one core (mean of 3)", (0..3).map(on_one_core));
    measure(
        "export 10,000 such sessions to csv",
        [hanoi(folder, "export data --out all")],
    );

    let mut pandas = Command::new(python);
    pandas
        .args([&format!("{BENCHES}/join.py"), "data/0", "joined.csv"])
        .current_dir(folder);
    measure(
        "pandas: read, join and write the moves.csv of 1,000",
        [pandas],
    );

    assert_eq!(count_rows(&folder.join("out/0/moves.csv")), 500_000);
    assert_eq!(count_rows(&folder.join("all/moves.csv")), 5_000_000);
    assert_eq!(count_rows(&folder.join("joined.csv")), 500_000);
}

fn measure_import(folder: &Path) {
    fs::write(folder.join("wooden.csv"), wooden_moves()).unwrap();
    measure(
        "import a million attempts of 5,000 participants",
        [hanoi(folder, "import wooden.csv --data wooden")],
    );
    succeed(&mut hanoi(folder, "export wooden --out again"));
    assert_eq!(count_rows(&folder.join("again/moves.csv")), 1_000_000);
    let padding = format!(",{}\n", "x".repeat(164));
    fs::write(
        folder.join("padded.csv"),
        wooden_moves().replace('\n', &padding),
    )
    .unwrap();
    measure(
        "the same in a table of 195 MB",
        [hanoi(folder, "import padded.csv --data padded")],
    );
}

fn measure_simulation(folder: &Path) {
    succeed(&mut hanoi(folder, "init lockout"));
    for (count, written) in [(2000, "2,000"), (10_000, "10,000")] {
        let simulate =
            format!("simulate lockout.toml --participants {count} --seed 1 --data many/{count}");
        measure(
            &format!("simulate {written} participants of the lockout design"),
            [hanoi(folder, &simulate)],
        );
    }
}

fn measure_refusal(folder: &Path) {
    let trials = format!("disks\n{}", "1\n".repeat(4_990_000));
    fs::write(folder.join("long.csv"), trials).unwrap();
    let study = "[[block]]\ntrials_file = 'long.csv'";
    fs::write(folder.join("long.toml"), study).unwrap();
    measure_ending_with(
        REFUSED,
        "refuse a table of five million trials",
        [hanoi(folder, "check long.toml")],
    );
}

fn measure_searches(folder: &Path) {
    for (puzzle, problem) in [
        ("10 disks on four pegs", "AAAAAAAAAA DDDDDDDDDD --pegs 4"),
        ("8 disks on five pegs", "AAAAAAAA EEEEEEEE --pegs 5"),
        (
            "5 balls on five pegs of 5",
            "RGBYP/0/0/0/0 0/0/0/0/RGBYP --capacities 5,5,5,5,5",
        ),
    ] {
        let solve = hanoi(folder, &format!("solve {problem}"));
        measure(&format!("solve {puzzle}"), [solve]);
    }
    let study = "[[block]]\npegs = 4\ngenerate = { count = 20, disks = 10 }";
    fs::write(folder.join("large.toml"), study).unwrap();
    measure(
        "generate 20 problems of 10 disks on four pegs, with their structure",
        [hanoi(folder, "check large.toml --csv")],
    );
}

fn hanoi(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(HANOI);
    command.args(arguments.split(' ')).current_dir(folder);
    command
}

/// Runs the commands in turn, and prints a row with their mean time and their peak memory.
fn measure(task: &str, commands: impl IntoIterator<Item = Command>) {
    measure_ending_with(0, task, commands);
}

fn measure_ending_with(status: i32, task: &str, commands: impl IntoIterator<Item = Command>) {
    // Flush the disk first, so that earlier writes do not slow down the measured commands.
    succeed(&mut Command::new("sync"));
    let began = Instant::now();
    let mut runs = 0;
    let mut peak: f64 = 0.0;
    for mut command in commands {
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        while let Some(peak_so_far) = peak_megabytes(child.id()) {
            peak = peak.max(peak_so_far);
            sleep(MEMORY_POLL_INTERVAL);
        }
        assert_eq!(child.wait().unwrap().code(), Some(status), "{task}");
        runs += 1;
    }
    let seconds = began.elapsed().as_secs_f64() / f64::from(runs);
    println!("| {task} | {seconds:.2} | {peak:.0} |");
}

fn count_rows(table: &Path) -> usize {
    let mut reader = csv::Reader::from_path(table).unwrap();
    reader.byte_records().count()
}

/// Returns a table to import: 5,000 participants, each with 10 trials of 20 moves back and forth.
fn wooden_moves() -> String {
    let mut table = "participant_id,trial,start,goal,from_peg,to_peg,drop_ms,outcome\n".to_owned();
    for participant in 0..5000 {
        for trial in 1..=10 {
            for attempt in 0..20 {
                let pegs = if attempt % 2 == 0 { "A,C" } else { "C,A" };
                let drop_ms = attempt * 900;
                let is_last = trial == 10 && attempt == 19;
                let outcome = if is_last { "gave_up" } else { "" };
                writeln!(
                    table,
                    "P{participant},{trial},AAA,BBB,{pegs},{drop_ms},{outcome}"
                )
                .unwrap();
            }
        }
    }
    table
}
