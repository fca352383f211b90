//! Tests of the report's Reliability section, mostly on data whose true reliability is known.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{assert_says, imported, report_table, simulated_and_exported, table_in};

const PEOPLE: usize = 300;
const PROBLEMS: usize = 8;

/// The standard deviations of the logarithm of planning time, between people and between trials.
const BETWEEN_PEOPLE: f64 = 0.3;
const BETWEEN_TRIALS: f64 = 0.4;
/// How much lower that logarithm is for everybody at the second visit.
const GAIN: f64 = 0.4;
/// The median of eight normal values has this many times the variance of their mean.
const VARIANCE_OF_MEDIAN: f64 = 1.35;

struct Draws(ChaCha8Rng);

impl Draws {
    fn uniform(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    /// Draws from an approximately normal distribution with a mean of 0 and a variance of 1.
    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.uniform()).sum::<f64>() - 6.0
    }
}

/// Returns a table of moves to import. Each person has their own planning time, and their own
/// chance of finding the shortest solution, drawn uniformly from 0 to 1. One of them makes a long
/// pause.
fn moves() -> String {
    let mut draws = Draws(ChaCha8Rng::seed_from_u64(1));
    let mut table =
        "participant_id,visit,trial,problem,start,goal,state_after,pickup_s,drop_s\n".to_owned();
    for person in 0..PEOPLE {
        let own_time = 1.0 + BETWEEN_PEOPLE * draws.normal();
        let skill = draws.uniform();
        for (visit, gain) in [(1, 0.0), (2, GAIN)] {
            for problem in 1..=PROBLEMS {
                let difficulty = 0.01 * problem as f64;
                let mut time =
                    (own_time + difficulty - gain + BETWEEN_TRIALS * draws.normal()).exp();
                if (person, problem) == (0, 1) {
                    time = 500.0;
                }
                let drop = time + 1.0;
                let second_drop = drop + 1.0;
                let trial = format!("P{person},{visit},{problem},p{problem},A,B");
                table += &if draws.uniform() < skill {
                    format!("{trial},B,{time:.4},{drop:.4}\n")
                } else {
                    format!("{trial},C,{time:.4},{drop:.4}\n{trial},B,,{second_drop:.4}\n")
                };
            }
        }
    }
    table
}

/// Asserts that a cell such as "0.67 [0.61, 0.72], n = 300" is close to the true value.
#[track_caller]
fn assert_estimates(cell: &str, truth: f64) {
    let words = cell
        .split(' ')
        .map(|word| word.trim_matches(['[', ',', ']']));
    let numbers: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    let [value, low, high, people] = numbers[..] else {
        panic!("{cell}");
    };
    assert!((value - truth).abs() < 0.07, "{cell} for {truth}");
    assert!(low < value && value < high, "{cell}");
    assert_eq!(people, PEOPLE as f64);
}

#[test]
fn a_known_spread_of_skill_gives_the_expected_reliability() {
    let lab = imported(&moves());
    let within = report_table(&lab, "consistency");
    let between = table_in(&lab.read("report.html"), "retest");
    let items = table_in(&lab.read("report.html"), "items");
    // A uniform chance of success has a variance of 1/12 between people, and leaves a variance of
    // 1/6 between one person's trials.
    for (score, of_people, of_trials, gain) in [
        (
            "Planning time (s)",
            BETWEEN_PEOPLE.powi(2),
            VARIANCE_OF_MEDIAN * BETWEEN_TRIALS.powi(2),
            GAIN,
        ),
        ("Solved in the fewest moves (%)", 1.0 / 12.0, 1.0 / 6.0, 0.0),
    ] {
        let of_error = of_trials / PROBLEMS as f64;
        let reliability = of_people / (of_people + of_error);
        let rows: Vec<_> = within.iter().filter(|row| row[3] == score).collect();
        assert_eq!(rows.len(), 2);
        for cell in rows.iter().flat_map(|row| &row[4..]) {
            assert_estimates(cell, reliability);
        }
        let retest = between.iter().find(|row| row[3] == score).unwrap();
        assert_estimates(
            &retest[4],
            of_people / (of_people + of_error + gain.powi(2) / 2.0),
        );
        assert_estimates(&retest[5], reliability);
    }
    let reason = "Left out where the scores vary too little between participants: Solved (%)";
    assert_says(&lab.read("report.html"), &[reason]);
    assert_eq!(items.len(), 2 * PROBLEMS);
}

