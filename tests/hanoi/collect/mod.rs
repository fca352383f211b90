//! Tests of `hanoi collect` on other computers' folders, and on archives. What packages write is
//! collected in src/web/tests, where they can be played.

mod amendments;
mod archives;
mod copies;

use std::path::PathBuf;

use crate::support::{Lab, Output, copy, files, project_path};

/// A lab with a study, and with so many sessions of it in the folder `there`.
fn lab_with_sessions_there(count: u32) -> Lab {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "[[block]]\ntrials = [{ disks = 2 }, { disks = 3 }, { disks = 3 }]",
    );
    lab.hanoi(&format!(
        "simulate s.toml --participants {count} --seed 1 --data there"
    ))
    .ok();
    lab
}

fn collect(lab: &Lab, sources: &str) -> Output {
    lab.hanoi(&format!("collect {sources} --into s.toml"))
}

/// Asserts that the study's folder has the same files as the one in `there`.
#[track_caller]
fn assert_same_as_there(lab: &Lab) {
    let visible = |folder: &str| {
        let mut all = files(&lab.path(folder));
        all.remove(&PathBuf::from("s/.enrol.lock"));
        all
    };
    assert!(
        visible("data") == visible("there"),
        "{:?}",
        visible("data").keys()
    );
}

#[test]
fn folders_are_taken_as_they_lie_and_collecting_again_changes_nothing() {
    let lab = lab_with_sessions_there(3);
    let [first, second, _] = lab.sessions("there").try_into().unwrap();
    copy(&first, &lab.path("stick/old/Anna's (copy)"));
    copy(&second, &lab.path("stick"));
    lab.write("stick/holiday.jpg", [255, 216, 255]);
    lab.write("other.toml", "[[block]]\ntrials = { disks = 1 }");
    lab.hanoi("simulate other.toml --participants 1 --data stick/more")
        .ok();
    let sources = files(&lab.path("stick"));

    collect(&lab, "stick")
        .ok()
        .says("added 2 sessions")
        .says("of the study `other`");
    collect(&lab, "stick there")
        .ok()
        .says("added 1 session")
        .says("2 sessions already there");
    assert_same_as_there(&lab);
    assert!(
        lab.sessions("data")[0]
            .join("events.csv")
            .metadata()
            .unwrap()
            .permissions()
            .readonly()
    );
    let before = files(&lab.path("data"));
    collect(&lab, ".").ok().says("added 0 sessions");
    assert!(files(&lab.path("data")) == before && files(&lab.path("stick")) == sources);
}

#[test]
fn a_source_that_is_missing_or_has_nothing_is_an_error_and_makes_no_folder() {
    let lab = lab_with_sessions_there(1);
    collect(&lab, "there nowhere").fails(2, "cannot read nowhere");
    collect(&lab, "s.toml").fails(2, "no session of the study `s` was found");
    assert!(!lab.path("data").exists());
}

#[test]
fn the_folders_and_files_of_every_released_format_are_collected() {
    let lab = Lab::new();
    copy(&project_path("tests/formats"), &lab.path("old"));
    for (number, session) in lab.sessions("old").iter().enumerate() {
        let manifest = std::fs::read(session.join("session.json")).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
        let study = &manifest["session"]["study"];
        lab.write(
            "s.toml",
            format!("study = {study}\n[[block]]\ntrials = {{ disks = 1 }}"),
        );
        let name = session.strip_prefix(lab.path("")).unwrap().display();
        collect(&lab, &format!("{name} --data {number}"))
            .ok()
            .says("added 1 session");
        lab.hanoi(&format!("verify {number}")).ok();
        assert!(
            files(&lab.sessions(&number.to_string())[0]) == files(session),
            "{name}"
        );
    }
    lab.hanoi("collect old/3/packaged --into old/3/packaged/s.toml")
        .ok()
        .says("added 2 sessions");
    lab.hanoi("export data --out csv").ok();
    assert_eq!(
        lab.rows("csv/summary.csv", "delivery status"),
        ["jatos,completed", "page,completed"]
    );
}

#[test]
fn a_kill_leaves_no_half_session_and_the_next_run_finishes_the_work() {
    let lab = lab_with_sessions_there(40);
    for wanted in [1, 15] {
        let mut command = lab.hanoi_command("collect there --into s.toml");
        let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        let stored = || std::fs::read_dir(lab.path("data/s")).map_or(0, Iterator::count);
        while stored() < wanted + 2 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let verified = lab.hanoi("verify data").ok();
        assert!(!verified.stderr.contains("note"), "{verified:?}");
    }
    collect(&lab, "there").ok();
    assert_same_as_there(&lab);
}
