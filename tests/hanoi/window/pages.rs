//! Tests of pages of text: each opens at its top, must be shown to its end, and leaves no pixels on
//! the next page.

use super::driver::places::{ABOVE_THE_RATING_SCALE, THROUGH_THE_ANSWERS, WHOLE_SCREEN};
use super::driver::{App, by_tab, colours};

/// Returns a text that is longer than one screen, and shorter than two.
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

    app.keys("space"); // The first press scrolls the text.
    assert!(app.picture(WHOLE_SCREEN) != top);

    app.keys("space"); // The second press goes on to the trial's text.
    app.assert_events_end_with("block_start");
    assert!(app.picture(WHOLE_SCREEN) == top);
}

#[test]
#[ignore = "needs Xvfb"]
fn no_stroke_of_a_prompt_stays_on_the_next_page() {
    // The letters j and f both reach outside the box that the font gives them.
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
    app.keys("tab enter"); // Press Back.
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
