//! Consent, and its statements.

use crate::base::time::Micros;
use crate::desktop::participant::consent::{ConsentView, Message};
use crate::desktop::testing::Display;
use crate::desktop::widgets::Action;
use crate::engine::plan::{Page, Setup};
use crate::engine::session::ShownPage;

fn last_of(count: usize) -> ShownPage {
    ShownPage {
        page: Page::of("May we?"),
        index: count - 1,
        count,
        ..ShownPage::default()
    }
}

#[test]
fn consent_can_be_refused_at_once_but_given_only_after_reading() {
    let mut display = Display::new(&Setup::default());
    let view = ConsentView::new(&[]);
    for (has_shown_end, agreeing) in [
        (false, Action::ReadOn),
        (true, Action::Screen(Message::Agree)),
    ] {
        display.viewport.has_shown_end = has_shown_end;
        let drawn = || display.draw(|kit| view.view(kit, &last_of(1), Micros::ZERO));
        assert_eq!(drawn().click("I agree"), agreeing);
        assert_eq!(
            drawn().click("I do not agree"),
            Action::Screen(Message::Decline)
        );
    }
}

#[test]
fn it_can_be_given_only_with_every_statement_ticked_and_tab_leads_there() {
    let display = Display::new(&Setup::default());
    let mut view = ConsentView::new(&["One".into(), "Two".into()]);
    let reached = |view: &ConsentView| -> Vec<String> {
        let buttons = view.buttons(&last_of(2), Micros::ZERO, &display.look.words);
        let enabled = buttons
            .into_iter()
            .filter(|button| button.action(true).is_some());
        enabled.map(|button| button.label).collect()
    };
    let drawn = display.draw(|kit| view.view(kit, &last_of(2), Micros::ZERO));
    assert_eq!(drawn.click("Two"), Action::Screen(Message::Tick(1)));
    view.toggle(1);
    assert_eq!(reached(&view), ["One", "Two", "I do not agree", "Back"]);
    view.toggle(0);
    assert_eq!(
        reached(&view),
        ["One", "Two", "I agree", "I do not agree", "Back"]
    );
}
