//! Tests of the report's results: the numbers are right, and trials that cannot be compared are not
//! pooled.

mod main_results;
mod methods;
mod participants;
mod prediction;
mod reliability;
mod sheet;

use crate::support::{Lab, edit, unseal};

/// The tolerance for comparing numbers, because the report rounds to two decimals.
const ROUNDING: f64 = 0.0051;

// The indexes of two columns in the report's table by group.
const EXCESS_MOVES: usize = 6;
const PLANNING_TIME: usize = 7;

/// Makes the report, and returns the cells of its first table of this class, without the header.
fn report_table(lab: &Lab, class: &str) -> Vec<Vec<String>> {
    lab.hanoi("report data --out report.html --include-pilots --include-simulated")
        .ok();
    table_in(&lab.read("report.html"), class)
}

fn table_in(page: &str, class: &str) -> Vec<Vec<String>> {
    let opening_tag = format!("<table class=\"{class}\">");
    let (_, rest_of_page) = page.split_once(&opening_tag).unwrap();
    let (table, _) = rest_of_page.split_once("</table>").unwrap();
    // Splitting at `<tr>` gives the text before the first row, and then the header row. Both are
    // skipped.
    table.split("<tr>").skip(2).map(cell_texts).collect()
}

/// Returns the text of each cell in a table's row. A drawing has none.
fn cell_texts(row: &str) -> Vec<String> {
    let text = |cell: &str| without_tags(cell.split("<svg").next().unwrap());
    row.split("<td>").skip(1).map(text).collect()
}

fn without_tags(html: &str) -> String {
    let after_tags = html
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    after_tags.collect()
}

/// Returns the text between two pieces of a page.
fn text_between(page: &str, start: &str, end: &str) -> String {
    let (_, rest) = page.split_once(start).unwrap();
    let (html, _) = rest.split_once(end).unwrap();
    without_tags(&html.replace("</p>", " "))
        .trim()
        .replace("  ", " ")
}

#[track_caller]
fn assert_says(text: &str, passages: &[&str]) {
    for words in passages {
        assert!(text.contains(words), "`{words}` is not in: {text}");
    }
}

/// Returns the first `count` cells of each row, joined by spaces.
fn first_cells(table: &[Vec<String>], count: usize) -> Vec<String> {
    table.iter().map(|row| row[..count].join(" ")).collect()
}

/// Returns the mean from a cell such as "1.50 [0.25, 2.75]". It panics unless the ends of the
/// interval are numbers too.
fn shown_mean(estimate: &str) -> f64 {
    let numbers: Vec<f64> = estimate
        .trim_end_matches(" †")
        .split(' ')
        .map(|number| number.trim_matches(['[', ',', ']']).parse().unwrap())
        .collect();
    numbers[0]
}