#[test]
fn a_simulated_participant_is_the_same_person_at_each_visit() {
    let lab = simulated_and_exported("visits = 2\nblock = { trials.disks = 3, repeat = 12 }", 20);
    let retest = report_table(&lab, "retest");
    let speed = retest
        .iter()
        .find(|row| row[3] == "Time per move (s)")
        .unwrap();
    assert!(speed[4][..4].parse::<f64>().unwrap() > 0.7, "{speed:?}");
}

#[test]
fn what_a_design_cannot_support_is_left_out_with_the_reason() {
    let stopping =
        "block = { pass = 'optimal', stop_after_failures = 1, trials.disks = 2, repeat = 9 }";
    let own_problems = "block.generate = { count = 3, disks = 4, per_participant = true }";
    for (study, people, reason) in [
        (
            "block = { trials.disks = 3, repeat = 2 }",
            4,
            "it needs the scores of at least 5 participants",
        ),
        (
            "block.trials.disks = 3",
            6,
            "there is only one problem: the split-half and alpha",
        ),
        (stopping, 6, "gave some participants fewer problems"),
        (
            own_problems,
            6,
            "fewer than half of the participants have a value for every problem: alpha",
        ),
    ] {
        let lab = simulated_and_exported(study, people);
        lab.hanoi("report data --out report.html").ok();
        let page = lab.read("report.html");
        assert_says(&page, &[reason]);
        assert_eq!(
            page.contains("<table class=\"consistency\""),
            study == own_problems
        );
    }
}

#[test]
fn a_stopping_rule_that_took_no_problem_away_leaves_nothing_out() {
    let study = "block = { pass = 'optimal', until_passes = 3, trials.disks = 3, repeat = 3 }";
    let lab = simulated_and_exported(study, 20);
    let ended_by_rule = |session: &std::path::PathBuf| {
        let log = std::fs::read_to_string(session.join("events.csv")).unwrap();
        log.contains("criterion")
    };
    assert!(lab.sessions("data").iter().any(ended_by_rule));
    let alpha = report_table(&lab, "consistency")
        .pop()
        .unwrap()
        .pop()
        .unwrap();
    assert!(alpha.ends_with("n = 20"), "{alpha}");
}

#[test]
fn an_import_in_which_failures_end_the_block_has_no_split_half() {
    let mut table = "participant_id,trial,start,goal,state_after,outcome\n".to_owned();
    for person in 1..=6 {
        for trial in 1..person {
            table += &format!("P{person},{trial},A,B,B,\n");
        }
        table += &format!("P{person},{person},A,B,C,gave_up\n");
    }
    let lab = imported(&table);
    lab.hanoi("report data --out report.html").ok();
    assert_says(
        &lab.read("report.html"),
        &["Left out where a stopping rule"],
    );
}

#[test]
fn imported_trials_that_have_no_row_are_not_taken_for_a_stopping_rule() {
    let mut draws = Draws(ChaCha8Rng::seed_from_u64(2));
    let mut table = "participant_id,trial,problem,start,goal,state_after,outcome\n".to_owned();
    for person in 0..PEOPLE {
        let skill = draws.uniform();
        for trial in 1..=PROBLEMS {
            let ending = if draws.uniform() < skill {
                "B,"
            } else {
                "C,time_limit"
            };
            if draws.uniform() > 0.02 {
                table += &format!("P{person},{trial},p{trial},A,B,{ending}\n");
            }
        }
    }
    let within = report_table(&imported(&table), "consistency");
    // The variance is 1/12 between people and 1/6 in each of the eight trials, which gives a
    // reliability of 0.8.
    assert_estimates(&within[0][4], 0.8);
}
