//! The screens that need no session: the ID, consent, and the demo.

use std::collections::BTreeMap;
use std::convert::identity;
use std::time::Duration;

use crate::engine::plan::Setup;
use crate::engine::session::event::Origin;
use crate::engine::session::{Consent, ConsentInput};
use crate::engine::tower::Problem;
use crate::player::Styling;
use crate::player::screens::consent::ConsentScreen;
use crate::player::screens::demo::{self, Demo};
use crate::player::screens::intake::{declined_view, id_view};
use crate::player::screens::pilot_banner;
use crate::player::testing::{FakeHost, buttons_of, texts_of};
use crate::player::time::HostTime;
use crate::player::view::{Button, ButtonAction, Field, View};
use crate::testing::{protocol, start};

fn english() -> Styling {
    Styling::new(&Setup::default(), BTreeMap::new())
}

fn texts<M: Clone>(view: &View<M>) -> Vec<String> {
    texts_of(view, &english(), true)
}

/// What the button with this label does.
fn action<M: Clone>(view: &View<M>, label: &str, has_shown_end: bool) -> Option<ButtonAction<M>> {
    let buttons = buttons_of(view, &english(), has_shown_end);
    let (_, button) = buttons.iter().find(|(words, _)| words == label).unwrap();
    button.action(has_shown_end)
}

fn consent(keys: &str) -> ConsentScreen {
    let study = protocol(&format!("{keys}\nblock = {{ trials = {{ disks = 1 }} }}")).unwrap();
    let session = start(&study, "P1");
    ConsentScreen::new(Consent::of(session.plan(), session.header().clone()).unwrap())
}

fn at(milliseconds: u64) -> HostTime {
    HostTime(Duration::from_millis(milliseconds))
}

#[test]
fn the_id_page_shows_its_complaint_and_its_hint() {
    let mut field = Field::new("007");
    field.complaint = Some("No.".into());
    let hint = Some("Try P007".into());
    let view = id_view(&field, hint, "submit", Some("close"), &english());
    assert_eq!(
        texts(&view),
        [
            "Participant ID",
            "Keyboard",
            "No.",
            "Try P007",
            "Start",
            "Close"
        ]
    );
    assert_eq!(
        action(&view, "Start", true),
        Some(ButtonAction::Send("submit"))
    );
}

#[test]
fn only_a_pilot_has_a_banner() {
    let shown = |origin| {
        let view = declined_view((), Some(Button::new("Close", ())), &english());
        texts(&view.with_banner(pilot_banner(origin, "")))
    };
    let declined = "Thank you. Nothing has been stored.";
    let banner = "PILOT: this session does not count";
    assert_eq!(shown(Origin::Participant), [declined, "Back", "Close"]);
    assert_eq!(shown(Origin::Pilot), [declined, "Back", "Close", banner]);
}

#[test]
fn consent_can_be_refused_at_once_but_given_only_after_reading() {
    let view = consent("consent = 'May we?'").view(&english(), identity);
    let send = |input| Some(ButtonAction::Send(input));
    assert_eq!(action(&view, "I agree", false), Some(ButtonAction::ReadOn));
    assert_eq!(action(&view, "I agree", true), send(ConsentInput::Agree));
    assert_eq!(
        action(&view, "I do not agree", false),
        send(ConsentInput::Decline)
    );
}

#[test]
fn consent_can_be_given_only_with_every_statement_ticked_and_tab_leads_there() {
    let mut screen = consent("consent = ['one', 'two']\nconsent_items = ['One', 'Two']");
    let mut reached_after = |input| -> Vec<String> {
        screen.update(input, at(0), &mut FakeHost::default());
        let buttons = screen.view(&english(), identity).tab_order.into_iter();
        let enabled = buttons.filter(|button| button.action(true).is_some());
        enabled.map(|button| button.label).collect()
    };
    let unticked = ["One", "Two", "I do not agree", "Back"];
    assert_eq!(reached_after(ConsentInput::Continue), unticked);
    assert_eq!(reached_after(ConsentInput::Toggle(1)), unticked);
    assert_eq!(
        reached_after(ConsentInput::Toggle(0)),
        ["One", "Two", "I agree", "I do not agree", "Back"]
    );
}

#[test]
fn the_time_and_the_sound_of_consent_begin_with_its_first_frame() {
    let mut screen =
        consent("consent = { text = 'one', min_s = 2, audio = 'children/hooray.ogg' }");
    let mut host = FakeHost::default();
    assert_eq!(screen.needs().wake, Some(HostTime::AT_ONCE));

    screen.update(ConsentInput::Wait, at(5000), &mut host);
    assert_eq!(screen.needs().wake, Some(at(7000)));
    screen.update(ConsentInput::Agree, at(6999), &mut host);
    assert!(screen.consent().agreement().is_none());
    assert_eq!(host.state().sounds, ["shown"]);

    screen.update(ConsentInput::Agree, at(7000), &mut host);
    assert!(screen.consent().agreement().is_some());
    assert_eq!(host.state().sounds, ["shown", "stop"]);
}

#[test]
fn the_demo_plays_by_itself_steps_back_and_changes_its_disks() {
    let sees = |demo: &Demo, words: &str| texts(&demo.view(&english())).contains(&words.into());
    let click = |demo: &mut Demo, label| {
        let Some(ButtonAction::Send(message)) = action(&demo.view(&english()), label, true) else {
            panic!("`{label}` sends no message");
        };
        demo.update(message, at(0));
    };
    let mut demo = Demo::new(Problem::classic(3));
    assert!(sees(&demo, "0 of 7"));

    click(&mut demo, "Fewer disks (−)");
    click(&mut demo, "Play by itself (P)");
    assert!(sees(&demo, "Stop (P)"));
    while let Some(due) = demo.needs().wake {
        demo.update(demo::Message::Step, due);
    }
    assert!(sees(
        &demo,
        "Solved in 3 moves. That is the fewest possible."
    ));

    click(&mut demo, "Step back");
    assert!(sees(&demo, "2 of 3"));
}
