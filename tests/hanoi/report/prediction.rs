//! Tests that the report recovers an effect that `simulate` plants, and sets predictions beside what
//! was observed.

use super::{
    ROUNDING, assert_says, exported_mean, imported, report_table, shown_mean,
    simulated_and_exported, table_in, text_between,
};
use crate::support::Lab;

/// The indexes of two columns in the table by group.
const OPTIMAL: usize = 5;
const PREDICTED: usize = 6;

const TWO_GROUPS: &str = "group = [{ name = 'control' }, { name = 'trained' }]
    [[block]]
    name = 'test'
    puzzle = 'london'
    repeat = 10
    move_limit_factor = 1
    trials = [{ start = 'RG/B/0', goal = 'BRG/0/0' }, { start = 'RG/B/0', goal = 'B/R/G' }]";

#[test]
fn a_planted_effect_is_recovered_and_none_is_found_without_one() {
    // The exact differences in points are from a separate implementation of the model.
    for (effect, exact, words) in [
        (
            "--effect Trained=1",
            13.77,
            "fewest moves was higher in group “trained”",
        ),
        ("", 0.0, "fewest moves showed no clear difference"),
    ] {
        let lab = Lab::new();
        lab.write("s.toml", TWO_GROUPS);
        lab.hanoi(&format!(
            "simulate s.toml --participants 200 --seed 1 {effect}"
        ))
        .ok();
        let difference = &report_table(&lab, "between-groups")[0];
        let numbers = difference[3]
            .split(['[', ',', ']'])
            .map(|end| end.trim().parse::<f64>());
        let numbers = Vec::from_iter(numbers.flatten());
        assert!((numbers[1]..numbers[2]).contains(&exact), "{difference:?}");
        let opening = text_between(
            &lab.read("report.html"),
            "<div class=\"findings\">",
            "</div>",
        );
        assert_says(&opening, &[words]);
    }
}

#[test]
fn an_effect_that_cannot_be_planted_is_refused_before_anything_is_stored() {
    let lab = Lab::new();
    lab.write("s.toml", TWO_GROUPS);
    lab.write("one.toml", "block = { trials.disks = 1 }");
    for (arguments, words) in [
        ("s.toml --effect traned=1", "did you mean `trained`"),
        ("s.toml --effect trained", "such as trained=0.5"),
        ("s.toml --effect trained=0,5", "such as trained=0.5"),
        ("s.toml --effect trained=nan", "from -5 to 5"),
        ("s.toml --effect trained=50", "from -5 to 5"),
        (
            "s.toml --effect trained=1 --effect TRAINED=-1",
            "two effects",
        ),
        ("one.toml --effect trained=1", "has no groups"),
    ] {
        lab.hanoi(&format!("simulate --participants 2 {arguments}"))
            .fails(2, words);
    }
    assert!(!lab.path("data").exists());
}

#[test]
fn the_prediction_is_in_check_in_the_tables_and_beside_the_observed_share() {
    let study = "block = [
        { name = 'three', puzzle = 'london', sample = 4, generate = { count = 8, start = 'RG/B/0', minimum_moves = [4, 7] } },
        { name = 'mixed', trials = [{ disks = 2 }, { puzzle = 'london', start = 'RG/B/0', goal = 'B/R/G' }] },
    ]";
    let lab = simulated_and_exported(study, 20);
    lab.hanoi("verify data").ok();
    lab.hanoi("check s.toml")
        .ok()
        .says("8 trials, of which each participant gets 4")
        .says("minimum 7, predicted 14% optimal")
        .says("A session takes about")
        .says("In the block three, expect")
        .says("adults who had no time limit");
    lab.write("listed.csv", lab.hanoi("check s.toml --csv").ok().stdout);
    let listed = lab.rows("listed.csv", "problem predicted_optimal");
    assert_eq!(listed[8..], ["AA_BB,", "RG/B/0_B/R/G,0.144"]);
    let exported = lab.rows("out/trials.csv", "problem predicted_optimal");
    assert!(exported.len() == 20 * 6 && exported.iter().all(|row| listed.contains(row)));

    let by_group = report_table(&lab, "by-group");
    for (column, name) in [(OPTIMAL, "optimal"), (PREDICTED, "predicted_optimal")] {
        let mean = 100.0 * exported_mean(&lab, "three", "", name);
        assert!(
            (shown_mean(&by_group[0][column]) - mean).abs() < ROUNDING,
            "{name}"
        );
    }
    assert_eq!(by_group[1][PREDICTED], "–");
    let page = lab.read("report.html");
    let by_problem = table_in(&page, "by-problem");
    assert_eq!(by_problem.last().unwrap()[PREDICTED + 2], "14.40");
    assert_says(
        &page,
        &[
            "Predicted and observed difficulty",
            "from a list of 8, evenly",
        ],
    );
}

#[test]
fn a_study_of_hanoi_has_no_prediction_and_an_imported_one_of_london_has() {
    let lab = simulated_and_exported("block = { trials.disks = 2 }", 1);
    report_table(&lab, "by-group");
    assert!(!lab.read("report.html").contains("Predicted"));

    let lab = imported(
        "participant_id,trial,start,goal,state_after\nP1,1,RG/B/0,0/BR/G,R/B/G\nP1,1,RG/B/0,0/BR/G,0/BR/G\n",
    );
    assert_eq!(report_table(&lab, "by-group")[0][PREDICTED], "93.90");
}
