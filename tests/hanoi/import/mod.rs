//! Tests of importing logs from elsewhere: their structure, their notations and their faults.

mod endings;
mod fields;
mod pebl;
mod storing;
mod times;

use rust_xlsxwriter::{Format, Workbook};

use crate::support::{Lab, Output};

/// Imports with these arguments, verifies the stored sessions, and exports them to `out`.
#[track_caller]
fn import_all(lab: &Lab, arguments: &str) -> Output {
    let output = lab.hanoi(&format!("import {arguments}")).ok();
    lab.hanoi("verify data").ok();
    lab.hanoi("export data --out out").ok();
    output
}

fn lab_with(table: impl AsRef<[u8]>) -> Lab {
    let lab = Lab::new();
    lab.write("t.csv", table);
    lab
}

#[track_caller]
fn imported(table: impl AsRef<[u8]>) -> Lab {
    let lab = lab_with(table);
    import_all(&lab, "t.csv");
    lab
}

#[test]
fn blocks_practice_tags_tries_and_outcomes_are_kept() {
    let lab = imported(
        "participant_id,block,practice,trial,try_number,Tag Load,start,goal,from_peg,to_peg,drop_s,outcome\n\
         P1,warm,yes,1,,,A,B,A,B,1,\n\
         P1,test,no,1,1,high,AA,BB,A,B,2,\n\
         P1,,,1,,,,,,,60,Time limit\n\
         P1,,,1,2,high,AA,BB,A,C,1,\n\
         P1,,,1,,,,,A,B,2,\n\
         P1,,,1,,,,,C,B,3,\n\
         P1,other,,1,,low,A,C,A,B,4,gave_up\n\
         P1,test,,2,1,low,A,B,A,C,1,\n\
         P1,test,,2,2,low,A,B,A,B,1,",
    );
    assert_eq!(
        lab.rows(
            "out/trials.csv",
            "trial block practice try_number tag_load outcome solved duration_ms"
        ),
        [
            "1,warm,1,1,,solved,1,1000.000",
            "2,test,0,1,high,time_limit,0,60000.000",
            "3,test,0,2,high,solved,1,3000.000",
            "4,other,0,1,low,gave_up,0,",
            "5,test,0,1,low,stopped,0,",
            "6,test,0,2,low,solved,1,1000.000",
        ]
    );
    assert_eq!(
        lab.rows("out/summary.csv", "trials problems problems_solved"),
        ["5,3,2"]
    );
}

#[test]
fn only_a_first_pick_up_gives_a_planning_time() {
    let lab = lab_with(
        "participant_id,trial,start,goal,from_peg,to_peg,pickup_ms,drop_ms\n\
         P1,1,A,B,A,C,1500,2000\n\
         P1,1,A,B,C,B,2300,3000\n\
         P1,2,A,B,A,C,700,2000\n\
         P1,2,A,B,C,B,,3000\n\
         P1,3,A,B,A,C,,2000\n\
         P1,3,A,B,C,B,2300,3000\n\
         P1,4,A,B,A,B,2500,2000",
    );
    import_all(&lab, "t.csv").says("row 8, column `pickup_ms`: a pick-up must come between");
    assert_eq!(
        lab.rows("out/trials.csv", "first_move_ms execution_ms"),
        ["1500.000,1500.000", "700.000,2300.000", ",", ","]
    );
    assert_eq!(
        lab.rows("out/moves.csv", "think_ms movement_ms free_think_ms"),
        [
            "1500.000,500.000,",
            "300.000,700.000,300.000",
            "700.000,1300.000,",
            ",,",
            ",,",
            "300.000,700.000,300.000",
            ",,"
        ]
    );
}

