//! Tests that London's parallel forms are matched on predicted difficulty, and repeat no problem in
//! other colours.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::engine::plan::SessionSeed;
use crate::engine::tower::Problem;
use crate::study::Protocol;
use crate::testing::protocol;

const TWELVE: &str = "count = 12, minimum_moves = [4, 7]";

fn london(top: &str, blocks: &[&str]) -> Protocol {
    let block = |(name, keys)| format!("[[block]]\nname = '{name}'\ngenerate = {{ {keys} }}\n");
    let blocks = String::from_iter(["a", "b"].into_iter().zip(blocks).map(block));
    protocol(&format!("{top}\nsettings.puzzle = 'london'\n{blocks}")).unwrap()
}

/// Every form of one person, by visit and then by block. Each visit is run on a computer that knows
/// nothing of the others.
fn forms(study: &Protocol, seed: u64) -> Vec<Vec<Problem>> {
    let of_visit = |visit| {
        let seed = SessionSeed {
            seed,
            participant: "P1",
            visit,
        };
        let plan = study.plan(&study.groups[0], seed, 0, &BTreeSet::new());
        plan.unwrap().blocks
    };
    let blocks = (1..=study.visits.unwrap_or(1)).flat_map(of_visit);
    blocks.map(|block| block.problems().collect()).collect()
}

fn difficulty(form: &[Problem]) -> f64 {
    let each = form
        .iter()
        .map(|problem| problem.predicted_optimal().unwrap());
    100.0 * each.sum::<f64>() / form.len() as f64
}

fn minima(form: &[Problem]) -> Vec<u32> {
    form.iter().map(|problem| problem.minimum()).collect()
}

/// The root mean square of the differences between two forms, in points.
fn typical_gap(seeds: u64, forms_of: impl Fn(u64) -> Vec<Vec<Problem>> + Sync) -> f64 {
    let squared_gap = |seed| {
        let forms = forms_of(seed);
        assert_eq!(minima(&forms[0]), minima(&forms[1]));
        (difficulty(&forms[0]) - difficulty(&forms[1])).powi(2)
    };
    let squares: f64 = (0..seeds).into_par_iter().map(squared_gap).sum();
    (squares / seeds as f64).sqrt()
}

fn names(form: &[Problem]) -> String {
    Vec::from_iter(form.iter().map(|problem| problem.default_name())).join(" ")
}

#[test]
fn over_a_thousand_seeds_matched_forms_differ_far_less_than_those_of_equal_minima() {
    let gap = |more: &str| {
        let keys = format!("{TWELVE}, per_participant = true, fresh = true{more}");
        let study = london("", &[&keys, &keys]);
        typical_gap(1000, |seed| forms(&study, seed))
    };
    let matched = gap("");
    let by_minimum = gap(", match_difficulty = false");
    println!("Matched forms differ by {matched:.2} points, and others by {by_minimum:.2}.");
    assert!(
        by_minimum > 4.0 && matched < 0.3,
        "{matched} and {by_minimum}"
    );
}

#[test]
fn every_kind_of_parallel_form_is_matched_and_repeats_no_problem_in_other_colours() {
    let designs: [(&str, &[&str]); 6] = [
        ("visits = 2", &["fresh = true"]),
        ("visits = 2", &["fresh = true, start = 'RG/B/0', count = 4"]),
        ("visits = 3", &["fresh = true, per_participant = true"]),
        ("", &["fresh = true, goal_conflicts = [0, 9]"; 2]),
        (
            "",
            &["fresh = true", "fresh = true, match_difficulty = true"],
        ),
        (
            "visits = 2",
            &[
                "fresh = true, per_participant = true, count = 8",
                "fresh = true, match_difficulty = true, count = 8",
            ],
        ),
    ];
    for (top, blocks) in designs {
        let with_count = |keys: &&str| match keys.contains("count") {
            true => format!("minimum_moves = [4, 7], {keys}"),
            false => format!("{TWELVE}, {keys}"),
        };
        let blocks = Vec::from_iter(blocks.iter().map(with_count));
        let blocks = Vec::from_iter(blocks.iter().map(String::as_str));
        let gap = typical_gap(20, |seed| {
            let forms = forms(&london(&format!("seed = {seed}\n{top}"), &blocks), seed);
            // A first form that stays as it is listed may have recolourings of its own.
            let standard = |problem: &Problem| problem.in_standard_colours();
            let mut had = BTreeSet::from_iter(forms[0].iter().map(standard));
            for problem in forms[1..].iter().flatten() {
                assert!(
                    had.insert(standard(problem)),
                    "{blocks:?}, {seed}: {problem}"
                );
            }
            forms
        });
        let allowed = if blocks[0].contains("start") {
            3.0
        } else {
            0.4
        };
        assert!(gap < allowed, "{blocks:?}: {gap}");
    }
}

#[test]
fn participants_get_many_different_forms_that_are_all_as_hard_as_the_listed_one() {
    let study = london("", &[&format!("{TWELVE}, per_participant = true")]);
    let listed = difficulty(&Vec::from_iter(study.groups[0].blocks[0].problems()));
    let mut used = BTreeSet::new();
    for seed in 0..100 {
        let form = forms(&study, seed).remove(0);
        assert!((difficulty(&form) - listed).abs() < 0.21, "{seed}");
        let standards =
            BTreeSet::from_iter(form.iter().map(|problem| problem.in_standard_colours()));
        assert_eq!(standards.len(), 12);
        used.extend(form);
    }
    assert!(used.len() > 500, "{}", used.len());
}

