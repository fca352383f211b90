//! The board: what stands around it, and what is said under it.

use std::time::Duration;

use crate::engine::measure::DataTable;
use crate::engine::plan::Skin;
use crate::engine::session::Screen;
use crate::engine::tower::{Peg, Rules};
use crate::player::board::{BoardLayout, Shape};
use crate::player::geometry::Point;
use crate::player::input::Signal;
use crate::player::testing::Participant;
use crate::player::testing::WINDOW;
use crate::player::time::HostTime;

const HOW_TO_MOVE: &str =
    "Drag a disk to another peg.  ·  Press the top disk, then another peg.  ·  Keys: 1, 2, 3.";

/// The peg keys that solve two disks, by the shortest way and by a longer one.
const SHORTEST: &str = "13 12 32";
const LONGER: &str = "12 23 12 32";

fn two_disks(settings: &str) -> Participant {
    Participant::playing("", settings, 2)
}

/// Returns the line under the board, which is the last text that is not on a button.
fn bottom_line(participant: &Participant) -> String {
    let mut texts = participant.texts();
    texts.retain(|text| text != "Continue");
    texts.pop().unwrap()
}

fn on_the_board(peg: Peg, level: usize) -> Point {
    BoardLayout::stage(WINDOW, Shape::new(Rules::CLASSIC, 2, Skin::Disks)).place(1, peg, level)
}

fn press_at(at: Point) -> Signal {
    Signal::Press { at, touch: false }
}

#[test]
fn each_show_setting_adds_or_hides_its_own_part_and_no_other() {
    let moves = ["Moves", "0"];
    let minimum = ["Fewest possible", "3"];
    let cases: [(&str, &[&[&str]]); 5] = [
        ("", &[&moves, &minimum, &["Goal"]]),
        ("show_moves = false", &[&minimum, &["Goal"]]),
        ("show_minimum = false", &[&moves, &["Goal"]]),
        ("show_goal = false", &[&moves, &minimum]),
        (
            "show_time = true",
            &[&moves, &minimum, &["Time", "0:00", "Goal"]],
        ),
    ];
    for (setting, parts) in cases {
        let mut expected = parts.concat();
        expected.extend(["Pause", HOW_TO_MOVE]);
        assert_eq!(two_disks(setting).texts(), expected, "{setting}");
    }
}

#[test]
fn the_counter_shows_its_limit_and_counted_violations() {
    let mut participant = two_disks("move_limit = 5\nviolations_count = true");
    assert!(participant.sees("0 of 5"));
    assert!(participant.type_keys("13 13").sees("2 of 5"));
}

#[test]
fn the_time_used_is_rounded_down_and_the_time_left_up() {
    let mut counting_up = two_disks("show_time = true");
    assert!(counting_up.wait(61_999).sees("1:01"));

    let mut counting_down = two_disks("show_time = true\ntime_limit_s = 90.5\npreview_s = 2");
    assert!(counting_down.sees("Time left"));
    assert!(counting_down.wait(2499).sees("1:31"));
    let wake = counting_down.player.needs().wake;
    assert_eq!(wake, Some(HostTime(Duration::from_millis(2500))));
    assert!(counting_down.wait(1).sees("1:30"));
}

#[test]
fn feedback_states_the_rule_or_is_brief_or_says_nothing() {
    let not_allowed = "That move is not allowed.";
    let cases = [
        (
            "rule",
            "A larger disk cannot go on a smaller one.",
            "One disk at a time: only the top disk can move.",
        ),
        ("brief", not_allowed, not_allowed),
        ("none", HOW_TO_MOVE, HOW_TO_MOVE),
    ];
    for (level, larger_on_smaller, covered_disk) in cases {
        let setting = format!("feedback = '{level}'");
        let mut participant = two_disks(&setting);
        assert_eq!(
            bottom_line(participant.type_keys("13 13")),
            larger_on_smaller
        );
        assert_eq!(
            bottom_line(participant.type_keys("1")),
            HOW_TO_MOVE,
            "a disk is in hand"
        );

        let mut participant = two_disks(&setting);
        participant.sense(&press_at(on_the_board(Peg::A, 0)));
        assert_eq!(bottom_line(&participant), covered_disk);
    }
}

#[test]
fn the_line_under_the_board_says_what_can_be_done() {
    let cue = "Move the marked disk to the outlined place.";
    let cases = [
        ("input = 'drag'", "", "Drag a disk to another peg."),
        (
            "input = 'keys'\n[keys]\npegs = ['a', 'down', 'f1']",
            "",
            "Keys: A, DOWN, F1.",
        ),
        (
            "preview_s = 1",
            "",
            "Plan your moves. You can start in a moment.",
        ),
        ("lockout_ms = 500", "13", "Please wait."),
        ("hints = true", "h", cue),
        ("mode = 'follow'", "", cue),
        ("mode = 'follow'", "12", "That was not the marked move."),
        (
            "mode = 'demo'",
            "",
            "Click anywhere, or press a key, to see the next move.",
        ),
    ];
    for (settings, keys, line) in cases {
        assert_eq!(
            bottom_line(two_disks(settings).type_keys(keys)),
            line,
            "{settings}"
        );
    }
}

