//! Tests of sessions with the Tower of London, more pegs and skins.

use super::COMPLETED;
use crate::data::simulate;
use crate::engine::measure::DataTable::{Moves, Trials};
use crate::engine::measure::Scores;
use crate::engine::session::event::{Attempt, Event, Reason};
use crate::engine::session::{Input, Screen};
use crate::engine::tower::Peg::{A, B, C, D, E};
use crate::testing::{Script, drag_to, noon, press};

const LONDON: &str = "puzzle = 'london'\n trials = { start = 'RG/0/B', goal = 'GR/0/B' }";

#[test]
fn london_times_both_of_its_violations_and_scores_each_move() {
    let mut script = Script::block(LONDON);
    script
        .after(700, press(A, Some(0)))
        .after(50, drag_to(Some(B)));
    script.moves("AC CB AC");
    let columns = "disk reason state_after distance_after goal_conflict subgoal_depth drop_ms";
    assert_eq!(
        script.rows(Moves, columns),
        [
            "1,covered_disk,RG/0/B,6,,,700",
            "2,peg_full,RG/0/B,6,,,1250",
            "3,,RG/B/0,5,1,,1750",
            "2,,R/B/G,4,0,,2250",
        ]
    );
}

#[test]
fn a_trials_row_names_its_rules_and_its_structure() {
    let mut script = Script::block(
        "instructions = ''
         trials = [
             { puzzle = 'london', start = 'RG/0/B', goal = 'GR/0/B' },
             { pegs = 4, disks = 2, appearance.skin = 'plates' },
             { disks = 1 },
         ]",
    );
    script.moves("AC CB AC AB CA BA BC").go_on();
    script.moves("AD AD AB DB").go_on().moves("AB");
    let columns = "puzzle pegs capacities skin disks optimal violations violations_peg_full \
                   violations_larger_on_smaller shortest_paths minimum_goal_conflicts";
    assert_eq!(
        script.rows(Trials, columns),
        [
            "london,3,3 2 1,disks,3,1,1,1,,2,1",
            "hanoi,4,,plates,2,1,1,,1,2,0",
            "hanoi,3,,disks,1,1,0,,0,1,0",
        ]
    );
    let depths = script.rows(Moves, "trial subgoal_depth");
    assert_eq!(depths[10..], ["2,", "3,0"]);
}

#[test]
fn a_skin_changes_no_cell_of_the_moves() {
    let rows_in = |skin: &str| {
        let mut script = Script::block(&format!("trials = {{ disks = 3 }}\n {skin}"));
        script
            .after(400, press(A, Some(1)))
            .after(50, drag_to(Some(A)));
        script.moves("AB AB AC BC AB CA CB AB");
        let columns = "disk from_peg to_peg reason state_after optimal subgoal_depth latency_ms";
        script.rows(Moves, columns)
    };
    assert_eq!(rows_in("").len(), 9);
    assert_eq!(rows_in("appearance.skin = 'reversed'"), rows_in(""));
    assert_eq!(rows_in("appearance.skin = 'plates'"), rows_in(""));
}

#[test]
fn a_peg_that_the_board_lacks_means_nothing() {
    let mut script = Script::block("pegs = 4\n trials = { disks = 2 }");
    script.moves("EA");
    script
        .after(100, drag_to(Some(E)))
        .after(100, press(E, None));
    script
        .after(100, Input::PegKey(E))
        .after(100, Input::PegKey(D));
    assert_eq!(script.events_of_trial(), "pickup attempt");
    assert_eq!(script.rows(Moves, "state_after"), ["DA"]);
}

