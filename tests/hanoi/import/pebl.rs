//! Tests of importing from PEBL, with invented logs in its layout.

use std::fs;

use super::import_all;
use crate::support::{Lab, first_lines, run};

/// A log of Hanoi in which a disk is put back in the second trial, and the third trial is cut off.
const HANOI: &str = "\
sub,trial,size,current,end,step,abstime,trialtime,clicktime,done
101,1,2,11,33,0,8000,0,0,0
101,1,2,12,33,1,10100,2100,2100,0
101,1,2,32,33,2,11000,3000,900,0
101,1,2,33,33,3,11750,3750,750,1
101,2,3,213,212,0,14000,0,0,0
101,2,3,213,212,1,15200,1200,1200,0
101,2,3,212,212,2,16000,2000,800,1
101,3,3,111,222,0,18000,0,0,0
";

/// A log of London in which the first problem is reset and then solved. The second problem runs out
/// of moves, and the third runs out of time.
const LONDON: &str = "\
sub,trial,size,current,end,step,reset,tries,score,abstime,trialtime,clicktime,done
102,1,3,|21|3||,|2|1|3|,0,0,1,0,5000,0,0,0
102,1,3,|2|31||,|2|1|3|,1,0,1,0,6000,1000,1000,0
102,1,3,|2|31||,|2|1|3|,2,1,1,0,9000,4000,3000,0
102,1,3,|21|3||,|2|1|3|,0,0,2,0,10000,0,0,0
102,1,3,|21||3|,|2|1|3|,1,0,2,0,11500,1500,1500,0
102,1,3,|2|1|3|,|2|1|3|,2,0,2,2,12400,2400,900,1
102,2,3,|21|3||,|213|||,0,0,1,2,14000,0,0,0
102,2,3,|21||3|,|213|||,1,0,1,2,15100,1100,1100,0
102,3,3,|213|||,|2|1|3|,0,0,1,2,17000,0,0,0
102,3,3,|213|||,|2|1|3|,1,0,1,2,137000,120000,120000,0
";

const LONDON_SUMMARY: &str = "\
sub,trial,size,shortest,success,tries
102,1,3,2,0,1
102,1,3,2,1,2
102,2,3,1,0,1
102,3,3,2,0,1
";

fn lab_with_folders() -> Lab {
    let lab = Lab::new();
    for folder in ["pebl/toh/data/101", "pebl/tol/data/102"] {
        fs::create_dir_all(lab.path(folder)).unwrap();
    }
    lab.write("pebl/toh/data/101/toh-101.csv", HANOI);
    lab.write(
        "pebl/toh/data/101/toh-summary-101.csv",
        "sub,trial,success\n101,1,1\n101,2,1\n",
    );
    lab.write("pebl/tol/data/102/tol-102.csv", LONDON);
    lab.write("pebl/tol/data/102/tol-summary-102.csv", LONDON_SUMMARY);
    lab.write(
        "pebl/tol/data/102/tol-report-102.txt",
        "Tower of London Test",
    );
    lab.write("pebl/tol/data/pooled-tol.csv", "102,today,3,4,5,6");
    lab
}

#[test]
fn hanoi_and_london_come_with_their_boards_and_times() {
    let lab = lab_with_folders();
    import_all(&lab, "pebl --from pebl --capacities 3,2,1").says("as time_limit (1 trial)");
    assert_eq!(
        lab.rows(
            "out/trials.csv",
            "participant_id block try_number start goal minimum_moves outcome duration_ms"
        ),
        [
            "101,hanoi,1,AA,CC,3,solved,3750.000",
            "101,hanoi,1,CAB,BAB,1,solved,2000.000",
            "101,hanoi,1,AAA,BBB,7,unfinished,",
            "102,london,1,GR/B/0,G/R/B,2,gave_up,4000.000",
            "102,london,2,GR/B/0,G/R/B,2,solved,2400.000",
            "102,london,1,GR/B/0,GRB/0/0,1,move_limit,1100.000",
            "102,london,1,GRB/0/0,G/R/B,2,time_limit,120000.000",
        ]
    );
    assert_eq!(
        lab.rows(
            "out/moves.csv",
            "disk from_peg to_peg outcome state_after drop_ms latency_ms"
        ),
        [
            "1,A,B,legal,BA,2100.000,2100.000",
            "2,A,C,legal,BC,3000.000,900.000",
            "1,B,C,legal,CC,3750.000,750.000",
            ",,,cancelled,CAB,1200.000,1200.000",
            "1,C,B,legal,BAB,2000.000,800.000",
            "1,A,B,legal,G/BR/0,1000.000,1000.000",
            "3,B,C,legal,GR/0/B,1500.000,1500.000",
            "1,A,B,legal,G/R/B,2400.000,900.000",
            "3,B,C,legal,GR/0/B,1100.000,1100.000",
        ]
    );
    // PEBL logs neither when a disk is lifted nor a drop that it refuses.
    assert_eq!(
        lab.rows(
            "out/summary.csv",
            "mean_first_move_ms violations problems status"
        ),
        [",,2,interrupted", ",,3,completed"]
    );
    let quit = lab.sessions("data").remove(0);
    run(lab.hanoi_command("resume").arg(quit)).fails(2, "was imported");
    lab.hanoi("report data --out report.html").ok();
}

