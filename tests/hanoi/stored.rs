//! Session folders: what they hold, what `verify` finds in them, and that those of earlier releases still open.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Lab, PROJECT, copy, edit, files, rows};

fn simulated() -> (Lab, PathBuf) {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "study = '../s'\n[[block]]\ntrials_file = 'trials.csv'",
    )
    .write("trials.csv", "disks\n3\n2\n");
    lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    let session = lab.sessions("data").remove(0);
    (lab, session)
}

#[test]
fn a_session_folder_holds_every_file_and_its_log_is_sealed() {
    let (lab, session) = simulated();
    let names = Vec::from_iter(
        files(&session)
            .into_keys()
            .map(|name| name.display().to_string()),
    );
    // The copy of the table of trials must not take the name of the data.
    assert_eq!(
        names.join(" "),
        "codebook.csv d8ebe88d-trials.csv events.csv events.sha256 moves.csv session.json session.toml summary.csv trials.csv"
    );
    assert!(
        fs::metadata(session.join("events.csv"))
            .unwrap()
            .permissions()
            .readonly()
    );
    let described = rows(session.join("codebook.csv"), "table column");
    for table in ["events", "moves", "trials", "summary"] {
        let text = fs::read_to_string(session.join(format!("{table}.csv"))).unwrap();
        let header = text
            .strip_prefix('\u{feff}')
            .unwrap()
            .lines()
            .next()
            .unwrap();
        assert_eq!(
            Vec::from_iter(
                described
                    .iter()
                    .filter_map(|entry| entry.strip_prefix(&format!("{table},")))
            )
            .join(","),
            header
        );
    }
    copy(&session, &lab.path("moved"));
    assert_eq!(
        lab.hanoi("check moved/session.toml").ok().out,
        lab.hanoi("check s.toml").ok().out
    );
    lab.hanoi("resume moved").fails(2, "is complete");
}

#[test]
fn verify_names_what_differs() {
    type Change = fn(String) -> String;
    let changes: [(&str, Change, &str); 8] = [
        (
            "moves.csv",
            |text| text.replacen(",legal,", ",violation,", 1),
            "moves.csv differs from the log in 1 cell, first in row 2: `outcome`",
        ),
        (
            "trials.csv",
            |text| text.replace(',', ";"),
            "trials.csv has another header or separator. Was it saved again from a spreadsheet?",
        ),
        (
            "trials.csv",
            |text| text.replace(",0.000,", ",0,"),
            "saved again from a spreadsheet",
        ),
        (
            "moves.csv",
            |text| text.split_inclusive('\n').take(3).collect(),
            "moves.csv has 2 rows, and the log gives",
        ),
        (
            "events.csv",
            |text| text.replace("SIM001", "SIM002"),
            "has changed since its SHA-256 was recorded",
        ),
        (
            "events.csv",
            |text| text.replace("\r\n", "\n"),
            "does not have the SHA-256",
        ),
        (
            "session.toml",
            |text| text + "#",
            "session.toml is missing, or is not the file that was run",
        ),
        (
            "session.json",
            |text| text.replacen("\"format\": 2", "\"format\": 3", 1),
            "from a newer Hanoi Lab",
        ),
    ];
    for (file, change, finding) in changes {
        let (lab, session) = simulated();
        lab.hanoi("verify data").ok();
        edit(&session.join(file), change);
        lab.hanoi("verify data").fails(1, finding);
    }
}

#[test]
fn a_value_that_another_version_computed_differently_is_only_a_note() {
    let (lab, session) = simulated();
    fs::remove_file(session.join("events.sha256")).unwrap();
    edit(&session.join("events.csv"), |text| {
        text.replace(env!("CARGO_PKG_VERSION"), "0.0.1")
    });
    lab.hanoi("verify data").ok().says("version 0.0.1 wrote it");
}

/// The folders under tests/formats were written by released versions. Never change or remove one.
#[test]
fn the_folders_of_every_released_format_open_whole() {
    let lab = Lab::new();
    copy(&Path::new(PROJECT).join("tests/formats"), &lab.path("old"));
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
            let stored = fs::read_to_string(session.join(table)).unwrap();
            let columns = stored
                .trim_start_matches('\u{feff}')
                .lines()
                .next()
                .unwrap()
                .replace(',', " ");
            assert!(
                rows(lab.path(format!("{number}/{table}")), &columns)
                    .starts_with(&rows(session.join(table), &columns))
            );
        }
        if session.join("session.toml").exists() {
            lab.hanoi(&format!("check {name}/session.toml")).ok();
        }
    }
}
