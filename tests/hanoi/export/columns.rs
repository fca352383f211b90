//! Tests of which columns the tables have, and in what order.

use crate::support::{Lab, forget_features, header, project_path, rows};

fn exported(session_file: &str, format: &str) -> Lab {
    let lab = Lab::new();
    lab.write("s.toml", session_file);
    lab.hanoi("simulate s.toml --participants 4 --seed 1").ok();
    lab.hanoi(&format!("export data --out out --format {format}"))
        .ok();
    lab
}

#[test]
fn a_move_begins_with_who_made_it_and_ends_with_the_sessions_uuid() {
    let lab = exported("block.trials.disks = 2", "csv");
    let names = header(lab.path("out/moves.csv"));
    assert_eq!(
        names[..16].join(" "),
        "participant_id visit group block practice trial problem attempt move_number disk \
         from_peg to_peg outcome reason optimal latency_ms"
    );
    assert_eq!(names.last().unwrap(), "session_id");
}

#[test]
fn a_plain_study_has_no_column_of_trials_that_is_empty_by_design() {
    let lab = exported("block = { trials.disks = 4, repeat = 3 }", "csv");
    let table = lab.path("out/trials.csv");
    let mut empty = header(&table);
    empty.retain(|column| rows(&table, column).iter().all(String::is_empty));
    // The study has no groups, and a simulation has no stalls to watch for and no frames.
    assert_eq!(empty, ["group", "maybe_late", "onset_source"]);
}

#[test]
fn no_shipped_design_loses_a_value_with_the_columns_that_it_leaves_out() {
    let config = project_path("config");
    let files = std::fs::read_dir(config)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "toml")) {
        let lab = Lab::new();
        let design = file.file_stem().unwrap().display();
        lab.hanoi(&format!("init {design}")).ok();
        lab.hanoi(&format!("simulate {design}.toml --participants 3 --seed 1"))
            .ok();
        lab.hanoi("export data --out short").ok();
        forget_features(&lab.sessions("data")[0]);
        lab.hanoi("export data --out whole").ok();
        for table in ["moves.csv", "trials.csv", "summary.csv"] {
            let whole = lab.path("whole").join(table);
            let kept = header(lab.path("short").join(table));
            let mut left_out = header(&whole);
            left_out.retain(|column| !kept.contains(column));
            for row in rows(&whole, &left_out.join(" ")) {
                let holds_nothing = row.split(',').all(|cell| ["", "0"].contains(&cell));
                assert!(holds_nothing, "{design}, {table}: {left_out:?} are {row}");
            }
        }
    }
}

#[test]
fn every_session_of_a_study_has_the_same_columns_and_a_question_keeps_its_name() {
    let study = "
        field = { name = 'count_trials' }
        group = [{ name = 'plain' }, { name = 'paid', points.solved = 1 }]
        block.trials.disks = 1";
    let lab = exported(study, "csv");
    let exported = header(lab.path("out/summary.csv"));
    for name in ["points", "field_count_trials"] {
        assert!(exported.iter().any(|own| own == name), "{name}");
    }
    for session in lab.sessions("data") {
        assert_eq!(header(session.join("summary.csv")), exported);
    }
}

#[test]
fn the_summary_has_the_optimal_share_and_medians_that_a_long_pause_does_not_move() {
    let lab = Lab::new();
    lab.write(
        "t.csv",
        "participant_id,trial,start,goal,state_after,pickup_s,drop_s\n\
         P1,1,A,B,B,1,2\n\
         P1,2,A,B,C,500,503\n\
         P1,2,A,B,B,504,507\n\
         P1,3,A,B,B,2,3\n",
    );
    lab.hanoi("import t.csv").ok();
    lab.hanoi("export data --out out").ok();
    let columns = "optimal_share median_free_first_move_ms median_latency_ms";
    assert_eq!(
        lab.rows("out/summary.csv", columns),
        ["0.666667,2000.000,3500.000"]
    );
}

#[test]
fn the_wide_table_has_scores_by_minimum_and_does_not_repeat_its_only_block() {
    let study = "block = [
        { name = 'warm', practice = true, trials.disks = 1 },
        { name = 'test', trials = [{ disks = 2 }, { disks = 3 }], repeat = 2 },
    ]";
    let lab = exported(study, "wide");
    lab.hanoi("export data --out long").ok();
    let names = header(lab.path("out/wide.csv"));
    assert!(
        !names
            .iter()
            .any(|name| name.contains("test") || name.contains("min1")),
        "{names:?}"
    );
    let trials = lab.rows("long/trials.csv", "participant_id minimum_moves optimal");
    for row in lab.rows("out/wide.csv", "participant_id optimal_share_min7_v1") {
        let (id, share) = row.split_once(',').unwrap();
        let optimal = trials.iter().filter(|trial| **trial == format!("{id},7,1"));
        assert_eq!(share.parse(), Ok(optimal.count() as f64 / 2.0));
    }

    let names =
        header(exported(&study.replace("practice = true,", ""), "wide").path("out/wide.csv"));
    for name in [
        "moves_test_v1",
        "optimal_share_min1_v1",
        "optimal_share_test_min3_v1",
    ] {
        assert!(names.iter().any(|own| own == name), "{name}");
    }
}
