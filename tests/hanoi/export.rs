//! Simulating, joining and reporting.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{Lab, copy, edit, files, rows};

pub const WOODEN: &str = "participant_id,trial,start,goal,from_peg,to_peg,problem\n007,1,A,B,A,B,=2+3\nP_01,1,A,B,A,B,<b>&\nP-01,1,A,B,A,C,8:12\n被试,1,A,B,A,B,\n";

pub fn simulated(participants: u32) -> Lab {
    let lab = Lab::new();
    lab.hanoi("init lockout").ok();
    lab.hanoi(&format!(
        "simulate lockout.toml --participants {participants}"
    ))
    .ok();
    lab
}

#[test]
fn an_export_is_the_sessions_own_tables_joined() {
    let lab = simulated(4);
    lab.hanoi("export data --out out")
        .ok()
        .says("wrote 4 sessions")
        .says("4 simulated sessions");
    for table in ["moves.csv", "trials.csv", "summary.csv"] {
        let lines = |path| {
            Vec::from_iter(
                fs::read_to_string(path)
                    .unwrap()
                    .lines()
                    .map(|line| line.to_owned()),
            )
        };
        let own: Vec<Vec<String>> = lab
            .sessions("data")
            .iter()
            .map(|session| lines(session.join(table)))
            .collect();
        let exported = lines(lab.path("out").join(table));
        assert_eq!(
            exported.len(),
            1 + own.iter().map(|lines| lines.len() - 1).sum::<usize>()
        );
        // Answers stand in the order of the first session's blocks.
        assert!(
            table == "summary.csv"
                || exported[1..]
                    .iter()
                    .eq(own.iter().flat_map(|lines| &lines[1..]))
        );
    }
    let answers = "participant_id age hand tower_effort flat_effort";
    assert_eq!(
        rows(lab.path("out/summary.csv"), answers),
        Vec::from_iter(
            lab.sessions("data")
                .iter()
                .flat_map(|own| rows(own.join("summary.csv"), answers))
        )
    );
}

#[test]
fn a_seed_gives_the_same_varied_participants_again() {
    let play = |lab: Lab| {
        lab.hanoi("export data --out out").ok();
        rows(
            lab.path("out/moves.csv"),
            "participant_id group problem outcome latency_ms",
        )
    };
    let moves = play(simulated(6));
    assert_eq!(moves, play(simulated(6)));
    let seen = |column: usize| {
        BTreeSet::from_iter(moves.iter().map(|row| row.split(',').nth(column).unwrap()))
    };
    assert_eq!(
        (seen(0).len(), seen(1).len(), seen(3).contains("violation")),
        (6, 2, true)
    );
}

#[test]
fn a_copy_counts_once_and_a_conflict_is_reported() {
    let lab = simulated(2);
    let copied = lab.path("data/usb/stick/copy");
    copy(&lab.sessions("data")[0], &copied);
    fs::remove_file(copied.join("events.sha256")).unwrap();
    edit(&copied.join("events.csv"), |text| {
        text.split_inclusive('\n').take(20).collect()
    });
    lab.hanoi("export data --out out").ok().says("counts once");
    assert_eq!(
        rows(lab.path("out/summary.csv"), "status"),
        ["completed"; 2]
    );
    edit(&copied.join("events.csv"), |text| {
        text.replacen(",drag,", ",keys,", 1)
    });
    lab.hanoi("export data --out out").fails(1, "conflict");
    assert_eq!(
        rows(lab.path("out/summary.csv"), "participant_id"),
        ["SIM002"]
    );
}

#[test]
fn a_damaged_session_is_named_and_the_rest_are_exported() {
    let lab = simulated(3);
    let sessions = lab.sessions("data");
    edit(&sessions[0].join("events.csv"), |text| {
        text.replace("\r\n", "\n")
    });
    edit(&sessions[1].join("events.csv"), |text| {
        text.replacen("pickup", "pick", 1)
    });
    edit(&sessions[2].join("events.csv"), |text| {
        text[..text.len() / 2].into()
    });
    lab.hanoi("export data --out out")
        .fails(1, "SIM002")
        .says("events.csv, line 8")
        .says("torn last row");
    assert_eq!(
        rows(lab.path("out/summary.csv"), "participant_id status"),
        ["SIM001,completed", "SIM003,interrupted"]
    );
}

