//! Each form of question, and the choice of disks.

use crate::engine::session::Screen;
use crate::player::input::Named;
use crate::player::testing::Participant;

#[test]
fn a_rating_shows_its_points_and_ends_and_none_is_chosen_beforehand() {
    let mut participant = Participant::asked("", "scale = [1, 3], labels = ['easy', 'hard']");
    let shown = ["Well?", "1", "2", "3", "easy", "hard", "Continue", "Pause"];
    assert_eq!(participant.texts(), shown);
    assert_eq!(participant.tab_order(), ["Continue"]);
    assert!(participant.click("Continue").sees("Please give an answer."));
    assert!(!participant.click("3").sees("Please give an answer."));
    assert_eq!(participant.click("Continue").answer("q"), "3");
    assert!(
        participant.click("Continue").sees("Please give an answer."),
        "3 must not carry over"
    );
}

#[test]
fn digits_name_a_point_and_count_among_words() {
    let cases = [
        ("scale = [4, 10]", "5", "5"),
        ("scale = [4, 10]", "0", "10"),
        ("scale = [0, 10]", "0", "0"),
        ("choices = ['red', 'green', 'blue']", "2 9", "green"),
    ];
    for (keys, digits, answer) in cases {
        let mut participant = Participant::asked("", keys);
        participant.type_keys(digits).click("Continue");
        assert_eq!(participant.answer("q"), answer, "{keys}");
    }
}

#[test]
fn arrows_and_a_button_box_walk_a_scale_from_either_end() {
    let mut by_arrows = Participant::asked("", "scale = [1, 5]");
    by_arrows.press(Named::ArrowLeft).press(Named::ArrowLeft);
    assert_eq!(by_arrows.click("Continue").answer("q"), "4");

    let mut by_box = Participant::asked(
        "keys = { pegs = ['b', 'y', 'r'], continue = 't' }",
        "scale = [1, 5]",
    );
    by_box.type_keys("r r r b");
    assert_eq!(by_box.click("Continue").answer("q"), "2");
}

#[test]
fn a_number_is_typed_on_the_keypad_and_kept_within_its_limits() {
    let mut participant = Participant::asked("", "min = 5, max = 99");
    assert!(
        participant
            .click("4")
            .click("Continue")
            .sees("Please enter 5 or more.")
    );
    participant.click("Delete").click("7").click(".").click("5");
    assert_eq!(participant.click("Continue").answer("q"), "7.5");
}

#[test]
fn text_is_typed_on_the_screen() {
    let mut participant = Participant::asked("", "type = 'text'");
    assert!(!participant.sees("H"));
    participant
        .click("Keyboard")
        .click("H")
        .click("a/A")
        .click("i");
    assert_eq!(participant.click("Continue").answer("q"), "Hi");
}

#[test]
fn only_an_optional_question_can_be_skipped() {
    assert!(!Participant::asked("", "type = 'text'").sees("Skip"));
    let mut participant = Participant::asked("", "type = 'text', required = false");
    assert_eq!(participant.tab_order(), ["Continue", "Skip"]);
    assert!(participant.click("Skip").sees("next"));
    assert_eq!(participant.answer("q"), "");
}

#[test]
fn three_disks_are_offered_first_and_another_number_can_be_chosen() {
    let chosen = |range: &str, choose: fn(&mut Participant) -> &mut Participant| {
        let text =
            format!("block = {{ instructions = '', trials = {{ choose_disks = {range} }} }}");
        let mut participant = Participant::starting(&text);
        assert!(participant.sees("How many disks?"));
        assert_eq!(participant.tab_order(), ["Start"]);
        choose(&mut participant).click("Start");
        assert_eq!(*participant.screen(), Screen::Board);
        participant.session().trial().unwrap().state.pieces()
    };
    assert_eq!(chosen("[1, 10]", |unchanged| unchanged), 3);
    assert_eq!(chosen("[5, 7]", |unchanged| unchanged), 5);
    assert_eq!(chosen("[1, 2]", |unchanged| unchanged), 2);
    assert_eq!(chosen("[1, 10]", |chooser| chooser.click("8")), 8);
    assert_eq!(
        chosen("[1, 10]", |chooser| chooser.press(Named::ArrowUp)),
        4
    );
    assert_eq!(chosen("[1, 10]", |chooser| chooser.type_keys("0")), 10);
}

#[test]
fn options_that_need_scrolling_cannot_be_passed_unseen() {
    let mut participant = Participant::asked("", "choices = ['a', 'b']");
    participant.has_shown_end = false;
    participant.click("a").click("↓");
    assert_eq!(participant.answer("q"), "");
    assert_eq!(participant.click("Continue").answer("q"), "a");
}
