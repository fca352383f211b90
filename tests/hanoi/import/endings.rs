//! Tests of imported trials that stop short of the goal.

use super::{import_all, imported, lab_with};

const HEADER: &str = "participant_id,trial,start,goal,state_after,drop_s";

#[test]
fn a_trial_that_another_follows_was_failed() {
    let lab = imported(format!(
        "{HEADER}\nP1,1,A,B,C,2\nP1,2,A,B,,\nP1,3,A,B,C,1\nP1,3,,,,40\nP1,4,A,B,B,2"
    ));
    assert_eq!(
        lab.rows("out/trials.csv", "outcome solved duration_ms"),
        [
            "stopped,0,",
            "stopped,0,",
            "stopped,0,40000.000",
            "solved,1,2000.000"
        ]
    );
    assert_eq!(
        lab.rows("out/summary.csv", "problems problems_solved"),
        ["4,1"]
    );
    lab.hanoi("report data --out report.html").ok();
    let page = lab.read("report.html");
    assert!(
        page.contains("In 3 imported trials the moves stopped before the goal")
            && !page.contains("experimenter stopped")
    );
}

#[test]
fn a_last_trial_must_say_whether_it_was_failed() {
    let table =
        |cells| format!("{HEADER},outcome,time_limit_s\nP1,1,A,B,B,3,,\nP1,2,A,B,C,2,{cells}");
    let lab = lab_with(table(","));
    lab.hanoi("import t.csv")
        .fails(2, "row 3: this trial is the session's last");
    assert!(!lab.path("data").exists());
    for (cells, scores) in [("stopped,", "2,1"), (",60", "2,1"), ("unfinished,", "1,1")] {
        let lab = imported(table(cells));
        assert_eq!(
            lab.rows("out/summary.csv", "problems problems_solved"),
            [scores]
        );
    }
}

#[test]
fn a_session_with_an_unfinished_trial_is_incomplete_throughout_the_report_and_on_its_sheet() {
    let lab = imported(format!(
        "{HEADER},outcome\nP1,1,A,B,B,3,\nP1,2,A,B,C,2,unfinished\nP2,1,A,B,B,3,\nP2,2,A,B,B,2,"
    ));
    lab.hanoi("report data --out report.html").ok();
    let page = lab.read("report.html");
    assert!(page.contains("not completed: a trial was left unfinished"));
    assert!(page.contains("includes 1 incomplete session"));
    lab.hanoi("report data --participant P1 --out sheet.html")
        .ok();
    assert!(
        lab.read("sheet.html")
            .contains("The session is not complete")
    );
}

#[test]
fn a_time_limit_ends_a_trial_and_lets_no_move_come_later() {
    let header = format!("{HEADER},time_limit_s");
    let lab = imported(format!(
        "{header}\nP1,1,A,B,C,2,60\nP1,2,A,B,,,60\nP1,3,A,B,,30,60\nP1,4,A,B,B,2,1:00"
    ));
    assert_eq!(
        lab.rows("out/trials.csv", "outcome duration_ms"),
        [
            "time_limit,60000.000",
            "time_limit,60000.000",
            "stopped,30000.000",
            "solved,2000.000"
        ]
    );
    lab_with(format!("{header}\nP1,1,A,B,B,61,60"))
        .hanoi("import t.csv")
        .fails(2, "row 2, column `drop_s`: `time_limit_s` had run out");
}

#[test]
fn a_trial_with_no_row_is_pointed_out() {
    let lab = lab_with(format!("{HEADER}\nP1,1,A,B,B,3\nP1,3,A,B,B,2"));
    import_all(&lab, "t.csv").says("row 3 follows a trial number that has no row");
}

#[test]
fn failures_cannot_leave_the_scores_by_a_word_of_the_labs_own_or_in_a_study_of_one_problem() {
    for (rows, cause) in [
        (
            "P1,1,A,B,C,3,gave_up\nP2,1,A,B,C,3,timeout",
            "row 3: this trial is the session's last",
        ),
        (
            "P1,1,A,B,B,3,\nP2,1,A,B,C,3,",
            "row 3: this trial is the session's last",
        ),
        (
            "P1,1,A,B,C,3,solved\nP1,2,A,B,B,2,solved",
            "a row may be missing",
        ),
    ] {
        lab_with(format!("{HEADER},outcome\n{rows}"))
            .hanoi("import t.csv")
            .fails(2, cause);
    }
}
