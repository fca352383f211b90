//! Tests of the exported tables that have one row for each participant.

use crate::support::{Lab, edit, first_lines, rows, unseal};

#[test]
fn the_wide_table_has_the_scores_of_each_visit_and_block() {
    let lab = Lab::new();
    lab.write(
        "t.csv",
        "participant_id,visit,group,block,practice,trial,start,goal,from_peg,to_peg,drop_ms\n\
         007,1,a,warm-up,1,1,A,B,A,B,500\n\
         007,1,a,near,0,2,A,B,A,C,1000\n\
         007,1,a,near,0,2,A,B,C,B,4000\n\
         007,1,a,far transfer,0,3,A,C,A,C,800\n\
         007,2,a,near,0,1,A,B,A,B,600\n\
         P2,2,b,near,0,1,A,B,A,B,700",
    );
    lab.hanoi("import t.csv").ok();
    lab.hanoi("export data --out out --format wide").ok();
    let columns = "participant_id group moves_v1 moves_near_v1 moves_far_transfer_v1 \
                   time_per_move_ms_near_v1 problems_optimal_v1 time_per_move_ms_near_v2";
    assert_eq!(
        lab.rows("out/wide.csv", columns),
        ["007,a,3,2,1,2000.000,1,600.000", "P2,b,,,,,,700.000"]
    );
    let described = lab.rows("out/wide-codebook.csv", "column").join("\",\"");
    assert_eq!(
        first_lines(&lab.read("out/wide.csv"), 1),
        format!("\u{feff}\"{described}\"\r\n")
    );
    assert!(!described.contains("warm") && !described.contains("probe"));
}

#[test]
fn the_wide_table_has_each_level_of_a_tag_and_the_answers_after_trials() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "settings.trial_questions = [{ name = 'sure' }, { name = 'way', choices = ['plan', 'guess'] }]
         [[block]]
         name = 'warm'
         practice = true
         trials = { disks = 1, tags.load = 'low' }
         [[block]]
         name = 'test'
         trials = [{ disks = 2, tags.load = 'low' }, { disks = 3, tags.load = 'high' }, { disks = 3, tags.load = 'high' }]",
    );
    lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    lab.hanoi("export data --out out").ok();
    lab.hanoi("export data --out out --format wide").ok();
    let numbers = |table, column| -> Vec<f64> {
        let cells = lab.rows(table, column).join(",");
        cells.split(',').map(|cell| cell.parse().unwrap()).collect()
    };
    let moves = numbers("out/trials.csv", "moves");
    assert_eq!(
        numbers(
            "out/wide.csv",
            "moves_tag_load_low_v1 moves_tag_load_high_v1"
        ),
        [moves[1], moves[2] + moves[3]]
    );
    let sure = numbers("out/trials.csv", "answer_sure");
    let means = "answer_sure_mean_warm_v1 answer_sure_mean_tag_load_low_v1 answer_sure_mean_tag_load_high_v1";
    assert_eq!(
        numbers("out/wide.csv", means),
        [sure[0], sure[1], (sure[2] + sure[3]) / 2.0]
    );
    let ways = lab.rows("out/trials.csv", "answer_way");
    let planned = ways[1..].iter().filter(|way| *way == "plan").count() as f64;
    assert_eq!(
        numbers("out/wide.csv", "answer_way_plan_v1 answer_way_guess_v1"),
        [planned, 3.0 - planned]
    );
}

#[test]
fn the_wide_table_and_the_report_say_who_got_which_version() {
    let lab = Lab::new();
    for disks in [1, 2] {
        lab.write("s.toml", format!("block.trials.disks = {disks}"));
        lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    }
    lab.hanoi("export data --out out --format wide").ok();
    let versions = lab.rows("out/wide.csv", "session_file_sha256_v1");
    assert_ne!(versions[0], versions[1]);
    lab.hanoi("report data --out report.html").ok();
    let page = lab.read("report.html");
    for (version, id) in versions.iter().zip(["SIM001", "SIM002"]) {
        let (_, after) = page.split_once(&format!("<td>{version:.8}</td>")).unwrap();
        assert!(after.split_once("</tr>").unwrap().0.contains(id));
    }
}

#[test]
fn the_wide_table_uses_the_completed_session_and_not_an_earlier_false_start() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "field = { name = 'age', min = 1, max = 900 }\nblock.trials.disks = 2",
    );
    lab.hanoi("simulate s.toml --participants 2 --seed 1").ok();
    let sessions = lab.sessions("data");
    let completed = rows(sessions[1].join("summary.csv"), "session_id status age");
    unseal(&sessions[0]);
    edit(&sessions[0].join("events.csv"), |log| {
        first_lines(&log, 4).replace("SIM001", "SIM002")
    });
    lab.hanoi("export data --out out --format wide")
        .ok()
        .says("SIM002 has 2 sessions for visit 1")
        .says("use the first session that was completed");
    assert_eq!(
        lab.rows("out/wide.csv", "session_id_v1 status_v1 age_v1"),
        completed
    );
}

#[test]
fn bids_has_each_participants_fields_and_no_other_answers() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "visits = 2
         field = [{ name = 'age', min = 18, max = 90 }, { name = 'original_id', choices = ['x', 'y'] }]
         block = { trials.disks = 1, questions = { name = 'effort' } }",
    );
    lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    lab.hanoi("export data --out out --format bids").ok();
    let answers = lab.rows("out/sourcedata/summary.csv", "age original_id")[0].replace(',', "\t");
    assert_eq!(
        lab.read("out/participants.tsv"),
        format!(
            "participant_id\toriginal_id\tgroup\tage\tfield_original_id\nsub-SIM001\tSIM001\tn/a\t{answers}\n"
        )
    );
    assert!(
        lab.read("out/participants.json")
            .contains("field_original_id")
    );
}
