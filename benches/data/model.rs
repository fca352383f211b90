//! Measures the predictions, the forecast and each simulated move.

use std::fs;
use std::path::Path;
use std::time::Instant;

use hanoi_lab::tower::{Problem, Rules, State};

use crate::support::{study_with_a_long_forecast, succeed};
use crate::{count_rows, hanoi, measure};

/// What is simulated, its block, and for how many participants.
const SIMULATIONS: [(&str, &str, u32); 4] = [
    (
        "London with three balls",
        "puzzle = 'london', generate = { count = 32, minimum_moves = [4, 7] }",
        1000,
    ),
    (
        "Hanoi with four disks",
        "repeat = 10, trials.disks = 4",
        1000,
    ),
    ("Hanoi with ten disks", "trials.disks = 10", 100),
    (
        "London with five balls on five pegs, with each person's own goals",
        "puzzle = 'london', capacities = [5, 5, 5, 5, 5], \
         generate = { count = 10, start = 'RGBYP/0/0/0/0', per_participant = true }",
        100,
    ),
];

pub fn measure_all(folder: &Path) {
    measure_forecasts(folder);
    println!("\n| task | time |\n|---|---|");
    measure_predictions();
    for (number, (puzzle, block, people)) in SIMULATIONS.into_iter().enumerate() {
        let name = format!("model{number}");
        let file = folder.join(format!("{name}.toml"));
        fs::write(file, format!("block = {{ {block} }}")).unwrap();
        let simulate = format!("simulate {name}.toml --participants {people} --seed 1");
        let began = Instant::now();
        succeed(&mut hanoi(folder, &simulate));
        let microseconds = began.elapsed().as_secs_f64() * 1e6;
        succeed(&mut hanoi(
            folder,
            &format!("export data/{name} --out {name}"),
        ));
        let each = microseconds / count_rows(&folder.join(name).join("moves.csv")) as f64;
        println!("| simulate and store an attempt in {puzzle} | {each:.0} µs |");
    }
}

fn measure_forecasts(folder: &Path) {
    succeed(&mut hanoi(folder, "init matched-forms"));
    fs::write(folder.join("endless.toml"), study_with_a_long_forecast()).unwrap();
    for (study, file) in [
        ("the design matched-forms", "matched-forms"),
        ("100 groups whose sessions take days", "endless"),
    ] {
        let runs = (0..3).map(|_| hanoi(folder, &format!("check {file}.toml")));
        measure(&format!("check and forecast {study} (mean of 3)"), runs);
    }
}

/// This process has made no search and no prediction before, so nothing is cached.
fn measure_predictions() {
    let began = Instant::now();
    let rules = Rules::London("3 2 1".parse().unwrap());
    let mut boards: Vec<State> = vec!["RG/B/0".parse().unwrap()];
    let mut visited = 0;
    while let Some(&board) = boards.get(visited) {
        for step in rules.moves(board) {
            let next = rules.play(board, step.from, step.to).unwrap();
            if !boards.contains(&next) {
                boards.push(next);
            }
        }
        visited += 1;
    }
    let mut predictions = Vec::new();
    for &start in &boards {
        for &goal in boards.iter().filter(|&&goal| goal != start) {
            predictions.extend(
                Problem::new(rules, start, goal)
                    .unwrap()
                    .predicted_optimal(),
            );
        }
    }
    let milliseconds = began.elapsed().as_secs_f64() * 1e3;
    assert_eq!(predictions.len(), 1260);
    println!("| predict all 1,260 problems of London | {milliseconds:.0} ms |");
}
