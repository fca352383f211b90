//! Tests of `hanoi withdraw`, which deletes one person's data.

mod afterwards;
#[cfg(unix)]
mod concurrent;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Lab, copy, files, run, traces_of};

const NOWHERE: [PathBuf; 0] = [];

/// Makes a study of two people with two visits each, and writes exports and a report to its results
/// folder.
fn lab_with_results() -> Lab {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "visits = 2\ngroup = { name = 'g' }\nblock = { trials = { disks = 2 } }",
    );
    lab.hanoi("simulate s.toml --participants 2 --seed 1").ok();
    for format in ["csv", "csv2", "xlsx", "bids", "psych-ds"] {
        lab.hanoi(&format!(
            "export data/s --format {format} --out data/s.results/{format}"
        ))
        .ok();
    }
    lab.hanoi("report data/s --out data/s.results/report.html")
        .ok();
    lab
}

fn beside(folder: PathBuf, session: &Path) -> PathBuf {
    folder.join(session.file_name().unwrap())
}

#[test]
fn a_withdrawal_lists_first_and_then_leaves_only_a_record_with_no_id() {
    let lab = lab_with_results();
    let sessions = lab.sessions("data");
    copy(&sessions[0], &lab.path("data/backup/renamed"));
    // This empty folder is a session that was killed before it logged its first event.
    fs::create_dir(lab.path("data/s/SIM001_v3_20260101T120000_0000abcd")).unwrap();
    lab.hanoi("export data --out tidy").ok();
    assert!(
        traces_of("SIM001", &lab.path("data"))
            .iter()
            .any(|path| path.ends_with("hanoi.xlsx"))
    );

    let before = files(&lab.path(""));
    lab.hanoi("withdraw data --participant sim001")
        .ok()
        .says("This would delete 4 session folders of SIM001")
        .says("report.html")
        .says("Nothing has been deleted");
    assert_eq!(files(&lab.path("")), before);

    let others = files(&sessions[2]);
    lab.hanoi("withdraw data --participant sim001 --yes")
        .ok()
        .says("that may hold SIM001")
        .says("tidy");
    assert_eq!(traces_of("SIM001", &lab.path("data")), NOWHERE);
    assert_eq!(lab.sessions("data"), sessions[2..]);
    assert_eq!(files(&sessions[2]), others);
    assert!(lab.path("tidy/moves.csv").exists());

    lab.hanoi("withdraw data --participant SIM001 --yes")
        .fails(2, "no session of SIM001");
    // Naming one session's folder withdraws all of that person's sessions.
    run(lab
        .hanoi_command("withdraw --participant SIM002 --yes")
        .arg(&sessions[2]))
    .ok();
    assert_eq!(lab.sessions("data"), NOWHERE);
    assert_eq!(
        lab.rows("data/s/withdrawals.csv", "group origin sessions"),
        ["g,simulated,2"; 2]
    );
}

/// This test is skipped on Windows, where a test cannot set the home folder.
#[cfg(unix)]
#[test]
fn rescue_copies_are_deleted_too() {
    let lab = lab_with_results();
    for session in lab.sessions("data") {
        copy(&session, &beside(lab.path("hanoi-rescue/s"), &session));
    }
    lab.hanoi("withdraw data/s --participant SIM001 --yes").ok();
    assert_eq!(traces_of("SIM001", &lab.path("")), NOWHERE);
    assert_eq!(lab.sessions("hanoi-rescue").len(), 2);
}

#[test]
fn a_withdrawal_uses_the_corrected_id_even_for_a_backup_that_lacks_the_correction() {
    let lab = lab_with_results();
    let sessions = lab.sessions("data");
    let backup = beside(lab.path("data/old"), &sessions[1]);
    copy(&sessions[1], &backup);
    run(lab
        .hanoi_command("amend --participant Z9")
        .arg(&sessions[1]))
    .ok();

    lab.hanoi("withdraw data --participant SIM001 --yes")
        .ok()
        .says("corrected to somebody else");
    assert!(!sessions[0].exists() && sessions[1].exists() && backup.exists());
    lab.hanoi("withdraw data --participant Z9 --yes").ok();
    assert_eq!(lab.sessions("data"), sessions[2..]);
}

