//! Exports and reports, opened by the programs that analysts use.

use crate::support::samples::{WOODEN_MOVES, simulated_lockout_study};
use crate::support::{Lab, Output, project_path, rows, run};

/// Six simulated sessions, and four imported ones with awkward IDs, exported in every format.
/// Each export's folder has the name of its format.
fn exported_study() -> Lab {
    let lab = simulated_lockout_study(6);
    lab.write("wood.csv", WOODEN_MOVES);
    lab.hanoi("import wood.csv").ok();
    for format in ["csv", "csv2", "xlsx", "bids", "psych-ds"] {
        let export = format!("export data --out {format} --format {format} --include-simulated");
        lab.hanoi(&export).ok();
    }
    lab
}

fn count_logged_attempts(lab: &Lab) -> usize {
    lab.sessions("data")
        .iter()
        .flat_map(|session| rows(session.join("events.csv"), "event"))
        .filter(|event| event == "attempt")
        .count()
}

/// Runs a script of tests/consumers, and asserts that all its checks pass.
#[track_caller]
fn check_with_script(lab: &Lab, interpreter: &str, script: &str, arguments: &[&str]) {
    let mut command = lab.command(interpreter);
    command
        .arg(project_path("tests/consumers").join(script))
        .args(arguments)
        .env("LC_ALL", "C.UTF-8");
    run(&mut command).ok().says("all checked");
}

fn validate_bids(lab: &Lab) -> Output {
    let mut command = lab.command("bids-validator-deno");
    command.args(["bids", "--max-rows", "-1", "--ignoreWarnings"]);
    run(&mut command)
}

#[test]
#[ignore = "needs R"]
fn r_reads_both_kinds_of_csv() {
    let lab = exported_study();
    let attempts = count_logged_attempts(&lab).to_string();
    check_with_script(&lab, "Rscript", "exports.R", &[&attempts]);
}

#[test]
#[ignore = "needs pandas and openpyxl"]
fn python_reads_every_format() {
    let lab = exported_study();
    let attempts = count_logged_attempts(&lab).to_string();
    check_with_script(&lab, "python3", "exports.py", &[&attempts]);
}

#[test]
#[ignore = "needs bids-validator-deno"]
fn the_bids_validator_finds_no_error() {
    let lab = exported_study();
    validate_bids(&lab).ok().says("10 - Subjects");
    lab.write(
        "bids/sub-007/ses-1/beh/sub-007_ses-1_task-hanoi_events.tsv",
        "duration\n1\n",
    );
    assert_ne!(
        validate_bids(&lab).status,
        Some(0),
        "the validator must be able to fail"
    );
}

#[test]
#[ignore = "needs bids-validator-deno"]
fn the_bids_validator_takes_answers_tags_visits_and_manipulations() {
    for design in [
        "questionnaire",
        "two-visits",
        "dual-task",
        "mental-planning",
    ] {
        let lab = Lab::new();
        lab.hanoi(&format!("init {design}")).ok();
        lab.hanoi(&format!("simulate {design}.toml --participants 3 --seed 1"))
            .ok();
        lab.hanoi("export data --out bids --format bids --include-simulated")
            .ok();
        validate_bids(&lab).ok().says("3 - Subjects");
    }
}

#[test]
#[ignore = "needs Chromium and Playwright"]
fn chromium_shows_the_report_with_the_figures_of_the_export() {
    let lab = simulated_lockout_study(8);
    lab.hanoi("export data --out csv").ok();
    lab.hanoi("report data --out report.html").ok();
    check_with_script(&lab, "python3", "report.py", &[]);
}
