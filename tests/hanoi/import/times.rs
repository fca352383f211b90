//! Tests of importing times that go on from trial to trial, and moves that take very long.

use super::{import_all, imported, lab_with};

/// Makes a table whose second and third trials begin 20 and 40 seconds after the first. The first
/// trial has a single move.
fn on_one_clock(trial_starts: [&str; 3]) -> String {
    let [first, second, third] = trial_starts;
    format!(
        "participant_id,trial,start,goal,state_after,pickup_s,drop_s,trial_start_s\n\
         P1,1,A,B,B,3,4,{first}\n\
         P1,2,A,B,C,23,24,{second}\nP1,2,,,B,25,26,\n\
         P1,3,A,B,C,43,44,{third}\nP1,3,,,B,45,46,"
    )
}

#[test]
fn times_that_run_on_are_refused_and_each_remedy_works() {
    let lab = lab_with(on_one_clock([""; 3]));
    lab.hanoi("import t.csv")
        .fails(2, "row 3, column `drop_s`: each trial's times go on")
        .says("`trial_start_s`")
        .says("--drop-bad-times");
    import_all(&lab, "t.csv --drop-bad-times");
    assert_eq!(
        lab.rows("out/trials.csv", "moves first_move_ms"),
        ["1,", "2,", "2,"]
    );

    let planning = |starts| imported(on_one_clock(starts)).rows("out/trials.csv", "first_move_ms");
    assert_eq!(planning(["0", "20", "0:40"]), ["3000.000"; 3]);
    assert_eq!(planning(["0"; 3]), ["3000.000", "23000.000", "43000.000"]);
    lab_with(on_one_clock(["0", "20", ""]))
        .hanoi("import t.csv")
        .fails(2, "row 5: other trials of this session say when they began");
    lab_with(on_one_clock(["0", "30", "40"]))
        .hanoi("import t.csv")
        .fails(
            2,
            "row 3, column `drop_s`: this time comes before the trial's start",
        );
}

/// Makes a table in which each person has six trials of two moves, in two blocks. `start` returns
/// the start time for a person and a trial.
fn twenty_people(start: fn(u32, u32) -> u32) -> String {
    let mut table = "participant_id,block,trial,start,goal,state_after,drop_s\n".to_owned();
    for person in 0..20 {
        for trial in 0..6 {
            let row = format!("P{person},b{},{},A,B", trial / 3, trial + 1);
            let start = start(person, trial);
            table += &format!("{row},C,{}\n{row},B,{}\n", start + 2, start + 3);
        }
    }
    table
}

#[test]
fn one_persons_clock_or_one_for_each_block_is_found_and_a_slow_person_is_not_taken_for_one() {
    let of_one_person = twenty_people(|person, trial| if person == 7 { 10 * trial } else { 0 });
    let refusal = lab_with(of_one_person)
        .hanoi("import t.csv")
        .fails(2, "times go on");
    assert_eq!(refusal.stderr.matches("times go on").count(), 1);

    let of_each_block = twenty_people(|_, trial| 10 * (trial % 3));
    let refusal = lab_with(of_each_block)
        .hanoi("import t.csv")
        .fails(2, "times go on");
    assert_eq!(refusal.stderr.matches("times go on").count(), 20);

    let of_half = twenty_people(|person, trial| 10 * (trial % 3) * (person % 2));
    let refusal = lab_with(of_half)
        .hanoi("import t.csv")
        .fails(2, "times go on");
    assert_eq!(refusal.stderr.matches("times go on").count(), 10);

    imported(twenty_people(|person, trial| {
        if person == 7 && trial < 3 {
            10 * trial
        } else {
            0
        }
    }));
}

#[test]
fn a_move_of_over_ten_minutes_is_in_the_reports_data_quality() {
    let lab = lab_with(
        "participant_id,trial,start,goal,state_after,drop_s\nP1,1,A,B,C,0:25\nP1,1,,,B,10:27",
    );
    import_all(&lab, "t.csv").says("row 3, column `drop_s`: this move took 602 s");
    lab.hanoi("report data --out report.html").ok();
    let page = lab.read("report.html");
    assert!(page.contains("attempt 2 of trial 1 took over 10 minutes"));
    assert!(!page.contains("implausible latencies"));
}
