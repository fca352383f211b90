//! What the manipulations show, and how they are asked for.

use crate::engine::measure::DataTable::Trials;
use crate::engine::session::Input;
use crate::player::testing::Participant;
use crate::player::view::{ButtonAction, Edit};

#[test]
fn feedback_and_points_are_told_in_words_and_signs() {
    let settings = "move_feedback = 'always'\n points = { closer = 2, other = -3 }";
    let mut participant = Participant::playing("", settings, 2);
    participant.type_keys("1 2");
    assert!(participant.sees("That move did not bring the goal closer."));
    assert!(participant.sees("-3 (-3)"));
    participant.type_keys("2");
    assert!(!participant.sees("That move did not bring the goal closer."));
    participant.type_keys("3");
    assert!(participant.sees("That move brought the goal closer."));
    assert!(participant.sees("-1 (+2)"));

    let hidden = Participant::playing("", "points = 5\n show_points = false", 2);
    assert!(!hidden.sees("Points"));
}

#[test]
fn each_offer_has_a_button_and_a_key() {
    let settings = "move_feedback = 'on_request'\n reset = true\n show_goal = 'on_request'";
    let mut by_keys = Participant::playing("", settings, 2);
    by_keys.type_keys("1 3 f r v v");
    let mut by_buttons = Participant::playing("", settings, 2);
    by_buttons.type_keys("1 3");
    for label in [
        "Feedback (F)",
        "Start over (R)",
        "Show the goal (V)",
        "Show the board (V)",
    ] {
        by_buttons.click(label);
    }
    for participant in [by_keys, by_buttons] {
        let events = participant.events().join(" ");
        assert!(
            events.ends_with("pickup attempt feedback reset goal_shown goal_hidden"),
            "{events}"
        );
    }
}

#[test]
fn a_subgoal_is_hidden_with_its_goal_and_says_when_it_is_reached() {
    let settings = "subgoal = true\n show_goal = 'on_request'\n hints = true\n give_up = true";
    let mut participant = Participant::playing("", settings, 2);
    assert!(!participant.sees("Subgoal") && !participant.sees("Goal"));
    participant.type_keys("v");
    assert!(participant.sees("Subgoal") && participant.sees("Goal"));
    participant.type_keys("v 1 3 1 2 v");
    assert!(participant.sees("Subgoal reached"));

    let without_goal = Participant::playing("", "subgoal = true\n show_goal = false", 2);
    assert!(without_goal.sees("Subgoal") && !without_goal.sees("Goal"));
}

#[test]
fn an_interruption_is_warned_of_and_then_hides_all_of_the_board() {
    let settings = "interrupt = { after_move = 1, warning_ms = 500, page = 'Sums' }";
    let mut participant = Participant::playing("", settings, 2);
    participant.type_keys("1 3");
    assert!(participant.sees("You are about to be interrupted."));
    participant.wait(500);
    assert!(participant.sees("Sums") && !participant.sees("Goal") && !participant.sees("Moves"));
    assert!(participant.enter().sees("Goal"));
}

#[test]
fn a_count_gives_nothing_away_and_takes_only_a_whole_number() {
    let mut participant = Participant::playing("", "mode = 'count'\n advance_s = 1", 3);
    assert!(!participant.sees("Fewest possible"));
    assert!(participant.enter().sees("Please give an answer."));
    participant
        .click("7")
        .act(ButtonAction::Edit(Edit::Push('.')))
        .enter();
    assert!(participant.sees("Please enter a whole number, from 1."));
    participant.click("←").enter();
    assert!(participant.sees("Done."));
    assert_eq!(participant.rows(Trials, "count_answer"), ["7"]);
}

#[test]
fn a_count_is_said_to_be_right_or_wrong_only_with_feedback() {
    for (moves, verdict) in [(3, "That is right."), (4, "That is not right.")] {
        let mut participant =
            Participant::playing("", "mode = 'count'\n move_feedback = 'always'", 2);
        participant.give(Input::Count(moves));
        assert!(participant.sees(verdict));
    }
}

#[test]
fn a_button_box_reaches_the_digits_of_a_count() {
    let keys = "keys = { pegs = ['b', 'y', 'r'], continue = 't', keyboard = false }";
    let participant = Participant::playing(keys, "mode = 'count'", 2);
    assert_eq!(
        participant.tab_order().join(" "),
        "Continue 1 2 3 4 5 6 7 8 9 0 ←"
    );
}