#[test]
fn every_notation_gives_the_same_moves() {
    let header = "participant_id,trial,start,goal";
    let tables = [
        (
            "from_peg,to_peg,drop_ms",
            "AA,BB",
            ["A,C,2100", "A,B,64500", "C,B,66000"],
        ),
        (
            "from_peg,to_peg,drop_s",
            "11,22",
            ["1,3,2.1", "1.0,2,64.5", "3,2,66"],
        ),
        (
            "from_peg,to_peg,drop_s",
            "AA,BB",
            [
                "Left,right,0:02.1",
                "left,middle,\"1:04,5\"",
                "RIGHT,centre,00:01:06",
            ],
        ),
        (
            "state_after,drop_ms",
            "AA,BB",
            ["CA,2100", "CB,64500", "BB,66000"],
        ),
        (
            "state_after,drop_ms",
            "AA,BB",
            ["AA,0\nP1,1,,,31,2100", "cb,64500", "BB,66000"],
        ),
    ];
    for (columns, problem, moves) in tables {
        let rows = moves.map(|cells| format!("P1,1,{problem},{cells}"));
        let lab = imported(format!("{header},{columns}\n{}", rows.join("\n")));
        assert_eq!(
            lab.rows("out/moves.csv", "from_peg to_peg state_after drop_ms"),
            ["A,C,CA,2100.000", "A,B,CB,64500.000", "C,B,BB,66000.000"],
            "{moves:?}"
        );
    }
}

#[test]
fn a_workbooks_times_are_read_as_they_are_shown() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let header = [
        "participant_id",
        "trial",
        "start",
        "goal",
        "state_after",
        "drop_s",
    ];
    sheet.write_row(0, 0, header).unwrap();
    // A spreadsheet stores a typed 1:05 as an hour and five minutes.
    for (row, board, seconds, format) in [(1, "C", 2.5, "mm:ss.0"), (2, "B", 3900.0, "h:mm")] {
        sheet
            .write_row(row, 0, ["P1", "1", "A", "B", board])
            .unwrap();
        let format = Format::new().set_num_format(format);
        sheet
            .write_number_with_format(row, 5, seconds / 86_400.0, &format)
            .unwrap();
    }
    let lab = imported(workbook.save_to_buffer().unwrap());
    assert_eq!(
        lab.rows("out/moves.csv", "drop_ms"),
        ["2500.000", "65000.000"]
    );
}

#[test]
fn what_may_be_misread_is_refused_even_where_bad_times_are_dropped() {
    let three_moves = |times: [&str; 3]| {
        let [first, second, third] = times;
        format!("state_after,drop_s\nP1,1,AA,BB,CA,{first}\nP1,1,,,CB,{second}\nP1,1,,,BB,{third}")
    };
    for (table, cause) in [
        (
            three_moves(["2100", "3400", "4250"]),
            "If these are milliseconds",
        ),
        (
            three_moves(["00:02:00", "00:05:00", "00:06:00"]),
            "mm:ss for hh:mm",
        ),
        (
            "state_after\nP1,1,AA,BB,BB".into(),
            "row 2, column `state_after`: no legal move leads from AA to BB",
        ),
        ("from_peg,to_peg\nP1,1,A,B,0,1".into(), "`0` is not a peg"),
        (
            "pegs,from_peg,to_peg\nP1,1,A,B,4,left,right".into(),
            "name three pegs",
        ),
        (
            "state_after,outcome\nP1,1,A,B,B,gave_up".into(),
            "ends as solved, and not as gave_up",
        ),
        (
            "state_after,practice\nP1,1,A,B,B,1\nP1,2,A,B,B,ye".into(),
            "row 3, column `practice`",
        ),
        (
            "state_after\nP1,1,A,B,\nP1,1,A,B,B".into(),
            "row 2, column `state_after`: the cell is empty",
        ),
    ] {
        let lab = lab_with(format!("participant_id,trial,start,goal,{table}"));
        lab.hanoi("import t.csv --drop-bad-times").fails(2, cause);
        assert!(!lab.path("data").exists());
    }
}

#[test]
fn a_known_column_that_holds_something_else_is_refused() {
    for (column, cell, fault) in [
        ("practice", "massed", "`massed` is neither yes nor no"),
        ("try_number", "first", "`first` is not a whole number"),
        ("puzzle", "easy", "use the column `problem`"),
        ("tag_2", "x", "the tag `2`"),
    ] {
        let header = "participant_id,trial,start,goal,from_peg,to_peg";
        let lab = lab_with(format!("{header},{column}\nP1,1,A,B,A,B,{cell}"));
        lab.hanoi("import t.csv").fails(2, fault);
    }
}