/// Writes a log of eight moves, which are the fewest on pegs that hold 3, 2 and 1 balls. With room
/// on every peg, three moves would do.
fn lab_with_a_detour() -> Lab {
    let boards = "|1|3|2| ||31|2| |2|31|| |21|3|| |21||3| |2|1|3| ||12|3| |3|12|| |3|1|2|";
    let mut log = "sub,trial,current,end,step,tries,trialtime\n".to_owned();
    for (step, board) in boards.split(' ').enumerate() {
        log += &format!("7,1,{board},|3|1|2|,{step},1,{}\n", 900 * step);
    }
    let lab = Lab::new();
    lab.write("tol-7.csv", log);
    lab
}

fn write_summary_with_minimum(lab: &Lab, shortest: i32) {
    let summary = format!("sub,trial,shortest,success,tries\n7,1,{shortest},1,1");
    lab.write("tol-summary-7.csv", summary);
}

#[test]
fn capacities_are_asked_for_unless_the_boards_and_the_minima_leave_one_answer() {
    let lab = lab_with_a_detour();
    let question = "could have had 3,2,1 or 5,5,5. Say which";
    lab.hanoi("import . --from pebl").fails(2, question);
    write_summary_with_minimum(&lab, -1);
    lab.hanoi("import . --from pebl").fails(2, question);
    write_summary_with_minimum(&lab, 3);
    lab.hanoi("import . --from pebl --capacities 3,2,1")
        .fails(2, "are those of 5,5,5");

    write_summary_with_minimum(&lab, 5);
    lab.hanoi("import . --from pebl")
        .fails(2, "fit none of its own sets");

    for (shortest, flag, scores) in [
        (3, "", "5 5 5,5"),
        (8, "", "3 2 1,0"),
        (0, "--capacities 3,3,3", "3 3 3,5"),
    ] {
        let lab = lab_with_a_detour();
        write_summary_with_minimum(&lab, shortest);
        import_all(&lab, &format!("tol-7.csv --from pebl {flag}"));
        assert_eq!(
            lab.rows("out/trials.csv", "capacities excess_moves"),
            [scores]
        );
    }
}

#[test]
fn a_ball_that_was_dropped_after_the_time_ran_out_solves_nothing_whatever_the_files_are_called() {
    let lab = Lab::new();
    let log = "sub,trial,current,end,step,tries,trialtime,done\n\
               8,1,||123||,|3|12||,0,1,0,0\n8,1,|3|12||,|3|12||,1,1,TIME,1";
    // The names say nothing of which summary is whose.
    for (visit, time, success) in [(1, "15000", 0), (2, "1400", 1)] {
        lab.write(&format!("T{visit}_P8_Tol.csv"), log.replace("TIME", time));
        let summary = format!("sub,trial,success,tries,time\n8,1,{success},1,{time}");
        lab.write(&format!("scores {}.csv", 3 - visit), summary);
    }
    lab.hanoi("import . --from pebl")
        .fails(2, "each import with --visit");
    import_all(&lab, "T1_P8_Tol.csv --from pebl");
    import_all(&lab, "T2_P8_Tol.csv --from pebl --visit 2");
    assert_eq!(
        lab.rows("out/trials.csv", "visit outcome solved moves"),
        ["1,time_limit,0,0", "2,solved,1,1"]
    );
}

#[test]
fn a_goal_that_may_have_come_too_late_needs_the_summary_or_the_time_limit() {
    // The second problem is reset, and reaches its goal 13 s after its first try began.
    let log = "sub,trial,current,end,step,reset,tries,abstime,trialtime\n\
               8,1,||123||,|3|12||,0,0,1,5000,0\n8,1,|3|12||,|3|12||,1,0,1,6400,1400\n\
               8,2,||123||,|3|12||,0,0,1,8000,0\n8,2,||123||,|3|12||,1,1,1,16000,8000\n\
               8,2,||123||,|3|12||,0,0,2,18000,0\n8,2,|3|12||,|3|12||,1,0,2,21000,3000";
    for (limit, last) in [("12", "time_limit"), ("13", "solved"), ("off", "solved")] {
        let lab = Lab::new();
        lab.write("tol-8.csv", log);
        let call = "tol-8.csv --from pebl --capacities 5,5,5";
        lab.hanoi(&format!("import {call}"))
            .fails(2, "row 6: no summary says whether this trial");
        import_all(&lab, &format!("{call} --time-limit {limit}"));
        assert_eq!(
            lab.rows("out/trials.csv", "outcome"),
            ["solved", "gave_up", last]
        );
    }
}