#[test]
fn the_result_is_worded_by_the_outcome_and_by_what_the_study_shows() {
    let cases = [
        (
            "",
            SHORTEST,
            "Solved in 3 moves. That is the fewest possible.",
        ),
        ("", LONGER, "Solved in 4 moves."),
        ("show_minimum = false", SHORTEST, "Solved in 3 moves."),
        ("show_moves = false", LONGER, "Solved."),
        (
            "violations_count = true",
            "13 13 12 32",
            "Solved in 4 moves.",
        ),
        (
            "pass = 'optimal'\nshow_minimum = false",
            SHORTEST,
            "Solved in 3 moves. That is the fewest possible.",
        ),
        (
            "pass = 'optimal'",
            LONGER,
            "Solved in 4 moves. It can be done in fewer moves.",
        ),
        ("move_limit = 3", LONGER, "No moves are left."),
        ("give_up = true", "g", "You left this problem."),
        (
            "give_up = true\ndemo_after_failure = true",
            "g",
            "You left this problem.",
        ),
        ("mode = 'follow'", SHORTEST, "Done."),
        ("mode = 'demo'", "xxx", "Done."),
    ];
    for (settings, keys, result) in cases {
        let mut participant = two_disks(settings);
        assert_eq!(
            bottom_line(participant.type_keys(keys)),
            result,
            "{settings}"
        );
        assert_eq!(participant.tab_order(), ["Continue"], "{settings}");
    }
}

#[test]
fn another_try_is_promised_only_while_there_is_one() {
    let mut participant = two_disks("time_limit_s = 1\ntries = 2");
    participant.wait(1000);
    assert_eq!(
        bottom_line(&participant),
        "Time is up. You will have another try."
    );
    participant.click("Continue").go_to_board();
    assert_eq!(bottom_line(participant.wait(1000)), "Time is up.");
}

#[test]
fn a_result_that_goes_on_by_itself_has_no_button() {
    let mut participant = two_disks("advance_s = 1");
    participant.type_keys(SHORTEST);
    assert!(matches!(participant.screen(), Screen::Result { .. }));
    assert!(!participant.sees("Continue"));
    assert!(participant.tab_order().is_empty());
}

#[test]
fn hints_and_giving_up_have_buttons_only_where_they_are_offered() {
    assert!(!two_disks("hints = true\nmode = 'follow'").sees("Hint (H)"));
    let mut participant = two_disks("hints = true\ngive_up = true");
    participant.click("Hint (H)").click("Give up (G)");
    assert_eq!(
        participant.rows(DataTable::Trials, "outcome hints"),
        ["gave_up,1"]
    );
    assert!(!participant.sees("Hint (H)"));
}

#[test]
fn a_drag_moves_a_disk_and_a_hand_below_the_board_does_not() {
    let mut participant = two_disks("");
    let below = Point::new(170.0, 590.0);
    let over_c = Some(on_the_board(Peg::C, 0));
    participant
        .sense(&Signal::Press {
            at: below,
            touch: true,
        })
        .sense(&Signal::Release {
            at: over_c,
            dragged: true,
        })
        .sense(&press_at(on_the_board(Peg::A, 1)))
        .sense(&Signal::Release {
            at: over_c,
            dragged: true,
        });
    let attempts = participant.rows(DataTable::Moves, "disk from_peg to_peg input");
    assert_eq!(attempts, ["1,A,C,drag"]);
}

#[test]
fn each_puzzle_and_skin_says_its_own_rule_and_lists_its_own_keys() {
    let london = "puzzle = 'london', start = 'RG/0/B', goal = 'GR/0/B'";
    for (trial, keys, line) in [
        (london, "", "Drag a ball to another peg."),
        (london, "13", "That peg is full."),
        ("pegs = 5, disks = 2", "", "Keys: 1, 2, 3, 4, 5."),
        ("pegs = 5, disks = 2", "15 15", "A larger disk cannot go"),
        (
            "appearance.skin = 'reversed', disks = 2",
            "13 13",
            "A smaller disk cannot go",
        ),
        (
            "appearance.skin = 'plates', disks = 2",
            "13 13",
            "a plate that has a smaller one",
        ),
    ] {
        let mut participant =
            Participant::at_first_board(&format!("[[block]]\ntrials = {{ {trial} }}"));
        participant.type_keys(keys);
        let found = bottom_line(&participant);
        assert!(found.contains(line), "{trial}: {found}");
    }
}

#[test]
fn the_progress_line_counts_a_blocks_problems_and_not_their_tries() {
    let block = "block = { show_progress = true, tries = 2, move_limit = 1, trials = [{ disks = 1 }, { disks = 1 }] }";
    let mut participant = Participant::at_first_board(block);
    for (keys, place) in [("13", "1 of 2"), ("12", "1 of 2"), ("12", "2 of 2")] {
        participant.go_to_board();
        assert_eq!(participant.texts()[..2], ["Problem", place]);
        participant.wait(600).type_keys(keys).wait(600).enter();
    }
}

#[test]
fn in_free_play_somebody_who_chose_ten_disks_can_choose_again() {
    let mut participant = Participant::starting(crate::study::templates::DEFAULT.text);
    while !matches!(participant.screen(), Screen::Choose(..)) {
        participant.wait(600).enter();
    }
    participant
        .give(crate::engine::session::Input::Choose(10))
        .go_to_board();
    participant.wait(600).click("Choose again (G)");
    assert_eq!(
        participant.rows(DataTable::Trials, "disks outcome"),
        ["10,gave_up"]
    );
    assert!(
        matches!(participant.screen(), Screen::Choose(..)),
        "{:?}",
        participant.screen()
    );
}
