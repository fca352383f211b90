//! The painter shows all that a view holds, and keeps things in place as a screen changes.

use iced::Point;

use super::drawn::{Display, bounds_of, draw};
use crate::desktop::widgets::Action;
use crate::engine::session::Input;
use crate::player::input::{Named, Shortcut, Signal};
use crate::player::screens::Message;
use crate::player::testing::{Participant, buttons_of};
use crate::player::view::{ButtonAction, Edit};

/// Something that a participant does.
type Act = fn(&mut Participant) -> &mut Participant;

/// Somebody in front of each kind of screen, and each kind of question.
fn every_kind_of_screen() -> Vec<Participant> {
    let questions = [
        "type = 'text', required = false",
        "lines = 3",
        "min = 1, max = 9",
        "choices = ['a', 'b']",
        "type = 'multiple', choices = ['a', 'b']",
        "scale = [1, 3], labels = ['low', 'high']",
        "labels = ['low', 'middle', 'high']",
        "type = 'slider'",
        "scale = [1, 2], items = { name = 'a' }",
    ];
    let mut screens = Vec::new();
    for keys in questions {
        screens.extend([Participant::asked("", keys), Participant::asked("", keys)]);
        screens.last_mut().unwrap().click("Continue");
    }
    screens[0].click("Keyboard");
    let offers = "hints = true\ngive_up = true\nreset = true\nmove_feedback = 'on_request'";
    let trials: [(&str, Act); 8] = [
        (offers, |playing| playing.type_keys("1 2 f")),
        ("subgoal = true\nshow_time = true", |playing| playing),
        ("show_goal = 'on_request'", |playing| playing),
        ("show_goal = 'on_request'", |playing| playing.type_keys("v")),
        ("mode = 'count'", |counting| counting),
        ("", |playing| playing.type_keys("1 3 1 2 3 2")),
        ("", |playing| playing.press(Named::Escape)),
        ("", |playing| {
            playing.sense(&Signal::Shortcut(Shortcut::Experimenter))
        }),
    ];
    for (settings, act) in trials {
        screens.push(Participant::playing("", settings, 2));
        act(screens.last_mut().unwrap());
    }
    screens.push(Participant::previewing(
        "block = { instructions = ['one', 'two'] }",
    ));
    screens
}

#[test]
fn every_text_of_a_view_is_drawn_and_every_button_does_what_the_view_says() {
    for participant in every_kind_of_screen() {
        let texts = participant.texts();
        let display = Display::of(&participant);
        assert_eq!(draw(&display, &participant).texts(), texts);
        let view = participant.player.view();
        for (label, button) in buttons_of(&view, participant.player.styling(), true) {
            let is_unique = texts.iter().filter(|text| **text == label).count() == 1;
            // Testing every letter on the screen would be slow, and would show nothing more.
            if is_unique && !label.chars().all(char::is_uppercase) {
                let action = draw(&display, &participant).click(&label);
                assert_eq!(action, button.action(true).map(Action::from), "{label}");
            }
        }
    }
}

#[test]
fn a_slider_is_marked_where_it_is_pressed_and_is_mirrored_in_arabic() {
    for (top, at_a_quarter) in [("", "25"), ("language = 'ar'", "75")] {
        for is_touch in [false, true] {
            let mut participant = Participant::asked(top, "step = 5");
            let on_the_line = Point::new(304.0, bounds_of(&participant, "100").y - 22.0);
            let display = Display::of(&participant);
            let pressed = draw(&display, &participant).press_at(on_the_line, is_touch);
            let Some(Action::Screen(mark @ Message::Mark { .. })) = pressed else {
                panic!("the press gave {pressed:?}");
            };
            assert!(participant.act(ButtonAction::Send(mark)).sees(at_a_quarter));
            assert_eq!(participant.enter().answer("q"), at_a_quarter);
        }
    }
}

#[test]
fn a_button_that_asks_for_more_to_be_read_shows_an_arrow() {
    let mut participant = Participant::starting("block = { instructions = 'one' }");
    participant.has_shown_end = false;
    let display = Display::of(&participant);
    assert_eq!(
        draw(&display, &participant).click("↓"),
        Some(Action::ReadOn)
    );
}

#[test]
fn a_pages_buttons_keep_their_places() {
    let mut participant = Participant::starting(
        "block = { instructions = [{ text = 'one', audio = 'children/hooray.ogg' }, 'two'] }",
    );
    let place = bounds_of(&participant, "Continue");
    assert_eq!(bounds_of(participant.click("Continue"), "Continue"), place);
}

#[test]
fn the_buttons_beside_a_goal_stay_still_as_it_is_shown() {
    let settings = "subgoal = true\n show_goal = 'on_request'\n hints = true\n give_up = true";
    let mut participant = Participant::playing("", settings, 2);
    let hint = bounds_of(&participant, "Hint (H)");
    assert_eq!(bounds_of(participant.type_keys("v"), "Hint (H)"), hint);
}

#[test]
fn the_boards_of_a_counting_trial_stay_still() {
    let mut participant = Participant::playing("", "mode = 'count'\n advance_s = 1", 3);
    let start = bounds_of(&participant, "Start");
    participant.act(ButtonAction::Edit(Edit::Push('.'))).enter();
    assert_eq!(bounds_of(&participant, "Start"), start);
    assert!(participant.give(Input::Count(7)).sees("Done."));
    assert_eq!(bounds_of(&participant, "Start"), start);
}

#[test]
fn a_picture_that_is_missing_is_replaced_by_its_description() {
    // The test's display has no pictures, as a session that is resumed without them has none.
    let participant =
        Participant::starting("block = { instructions = '![A frog](children/frogs.svg)' }");
    let texts = draw(&Display::of(&participant), &participant).texts();
    assert_eq!(texts, ["A frog", "Continue", "Pause"]);
}
