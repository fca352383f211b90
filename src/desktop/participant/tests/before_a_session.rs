//! The ID and a pilot's banner, and the demo, which needs no session.

use std::time::Instant;

use crate::desktop::participant::demo::{self, Demo};
use crate::desktop::participant::frame::Frame;
use crate::desktop::participant::intake::{IntakePage, Message};
use crate::desktop::screen::Screen;
use crate::desktop::testing::Display;
use crate::desktop::widgets::{Action, Field, Look};
use crate::engine::plan::Setup;
use crate::engine::session::event::Origin;
use crate::engine::tower::Problem;

#[test]
fn the_id_page_shows_its_complaint_and_its_hint() {
    let display = Display::new(&Setup::default());
    let mut field = Field::new("007");
    field.complaint = Some("No.".into());
    let page = IntakePage::Id(field);
    let buttons = || page.buttons(&display.look.words, false);
    let drawn = || display.draw(|kit| page.view(kit, |id| Some(format!("Try P{id}")), buttons()));
    let shown = [
        "Participant ID",
        "Keyboard",
        "No.",
        "Try P007",
        "Start",
        "Close",
    ];
    assert_eq!(drawn().texts(), shown);
    assert_eq!(drawn().click("Start"), Action::Screen(Message::SubmitId));
}

#[test]
fn only_a_pilot_has_a_banner() {
    let display = Display::new(&Setup::default());
    let texts = |origin| {
        let drawn = display.draw(|kit| {
            Frame::new(origin).around(
                kit,
                IntakePage::Declined.view(
                    kit,
                    |_| None,
                    IntakePage::Declined.buttons(&display.look.words, false),
                ),
            )
        });
        drawn.texts()
    };
    let declined = "Thank you. Nothing has been stored.";
    let banner = "PILOT: this session does not count";
    assert_eq!(texts(Origin::Participant), [declined, "Back", "Close"]);
    assert_eq!(texts(Origin::Pilot), [declined, "Back", "Close", banner]);
}

#[test]
fn the_demo_plays_by_itself_steps_back_and_changes_its_disks() {
    let display = Display::new(&Setup::default());
    let now = Instant::now();
    let texts = |demo: &Demo| display.draw(|kit| demo.view(kit)).texts();
    let click = |demo: &mut Demo, label| {
        let Action::Screen(message) = display.draw(|kit| demo.view(kit)).click(label) else {
            panic!("`{label}` is not the demo's own");
        };
        demo.handle(message, now);
    };
    let mut demo = Demo::new(Problem::classic(3), Look::default());
    assert!(texts(&demo).contains(&"0 of 7".into()));

    click(&mut demo, "−");
    click(&mut demo, "Play by itself (P)");
    assert!(texts(&demo).contains(&"Stop (P)".into()));
    while let Some(due) = demo.wake() {
        demo.handle(demo::Message::Step, due);
    }
    assert!(texts(&demo).contains(&"Solved in 3 moves. That is the fewest possible.".into()));

    click(&mut demo, "Step back");
    assert!(texts(&demo).contains(&"2 of 3".into()));
}
