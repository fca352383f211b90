//! Tests of `hanoi export`, and of the simulated sessions that it is tried on.

mod columns;
mod deidentified;
mod participants;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::samples::{FORMATS, WOODEN_MOVES, simulated_lockout_study};
use crate::support::{Lab, copy, edit, files, first_lines, remove_session, rows, run, unseal};

fn lines_after_header(table: &Path) -> Vec<String> {
    let text = fs::read_to_string(table).unwrap();
    text.lines().skip(1).map(String::from).collect()
}

/// Returns the distinct values in a column, sorted.
fn distinct_values(lab: &Lab, table: &str, column: &str) -> Vec<String> {
    let values: BTreeSet<String> = lab.rows(table, column).into_iter().collect();
    values.into_iter().collect()
}

#[test]
fn an_export_is_the_sessions_own_tables_joined() {
    let lab = simulated_lockout_study(4);
    lab.hanoi("export data --out out")
        .ok()
        .says("wrote 4 sessions")
        .says("4 simulated sessions");
    let sessions = lab.sessions("data");
    for table in ["moves.csv", "trials.csv", "summary.csv"] {
        let joined: Vec<String> = sessions
            .iter()
            .flat_map(|session| lines_after_header(&session.join(table)))
            .collect();
        let exported = lines_after_header(&lab.path("out").join(table));
        assert_eq!(exported.len(), joined.len());
        // The order of the answers' columns depends on the order of a session's blocks, so
        // summary.csv is compared by column name below.
        if table != "summary.csv" {
            assert_eq!(exported, joined);
        }
    }

    let columns = "participant_id age hand tower_effort flat_effort";
    let answers: Vec<String> = sessions
        .iter()
        .flat_map(|session| rows(session.join("summary.csv"), columns))
        .collect();
    assert_eq!(lab.rows("out/summary.csv", columns), answers);
}

#[test]
fn a_seed_gives_the_same_varied_participants_again() {
    let first = simulated_lockout_study(6);
    first.hanoi("export data --out out").ok();
    let second = simulated_lockout_study(6);
    second.hanoi("export data --out out").ok();
    let table = "out/moves.csv";
    let columns = "participant_id group problem outcome latency_ms";
    assert_eq!(first.rows(table, columns), second.rows(table, columns));

    assert_eq!(distinct_values(&first, table, "participant_id").len(), 6);
    assert_eq!(distinct_values(&first, table, "group").len(), 2);
    let outcomes = first.rows(table, "outcome");
    assert!(outcomes.iter().any(|outcome| outcome == "violation"));
}

#[test]
fn a_copy_counts_once_and_a_conflict_is_reported() {
    let lab = simulated_lockout_study(2);
    let copied = lab.path("data/usb/stick/copy");
    copy(&lab.sessions("data")[0], &copied);
    unseal(&copied);
    let copied_log = copied.join("events.csv");

    edit(&copied_log, |text| first_lines(&text, 20));
    lab.hanoi("export data --out out").ok().says("counts once");
    assert_eq!(lab.rows("out/summary.csv", "status"), ["completed"; 2]);

    edit(&copied_log, |text| text.replacen(",drag,", ",keys,", 1));
    lab.hanoi("export data --out out").fails(1, "conflict");
    assert_eq!(lab.rows("out/summary.csv", "participant_id"), ["SIM002"]);
}

#[test]
fn a_damaged_session_is_named_and_the_rest_are_exported() {
    let lab = simulated_lockout_study(3);
    let sessions = lab.sessions("data");
    let log = |index: usize| sessions[index].join("events.csv");
    edit(&log(0), |text| text.replace("\r\n", "\n"));
    edit(&log(1), |text| text.replacen("pickup", "pick", 1));
    edit(&log(2), |text| text[..text.len() / 2].to_owned());
    lab.hanoi("export data --out out")
        .fails(1, "SIM002")
        .says("events.csv, line 9")
        .says("last row is incomplete");
    assert_eq!(
        lab.rows("out/summary.csv", "participant_id status"),
        ["SIM001,completed", "SIM003,interrupted"]
    );
}

#[test]
fn pilots_and_simulations_never_mix_in_unnoticed() {
    let lab = simulated_lockout_study(2);
    let pilot = &lab.sessions("data")[0];
    unseal(pilot);
    edit(&pilot.join("events.csv"), |text| {
        text.replace("simulated", "pilot")
    });
    lab.write("wood.csv", WOODEN_MOVES);
    lab.hanoi("import wood.csv").ok();

    let cases = [
        ("", "imported", 2),
        ("--include-pilots", "imported pilot", 1),
        ("--include-simulated", "imported simulated", 1),
    ];
    for (flag, exported_origins, origins_left_out) in cases {
        let notes = lab
            .hanoi(&format!("export data --out out {flag}"))
            .ok()
            .stderr;
        let origins = distinct_values(&lab, "out/summary.csv", "origin");
        assert_eq!(origins.join(" "), exported_origins);
        assert_eq!(notes.matches("left out 1").count(), origins_left_out);
    }
}

#[test]
fn differing_versions_of_a_session_file_are_pointed_out() {
    let lab = simulated_lockout_study(1);
    edit(&lab.path("lockout.toml"), |text| {
        text.replace("2000", "3000")
    });
    lab.hanoi("simulate lockout.toml --participants 1 --seed 1")
        .ok();
    lab.hanoi("export data --out out")
        .ok()
        .says("2 different versions of its session file");
}

