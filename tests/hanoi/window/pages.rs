//! Pages of text: each starts at its top, is read to its end, and leaves nothing behind.

use super::driver::places::{
    ABOVE_THE_RATING_SCALE, AGREE_BUTTON, THROUGH_THE_ANSWERS, WHOLE_SCREEN,
};
use super::driver::{App, by_tab, colours};

/// More than fits on the screen, and less than fits on two.
fn long_text() -> String {
    (1..=15)
        .map(|number| format!("Line {number}\n\n"))
        .collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_long_text_opens_at_its_top_after_another() {
    let text = long_text();
    let mut app = App::new(&format!(
        "[[block]]
         instructions = {text:?}
         trials = {{ disks = 1, instructions = {text:?} }}"
    ));
    app.open_session();
    let top = app.picture(WHOLE_SCREEN);

    app.keys("space"); // scrolls
    assert!(app.picture(WHOLE_SCREEN) != top);

    app.keys("space"); // goes on to the trial's text
    app.assert_events_end_with("block_start");
    assert!(app.picture(WHOLE_SCREEN) == top);
}

#[test]
#[ignore = "needs Xvfb"]
fn consent_cannot_be_clicked_before_its_end_has_been_shown() {
    let text = long_text();
    let mut app = App::new(&format!(
        "consent = {text:?}
         block = {{ trials = {{ disks = 1 }} }}"
    ));
    app.open_session();
    app.click(AGREE_BUTTON);
    app.wait_for_still_screen();
    app.click(AGREE_BUTTON);
    app.look();
    assert!(
        !app.has_data_folder(),
        "the first click scrolls, and the second comes too soon after it"
    );
    app.click(AGREE_BUTTON);
    app.wait_for_event("consent");
}

#[test]
#[ignore = "needs Xvfb"]
fn no_stroke_of_a_prompt_stays_on_the_next_page() {
    // Both letters overhang their boxes.
    let overhanging = format!("j{}", "f".repeat(150));
    let mut app = App::new(&format!(
        "[[field]]
         name = 'a'
         type = 'rating'
         prompt = 'Short'

         [[field]]
         name = 'b'
         type = 'rating'
         prompt = '{overhanging}'

         [[field]]
         name = 'c'
         type = 'rating'
         prompt = 'Short'

         [[block]]
         trials = {{ disks = 1 }}"
    ));
    app.open_session();
    let short_prompt = app.picture(ABOVE_THE_RATING_SCALE);
    app.keys("1 enter");
    assert!(app.picture(ABOVE_THE_RATING_SCALE) != short_prompt);
    app.keys("1 enter");
    assert!(app.picture(ABOVE_THE_RATING_SCALE) == short_prompt);
}

#[test]
#[ignore = "needs Xvfb"]
fn consent_that_was_declined_by_a_slip_can_still_be_given() {
    let mut app = App::new("consent = 'May we?'\nblock = { trials = { disks = 1 } }");
    app.open_session();
    app.keys(by_tab::DECLINE_CONSENT);
    app.keys("tab enter"); // Back
    assert!(!app.has_data_folder());
    app.keys("enter");
    app.wait_for_event("consent");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_changes_no_item_out_of_sight() {
    let items = ('a'..='l').map(|name| format!("{{ name = '{name}' }},"));
    let items: String = items.collect();
    let mut app = App::new(&format!(
        "block = {{ questions = {{ name = 'q', items = [{items}] }} }}"
    ));
    app.open_session();
    app.keys("2 pagedown pagedown");
    assert!(!app.shows(colours::CHOSEN_ANSWER, THROUGH_THE_ANSWERS));
    app.keys("1");
    assert!(app.shows(colours::CHOSEN_ANSWER, THROUGH_THE_ANSWERS));
}
