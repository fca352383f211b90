//! Instructions, waits, the pause and the last page.

use crate::engine::session::event::Status;
use crate::engine::session::{Input, Screen};
use crate::player::Reply;
use crate::player::input::Named;
use crate::player::input::Signal;
use crate::player::testing::Participant;
use crate::study::templates;

fn after_one_trial(settings: &str) -> Participant {
    let mut participant = Participant::playing("", settings, 1);
    participant.type_keys("12").click("Continue");
    participant
}

#[test]
fn instructions_cannot_be_passed_before_their_end_has_been_shown() {
    let mut participant = Participant::starting("block = { trials = { disks = 1 } }");
    participant.has_shown_end = false;
    assert_eq!(participant.tab_order(), ["Continue"]);

    participant.click("↓");
    assert!(matches!(participant.screen(), Screen::Page(_)));
    assert!(!participant.sees("↓"));

    participant.click("Continue");
    assert_eq!(*participant.screen(), Screen::Board);
}

#[test]
fn the_wait_for_the_scanner_and_a_rest_can_only_be_paused() {
    let mut participant = Participant::playing("", "wait_for_scanner = true\nrest_s = 5", 1);
    assert_eq!(participant.texts(), ["Waiting for the scanner…", "Pause"]);
    assert!(participant.tab_order().is_empty());

    participant.give(Input::Pulse);
    participant.type_keys("12").click("Continue");
    assert_eq!(participant.texts(), ["Take a short rest.", "Pause"]);
    assert!(participant.tab_order().is_empty());
}

#[test]
fn the_participant_may_play_again_or_finish() {
    let mut participant = after_one_trial("repeat = 'ask'");
    assert!(participant.sees("Would you like to play again?"));
    assert_eq!(participant.tab_order(), ["Play again", "Finish"]);

    participant.click("Play again").go_to_board();
    participant
        .type_keys("12")
        .click("Continue")
        .click("Finish");
    assert_eq!(*participant.screen(), Screen::Ended(Status::Completed));
}

#[test]
fn a_pause_hides_the_board_and_takes_no_move() {
    let mut participant = Participant::playing("", "", 1);
    participant.click("Pause").type_keys("12");
    let question = "Do you want to go on, or end the session?";
    assert_eq!(
        participant.texts(),
        ["Paused", question, "Go on", "End the session"]
    );
    assert_eq!(participant.tab_order(), ["Go on", "End the session"]);

    participant.click("Go on");
    assert_eq!(*participant.screen(), Screen::Board);
    assert!(participant.sees("Goal"));
}

#[test]
fn escape_and_the_close_button_ask_before_a_session_is_left() {
    let mut participant = Participant::playing("", "", 1);
    assert!(participant.press(Named::Escape).sees("Paused"));
    assert!(participant.press(Named::Escape).sees("Goal"));
    assert!(participant.sense(&Signal::CloseRequested).sees("Paused"));
    assert!(
        participant
            .click("End the session")
            .sees("The session has ended.")
    );
    assert_eq!(participant.exit, None);
}

#[test]
fn a_participants_last_page_names_nothing_and_only_closing_the_window_leaves_it() {
    let mut participant = after_one_trial("");
    let thanks = "Thank you! The session is complete.";
    assert_eq!(participant.texts(), [thanks, "Please call the researcher."]);
    assert_eq!(participant.tab_order(), [""; 0]);
    assert_eq!(participant.press(Named::Escape).exit, None);
    assert_eq!(
        participant.sense(&Signal::CloseRequested).exit,
        Some(Reply::Quit)
    );
}

#[test]
fn the_last_page_of_free_play_says_where_the_data_is_and_offers_to_open_it() {
    let mut participant = Participant::starting(templates::DEFAULT.text);
    participant.give(Input::End);
    assert_eq!(
        participant.texts()[1..],
        ["The data is in:", "the folder", "Close", "Open the folder"]
    );
    assert_eq!(participant.click("Close").exit, Some(Reply::Leave));
}

#[test]
fn a_studys_language_and_own_wording_are_shown() {
    let top = "language = 'de'\ntext = { goal = 'Zielbild', solved = '{n} Züge!' }";
    let mut participant = Participant::playing(top, "show_minimum = false", 2);
    assert!(participant.sees("Zielbild"));
    assert!(participant.type_keys("13 12 32").sees("3 Züge!"));
    assert_eq!(participant.tab_order(), ["Weiter"]);
}

#[test]
fn a_pages_buttons_work_only_when_they_may() {
    let mut participant = Participant::starting(
        "block = { instructions = [{ text = 'one', min_s = 2, audio = 'children/hooray.ogg' }, 'two'] }",
    );
    assert_eq!(participant.wait(1999).tab_order(), ["Listen again"]);
    assert_eq!(
        participant.wait(1).tab_order(),
        ["Continue", "Listen again"]
    );
    assert_eq!(
        participant.click("Continue").tab_order(),
        ["Back", "Continue"]
    );
    assert!(participant.click("Back").sees("one"));
}

#[test]
fn the_cross_and_the_blank_screen_show_nothing_else_and_the_pause_button_can_go() {
    let settings = "fixation_ms = 10\nblank_ms = 10\npause_button = false\ntext = { goal = 'Aim' }";
    let mut participant = Participant::playing("", settings, 1);
    assert!(participant.texts().is_empty());
    participant.wait(10).go_to_board();
    assert!(participant.sees("Aim") && !participant.sees("Pause"));
    assert!(
        participant
            .type_keys("12")
            .click("Continue")
            .texts()
            .is_empty()
    );
    assert!(participant.press(Named::Escape).sees("Paused"));
}