#[test]
fn pilots_and_simulations_never_mix_in_unnoticed() {
    let lab = simulated(2);
    let pilot = &lab.sessions("data")[0];
    fs::remove_file(pilot.join("events.sha256")).unwrap();
    edit(&pilot.join("events.csv"), |text| {
        text.replace("simulated", "pilot")
    });
    lab.write("wood.csv", WOODEN).hanoi("import wood.csv").ok();
    let origins = |flags: &str| {
        let said = lab
            .hanoi(&format!("export data --out out {flags}"))
            .ok()
            .err;
        (
            Vec::from_iter(BTreeSet::from_iter(rows(
                lab.path("out/summary.csv"),
                "origin",
            )))
            .join(" "),
            said.matches("left out 1").count(),
        )
    };
    assert_eq!(origins(""), ("imported".into(), 2));
    assert_eq!(origins("--include-pilots"), ("imported pilot".into(), 1));
    assert_eq!(
        origins("--include-simulated"),
        ("imported simulated".into(), 1)
    );
}

#[test]
fn differing_versions_of_a_session_file_are_pointed_out() {
    let lab = simulated(1);
    edit(&lab.path("lockout.toml"), |text| {
        text.replace("2000", "3000")
    });
    lab.hanoi("simulate lockout.toml --participants 1").ok();
    lab.hanoi("export data --out out")
        .ok()
        .says("2 different versions of its session file");
}

#[test]
fn nothing_is_overwritten_that_was_not_written_here() {
    let lab = simulated(2);
    (0..2).for_each(|_| _ = lab.hanoi("export data --out out --format bids").ok());
    (0..2).for_each(|_| _ = lab.hanoi("report data --out report.html").ok());
    fs::remove_dir_all(&lab.sessions("data")[1]).unwrap();
    lab.hanoi("export data --out out --format bids").ok();
    assert!(lab.path("out/sub-SIM001").exists() && !lab.path("out/sub-SIM002").exists());
    lab.write("out/README", "my notes")
        .write("mine.html", "my page");
    let before = files(&lab.path(""));
    lab.hanoi("export data --out out --format bids")
        .fails(2, "README exists");
    lab.hanoi("report data --out mine.html")
        .fails(2, "is not a report");
    assert_eq!(files(&lab.path("")), before);
}

#[test]
fn a_report_of_untimed_moves_keeps_names_as_text() {
    let lab = Lab::new();
    lab.write("wood.csv", WOODEN)
        .hanoi("import wood.csv --study <script>")
        .ok();
    lab.hanoi("report data --out report.html").ok();
    let page = fs::read_to_string(lab.path("report.html")).unwrap();
    assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>") && !page.contains("<script>"));
    assert!(
        page.contains("recorded without times")
            && !page.contains("NaN")
            && !page.contains("could not be drawn")
    );
}

#[test]
fn bids_holds_names_as_they_were_written() {
    let lab = Lab::new();
    lab.write(
        "wood.csv",
        "participant_id,group,trial,start,goal,from_peg,to_peg,problem\nP1,-cue,1,A,B,A,B,=2+3",
    );
    lab.hanoi("import wood.csv").ok();
    lab.hanoi("export data --out out --format bids").ok();
    let read = |name: &str| fs::read_to_string(lab.path("out").join(name)).unwrap();
    assert!(read("participants.tsv").ends_with("sub-P1\tP1\t-cue\n"));
    for table in ["events", "beh"] {
        let text = read(&format!(
            "sub-P1/ses-1/beh/sub-P1_ses-1_task-hanoi_{table}.tsv"
        ));
        assert!(
            text.contains("\t-cue\t") && text.contains("\t=2+3\t"),
            "{text}"
        );
    }
}

#[test]
fn a_group_whose_name_changes_case_keeps_its_count_and_is_pointed_out() {
    let lab = Lab::new();
    let study = |name: &str| {
        format!("group = [{{ name = '{name}' }}, {{ name = 'other' }}]\nblock.trials.disks = 1")
    };
    for (name, participants) in [("Control", 4), ("control", 2)] {
        lab.write("s.toml", study(name))
            .hanoi(&format!("simulate s.toml --participants {participants}"))
            .ok();
    }
    lab.hanoi("export data --out out")
        .ok()
        .says("s has both `Control` and `control`");
    let mut groups = rows(lab.path("out/summary.csv"), "group");
    groups.sort();
    assert_eq!(
        groups,
        ["Control", "Control", "control", "other", "other", "other"]
    );
}
