//! The start screen's buttons, with no display.

use super::library::Choice;
use super::{Start, Tab};
use crate::drive::simulate;
use crate::protocol::Setup;
use crate::ui::screen::Screen;
use crate::ui::testing::Display;

/// The view and the tab order are put together apart, and must not drift.
#[test]
fn each_button_that_tab_reaches_is_drawn_and_does_the_same_when_clicked() {
    let data = tempfile::tempdir().unwrap();
    let bishop = Choice::BuiltIn("bishop".into());
    simulate::run(&bishop.load().unwrap(), data.path(), 1, Some(1), || {}).unwrap();
    let choices = vec![bishop.clone(), Choice::BuiltIn("graded".into())];
    let mut start = Start::showing(bishop, choices, Some(data.path().to_owned()));
    let display = Display::new(&Setup::default());

    let own_buttons = [
        (Tab::Trials, "→"),
        (Tab::Sessions, "Replay"),
        (Tab::Results, "Excel"),
    ];
    for (tab, own) in own_buttons {
        start.tab = tab;
        let buttons = start.buttons();
        assert!(buttons.iter().any(|button| button.label == own), "{tab}");
        // The heading has the chosen study's name too.
        for button in buttons.iter().filter(|button| button.label != "bishop") {
            let clicked = display.draw(|kit| start.view(kit)).click(&button.label);
            assert_eq!(Some(clicked), button.action(true), "{tab}");
        }
    }
}
