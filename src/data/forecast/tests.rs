//! Tests the forecast against long simulations, and against what can be worked out by hand.

use rayon::prelude::*;
use statrs::statistics::Statistics;

use super::score::CrowdedEnd;
use super::{ExpectedScore, Forecast, SessionLength};
use crate::data::simulate;
use crate::study::Role;
use crate::testing::{protocol, scores, start};

fn score(keys: &str) -> Option<ExpectedScore> {
    let study = protocol(&format!("block = {{ puzzle = 'london', {keys} }}")).unwrap();
    ExpectedScore::of(&study.groups[0].blocks[0])
}

fn length(text: &str) -> SessionLength {
    let forecast = Forecast::of(&protocol(text).unwrap());
    forecast.length(Role::FIRST).unwrap()
}

/// The reliability is compared with the correlation of two like blocks, which is its definition.
#[test]
fn the_forecast_agrees_with_a_long_simulation() {
    let block = "{ sample = 8, generate = { count = 120, minimum_moves = [4, 7], goal_conflicts = [0, 9] } }";
    let study = protocol(&format!(
        "settings.puzzle = 'london'\nblock = [{block}, {block}]"
    ))
    .unwrap();
    let person = |number: u32| {
        let mut session = start(&study, &number.to_string());
        simulate::play(&mut session);
        let trials = scores(&session).trials;
        let halves = trials.chunks(8).map(simulate::tests::optimal_share);
        let shares = Vec::from_iter(halves);
        [shares[0], shares[1], session.time().as_s()]
    };
    let people: Vec<[f64; 3]> = (0..600).into_par_iter().map(person).collect();
    let [first, second, seconds] =
        [0, 1, 2].map(|index| Vec::from_iter(people.iter().map(|own| own[index])));
    let correlation =
        first.iter().covariance(second.iter()) / (first.iter().std_dev() * second.iter().std_dev());

    let forecast = Forecast::of(&study);
    let expected = forecast.score(0, "block1").unwrap();
    assert!(
        (expected.optimal_share - first.iter().mean()).abs() < 0.025,
        "{expected:?}"
    );
    assert!(
        (expected.reliability.unwrap() - correlation).abs() < 0.08,
        "{expected:?}, {correlation}"
    );
    let length = forecast.length(Role::FIRST).unwrap();
    assert!(
        (length.mean_s / seconds.iter().mean() - 1.0).abs() < 0.08,
        "{length:?}"
    );
    let (low, high) = length.range_s.unwrap();
    let within = seconds
        .iter()
        .filter(|own| (low..=high).contains(own))
        .count();
    assert!((430..530).contains(&within), "{within}");
}

#[test]
fn repeating_a_block_raises_its_reliability_as_spearman_and_brown_say() {
    let once = "generate = { count = 8, minimum_moves = [4, 7] }";
    let single = score(once).unwrap().reliability.unwrap();
    let triple = score(&format!("repeat = 3, {once}"))
        .unwrap()
        .reliability
        .unwrap();
    assert!((triple - 3.0 * single / (1.0 + 2.0 * single)).abs() < 1e-9);
}

#[test]
fn a_floor_or_a_ceiling_is_pointed_out_in_scored_blocks() {
    let end = |keys: &str| score(keys).unwrap().crowded_end;
    let easy = "generate = { count = 12, minimum_moves = [1, 3] }";
    assert_eq!(end(easy), Some(CrowdedEnd::Ceiling));
    assert_eq!(end(&format!("practice = true, {easy}")), None);
    assert_eq!(
        end("generate = { count = 12, predicted_optimal = [0, 0.2] }"),
        Some(CrowdedEnd::Floor)
    );
    assert_eq!(
        end("generate = { count = 12, minimum_moves = [4, 7] }"),
        None
    );
    // Most people do worse than 80% here, but the block is so short that many make no mistake.
    assert_eq!(
        end("generate = { count = 4, predicted_optimal = [0.6, 0.75] }"),
        Some(CrowdedEnd::Ceiling)
    );
}

#[test]
fn no_score_is_forecast_that_the_model_cannot_support() {
    let hard = "{ start = 'RG/B/0', goal = 'B/R/G' }";
    for keys in [
        "generate = { count = 4, disks = 4 }".to_owned(),
        format!("trials = [{hard}, {{ puzzle = 'hanoi', disks = 3 }}]"),
        format!("mode = 'count', trials = [{hard}]"),
        "instructions = 'Welcome'".to_owned(),
    ] {
        assert_eq!(score(&keys), None, "{keys}");
    }
    let stopping =
        format!("pass = 'optimal', stop_after_failures = 1, tries = 2, trials = [{hard}, {hard}]");
    assert_eq!(
        score(&stopping).unwrap().to_string(),
        "14% solved in the fewest moves at the first try, with a reliability of 0.15, if everybody gets \
         each problem once. A floor is likely: add more problems, or easier ones."
    );
}

#[test]
fn a_time_limit_that_most_adults_would_miss_is_a_floor() {
    // A shortest solution of four moves takes 4.92 + 4 × 0.86 + 3 × 1.03 = 11.4 seconds.
    let words = |limit: u32| {
        let keys = "hints = true, generate = { count = 20, minimum_moves = 4, predicted_optimal = [0, 0.8] }";
        score(&format!("time_limit_s = {limit}, {keys}"))
            .unwrap()
            .to_string()
    };
    let assumptions = "if nobody runs out of time and nobody takes a hint.";
    assert!(words(12).ends_with(assumptions), "{}", words(12));
    assert!(words(11).ends_with(&format!(
        "{assumptions} A floor is likely: most adults need more time."
    )));
}

#[test]
fn a_fresh_block_is_forecast_from_the_problems_that_people_get() {
    let block = |name, visit| {
        format!(
            "{{ name = '{name}', visits = [{visit}], generate = {{ count = 12, minimum_moves = [4, 7], fresh = true }} }}"
        )
    };
    let blocks = [block("pre", 1), block("post", 2)].join(", ");
    let study = protocol(&format!("settings.puzzle = 'london'\nblock = [{blocks}]")).unwrap();
    // The listed problems of `post` have a mean prediction of 53%.
    let expected = Forecast::of(&study).score(0, "post").unwrap().optimal_share;
    assert!((expected - 0.489).abs() < 0.001, "{expected}");
}

#[test]
fn the_duration_counts_limits_waits_and_reading() {
    let timed = "block = { instructions = '', time_limit_s = 10, preview_s = 20, advance_s = 5, rest_s = 60, \
                 repeat = 4, trials.disks = 9 }";
    let fixed = length(timed);
    assert!(
        (fixed.mean_s - (4.0 * 35.0 + 60.0)).abs() < 0.1,
        "{fixed:?}"
    );
    assert_eq!(fixed.to_string(), "about 3 minutes");

    let page = "word ".repeat(238);
    let with_consent = length(&format!("consent = '{page}'\n{timed}"));
    assert!(
        (with_consent.mean_s - fixed.mean_s - 62.0).abs() < 0.1,
        "{with_consent:?}"
    );
}

#[test]
fn an_endless_session_is_cut_off_and_said_to_take_longer() {
    let words = length("block = { repeat = 10000, trials.disks = 10 }").to_string();
    assert!(
        words.starts_with("more than ") && words.ends_with(" hours"),
        "{words}"
    );
}