#[test]
fn nobody_elses_work_is_deleted() {
    let lab = lab_with_results();
    let refused = |words: &str| {
        let before = files(&lab.path("data"));
        lab.hanoi("withdraw data --participant SIM001 --yes")
            .fails(2, words);
        assert_eq!(files(&lab.path("data")), before);
    };
    let sessions = lab.sessions("data");
    let stray_log = lab.path("data/s/events.csv");
    fs::write(
        &stray_log,
        fs::read(sessions[0].join("events.csv")).unwrap(),
    )
    .unwrap();
    refused("holds more than a session");
    fs::remove_file(stray_log).unwrap();

    copy(&sessions[0], &lab.path("data/analysis"));
    lab.write("data/analysis/summary.R", "lm()");
    refused("summary.R");
    fs::remove_dir_all(lab.path("data/analysis")).unwrap();

    let backup = lab.path("data/backup");
    copy(&sessions[2], &backup);
    for (folder, id) in [(&sessions[2], "Z9"), (&backup, "SIM001")] {
        let table = format!("when,what,from,to\nnow,participant_id,SIM002,{id}");
        fs::write(folder.join("amendments.csv"), table).unwrap();
    }
    refused("amendments that differ");
    fs::remove_dir_all(backup).unwrap();

    fs::write(sessions[2].join("amendments.csv"), "?").unwrap();
    refused("amendments.csv");
    fs::remove_file(sessions[2].join("amendments.csv")).unwrap();

    lab.write("t.toml", "block = { trials = { disks = 1 } }");
    lab.hanoi("simulate t.toml --participants 1 --seed 1").ok();
    refused("in several studies (s, t)");

    lab.write("data/s.results/model.R", "lm()");
    lab.write("data/s.results/csv/trials.csv", "edited");
    lab.hanoi("withdraw data/s --participant SIM001 --yes")
        .ok()
        .says("model.R");
    let left: Vec<PathBuf> = files(&lab.path("data/s.results")).into_keys().collect();
    assert_eq!(left, ["csv/trials.csv", "model.R"].map(PathBuf::from));
    assert_eq!(lab.sessions("data/t").len(), 1);
}

#[test]
fn an_id_that_differs_in_case_alone_may_be_somebody_else() {
    let lab = Lab::new();
    lab.write(
        "m.csv",
        "participant_id,trial,start,goal,from_peg,to_peg\naB,1,A,B,A,B\nAb,1,A,B,A,B",
    );
    lab.hanoi("import m.csv").ok();
    lab.hanoi("withdraw data --participant ab --yes")
        .fails(2, "no session of ab");
    lab.hanoi("withdraw data --participant aB --yes")
        .ok()
        .says("only in upper and lower case");
    lab.hanoi("export data --out tidy").ok();
    assert_eq!(lab.rows("tidy/summary.csv", "participant_id"), ["Ab"]);
}

#[test]
fn sessions_deep_in_the_studys_folder_are_withdrawn_from_its_results() {
    for place in ["data/s/laptop", "data/s/laptop/s"] {
        let lab = lab_with_results();
        fs::create_dir_all(lab.path(place)).unwrap();
        for session in &lab.sessions("data")[..2] {
            fs::rename(session, beside(lab.path(place), session)).unwrap();
        }
        lab.hanoi("withdraw data --participant SIM001 --yes").ok();
        assert_eq!(traces_of("SIM001", &lab.path("data")), NOWHERE);
        assert_eq!(lab.rows("data/s/withdrawals.csv", "sessions"), ["2"]);
    }
}

#[test]
fn nothing_is_deleted_if_the_record_cannot_be_written() {
    let lab = lab_with_results();
    fs::create_dir(lab.path("data/s/withdrawals.csv")).unwrap();
    let before = files(&lab.path("data"));
    lab.hanoi("withdraw data --participant SIM001 --yes")
        .fails(1, "withdrawals.csv");
    assert_eq!(files(&lab.path("data")), before);
}
