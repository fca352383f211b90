//! Sliders, items and several answers, by mouse, keys and button box.

use crate::player::input::Named;
use crate::player::screens::Message;
use crate::player::testing::Participant;
use crate::player::view::ButtonAction;

const BOX: &str = "keys = { pegs = ['b', 'y', 'r'], continue = 't' }";
const ITEMS: &str = "scale = [1, 3], items = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]";
const MULTIPLE: &str = "type = 'multiple', choices = ['a', 'b', 'c']";

#[test]
fn a_slider_has_no_answer_until_it_is_marked() {
    let mut participant = Participant::asked("", "step = 5");
    assert!(participant.enter().sees("Please give an answer."));
    assert_eq!(participant.answer("q"), "");
}

#[test]
fn keys_reach_any_value_of_a_slider_or_a_wide_scale() {
    let cases = [
        ("", "type = 'slider'", "75", "75"),
        ("", "type = 'slider'", "100", "100"),
        ("", "min = -1, max = 1, step = 0.1", "-0,3", "-0.3"),
        ("", "scale = [-10, 10]", "-10", "-10"),
        ("", "scale = [-10, 10]", "-2 3", "3"),
        (BOX, "type = 'slider'", "b", "50"),
        // The first press marks the middle. Then the mark goes up by 1, 1, 1, 4, 9 and 10, and down
        // by 1.
        (BOX, "type = 'slider'", "r rrrrrr b", "75"),
        (BOX, "type = 'slider'", "b bbbbbbbbbbb", "0"),
    ];
    for (top, keys, typed, stored) in cases {
        let mut participant = Participant::asked(top, keys);
        assert_eq!(
            participant.type_keys(typed).enter().answer("q"),
            stored,
            "{typed}"
        );
    }
}

#[test]
fn every_item_needs_an_answer_unless_the_question_is_optional() {
    let mut participant = Participant::asked("", ITEMS);
    participant
        .act(ButtonAction::Send(Message::Mark { row: 2, option: 0 }))
        .click("3");
    assert!(participant.click("Continue").sees("Please give an answer."));
    // The cursor has gone to the item that is missing.
    participant.type_keys("2").enter().enter();
    assert_eq!(participant.answer("q_a q_b q_c"), "3,2,1");

    let mut optional = Participant::asked("", &format!("{ITEMS}, required = false"));
    assert_eq!(
        optional.click("2").click("Continue").answer("q_a q_b"),
        "2,"
    );
}

#[test]
fn keys_and_a_button_box_walk_the_items_and_can_go_back() {
    let mut by_keys = Participant::asked("", ITEMS);
    by_keys
        .type_keys("1")
        .enter()
        .type_keys("2")
        .press(Named::ArrowUp);
    by_keys
        .type_keys("3")
        .press(Named::ArrowDown)
        .press(Named::ArrowDown);
    assert_eq!(
        by_keys
            .press(Named::ArrowRight)
            .enter()
            .answer("q_a q_b q_c"),
        "3,2,1"
    );

    let mut by_box = Participant::asked(BOX, ITEMS);
    for keys in ["r", "b y r", "", "rr"] {
        by_box.type_keys(keys).enter();
    }
    assert_eq!(by_box.answer("q_a q_b q_c"), "2,3,2");
}

#[test]
fn several_answers_are_ticked_and_unticked() {
    let ticked = |participant: &mut Participant| participant.enter().answer("q_a q_b q_c");
    assert_eq!(ticked(&mut Participant::asked("", MULTIPLE)), ",,");
    assert_eq!(
        ticked(
            Participant::asked("", MULTIPLE)
                .click("a")
                .click("b")
                .click("c")
                .click("b")
        ),
        "1,0,1"
    );
    assert_eq!(
        ticked(Participant::asked("", MULTIPLE).type_keys("2 3 3")),
        "0,1,0"
    );
    assert_eq!(
        ticked(
            Participant::asked("", MULTIPLE)
                .press(Named::ArrowUp)
                .press(Named::Space)
        ),
        "0,0,1"
    );
    assert_eq!(
        ticked(Participant::asked(BOX, MULTIPLE).type_keys("r y r y")),
        "1,1,0"
    );
}

