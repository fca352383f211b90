//! Every option has the same size, and all are on the screen.

use super::drawn::{Display, bounds_of, draw};
use crate::player::testing::{Participant, WINDOW};

const LONG: &str = "Not at all difficult for me to do at any point during the task";

#[test]
fn options_have_one_size_whatever_their_number_labels_or_language() {
    let numbers: Vec<String> = (-10..=10).map(|point| point.to_string()).collect();
    let numbers: Vec<&str> = numbers.iter().map(String::as_str).collect();
    let words = ["a", "Donaudampfschiff", "c", "d", "e", "f", "g", "h", LONG];
    let cases = [
        (format!("choices = {:?}", &words[2..7]), &words[2..7]),
        (format!("choices = {:?}", &words[..5]), &words[..5]),
        (format!("choices = {:?}", &words[6..]), &words[6..]),
        (format!("choices = {:?}", &words[..8]), &words[..8]),
        (
            format!("type = 'multiple', choices = {:?}", &words[..5]),
            &words[..5],
        ),
        (format!("labels = {:?}", &words[..7]), &numbers[11..18]),
        (format!("labels = {:?}", &words[5..]), &numbers[11..15]),
        ("scale = [-10, 10]".to_owned(), &numbers[..]),
    ];
    for top in ["", "language = 'ar'\nappearance = { text_size = 1.5 }"] {
        for (keys, labels) in &cases {
            let participant = Participant::asked(top, keys);
            let buttons = draw(&Display::of(&participant), &participant).buttons_of(labels);
            for button in &buttons {
                assert!(
                    (button.width - buttons[0].width).abs() < 0.01,
                    "{keys}: {buttons:?}"
                );
                assert!(
                    (button.height - buttons[0].height).abs() < 0.01,
                    "{keys}: {buttons:?}"
                );
                assert!(button.height >= 44.0, "{keys}: {button:?}");
                assert!(
                    button.y + button.height < WINDOW.height - 100.0,
                    "{top} {keys}: {button:?}"
                );
            }
            let is_rightwards = buttons[0].x <= buttons[1].x;
            let is_leftwards = buttons[0].x >= buttons[1].x;
            assert!(
                if top.is_empty() {
                    is_rightwards
                } else {
                    is_leftwards
                },
                "{keys}"
            );
        }
    }
}

#[test]
fn a_long_label_leaves_the_other_end_its_room() {
    let keys = format!("labels = ['{LONG}', 'Extremely difficult']");
    let participant = Participant::asked("appearance = { text_size = 1.5 }", &keys);
    let low = bounds_of(&participant, LONG);
    let high = bounds_of(&participant, "Extremely difficult");
    assert!(low.x + low.width < WINDOW.width / 2.0, "{low:?}");
    assert!(high.height < 40.0, "it stays on one line: {high:?}");
}
