//! Made-up logs in PEBL's layout.

use std::fs;

use super::import_all;
use crate::support::Lab;

/// The second trial has a disk put back, and the third was cut.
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

/// The first problem is reset and then solved. The second runs out of moves, and the third of time.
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
    import_all(&lab, "pebl --from pebl")
        .says("that is 3 2 1 in 1 log")
        .says("Taken as time_limit: 1 trial");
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
    // PEBL does not log when a disk is lifted.
    assert_eq!(
        lab.rows("out/summary.csv", "mean_first_move_ms problems"),
        [",2", ",3"]
    );
    lab.hanoi("report data --out report.html").ok();
}

#[test]
fn capacities_are_the_tightest_that_hold_every_board_unless_they_are_given() {
    let header = LONDON.lines().next().unwrap();
    for (start, goal, flag, capacities) in [
        ("|1||23|", "||1|23|", "", "1 2 3"),
        ("||123||", "|3|12||", "", "5 5 5"),
        ("|1|2|3|", "|12||3|", "--capacities 3,3,3", "3 3 3"),
    ] {
        let lab = Lab::new();
        let log = format!(
            "{header}\n1,1,3,{start},{goal},0,0,1,0,0,0,0,0\n1,1,3,{goal},{goal},1,0,1,3,900,900,900,1"
        );
        lab.write("log.csv", log);
        import_all(&lab, &format!("log.csv --from pebl {flag}"));
        assert_eq!(
            lab.rows("out/trials.csv", "capacities optimal"),
            [format!("{capacities},1")]
        );
    }
}

#[test]
fn a_log_with_a_row_lost_or_a_run_appended_is_refused() {
    let (_, rows) = HANOI.split_once('\n').unwrap();
    for (log, cause) in [
        (HANOI.replace(rows, ""), "no log has a trial"),
        (
            HANOI.replace("101,1,2,32,33,2,11000,3000,900,0\n", ""),
            "row 4, column `step`: step 2",
        ),
        (
            format!("{HANOI}{rows}"),
            "row 10, column `trial`: this trial began in row 2",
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