#[test]
fn a_log_whose_attempt_breaks_the_trials_own_rules_is_refused() {
    let mut script = Script::block(LONDON);
    script.moves("AC");
    let (last, earlier) = script.session.records().split_last().unwrap();
    let Event::Attempt(made) = last.event else {
        panic!("{last:?}");
    };
    let is_accepted = |attempt| {
        let mut scores = Scores::new(script.session.header().clone(), noon());
        for record in earlier {
            scores.apply(record).unwrap();
        }
        let mut changed = last.clone();
        changed.event = Event::Attempt(attempt);
        scores.apply(&changed).is_ok()
    };
    assert!(is_accepted(made));
    for (to, reason, state) in [
        (C, None, "R/0/BG"),
        (C, None, "AAE"),
        (C, Some(Reason::LargerOnSmaller), "RG/0/B"),
        (B, Some(Reason::PegFull), "RG/0/B"),
        (D, Some(Reason::OffPeg), "RG/0/B"),
    ] {
        let attempt = Attempt {
            to: Some(to),
            reason,
            state: state.parse().unwrap(),
            ..made
        };
        assert!(!is_accepted(attempt), "{attempt:?}");
    }
}

/// Runs a study, giving up every trial. Returns the heading of each page, with "·" for each trial.
fn course(study: &str) -> String {
    let mut script = Script::starting(&format!("settings.give_up = true\n{study}"));
    let mut course = Vec::new();
    while !script.session.is_over() {
        let input = match script.session.screen() {
            Screen::Page(_) => {
                course.extend(script.page().lines().next().map(String::from));
                Input::Continue
            }
            Screen::Onset(_) => Input::Shown,
            Screen::Board => {
                course.push("·".into());
                Input::GiveUp
            }
            _ => Input::Continue,
        };
        script.after(100, input);
    }
    course.join(" ").replace("# ", "")
}

#[test]
fn nobody_meets_a_puzzle_or_a_skin_without_its_rules() {
    let by_block = "block = [
        { trials = { disks = 2 } },
        { pegs = 4, trials = { disks = 2 } },
        { appearance.skin = 'plates', trials = { disks = 2 } },
        { trials = { puzzle = 'london', start = 'RG/B/0', goal = 'R/B/G' } },
        { trials = { disks = 2 } },
    ]";
    let expected = "Tower of Hanoi · · Plates · Tower of London · ·";
    assert_eq!(course(by_block), expected);

    let mixed = "[[block]]
        trials = [{ disks = 2, appearance.skin = 'reversed' }, { disks = 2 }, { disks = 1 }]";
    let expected = "The small carry the large · Tower of Hanoi · ·";
    assert_eq!(course(mixed), expected);
    assert_eq!(
        course(&format!("{mixed}\n instructions = 'Mine'")),
        "Mine · · ·"
    );
}

#[test]
fn a_resume_shows_the_rules_of_the_puzzle_that_it_goes_on_with() {
    let mut script = Script::block(LONDON);
    script.moves("AB").resume_after(1000);
    assert!(script.page().starts_with("# Tower of London"));
    script.go_on().moves("BA CB AC AB CA BA BC");
    assert_eq!(script.rows(Trials, "outcome resumes"), ["solved,1"]);
}

#[test]
fn every_mode_runs_under_every_kind_of_rules() {
    for (rules, problem, minimum) in [
        ("puzzle = 'london'", "start = 'RG/0/B', goal = 'GR/0/B'", 6),
        ("pegs = 4", "disks = 4", 9),
        ("pegs = 5", "choose_disks = 4", 7),
    ] {
        let mut script = Script::starting(&format!(
            "[[block]]
             {rules}
             trials = [
                 {{ {problem}, mode = 'demo' }},
                 {{ {problem}, mode = 'follow' }},
                 {{ {problem}, mode = 'count' }},
                 {{ {problem}, time_limit_s = 0.1, demo_after_failure = true }},
             ]"
        ));
        simulate::play(&mut script.session);
        assert_eq!(script.session.screen(), COMPLETED);
        let expected = [
            format!("demo,solved,{minimum},{minimum}"),
            format!("follow,solved,{minimum},{minimum}"),
            format!("count,answered,{minimum},0"),
            format!("play,time_limit,{minimum},0"),
            format!("demo,solved,{minimum},{minimum}"),
        ];
        assert_eq!(
            script.rows(Trials, "mode outcome minimum_moves moves"),
            expected
        );
    }
}
