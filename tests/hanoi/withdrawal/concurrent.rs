//! Tests of a withdrawal while other commands are running, and after commands that were killed.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use super::NOWHERE;
use crate::support::{Lab, files, run, traces_of};

fn lab_with(people: usize) -> Lab {
    let lab = Lab::new();
    lab.write("s.toml", "block.trials.disks = 2");
    lab.hanoi(&format!("simulate s.toml --participants {people} --seed 1"))
        .ok();
    lab
}

fn start(lab: &Lab, arguments: &str) -> Child {
    let mut command = lab.hanoi_command(arguments);
    command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// A running command that has listed the sessions and is now blocked, because the last session's
/// checksum file has been replaced by a pipe.
struct BlockedCommand {
    program: Child,
    pipe: fs::File,
    seal: Vec<u8>,
}

impl BlockedCommand {
    fn start(lab: &Lab, arguments: &str) -> BlockedCommand {
        let path = lab.sessions("data").pop().unwrap().join("events.sha256");
        let seal = fs::read(&path).unwrap();
        fs::remove_file(&path).unwrap();
        run(lab.command("mkfifo").arg(&path)).ok();
        let program = start(lab, arguments);
        // Opening the pipe blocks until the command has opened its other end.
        let pipe = fs::File::create(&path).unwrap();
        fs::remove_file(&path).unwrap();
        fs::write(&path, &seal).unwrap();
        BlockedCommand {
            program,
            pipe,
            seal,
        }
    }

    fn finish(mut self) -> Option<i32> {
        self.pipe.write_all(&self.seal).unwrap();
        drop(self.pipe);
        self.program.wait().unwrap().code()
    }

    fn kill(mut self) {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
    }
}

fn drafts_in(lab: &Lab, folder: &str) -> Vec<PathBuf> {
    let mut names = Vec::from_iter(files(&lab.path(folder)).into_keys());
    names.retain(|name| name.to_string_lossy().contains(".hanoi-draft"));
    names
}

#[test]
fn the_draft_of_a_killed_export_is_deleted_by_the_next_export_or_withdrawal() {
    for next in [
        "export data --out far/out",
        "export data --out far/out --deidentify key.csv",
        "report data --out far/out/r.html",
        "withdraw data/s --participant SIM001 --yes",
    ] {
        let lab = lab_with(3);
        BlockedCommand::start(&lab, "export data --out far/out").kill();
        assert_ne!(drafts_in(&lab, "far"), NOWHERE);
        lab.hanoi(next).ok();
        assert_eq!(drafts_in(&lab, "far"), NOWHERE, "{next}");
    }
}

#[test]
fn the_draft_of_a_running_export_is_not_deleted() {
    let lab = lab_with(3);
    let slow = BlockedCommand::start(&lab, "export data --out out");
    lab.hanoi("export data --out out --format wide").ok();
    assert_eq!(slow.finish(), Some(0));
    assert_eq!(lab.rows("out/summary.csv", "participant_id").len(), 3);
}

#[test]
fn nothing_that_is_being_written_during_a_withdrawal_keeps_the_person() {
    for command in [
        "report data/s --out data/s.results/report.html",
        "export data/s --out data/s.results/csv",
    ] {
        let lab = lab_with(3);
        let writer = BlockedCommand::start(&lab, command);
        lab.hanoi("withdraw data/s --participant SIM001 --yes").ok();
        assert_eq!(writer.finish(), Some(1), "{command}");
        assert_eq!(traces_of("SIM001", &lab.path("data")), NOWHERE);
        lab.hanoi(command).ok();
    }
}

#[test]
fn ten_withdrawals_at_once_leave_ten_rows() {
    let lab = lab_with(11);
    lab.hanoi("export data/s --out data/s.results/bids --format bids")
        .ok();
    let withdraw = |number| {
        start(
            &lab,
            &format!("withdraw data/s --participant SIM{number:03} --yes"),
        )
    };
    let programs: Vec<Child> = (1..=10).map(withdraw).collect();
    for mut program in programs {
        assert!(program.wait().unwrap().success());
    }
    assert_eq!(lab.rows("data/s/withdrawals.csv", "sessions"), ["1"; 10]);
    assert_eq!(lab.sessions("data").len(), 1);
}