#[test]
fn a_run_after_a_quit_one_repeats_its_visit_and_one_after_a_finished_one_is_the_next() {
    let (header, quit) = HANOI.split_once('\n').unwrap();
    let quit_between_trials = first_lines(quit, 4);
    let finished =
        first_lines(quit, 7) + "101,3,1,1,2,0,18000,0,0,0\n101,3,1,2,2,1,19000,1000,1000,1\n";
    let lab = Lab::new();
    let log = format!("{header}\n{quit}{quit_between_trials}{finished}{finished}");
    fs::create_dir(lab.path("logs")).unwrap();
    lab.write("logs/T0_P101_Toh.csv", &log);
    lab.write("logs/Backup.dat", first_lines(&log, 9));
    import_all(&lab, "logs --from pebl")
        .says("is stored as visit 2")
        .says("counts once");
    assert_eq!(
        lab.rows("out/summary.csv", "visit status trials superseded"),
        [
            "1,completed,3,0",
            "1,interrupted,2,1",
            "1,interrupted,1,1",
            "2,completed,3,0"
        ]
    );
}

/// Makes the log of a run of one-disk problems that are all solved. Participant 1 has another first
/// problem than the others.
fn solved_run(id: u32, trials: u32) -> String {
    let rows = (1..=trials).map(|trial| {
        let goal = if trial == 1 && id == 1 { 2 } else { 3 };
        format!(
            "{id},{trial},1,{goal},0,0\n{id},{trial},{goal},{goal},1,{}\n",
            900 + trial
        )
    });
    format!(
        "sub,trial,current,end,step,trialtime\n{}",
        String::from_iter(rows)
    )
}

#[test]
fn a_run_that_is_shorter_than_most_was_quit() {
    let lab = Lab::new();
    for (id, trials) in [(1, 2), (2, 5), (3, 5), (4, 5)] {
        lab.write(&format!("pooled {id}.csv"), solved_run(id, trials));
    }
    import_all(&lab, ". --from pebl")
        .says("no summary with the same trials and times was found for 4 logs");
    assert_eq!(
        lab.rows("out/summary.csv", "status")[..2],
        ["interrupted", "completed"]
    );
}

#[test]
fn a_verdict_goes_to_the_trial_with_its_time_although_the_files_have_been_edited() {
    let lab = Lab::new();
    lab.write("toh-2.csv", solved_run(2, 3));
    // The ID has been corrected in the log alone, and an earlier run deleted from it.
    let summary =
        "sub,trial,success,time\n20,1,0,555\n20,2,0,777\n20,1,1,901\n20,2,1,902\n20,3,0,903";
    lab.write("toh-summary-2.csv", summary);
    import_all(&lab, ". --from pebl");
    assert_eq!(
        lab.rows("out/trials.csv", "outcome"),
        ["solved", "solved", "time_limit"]
    );
}

#[test]
fn a_log_with_a_row_lost_or_changed_is_refused() {
    let (_, rows) = HANOI.split_once('\n').unwrap();
    for (log, cause) in [
        (HANOI.replace(rows, ""), "no log has a trial"),
        (
            HANOI.replace("101,1,2,32,33,2,11000,3000,900,0\n", ""),
            "row 4, column `step`: step 2",
        ),
        (
            HANOI.replace(",32,", ",22,"),
            "row 4, column `current`: no legal move",
        ),
        (
            HANOI.replace(",3000,", ",2000,"),
            "row 4, column `trialtime`: time runs backwards",
        ),
    ] {
        let lab = Lab::new();
        lab.write("toh-101.csv", log);
        lab.hanoi("import . --from pebl").fails(2, cause);
    }
}

#[test]
fn a_wrong_call_says_what_was_meant() {
    let lab = lab_with_folders();
    lab.hanoi("import pebl").fails(2, "add --from pebl");
    lab.hanoi("import pebl/toh/data/101/toh-101.csv")
        .fails(2, "add --from pebl");
    lab.hanoi("import pebl/tol/data/102/tol-summary-102.csv --from pebl")
        .fails(2, "there is no log");
}
