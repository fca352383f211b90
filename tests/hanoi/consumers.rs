//! Exports and reports, opened by the programs that analysts use.

use crate::export::{WOODEN, simulated};
use crate::support::{Lab, PROJECT, rows, run};

/// Six simulated sessions, and four imported ones with awkward IDs. Returns the number of attempts too.
fn exported() -> (Lab, String) {
    let lab = simulated(6);
    lab.write("wood.csv", WOODEN).hanoi("import wood.csv").ok();
    for format in ["csv", "csv2", "xlsx", "bids", "psych-ds"] {
        lab.hanoi(&format!(
            "export data --out {format} --format {format} --include-simulated"
        ))
        .ok();
    }
    let events = lab
        .sessions("data")
        .into_iter()
        .flat_map(|session| rows(session.join("events.csv"), "event"));
    let attempts = events
        .filter(|event| event == "attempt")
        .count()
        .to_string();
    (lab, attempts)
}

fn script(lab: &Lab, program: &str, name: &str, arguments: &[&str]) {
    run(lab
        .command(program)
        .arg(format!("{PROJECT}/tests/consumers/{name}"))
        .args(arguments)
        .env("LC_ALL", "C.UTF-8"))
    .ok()
    .says("all checked");
}

#[test]
#[ignore = "needs R"]
fn r_reads_both_kinds_of_csv() {
    let (lab, attempts) = exported();
    script(&lab, "Rscript", "exports.R", &[&attempts]);
}

#[test]
#[ignore = "needs pandas and openpyxl"]
fn python_reads_every_format() {
    let (lab, attempts) = exported();
    script(&lab, "python3", "exports.py", &[&attempts]);
}

#[test]
#[ignore = "needs bids-validator-deno"]
fn the_bids_validator_finds_no_error() {
    let (lab, _) = exported();
    let validate = || {
        run(lab.command("bids-validator-deno").args([
            "bids",
            "--max-rows",
            "-1",
            "--ignoreWarnings",
        ]))
    };
    validate().ok().says("10 - Subjects");
    lab.write(
        "bids/sub-007/ses-1/beh/sub-007_ses-1_task-hanoi_events.tsv",
        "duration\n1\n",
    );
    assert_ne!(
        validate().status,
        Some(0),
        "the validator must be able to fail"
    );
}

#[test]
#[ignore = "needs Chromium and Playwright"]
fn chromium_shows_the_report_with_the_figures_of_the_export() {
    let lab = simulated(8);
    lab.hanoi("export data --out csv").ok();
    lab.hanoi("report data --out report.html").ok();
    script(&lab, "python3", "report.py", &[]);
}
