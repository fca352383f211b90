//! Tests that two people's sessions are never merged, and that a visit which was run twice counts
//! once.

use std::fs;

use crate::support::samples::FORMATS;
use crate::support::{Lab, copy, run};

const STUDY: &str = "field = { name = 'age', min = 1, max = 900 }\nblock.trials.disks = 3";

/// Makes the pooled folders of three computers, in which five people have the IDs SIM001 and
/// SIM002.
fn pooled_lab() -> Lab {
    let pool = Lab::new();
    for (name, people) in [("a", 2), ("b", 2), ("c", 1)] {
        let computer = Lab::new();
        computer.write("s.toml", STUDY);
        computer
            .hanoi(&format!("simulate s.toml --participants {people} --seed 1"))
            .ok();
        copy(&computer.path("data"), &pool.path(format!("data/{name}")));
    }
    pool
}

#[test]
fn sessions_that_share_an_id_by_accident_are_named_and_left_out_until_they_are_amended() {
    let lab = pooled_lab();
    let sessions = lab.sessions("data");
    let amend = |index: usize, change: &str| {
        run(lab
            .hanoi_command(&format!("amend {change}"))
            .arg(&sessions[index]))
        .ok();
    };
    amend(3, "--participant B2");
    for format in FORMATS {
        let export = lab.hanoi(&format!("export data --format {format} --out {format}"));
        let export = export.fails(1, "3 sessions share the ID SIM001 and visit 1");
        for session in [&sessions[0], &sessions[2], &sessions[4]] {
            assert!(
                export
                    .stderr
                    .contains(session.file_name().unwrap().to_str().unwrap())
            );
        }
    }
    assert_eq!(
        lab.rows("wide/wide.csv", "participant_id"),
        ["B2", "SIM002"]
    );
    assert_eq!(
        lab.rows("csv/summary.csv", "participant_id"),
        ["B2", "SIM002"]
    );
    lab.hanoi("report data --out r.html").fails(1, "SIM001");
    assert!(
        lab.read("r.html")
            .contains("leaves out 3 sessions with an ID that several")
    );
    // Only one of the three people with this ID has asked to withdraw.
    lab.hanoi("withdraw data --participant SIM001 --yes")
        .fails(2, "may be different people");

    // Neither excluding a session nor giving it the ID of another station's participant shows that
    // it is the same person's.
    amend(2, "--exclude asleep");
    amend(4, "--exclude asleep");
    lab.hanoi("export data --out csv").ok();
    lab.hanoi("withdraw data --participant SIM001 --yes")
        .fails(2, "may be different people");
    if cfg!(unix) {
        amend(2, "--include --participant SIM002");
        lab.hanoi("export data --out csv")
            .fails(1, "share the ID SIM002");
    }

    amend(2, "--include --participant B1");
    amend(4, "--include --participant C1");
    lab.hanoi("export data --format wide --out wide").ok();
    assert_eq!(lab.rows("wide/wide.csv", "participant_id").len(), 5);
    lab.hanoi("report data --out r.html").ok();
    assert!(lab.read("r.html").contains("The sample had 5 participants"));
}

/// This test does not run on Windows, where a test cannot choose the settings folder.
#[cfg(unix)]
#[test]
fn a_shared_id_that_is_corrected_in_one_visit_joins_no_other_visit_to_somebody_else() {
    let lab = Lab::new();
    for (name, visits) in [("a", 2), ("b", 1)] {
        let computer = Lab::new();
        computer.write("s.toml", format!("visits = {visits}\n{STUDY}"));
        computer
            .hanoi("simulate s.toml --participants 1 --seed 1")
            .ok();
        copy(&computer.path("data"), &lab.path(format!("data/{name}")));
    }
    let sessions = lab.sessions("data");
    let correct = |index: usize, id: &str| {
        let mut amend = lab.hanoi_command(&format!("amend --participant {id}"));
        run(amend.arg(&sessions[index])).ok();
    };
    let visits = || lab.rows("out/summary.csv", "participant_id visit");

    correct(0, "A1");
    for (command, status) in [
        ("export data --out out", 1),
        ("withdraw data --participant SIM001 --yes", 2),
    ] {
        lab.hanoi(command)
            .fails(status, "Correct this session to A1 too");
    }
    assert_eq!(visits(), ["A1,1", "SIM001,1"]);

    correct(1, "A1");
    lab.hanoi("export data --out out").ok();
    assert_eq!(visits(), ["A1,1", "A1,2", "SIM001,1"]);
    correct(1, "SIM001");
    lab.hanoi("export data --out out").ok();
    assert_eq!(visits(), ["A1,1", "SIM001,1", "SIM001,2"]);
}

/// This test does not run on Windows, where a test cannot choose the settings folder.
#[cfg(unix)]
#[test]
fn each_installation_has_one_station_which_a_de_identified_export_lacks() {
    let lab = pooled_lab();
    let stations: Vec<String> = lab
        .sessions("data")
        .iter()
        .flat_map(|session| crate::support::rows(session.join("summary.csv"), "station"))
        .collect();
    assert!(
        stations[0] == stations[1] && stations[1] != stations[2],
        "{stations:?}"
    );
    lab.hanoi("export data/a --out open --deidentify key.csv")
        .ok();
    assert_eq!(lab.rows("open/summary.csv", "station"), ["", ""]);
}

#[test]
fn a_visit_that_was_run_twice_counts_once_and_by_the_same_session_everywhere() {
    let lab = Lab::new();
    lab.write("s.toml", STUDY);
    lab.hanoi("simulate s.toml --participants 4 --seed 3").ok();
    let sessions = lab.sessions("data");
    let again = &sessions[3];
    run(lab.hanoi_command("amend --participant SIM001").arg(again)).ok();

    // Reads the report's tables of results, from the sample to the Methods section.
    let results = || {
        lab.hanoi("report data --out r.html").ok();
        let page = lab.read("r.html");
        let (_, from_sample) = page.split_once("<h3>The sample").unwrap();
        from_sample.split_once("<h2>Methods").unwrap().0.to_owned()
    };
    let wide = || {
        lab.hanoi("export data --format wide --out wide").ok();
        lab.read("wide/wide.csv")
    };
    let with_repeat = [results(), wide()];
    assert!(lab.read("r.html").contains("The sample had 3 participants"));
    lab.hanoi("export data --out csv").ok();
    for table in ["summary", "trials", "answers"] {
        assert_eq!(
            lab.rows(&format!("csv/{table}.csv"), "participant_id superseded"),
            ["SIM001,0", "SIM001,1", "SIM002,0", "SIM003,0"]
        );
    }

    fs::rename(again, lab.path("away")).unwrap();
    assert!([results(), wide()] == with_repeat);
}
