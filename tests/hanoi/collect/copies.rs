//! Copies of a session that are shorter, longer, damaged or different.

use std::fs;
use std::path::{Path, PathBuf};

use super::{assert_same_as_there, collect, lab_with_sessions_there};
use crate::support::{Lab, copy, edit, files, first_lines, unseal};

const OTHER_TIME: &str = "2099-01-01T00:00:00.000000+00:00";

/// Makes a session's folder look as it did when its log had so many rows.
fn cut(session: &Path, rows: usize) {
    unseal(session);
    for table in ["summary.csv", "moves.csv", "trials.csv"] {
        fs::remove_file(session.join(table)).unwrap();
    }
    edit(&session.join("events.csv"), |log| {
        first_lines(&log, rows + 1)
    });
}

fn copy_of_session(lab: &Lab, folder: &str) -> PathBuf {
    copy(&lab.path("there"), &lab.path(folder));
    lab.sessions(folder).remove(0)
}

/// Makes a copy in the folder `fork`, whose ninth and last row differs from the session's.
fn fork_at_row_9(lab: &Lab) {
    let fork = copy_of_session(lab, "fork");
    cut(&fork, 9);
    edit(&fork.join("events.csv"), |log| {
        let (earlier, last) = log.split_at(log.find("\n9,").unwrap());
        let timestamp = last.split(',').nth(2).unwrap();
        format!("{earlier}{}", last.replace(timestamp, OTHER_TIME))
    });
}

#[test]
fn a_longer_copy_replaces_a_shorter_and_never_the_other_way_round() {
    let lab = lab_with_sessions_there(1);
    cut(&copy_of_session(&lab, "early"), 9);
    cut(&copy_of_session(&lab, "later"), 20);
    collect(&lab, "early")
        .ok()
        .says("1 session unfinished: SIM001");
    collect(&lab, "early later")
        .ok()
        .says("brought up to date")
        .says("unfinished");
    collect(&lab, "there").ok().says("brought up to date");
    collect(&lab, "later early")
        .ok()
        .says("1 session already there");
    assert_same_as_there(&lab);
}

#[test]
fn an_update_that_was_killed_before_its_summary_or_its_seal_is_finished() {
    let lab = lab_with_sessions_there(1);
    let session = copy_of_session(&lab, "data");
    for missing in [&["events.sha256"][..], &["events.sha256", "summary.csv"]] {
        for name in missing {
            fs::remove_file(session.join(name)).unwrap();
        }
        collect(&lab, "there").ok().says("brought up to date");
        assert_same_as_there(&lab);
    }
}

#[test]
fn of_two_copies_that_went_on_differently_the_complete_one_counts_and_no_row_is_lost() {
    for order in [["fork", "there"], ["there", "fork"]] {
        let lab = lab_with_sessions_there(1);
        fork_at_row_9(&lab);
        collect(&lab, order[0]).ok();
        collect(&lab, order[1]).ok().says("went on differently");
        collect(&lab, "fork there")
            .ok()
            .says("1 session already there");
        let stray = lab.sessions("data")[0].join("stray.csv");
        assert!(fs::read_to_string(&stray).unwrap().contains(OTHER_TIME));
        lab.hanoi("verify data")
            .ok()
            .says("may have been played twice");
        fs::remove_file(stray).unwrap();
        assert_same_as_there(&lab);
    }
}

#[test]
fn rows_are_no_longer_stray_once_their_copy_has_become_the_log() {
    let lab = lab_with_sessions_there(1);
    fork_at_row_9(&lab);
    cut(&copy_of_session(&lab, "early"), 9);
    collect(&lab, "fork").ok();
    collect(&lab, "early").ok().says("went on differently");
    collect(&lab, "there").ok().says("brought up to date");
    let stray = fs::read_to_string(lab.sessions("data")[0].join("stray.csv")).unwrap();
    let rows = Vec::from_iter(stray.lines().skip(1));
    assert!(rows.len() == 1 && rows[0].contains(OTHER_TIME), "{stray}");
}

#[test]
fn a_bad_session_is_refused_with_its_reason_and_blocks_no_other() {
    let lab = lab_with_sessions_there(6);
    let sessions = lab.sessions("there");
    edit(&sessions[0].join("events.csv"), |log| {
        log.replace("SIM001", "SIM009")
    });
    edit(&sessions[1].join("events.csv"), |log| first_lines(&log, 9));
    edit(&sessions[2].join("session.json"), |text| {
        text.replacen("\"AA\"", "\"BB\"", 1)
    });
    fs::remove_file(sessions[3].join("session.json")).unwrap();
    fs::write(sessions[4].join("amendments.csv"), "nonsense").unwrap();
    let output = collect(&lab, "there").fails(1, "5 sources could not be collected");
    assert!(!output.stdout.contains("draft"), "{output:?}");
    output
        .says("added 1 session")
        .says("has no session.json")
        .says("amendments.csv")
        .says("SHA-256");
    assert_eq!(lab.sessions("data").len(), 1);
}

#[test]
fn a_log_or_a_table_that_was_saved_again_gives_the_same_folder_as_a_clean_one() {
    let lab = lab_with_sessions_there(1);
    let session = copy_of_session(&lab, "resaved");
    edit(&session.join("events.csv"), |log| log.replace("\r\n", "\n"));
    edit(&session.join("moves.csv"), |table| table.replace(',', ";"));
    fs::remove_file(session.join("summary.csv")).unwrap();
    collect(&lab, "resaved").ok();
    collect(&lab, "resaved")
        .ok()
        .says("1 session already there");
    assert_same_as_there(&lab);
}

#[test]
fn a_session_that_is_running_here_is_not_changed() {
    let lab = lab_with_sessions_there(1);
    let session = copy_of_session(&lab, "data");
    cut(&session, 9);
    let lock = fs::File::create(session.join("session.lock")).unwrap();
    lock.lock().unwrap();
    collect(&lab, "there").fails(2, "running");
    assert_eq!(
        fs::read_to_string(session.join("events.csv"))
            .unwrap()
            .lines()
            .count(),
        10
    );
}

#[test]
fn a_researchers_own_files_come_with_a_session_and_a_huge_one_does_not_block_it() {
    let lab = lab_with_sessions_there(1);
    let session = &lab.sessions("there")[0];
    fs::write(session.join("notes.txt"), "tired").unwrap();
    let video = fs::File::create(session.join("video.mp4")).unwrap();
    video.set_len(60_000_000).unwrap();
    collect(&lab, "there")
        .ok()
        .says("added 1 session")
        .says("video.mp4 was not copied");
    assert!(lab.sessions("data")[0].join("notes.txt").exists());
}

#[test]
fn an_older_folder_keeps_its_copy_of_a_table_that_has_the_name_of_a_newer_one() {
    for name in ["pointer.csv", "regions.csv"] {
        let lab = Lab::new();
        lab.write(name, "start,goal\nAA,BB");
        lab.write("s.toml", format!("block.trials_file = '{name}'"));
        lab.hanoi("simulate s.toml --participants 1 --data there")
            .ok();
        // An older version stored such a copy without a prefix.
        let session = lab.sessions("there").remove(0);
        let mut names = files(&session).into_keys();
        let stored = names.find(|own| own.to_string_lossy().ends_with(name));
        let stored = stored.unwrap().display().to_string();
        fs::rename(session.join(&stored), session.join(name)).unwrap();
        edit(&session.join("session.json"), |text| {
            text.replace(&stored, name)
        });
        collect(&lab, "there").ok();
        assert_same_as_there(&lab);
        lab.hanoi("verify data").ok();
    }
}