/// Returns the mean of a column of trials.csv, over the rows of one block and group.
fn exported_mean(lab: &Lab, block: &str, group: &str, column: &str) -> f64 {
    let prefix = format!("{block},{group},");
    let rows = lab.rows("out/trials.csv", &format!("block group {column}"));
    let cells = rows.iter().filter_map(|row| row.strip_prefix(&prefix));
    // An empty cell is a missing value.
    let values: Vec<f64> = cells.filter_map(|cell| cell.parse().ok()).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn simulated_and_exported(session_file: &str, participants: u32) -> Lab {
    let lab = Lab::new();
    lab.write("s.toml", session_file);
    let simulate = format!("simulate s.toml --participants {participants} --seed 1");
    lab.hanoi(&simulate).ok();
    lab.hanoi("export data --out out").ok();
    lab
}

fn imported(moves: &str) -> Lab {
    let lab = Lab::new();
    lab.write("t.csv", moves);
    lab.hanoi("import t.csv").ok();
    lab
}

#[test]
fn one_groups_training_is_not_pooled_with_the_test_block() {
    let study = "
        block = [
            { name = 'train', trials = { disks = 1 }, repeat = 5 },
            { name = 'test', trials = { disks = 4 } },
        ]
        group = [{ name = 'trained' }, { name = 'untrained', blocks = ['test'] }]";
    let lab = simulated_and_exported(study, 6);
    let mut results = report_table(&lab, "by-group");
    results.sort();
    assert_eq!(
        first_cells(&results, 5),
        [
            "test 1 trained 3 3",
            "test 1 untrained 3 3",
            "train 1 trained 3 15"
        ]
    );
    let shown = shown_mean(&results[0][EXCESS_MOVES]);
    let exported = exported_mean(&lab, "test", "trained", "excess_moves");
    assert!((shown - exported).abs() < ROUNDING);
}

#[test]
fn visits_stay_apart() {
    let lab = imported(
        "participant_id,visit,trial,start,goal,from_peg,to_peg\n\
         P1,1,1,A,B,A,C\n\
         P1,1,1,A,B,C,B\n\
         P1,2,1,A,B,A,B",
    );
    assert_eq!(
        first_cells(&report_table(&lab, "by-group"), 7),
        [
            "imported 1 all 1 1 0.00 1.00",
            "imported 2 all 1 1 100.00 0.00",
        ]
    );
}

#[test]
fn puzzles_that_share_a_name_stay_apart() {
    let study =
        "block = { name = 'b', trials = [{ name = '1', disks = 1 }, { name = '1', disks = 3 }] }";
    let lab = simulated_and_exported(study, 2);
    assert_eq!(
        first_cells(&report_table(&lab, "by-problem"), 7),
        ["b 1 1 (A_B)  all 2 2", "b 1 1 (AAA_BBB)  all 2 2"]
    );
}

#[test]
fn a_pilot_is_not_the_participant_of_the_same_id() {
    let lab = simulated_and_exported("block = { trials = { disks = 2 } }", 2);
    for (session, origin) in lab.sessions("data").iter().zip(["pilot", "participant"]) {
        unseal(session);
        edit(&session.join("events.csv"), |log| {
            log.replace("simulated", origin).replace("SIM002", "SIM001")
        });
    }
    let enrolment = report_table(&lab, "enrolment");
    assert_eq!(first_cells(&enrolment, 5), ["all 1 2 2 2"]);
    let results = report_table(&lab, "by-group");
    assert_eq!(first_cells(&results, 5), ["block1 1 all 2 2"]);
    let sessions = report_table(&lab, "sessions");
    assert_eq!(
        first_cells(&sessions, 1),
        ["SIM001, visit 1", "SIM001, visit 1 (pilot)"]
    );
}

#[test]
fn the_time_to_the_first_move_leaves_out_the_preview() {
    let study = "block = { name = 'b', preview_s = 60, trials = { disks = 2 } }";
    let lab = simulated_and_exported(study, 1);
    let results = report_table(&lab, "by-group");
    let shown = shown_mean(&results[0][PLANNING_TIME]);
    let with_preview = exported_mean(&lab, "b", "", "first_move_ms") / 1000.0;
    let without_preview = with_preview - 60.0;
    assert!((shown - without_preview).abs() < ROUNDING);
}

#[test]
fn no_interval_runs_past_what_is_possible() {
    // Four people play four trials. One trial is failed, and one takes a move too many.
    let mut moves = String::from(
        "participant_id,trial,start,goal,move_limit,from_peg,to_peg\n\
         P0,1,A,B,1,A,C\n\
         P1,1,A,B,,A,C\n\
         P1,1,A,B,,C,B\n",
    );
    for index in 2..16 {
        let person = index % 4;
        let trial = 1 + index / 4;
        moves += &format!("P{person},{trial},A,B,,A,B\n");
    }
    let lab = imported(&moves);
    let mut estimates = report_table(&lab, "by-group").remove(0);
    estimates.retain(|cell| cell.contains('['));
    // These are the excess moves and the percentage solved. Student's interval would give the
    // impossible ends -0.14 and 113.64.
    assert_eq!(
        estimates[1..],
        ["0.06 [0.01, 0.75]", "93.75 [52.73, 99.51]"]
    );
}

#[test]
fn the_report_has_the_same_figures_as_the_summary_does() {
    let lab = simulated_and_exported(
        "[[block]]
         repeat = 4
         points = { other = -50, closer = 1 }
         interrupt = { after_move = 2, duration_s = 3 }
         probe = { every_s = 1, signal = 'flash' }
         trials = [{ disks = 3 }, { disks = 2, mode = 'count' }, { disks = 3, mode = 'count' }]",
        5,
    );
    for (class, cell, column, factor) in [
        ("points", 5, "points", 0.25),
        ("second-task", 5, "probe_hit_rate", 100.0),
        ("by-group", 5, "optimal_share", 100.0),
        ("by-group", 7, "median_free_first_move_ms", 0.001),
        ("by-group", 8, "median_latency_ms", 0.001),
        ("second-task", 7, "probe_false_alarms", 0.25),
        ("counting", 6, "count_accuracy_3", 100.0),
    ] {
        let people = lab.rows("out/summary.csv", column);
        let sum: f64 = people.iter().map(|cell| cell.parse::<f64>().unwrap()).sum();
        let shown = shown_mean(&report_table(&lab, class)[0][cell]);
        assert!(
            (shown - factor * sum / 5.0).abs() < ROUNDING,
            "{column}: {shown}"
        );
    }
    let counting = report_table(&lab, "counting");
    assert_eq!(
        first_cells(&counting, 3),
        ["block1 1 3 moves", "block1 1 7 moves"]
    );
}

#[test]
fn people_with_their_own_problems_are_compared_by_minimum() {
    let study =
        "block.generate = { count = 6, disks = 4, minimum_moves = [4, 6], per_participant = true }";
    let lab = simulated_and_exported(study, 12);
    let by_minimum = report_table(&lab, "by-minimum");
    assert_eq!(
        first_cells(&by_minimum, 6),
        [
            "block1 1 4 moves all 12 24",
            "block1 1 5 moves all 12 24",
            "block1 1 6 moves all 12 24"
        ]
    );
    let page = lab.read("report.html");
    for class in ["by-problem", "items", "wrong-moves"] {
        assert!(
            !page.contains(&format!("<table class=\"{class}\"")),
            "{class}"
        );
    }
    assert_says(
        &page,
        &["Left out where the participants had different problems"],
    );
}

#[test]
fn a_report_of_two_people_gives_each_reason_once() {
    let study = "
        visits = 2
        group = [{ name = 'a' }, { name = 'b' }]
        block = [{ trials.disks = 2, repeat = 3 }, { trials.disks = 3, repeat = 3 }]";
    let lab = simulated_and_exported(study, 2);
    lab.hanoi("report data --out report.html").ok();
    assert_eq!(
        lab.read("report.html")
            .to_lowercase()
            .matches("left out")
            .count(),
        2
    );
}