#[test]
fn an_unknown_outcome_and_a_board_beside_the_pegs_are_left_out_with_a_note() {
    let lab = lab_with(
        "participant_id,trial,start,goal,from_peg,to_peg,outcome,state_after\n\
         P1,1,A,B,A,B,correct,[0|1|0]",
    );
    import_all(&lab, "t.csv")
        .says("left out the column `outcome`")
        .says("left out the column `state_after`");
    assert_eq!(
        lab.rows("out/trials.csv", "block practice outcome"),
        ["imported,0,solved"]
    );
}

/// Makes a table of 30 people with 30 trials each. A trial's two rows are correct unless
/// `faulty_rows` supplies others.
fn many_trials(faulty_rows: impl Fn(u32, u32) -> Option<[&'static str; 2]>) -> String {
    let mut table = "participant_id,trial,start,goal,from_peg,to_peg,drop_ms\n".to_owned();
    for person in 1..=30 {
        for trial in 1..=30 {
            for cells in faulty_rows(person, trial).unwrap_or(["A,C,900", "C,B,1700"]) {
                table += &format!("P{person},{trial},A,B,{cells}\n");
            }
        }
    }
    table
}

#[test]
fn trials_with_a_bad_clock_are_listed_and_then_kept_without_their_times() {
    let lab = lab_with(many_trials(|person, trial| match (person, trial) {
        (1, 2) => Some(["A,C,900", "C,B,400"]),
        (1, 30) => Some(["A,C,-900", "C,B,400"]),
        _ => None,
    }));
    lab.hanoi("import t.csv")
        .fails(2, "row 5, column `drop_ms`: time runs backwards")
        .says("row 60, column `drop_ms`: `-900` is not a time")
        .says("--drop-bad-times");
    assert!(!lab.path("data").exists());

    let notes = import_all(&lab, "t.csv --drop-bad-times").stderr;
    assert_eq!(notes.matches("kept without its times").count(), 2);
    let mut trials = lab.rows("out/trials.csv", "participant_id trial moves duration_ms");
    assert_eq!(trials.len(), 900);
    trials.retain(|trial| !trial.ends_with(",2,1700.000"));
    assert_eq!(trials, ["P1,2,2,", "P1,30,2,"]);
}

#[test]
fn all_faults_are_listed_at_once_and_one_mistake_does_not_bury_the_rest() {
    let lab = lab_with(many_trials(|person, trial| match (person, trial) {
        (30, 29) => Some(["B,C,900", "C,B,400"]),
        (30, 30) => Some(["A,X,900", "Y,B,1700"]),
        (..=10, _) => Some(["A,B,900", "B,C,1700"]),
        _ => None,
    }));
    let refusal = lab
        .hanoi("import t.csv")
        .fails(2, "row 1798: peg B is empty")
        .says("row 1799, column `drop_ms`")
        .says("row 1800, column `to_peg`")
        .says("row 1801, column `from_peg`")
        .says("and 100 more of the same kinds");
    assert_eq!(refusal.stderr.matches("already reached").count(), 200);
}

#[test]
fn several_tables_are_one_import() {
    let header = "participant_id,block,trial,start,goal,state_after";
    let lab = lab_with(format!("{header}\nP1,a,1,A,B,B"));
    lab.write("u.csv", format!("{header}\nP1,b,1,A,C,C\nP2,b,1,A,C,C"));
    lab.hanoi("import t.csv u.csv t.csv")
        .fails(2, "began in row 2 of t.csv");
    import_all(&lab, "t.csv u.csv");
    assert_eq!(
        lab.rows("out/trials.csv", "participant_id trial block"),
        ["P1,1,a", "P1,2,b", "P2,1,b"]
    );
}

#[test]
fn a_table_past_the_limit_is_refused_unread() {
    let lab = Lab::new();
    let file = std::fs::File::create(lab.path("t.csv")).unwrap();
    file.set_len(200_000_001).unwrap();
    lab.hanoi("import t.csv").fails(2, "limit of 200 MB");
}

#[test]
fn an_empty_visit_is_the_first_unless_it_follows_a_later_one() {
    let header = "participant_id,visit,trial,start,goal,state_after";
    let lab = imported(format!("{header}\nP1,,1,A,B,B\nP1,2,1,A,B,B\nP2,,1,A,B,B"));
    let visits = lab.rows("out/summary.csv", "participant_id visit");
    assert_eq!(visits, ["P1,1", "P1,2", "P2,1"]);

    lab_with(format!("{header}\nP1,2,1,A,B,B\nP1,,2,A,B,B"))
        .hanoi("import t.csv")
        .fails(
            2,
            "row 3, column `visit`: the cell is empty, which could mean visit 1, or visit 2",
        );
}

#[test]
fn what_is_taken_for_granted_is_said_once() {
    let lab = lab_with(
        "participant_id,group,trial,start,goal,state_after,capacities\n\
         P1,Old,0,RG/B/0,R/B/G,R/B/G,3 3 3\n\
         P1,old,1,RG/B/0,R/B/G,R/B/G,NA\n\
         P2,Old,0,RG/B/0,R/B/G,R/B/G,\n\
         P2,old,1,RG/B/0,R/B/G,R/B/G,",
    );
    let notes = import_all(&lab, "t.csv").stderr;
    for note in [
        "`old` is taken for `Old`",
        "pegs are taken to hold 3 2 1",
        "used as the problems' names",
    ] {
        assert_eq!(notes.matches(note).count(), 1, "{notes}");
    }
    assert_eq!(
        lab.rows("out/trials.csv", "group trial problem capacities")[..2],
        ["Old,1,0,3 3 3", "Old,2,1,3 2 1"]
    );
}

#[test]
fn names_that_differ_only_in_case_are_one_in_a_table_and_across_imports() {
    let header = "participant_id,visit,block,tag_load,trial,start,goal,state_after";
    let lab = imported(format!(
        "{header}\nP1,1,test,high,1,A,B,C\nP1,1,Test,High,1,,,B\nP2,1,TEST,low,1,A,B,B\np2,2,test,HIGH,1,A,B,B"
    ));
    lab.write("u.csv", format!("{header}\nP3,1,Test,Low,1,A,B,B"));
    import_all(&lab, "u.csv").says("`Test` is taken for `test`");
    assert_eq!(
        lab.rows(
            "out/trials.csv",
            "participant_id visit block tag_load moves"
        ),
        [
            "P1,1,test,high,2",
            "P2,1,test,low,1",
            "P2,2,test,high,1",
            "P3,1,test,low,1"
        ]
    );

    lab_with(format!("{header}\nP1,1,a,x,1,A,B,B\np1,1,a,x,2,A,B,B"))
        .hanoi("import t.csv")
        .fails(
            2,
            "P1 and p1 differ only in case, and have different trials",
        );
}

#[test]
fn a_block_named_practice_is_not_scored_unless_its_rows_say_so() {
    let lab = imported(
        "participant_id,block,practice,trial,start,goal,state_after\n\
         P1,Practice,,1,A,B,B\nP2,Practice,no,1,A,B,B",
    );
    assert_eq!(lab.rows("out/summary.csv", "trials"), ["0", "1"]);
}

#[test]
fn a_table_of_boards_leaves_violations_empty() {
    let lab = imported("participant_id,trial,start,goal,state_after\nP1,1,A,B,B");
    let kinds = "violations violations_larger_on_smaller violations_covered_disk";
    assert_eq!(lab.rows("out/trials.csv", kinds), [",,"]);
    assert_eq!(
        lab.rows("out/summary.csv", "violations violations_per_trial"),
        [","]
    );
    lab.hanoi("report data --out report.html").ok();
    assert!(
        lab.read("report.html")
            .contains("do not record attempts that broke a rule")
    );
}
