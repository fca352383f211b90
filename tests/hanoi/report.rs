//! The report keeps apart what cannot be compared.

use std::fs;

use crate::support::{Lab, edit, rows};

/// The cells of the report's first table of this class.
fn table(lab: &Lab, class: &str) -> Vec<Vec<String>> {
    lab.hanoi("report data --out report.html --include-pilots --include-simulated")
        .ok();
    let page = fs::read_to_string(lab.path("report.html")).unwrap();
    let (_, table) = page
        .split_once(&format!("<table class=\"{class}\">"))
        .unwrap();
    let (body, _) = table.split_once("</table>").unwrap();
    let cells = |row: &str| {
        row.split("<td>")
            .skip(1)
            .map(|cell| cell.split('<').next().unwrap().into())
            .collect()
    };
    body.split("<tr>").skip(2).map(cells).collect()
}

fn first_cells(table: &[Vec<String>], count: usize) -> Vec<String> {
    table.iter().map(|row| row[..count].join(" ")).collect()
}

/// The mean, and the ends of its interval.
fn numbers(estimate: &str) -> Vec<f64> {
    estimate
        .split(' ')
        .map(|number| number.trim_matches(['[', ',', ']']).parse().unwrap())
        .collect()
}

fn simulated(session_file: &str, participants: u32) -> Lab {
    let lab = Lab::new();
    lab.write("s.toml", session_file)
        .hanoi(&format!(
            "simulate s.toml --participants {participants} --seed 1"
        ))
        .ok();
    lab.hanoi("export data --out out").ok();
    lab
}

/// The mean of a column of trials.csv, in the rows whose block and group are `cell`.
fn exported_mean(lab: &Lab, cell: &str, column: &str) -> f64 {
    let rows = rows(lab.path("out/trials.csv"), &format!("block group {column}"));
    let values: Vec<f64> = rows
        .iter()
        .filter_map(|row| row.strip_prefix(cell)?.parse().ok())
        .collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn one_groups_training_stays_out_of_the_test() {
    let lab = simulated(
        "block = [{ name = 'train', trials = { disks = 1 }, repeat = 5 }, { name = 'test', trials = { disks = 4 } }]
         group = [{ name = 'trained' }, { name = 'untrained', blocks = ['test'] }]",
        6,
    );
    let mut results = table(&lab, "by-group");
    results.sort();
    assert_eq!(
        first_cells(&results, 5),
        [
            "test 1 trained 3 3",
            "test 1 untrained 3 3",
            "train 1 trained 3 15"
        ]
    );
    assert!(
        (numbers(&results[0][6])[0] - exported_mean(&lab, "test,trained,", "excess_moves")).abs()
            < 0.0051
    );
}

#[test]
fn visits_stay_apart() {
    let lab = Lab::new();
    let moves = "P1,1,1,A,B,A,C\nP1,1,1,A,B,C,B\nP1,2,1,A,B,A,B";
    lab.write(
        "t.csv",
        format!("participant_id,visit,trial,start,goal,from_peg,to_peg\n{moves}"),
    );
    lab.hanoi("import t.csv").ok();
    let expected = [
        "imported 1 all 1 1 100.00 1.00",
        "imported 2 all 1 1 100.00 0.00",
    ];
    assert_eq!(first_cells(&table(&lab, "by-group"), 7), expected);
}

#[test]
fn puzzles_that_share_a_name_stay_apart() {
    let lab = simulated(
        "block = { name = 'b', trials = [{ name = '1', disks = 1 }, { name = '1', disks = 3 }] }",
        2,
    );
    assert_eq!(
        first_cells(&table(&lab, "by-problem"), 6),
        ["b 1 1 (A_B) all 2 2", "b 1 1 (AAA_BBB) all 2 2"]
    );
}

#[test]
fn a_pilot_is_not_the_participant_of_the_same_id() {
    let lab = simulated("block = { trials = { disks = 2 } }", 2);
    for (session, origin) in lab.sessions("data").iter().zip(["pilot", "participant"]) {
        fs::remove_file(session.join("events.sha256")).unwrap();
        edit(&session.join("events.csv"), |log| {
            log.replace("simulated", origin).replace("SIM002", "SIM001")
        });
    }
    assert_eq!(first_cells(&table(&lab, "enrolment"), 5), ["all 1 2 2 2"]);
    assert_eq!(
        first_cells(&table(&lab, "by-group"), 5),
        ["block1 1 all 2 2"]
    );
    assert_eq!(
        first_cells(&table(&lab, "sessions"), 1),
        ["SIM001, visit 1", "SIM001, visit 1 (pilot)"]
    );
}

#[test]
fn a_preview_is_no_part_of_the_first_move() {
    let lab = simulated(
        "block = { name = 'b', preview_s = 60, trials = { disks = 2 } }",
        3,
    );
    let shown = numbers(&table(&lab, "by-group")[0][7])[0];
    assert!((shown - (exported_mean(&lab, "b,,", "first_move_ms") / 1000.0 - 60.0)).abs() < 0.0051);
}

#[test]
fn no_interval_runs_past_what_is_possible() {
    // Four people play four trials. One trial is failed, and one takes a move too many.
    let mut moves =
        "participant_id,trial,start,goal,move_limit,from_peg,to_peg\nP0,1,A,B,1,A,C\n".to_owned();
    moves += "P1,1,A,B,,A,C\nP1,1,A,B,,C,B\n";
    moves.extend((2..16).map(|trial| format!("P{},{},A,B,,A,B\n", trial % 4, 1 + trial / 4)));
    let lab = Lab::new();
    lab.write("t.csv", moves).hanoi("import t.csv").ok();
    let results = table(&lab, "by-group").remove(0);
    let [solved, excess] = Vec::from_iter(results.iter().filter(|cell| cell.contains('[')))[..]
    else {
        panic!("{results:?}");
    };
    // Student's interval gives 113.64 and -0.14.
    assert_eq!(
        [solved, excess],
        ["93.75 [52.73, 99.51]", "0.06 [0.01, 0.75]"]
    );
}
