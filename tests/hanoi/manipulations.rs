//! Tests the manipulations all the way from a table of trials to every export.

use std::fs::File;

use calamine::Reader;

use crate::support::{Lab, files};

const STUDY: &str = "
    [settings]
    move_limit_factor = 3
    probe.signal = 'flash'
    interrupt = { duration_s = 4, questions = { name = 'sum', type = 'number', correct = 7 } }

    [[block]]
    trials_file = 'trials.csv'";

/// A table of trials as a German spreadsheet program saves it.
const TRIALS: &str = "\
Disks;Mode;Points;Subgoal;Reset;Show goal;Move feedback;Interrupt;Probe\r
3;;10;1;yes;on_request;Always;2-3;1,5-2,5\r
3;;-5;0;no;FALSE;;no;\r
3;;;CCA;;;on_request;;2\r
2;count;1;;;;;;\r
";

fn simulated() -> Lab {
    let lab = Lab::new();
    lab.write("s.toml", STUDY);
    lab.write("trials.csv", TRIALS);
    lab.hanoi("simulate s.toml --participants 3 --seed 1").ok();
    lab
}

#[test]
fn a_table_of_trials_gives_each_manipulation() {
    let check = simulated().hanoi("check s.toml");
    check
        .ok()
        .says(
            "points (10 for success), subgoal CCB, \
             an interruption (after move 2 to 3, for 4 s, with 1 question)",
        )
        .says("within 1500 ms of a flash, every 1.5 to 2.5 s) with the key space")
        .says("show_goal = \"on_request\", move_feedback = \"always\", reset = true")
        .says("move limit 21, points (-5 for success), show_goal = false")
        .says("subgoal CCA, a second task (a key press within 2000 ms of a flash, every 2 s")
        .says("minimum 3, points (1 for success), mode = \"count\"");
}

#[test]
fn every_export_has_the_probes_and_the_accuracy_by_minimum() {
    let lab = simulated();
    lab.hanoi("verify data").ok();
    for format in ["csv", "csv2", "xlsx", "bids", "psych-ds"] {
        lab.hanoi(&format!("export data --out {format} --format {format}"))
            .ok();
    }
    let probes = lab.rows(
        "csv/probes.csv",
        "participant_id trial probe outcome latency_ms",
    );
    assert!(probes.len() > 20);
    assert_eq!(
        lab.read("csv2/probes.csv").lines().count(),
        probes.len() + 1
    );
    assert_eq!(
        lab.read("bids/sourcedata/probes.csv"),
        lab.read("csv/probes.csv")
    );
    let psych_ds = files(&lab.path("psych-ds/data"));
    assert!(
        psych_ds
            .keys()
            .any(|name| name.to_string_lossy().contains("-probes_"))
    );
    let workbook = calamine::Xlsx::new(File::open(lab.path("xlsx/hanoi.xlsx")).unwrap());
    let sheet = workbook.unwrap().worksheet_range("probes").unwrap();
    assert_eq!(sheet.height(), probes.len() + 1);

    let codebook = lab.rows("csv/codebook.csv", "table column");
    for entry in [
        "probes,whole_window",
        "summary,count_accuracy_3",
        "trials,interrupt_sum",
    ] {
        assert!(codebook.contains(&entry.to_owned()), "{entry}");
    }
}