#[test]
fn the_middle_key_unmarks_only_what_may_be_skipped() {
    let mut required = Participant::asked(BOX, "scale = [1, 3]");
    assert_eq!(required.type_keys("r y").enter().answer("q"), "1");
    let mut optional = Participant::asked(BOX, "scale = [1, 3], required = false");
    assert!(
        optional
            .type_keys("r y")
            .enter()
            .sees("Please give an answer.")
    );
}

#[test]
fn with_no_keyboard_the_keys_on_the_screen_are_within_the_boxs_reach() {
    let only_a_box = "keys = { pegs = ['b', 'y', 'r'], continue = 't', keyboard = false }";
    let mut participant = Participant::asked(only_a_box, "lines = 3");
    let reached = participant.tab_order();
    assert!(
        ["Continue", "H", "Space", "Delete"]
            .iter()
            .all(|key| reached.contains(&(*key).into()))
    );
    participant.click("H").click("X").click("Delete").click("I");
    assert_eq!(participant.enter().answer("q"), "HI");
    assert_eq!(
        Participant::asked(BOX, "lines = 3").tab_order(),
        ["Continue"]
    );
}

#[test]
fn a_prompt_or_a_choice_that_only_looks_like_markdown_stays_as_it_is() {
    let mut participant = Participant::starting(
        "block = { questions = { name = 'q', prompt = '# of siblings', choices = ['1.', '> 5'] } }",
    );
    assert!(participant.sees("# of siblings"));
    assert_eq!(
        participant
            .click("> 5")
            .click("Continue")
            .answer("block1_q"),
        "> 5"
    );
}

#[test]
fn nothing_optional_forces_an_answer_and_skip_throws_no_items_away() {
    let mut items = Participant::asked(BOX, &format!("{ITEMS}, required = false"));
    items.type_keys("r").enter().type_keys("r");
    assert_eq!(items.tab_order(), ["Continue"]);
    assert_eq!(items.type_keys("y y y").tab_order(), ["Continue", "Skip"]);
    assert_eq!(
        items.type_keys("r").press(Named::Backspace).tab_order(),
        ["Continue", "Skip"]
    );

    // After the complaint the middle key ticks nothing, and moves the focus to Skip.
    let mut several = Participant::asked(BOX, &format!("{MULTIPLE}, required = false"));
    several.type_keys("r").enter().type_keys("y");
    assert_eq!(several.enter().answer("q_a"), "");
}

#[test]
fn a_click_on_continue_submits_items_that_were_marked_by_keys() {
    let mut participant = Participant::asked("", &format!("{ITEMS}, required = false"));
    participant.type_keys("2").enter().type_keys("3");
    assert_eq!(participant.click("Continue").answer("q_a q_b q_c"), "2,3,");
}

#[test]
fn skip_throws_no_long_text_away() {
    let mut participant = Participant::asked("", "lines = 3, required = false");
    assert_eq!(participant.tab_order(), ["Continue", "Skip"]);
    participant.click("Keyboard").click("H");
    assert_eq!(participant.tab_order(), ["Continue"]);
}

#[test]
fn an_exclusive_choice_is_never_ticked_along_with_another() {
    for (keys, stored) in [("1 2 3", "0,0,1"), ("3 1 2", "1,1,0"), ("1 3 3 2", "0,1,0")] {
        let mut participant = Participant::asked("", &format!("{MULTIPLE}, exclusive = 'c'"));
        let answer = participant.type_keys(keys).enter().answer("q_a q_b q_c");
        assert_eq!(answer, stored, "{keys}");
    }
}

#[test]
fn an_item_may_have_labels_of_its_own() {
    let items = "items = [{ name = 'a' }, { name = 'b', labels = ['Good', 'Poor'] }]";
    let participant =
        Participant::asked("", &format!("step = 5, labels = ['Low', 'High'], {items}"));
    let shown = ["a", "Low", "High", "b", "Good", "Poor"];
    assert_eq!(participant.texts()[1..7], shown);
}