#[test]
fn the_listed_problems_of_a_shared_matched_form_are_those_of_its_first_visit() {
    let keys = format!("{TWELVE}, fresh = true, predicted_optimal = [0.1, 0.9]");
    let study = london("visits = 2", &[&keys, &keys]);
    let listed = study.groups[0].blocks.iter();
    let listed = Vec::from_iter(listed.map(|block| Vec::from_iter(block.problems())));
    assert_eq!(forms(&study, 1)[..2], listed);
    assert_eq!(forms(&study, 1), forms(&study, 2));
}

fn warnings(study: &Protocol) -> String {
    Vec::from_iter(study.warnings.iter().map(ToString::to_string)).join("\n")
}

#[test]
fn when_problems_run_short_the_forms_stay_matched_and_repeat_nothing_within_a_visit() {
    for (visits, own) in [(3, false), (4, false), (3, true), (4, true)] {
        for seed in 0..6 {
            let keys = format!(
                "count = 32, minimum_moves = [4, 7], predicted_optimal = [0.15, 0.85], fresh = true, \
                 per_participant = {own}"
            );
            let study = london(&format!("seed = {seed}\nvisits = {visits}"), &[&keys]);
            let forms = forms(&study, seed);
            let means = Vec::from_iter(forms.iter().map(|form| difficulty(form)));
            assert!(
                means.iter().all(|mean| (mean - means[0]).abs() < 1.0),
                "{seed}, {own}: {means:?}"
            );
            for form in &forms {
                let standards = form.iter().map(|problem| problem.in_standard_colours());
                assert_eq!(
                    BTreeSet::from_iter(standards).len(),
                    32,
                    "{seed}, {visits}, {own}"
                );
            }
            assert_eq!(BTreeSet::from_iter(forms.concat()).len(), 32 * visits);
            assert!(
                visits == 3 || warnings(&study).contains("that they have had in other colours")
            );
        }
    }
}

#[test]
fn forms_that_differ_are_warned_of_and_are_not_said_to_be_matched() {
    let plain = format!("{TWELVE}, fresh = true");
    let mut warned = 0;
    for seed in 0..8 {
        let with = |more: &str| {
            london(
                &format!("seed = {seed}"),
                &[&plain, &format!("{plain}{more}")],
            )
        };
        let given = forms(&with(""), 1);
        let differ = (difficulty(&given[0]) - difficulty(&given[1])).abs() > 2.0;
        let advice = "give the block `b` `match_difficulty = true`";
        assert_eq!(warnings(&with("")).contains(advice), differ, "{seed}");
        assert_eq!(warnings(&with(", match_difficulty = true")), "");
        assert_eq!(warnings(&with(", match_difficulty = false")), "");
        warned += usize::from(differ);
    }
    assert!((1..8).contains(&warned));

    let scarce = "count = 1, start = 'RG/B/0', minimum_moves = 7, fresh = true";
    let study = london("visits = 3", &[scarce]);
    assert!(
        warnings(&study).contains("too few to choose from"),
        "{}",
        warnings(&study)
    );
    assert!(!study.groups[0].blocks[0].is_matched);
    assert!(london("visits = 3", &[&plain]).groups[0].blocks[0].is_matched);
}

/// These are the problems that data format 2's release gave. Never change the expected values.
#[test]
fn the_sets_that_a_released_file_lists_stay_and_its_later_forms_can_be_kept() {
    let released = [
        "GRB/0/0_GBR/0/0 R/G/B_BGR/0/0 BR/G/0_GBR/0/0 0/BG/R_B/G/R",
        "B/RG/0_GR/B/0 GB/0/R_BR/0/G GRB/0/0_BR/0/G R/B/G_B/RG/0",
        "G/R/B_BGR/0/0 GR/B/0_RBG/0/0 R/BG/0_B/G/R G/B/R_BG/0/R",
        "GB/0/R_B/R/G RG/0/B_BR/0/G RGB/0/0_BRG/0/0 RB/G/0_0/RB/G",
    ];
    let given = |more: &str| {
        let keys = format!("count = 4, minimum_moves = [4, 7], fresh = true{more}");
        let study = london("seed = 5\nvisits = 2", &[&keys, &keys]);
        Vec::from_iter(forms(&study, 1).iter().map(|form| names(form)))
    };
    assert_eq!(given("")[..2], released[..2]);
    assert_eq!(given(", match_difficulty = false"), released);
}

/// If this test fails, running studies would get other problems than before. Never change the
/// expected values.
#[test]
fn a_seed_gives_the_same_matched_forms_for_ever() {
    let keys = "count = 3, fresh = true, predicted_optimal = [0.3, 0.7]";
    let given = forms(&london("seed = 5\nvisits = 2", &[keys]), 1);
    assert_eq!(
        names(&given.concat()),
        "BG/R/0_0/GR/B 0/GR/B_0/RG/B BR/0/G_0/BR/G 0/GB/R_G/RB/0 B/R/G_GB/0/R 0/RB/G_RBG/0/0"
    );
}
