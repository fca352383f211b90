//! Tests that simulated participants play as the model says, and as the people did whom it was fitted
//! on.

use rayon::prelude::*;
use statrs::statistics::{Data, OrderStatistics, Statistics};

use super::{SimulatedParticipant, play};
use crate::data::{Enrolment, Roster};
use crate::engine::measure::TrialScore;
use crate::engine::session::Session;
use crate::engine::session::event::{Event, Origin};
use crate::study::{Assets, Protocol};
use crate::testing::{noon, protocol, scores};

fn session(study: &Protocol, seed: u64, visit: u32) -> Session {
    let enrolment = Enrolment {
        seed: Some(seed),
        visit: Some(visit),
        ..Enrolment::new("SIM".into(), Origin::Simulated)
    };
    let (plan, header) = Roster::default().assign(study, &enrolment).unwrap();
    Session::start(plan, header, noon())
}

/// Each person's trials at one visit.
fn simulated(text: &str, people: u64, visit: u32) -> Vec<Vec<TrialScore>> {
    let study = protocol(text).unwrap();
    let person = |seed| {
        let mut session = session(&study, seed, visit);
        play(&mut session);
        scores(&session).trials
    };
    (0..people).into_par_iter().map(person).collect()
}

pub fn optimal_share<'a>(trials: impl IntoIterator<Item = &'a TrialScore>) -> f64 {
    let each = trials
        .into_iter()
        .map(|score| score.trial.optimal().unwrap());
    each.map(f64::from).mean()
}

#[test]
fn long_simulations_agree_with_the_exact_chances() {
    const PEOPLE: u64 = 2000;
    let expected = [0.939, 0.867, 0.893, 0.405, 0.144, 0.688, 0.315];
    let london = ["0/BR/G", "RBG/0/0", "GR/B/0", "BRG/0/0", "B/R/G"]
        .map(|goal| format!("{{ puzzle = 'london', start = 'RG/B/0', goal = '{goal}' }},"));
    // The move limit only saves time, because it ends a trial that can no longer be optimal.
    let text = format!(
        "block = {{ move_limit_factor = 1, trials = [{} {{ disks = 3 }}, {{ disks = 4 }}] }}",
        london.concat()
    );
    let people = simulated(&text, PEOPLE, 1);
    for (index, expected) in expected.into_iter().enumerate() {
        let found = optimal_share(people.iter().map(|trials| &trials[index]));
        let error = (expected * (1.0 - expected) / PEOPLE as f64).sqrt();
        assert!(
            (found - expected).abs() < 3.0 * error,
            "{found} for {expected}"
        );
    }
}

#[test]
fn simulated_adults_are_as_good_as_slow_and_as_varied_as_real_ones_and_keep_their_skill() {
    let text = "visits = 2
        [[block]]
        puzzle = 'london'
        input = ['click']
        generate = { count = 40, minimum_moves = [4, 7] }";
    let people = simulated(text, 120, 1);
    let shares = Vec::from_iter(people.iter().map(optimal_share));
    let mean = shares.iter().mean();
    let deviation = shares.iter().std_dev();
    assert!(
        (0.48..0.62).contains(&mean) && (0.13..0.18).contains(&deviation),
        "{mean}, {deviation}"
    );

    for (minimum, real_s) in [(4, 12.0), (5, 17.0), (6, 21.0), (7, 23.0)] {
        let trials = people.iter().flatten();
        let alike = trials.filter(|score| score.problem().minimum() == minimum);
        let median = Data::new(Vec::from_iter(alike.map(|score| score.elapsed().as_s()))).median();
        assert!(
            (median / real_s - 1.0).abs() < 0.2,
            "{median} s for {minimum} moves"
        );
    }

    let later = Vec::from_iter(simulated(text, 120, 2).iter().map(optimal_share));
    let retest = shares.iter().covariance(later.iter()) / (deviation * later.iter().std_dev());
    assert!((0.65..0.9).contains(&retest), "{retest}");
}

#[test]
fn the_times_of_a_move_have_the_means_and_spreads_of_the_model() {
    let text = "block = { puzzle = 'london', repeat = 3, trials = { start = 'RG/B/0', goal = 'BRG/0/0' } }";
    let study = protocol(text).unwrap();
    let mut times = [vec![], vec![], vec![]];
    for seed in 0..500 {
        let mut session = session(&study, seed, 1);
        play(&mut session);
        for pair in session.records().windows(2) {
            let stage = match (&pair[0].event, &pair[1].event) {
                (Event::TrialStart(_), Event::Pickup(_)) => 0,
                (Event::Attempt(_), Event::Pickup(_)) => 1,
                (Event::Pickup(_), Event::Attempt(_)) => 2,
                _ => continue,
            };
            times[stage].push((pair[1].time - pair[0].time).as_s().ln());
        }
    }
    let expected: [(f64, f64, f64); 3] = [
        (1.42 + 0.25 * 1.5f64.ln(), 0.41, 0.59),
        (-0.17, 0.32, 0.63),
        (-0.29, 0.36, 0.52),
    ];
    for (times, (mean, between, within)) in times.iter().zip(expected) {
        assert!(
            (times.mean() - mean).abs() < 0.06,
            "{} for {mean}",
            times.mean()
        );
        assert!(
            (times.std_dev() - between.hypot(within)).abs() < 0.04,
            "{mean}"
        );
    }
}

#[test]
fn the_least_skilled_finish_every_puzzle_in_moves_that_are_linear_in_its_minimum() {
    for (trial, spare_moves) in [
        ("disks = 5", 1000),
        ("disks = 6", 30),
        ("disks = 10", 30),
        ("disks = 7, pegs = 4", 30),
        ("disks = 5, pegs = 5", 30),
        ("puzzle = 'london', start = 'RG/B/0', goal = 'B/R/G'", 1000),
        (
            "puzzle = 'london', capacities = [5, 4, 3], start = 'R/B/PGY', goal = 'B/R/YGP'",
            30,
        ),
    ] {
        let study = protocol(&format!("block = {{ trials = {{ {trial} }} }}")).unwrap();
        let mut session = session(&study, 1, 1);
        SimulatedParticipant::new(&mut session, &Assets::default(), -9.0).play_while(|_| true);
        let score = &scores(&session).trials[0];
        assert!(score.trial.is_solved());
        let most = 3 * score.problem().minimum() + spare_moves + 4;
        assert!(score.trial.moves <= most, "{trial}: {}", score.trial.moves);
    }
}
