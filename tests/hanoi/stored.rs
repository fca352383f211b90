//! Tests of session folders: what they hold, what `verify` finds in them, and that the folders of
//! earlier releases still open.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Lab, copy, edit, files, first_lines, project_path, rows, unseal};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The columns that data formats 1 and 2 filled in for a problem that was started over. An export
/// leaves them empty.
const EMPTY_WHEN_STARTED_OVER: [&str; 6] = [
    "optimal",
    "excess_moves",
    "efficiency",
    "optimal_move_share",
    "planning_share",
    "free_first_move_ms",
];

fn lab_with_one_session() -> Lab {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "study = '../s'

         [[block]]
         trials_file = 'trials.csv'",
    );
    lab.write("trials.csv", "disks\n3\n2\n");
    lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    lab
}

fn first_line(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines().next().unwrap().to_owned()
}

/// Changes one file of an intact session, and asserts that `verify` then fails with the message
/// `fault`.
#[track_caller]
fn assert_verify_finds(file: &str, change: fn(String) -> String, fault: &str) {
    let lab = lab_with_one_session();
    lab.hanoi("verify data").ok();
    edit(&lab.sessions("data")[0].join(file), change);
    lab.hanoi("verify data").fails(1, fault);
}

#[test]
fn a_session_folder_holds_every_file_and_its_log_is_sealed() {
    let lab = lab_with_one_session();
    let session = &lab.sessions("data")[0];
    let names: Vec<String> = files(session)
        .keys()
        .map(|name| name.display().to_string())
        .collect();
    assert_eq!(
        names,
        [
            "codebook.csv",
            // The copy of the table of trials must not take the name of the data.
            "d8ebe88d-trials.csv",
            "events.csv",
            "events.sha256",
            "moves.csv",
            "session.json",
            "session.toml",
            "summary.csv",
            "trials.csv",
        ]
    );
    let log = fs::metadata(session.join("events.csv")).unwrap();
    assert!(log.permissions().readonly());

    let codebook = rows(session.join("codebook.csv"), "table column");
    for table in ["events", "moves", "trials", "summary"] {
        let described: Vec<&str> = codebook
            .iter()
            .filter_map(|entry| entry.strip_prefix(&format!("{table},")))
            .collect();
        let line = first_line(&session.join(format!("{table}.csv")));
        let header = line.strip_prefix(BYTE_ORDER_MARK).unwrap();
        assert_eq!(described.join(","), header);
    }

    copy(session, &lab.path("moved"));
    assert_eq!(
        lab.hanoi("check moved/session.toml").ok().stdout,
        lab.hanoi("check s.toml").ok().stdout
    );
    lab.hanoi("resume moved").fails(2, "is complete");
}

#[test]
fn verify_names_what_differs() {
    assert_verify_finds(
        "moves.csv",
        |text| text.replacen(",legal,", ",violation,", 1),
        "moves.csv differs from the log in 1 cell, first in row 2: `outcome`",
    );
    assert_verify_finds(
        "trials.csv",
        |text| text.replace(',', ";"),
        "trials.csv has another header or separator. Was it saved again from a spreadsheet?",
    );
    assert_verify_finds(
        "trials.csv",
        |text| text.replace(",0.000,", ",0,"),
        "saved again from a spreadsheet",
    );
    assert_verify_finds(
        "moves.csv",
        |text| first_lines(&text, 3),
        "moves.csv has 2 rows, and the log gives",
    );
    assert_verify_finds(
        "events.csv",
        |text| text.replace("SIM001", "SIM002"),
        "has changed since its SHA-256 was recorded",
    );
    assert_verify_finds(
        "events.csv",
        |text| text.replace("\r\n", "\n"),
        "does not have the SHA-256",
    );
    assert_verify_finds(
        "session.toml",
        |text| text + "#",
        "session.toml is missing, or is not the file that was run",
    );
    assert_verify_finds(
        "session.json",
        |text| text.replacen(r#""format": "#, r#""format": 99"#, 1),
        "from a newer Hanoi Lab",
    );
}

#[test]
fn a_value_that_another_version_computed_differently_is_only_a_note() {
    let lab = lab_with_one_session();
    let session = &lab.sessions("data")[0];
    unseal(session);
    for file in ["events.csv", "session.json"] {
        edit(&session.join(file), |text| {
            text.replace(env!("CARGO_PKG_VERSION"), "0.0.1")
        });
    }
    lab.hanoi("verify data").ok().says("version 0.0.1 wrote it");
}

/// Data formats 1 and 2 counted a preview as planning time, so the stored planning shares are
/// adjusted before they are compared. Each of `shares` is a row of `resumed,planning_share`.
fn without_previews(session: &Path, mut shares: Vec<String>) -> Vec<String> {
    let times = rows(
        session.join("trials.csv"),
        "preview_ms first_move_ms execution_ms",
    );
    for (share, times) in shares.iter_mut().zip(times) {
        let times: Vec<f64> = times.split(',').flat_map(str::parse).collect();
        if let [preview, first_move, execution] = times[..]
            && preview > 0.0
            && share.starts_with("0,")
        {
            let planning = first_move - preview;
            *share = format!(
                "0,{}",
                (1e6 * planning / (planning + execution)).round() / 1e6
            );
        }
    }
    shares
}

/// The folders under tests/formats were written by released versions. Never change or remove one.
#[test]
fn the_folders_of_every_released_format_open_whole() {
    let lab = Lab::new();
    copy(&project_path("tests/formats"), &lab.path("old"));
    let sessions = lab.sessions("old");
    assert!(sessions.len() >= 6);
    lab.hanoi("verify old").ok();
    lab.hanoi("report old --out report.html --include-pilots --include-simulated")
        .ok();
    for (number, session) in sessions.iter().enumerate() {
        let name = session.strip_prefix(lab.path("")).unwrap().display();
        lab.hanoi(&format!("export {name} --out {number} --include-pilots"))
            .ok();
        for table in ["moves.csv", "trials.csv"] {
            let header = first_line(&session.join(table));
            let columns = header.trim_start_matches(BYTE_ORDER_MARK).replace(',', " ");
            for column in columns.split(' ') {
                let cells = |table: PathBuf| rows(table, &format!("resumed {column}"));
                let mut stored = cells(session.join(table));
                if table == "trials.csv" && EMPTY_WHEN_STARTED_OVER.contains(&column) {
                    for row in stored.iter_mut().filter(|row| row.starts_with("1,")) {
                        row.truncate(2);
                    }
                }
                let exported = cells(lab.path(format!("{number}/{table}")));
                if column == "planning_share" {
                    stored = without_previews(session, stored);
                }
                assert!(
                    exported.starts_with(&stored),
                    "{column} in {table} of {name}"
                );
            }
        }
        if session.join("session.toml").exists() {
            lab.hanoi(&format!("check {name}/session.toml")).ok();
        }
    }
}

#[test]
fn the_format_that_is_written_today_has_its_folders_kept() {
    let lab = lab_with_one_session();
    let manifest = fs::read_to_string(lab.sessions("data")[0].join("session.json")).unwrap();
    let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    for kind in ["completed", "cut", "imported", "served", "packaged"] {
        let kept = format!("tests/formats/{}/{kind}", manifest["format"]);
        assert!(
            project_path(&kept).is_dir(),
            "{kept} is missing: see docs/architecture.md"
        );
    }
}
