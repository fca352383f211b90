//! The time and memory of export, report and import. It needs Linux, and about 9 GB of room under target/.

mod support;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::{BENCHES, HANOI, peak_megabytes, python, succeed};

/// Each trial ends after exactly 50 attempts, solved or not.
const STUDY: &str = "[[block]]\nmove_limit = 50\nviolations_count = true\ngenerate = { count = 10, disks = 6, minimum_moves = 50 }";

fn main() {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (folder, python) = (scratch.path(), python());
    let hanoi = |arguments: &str| {
        let mut command = Command::new(HANOI);
        command.args(arguments.split(' ')).current_dir(folder);
        command
    };
    fs::write(folder.join("s.toml"), STUDY).unwrap();
    println!("| task | seconds | peak MB |\n|---|---|---|");

    succeed(&mut hanoi(
        "simulate s.toml --participants 200 --seed 1 --data few",
    ));
    measure(
        "report 200 sessions of 500 attempts",
        [hanoi("report few --out report.html")],
    );
    let report_bytes = fs::metadata(folder.join("report.html")).unwrap().len();

    // One short run would fit in caches that the long one overflows, so the same sessions go ten times by thousands.
    (0..10).for_each(|lab| {
        succeed(&mut hanoi(&format!(
            "simulate s.toml --participants 1000 --seed 1 --data data/{lab}"
        )))
    });
    measure(
        "export 1,000 such sessions to csv (mean of 10)",
        (0..10).map(|lab| hanoi(&format!("export data/{lab} --out out/{lab}"))),
    );
    measure(
        "export 10,000 such sessions to csv",
        [hanoi("export data --out all")],
    );
    let mut pandas = Command::new(python);
    pandas
        .args([&format!("{BENCHES}/join.py"), "data/0", "joined.csv"])
        .current_dir(folder);
    measure(
        "pandas: read, join and write the moves.csv of 1,000",
        [pandas],
    );
    let rows = ["out/0/moves.csv", "all/moves.csv", "joined.csv"]
        .map(|name| count_rows(&folder.join(name)));
    assert_eq!(rows, [500_000, 5_000_000, 500_000]);

    fs::write(folder.join("wooden.csv"), wooden_moves()).unwrap();
    measure(
        "import 20,000 attempts of 100 participants",
        [hanoi("import wooden.csv --data wooden")],
    );

    fs::write(
        folder.join("long.csv"),
        format!("disks\n{}", "1\n".repeat(4_990_000)),
    )
    .unwrap();
    fs::write(
        folder.join("long.toml"),
        "[[block]]\ntrials_file = 'long.csv'",
    )
    .unwrap();
    measure_ending_with(
        2,
        "refuse a table of five million trials",
        [hanoi("check long.toml")],
    );
    println!("\nThe report is {:.1} MB.", report_bytes as f64 / 1e6);
}

fn measure(task: &str, commands: impl IntoIterator<Item = Command>) {
    measure_ending_with(0, task, commands);
}

fn measure_ending_with(status: i32, task: &str, commands: impl IntoIterator<Item = Command>) {
    // Otherwise earlier writing would still be going on.
    succeed(&mut Command::new("sync"));
    let (began, mut runs, mut peak) = (Instant::now(), 0.0, 0f64);
    for mut command in commands {
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while let Some(so_far) = peak_megabytes(child.id()) {
            peak = peak.max(so_far);
            std::thread::sleep(Duration::from_millis(5));
        }
        assert_eq!(child.wait().unwrap().code(), Some(status), "{task}");
        runs += 1.0;
    }
    println!(
        "| {task} | {:.2} | {peak:.0} |",
        began.elapsed().as_secs_f64() / runs
    );
}

fn count_rows(table: &Path) -> usize {
    csv::Reader::from_path(table)
        .unwrap()
        .byte_records()
        .count()
}

fn wooden_moves() -> String {
    let mut table = "participant_id,trial,start,goal,from_peg,to_peg,drop_ms\n".to_owned();
    for row in 0..20_000 {
        writeln!(
            table,
            "P{},{},AAA,BBB,{},{}",
            row / 200,
            1 + row / 20 % 10,
            ["A,C", "C,A"][row % 2],
            row % 20 * 900
        )
        .unwrap();
    }
    table
}