#[test]
fn no_file_is_overwritten_that_the_program_did_not_write() {
    let lab = simulated_lockout_study(2);
    let export = "export data --out out --format bids";
    let report = "report data --out report.html";

    // The program may replace or remove the files that it wrote itself.
    for arguments in [export, export, report, report] {
        lab.hanoi(arguments).ok();
    }
    remove_session(&lab.sessions("data")[1]);
    lab.hanoi(export).ok();
    assert!(lab.path("out/sub-SIM001").exists());
    assert!(!lab.path("out/sub-SIM002").exists());

    lab.write("out/README", "my notes");
    lab.write("mine.html", "My comments on the Hanoi Lab report");
    let before = files(&lab.path(""));
    lab.hanoi(export).fails(2, "README exists");
    lab.hanoi("report data --out mine.html")
        .fails(2, "is not a report");
    assert_eq!(files(&lab.path("")), before);
}

#[test]
fn a_report_of_untimed_moves_keeps_names_as_text() {
    let lab = Lab::new();
    lab.write("wood.csv", WOODEN_MOVES);
    lab.hanoi("import wood.csv --study <script>").ok();
    lab.hanoi("report data --out report.html").ok();
    let page = lab.read("report.html");
    assert!(page.contains("&lt;b&gt;&amp;"));
    assert!(!page.contains("<b>"));
    assert!(!page.contains("<script>"));
    assert!(page.contains("recorded without times"));
    assert!(!page.contains("NaN"));
    assert!(!page.contains("could not be drawn"));
}

#[test]
fn bids_holds_names_as_they_were_written() {
    let lab = Lab::new();
    lab.write(
        "wood.csv",
        "participant_id,group,trial,start,goal,from_peg,to_peg,problem\n\
         P1,-cue,1,A,B,A,B,=2+3",
    );
    lab.hanoi("import wood.csv").ok();
    lab.hanoi("export data --out out --format bids").ok();
    let participants = lab.read("out/participants.tsv");
    assert!(participants.ends_with("sub-P1\tP1\t-cue\n"));
    for table in ["events", "beh"] {
        let name = format!("out/sub-P1/ses-1/beh/sub-P1_ses-1_task-hanoi_{table}.tsv");
        let text = lab.read(&name);
        assert!(text.contains("\t-cue\t"), "{text}");
        assert!(text.contains("\t=2+3\t"), "{text}");
    }
}

#[test]
fn a_simulation_tells_of_a_group_that_has_been_renamed_without_its_old_name() {
    let lab = Lab::new();
    let simulate = |keys: &str| {
        lab.write(
            "s.toml",
            format!("group = [{{ {keys} }}, {{ name = 'b' }}]\nblock.trials.disks = 1"),
        );
        lab.hanoi("simulate s.toml --participants 2 --seed 1").ok()
    };
    simulate("name = 'old'");
    assert_eq!(simulate("name = 'new', formerly = 'old'").stderr, "");
    simulate("name = 'new'").says("1 participant in the group `old`, which the session file lacks");
}

#[test]
fn a_group_whose_name_changes_case_stays_one_group() {
    let lab = Lab::new();
    for (name, participants) in [("Control", 4), ("control", 2)] {
        let study = format!(
            "group = [{{ name = '{name}' }}, {{ name = 'other' }}]
             block.trials.disks = 1"
        );
        lab.write("s.toml", study);
        lab.hanoi(&format!(
            "simulate s.toml --participants {participants} --seed 1"
        ))
        .ok();
    }
    lab.hanoi("export data --out out")
        .ok()
        .says("the group `Control` was renamed to `control`");
    let mut groups = lab.rows("out/summary.csv", "group");
    groups.sort();
    assert_eq!(
        groups,
        ["control", "control", "control", "other", "other", "other"]
    );
}

#[test]
fn any_number_of_cores_writes_the_same_bytes() {
    // The study has more sessions than an export reads in one batch.
    let lab = Lab::new();
    lab.write("s.toml", "block.trials.disks = 2");
    lab.hanoi("simulate s.toml --participants 70 --seed 1").ok();
    for format in FORMATS {
        for cores in ["1", "3"] {
            let export = format!("export data --format {format} --out {cores}/{format}");
            run(lab.hanoi_command(&export).env("RAYON_NUM_THREADS", cores)).ok();
        }
    }
    assert!(files(&lab.path("1")) == files(&lab.path("3")));
    let ids = lab.rows("3/csv/summary.csv", "participant_id");
    assert_eq!(
        ids,
        Vec::from_iter((1..=70).map(|number| format!("SIM{number:03}")))
    );
}

/// The shell's limit on the size of a file makes a write fail, just as a full disk does.
#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_fills_up_fails_every_format_with_its_cause_and_leaves_nothing() {
    let lab = simulated_lockout_study(6);
    for format in FORMATS {
        // The small limit makes the first rows fail, and the larger one only later rows.
        for blocks in [1, 8] {
            let export = format!("export data --out out --format {format}");
            let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {export}");
            run(lab
                .command("sh")
                .args(["-c", &script, crate::support::HANOI]))
            .fails(1, "File too large");
            assert!(files(&lab.path("out")).is_empty(), "{format}");
        }
    }
}
