//! Pages of text: each starts at its top, is read to its end, and leaves nothing behind.

use super::{FIRST_BUTTON, Seat};

fn long_text() -> String {
    String::from_iter((1..=15).map(|number| format!("Line {number}\n\n")))
}

#[test]
#[ignore = "needs Xvfb"]
fn a_long_text_opens_at_its_top_after_another() {
    let text = long_text();
    let mut seat = Seat::new(&format!(
        "[[block]]\ninstructions = {text:?}\ntrials = {{ disks = 1, instructions = {text:?} }}"
    ));
    let top = seat.open("run s.toml --participant P1").picture();
    assert!(seat.keys("space").picture() != top);
    assert!(seat.keys("space").events().ends_with("block_start"));
    assert!(seat.picture() == top);
}

#[test]
#[ignore = "needs Xvfb"]
fn consent_cannot_be_clicked_before_its_end_has_been_shown() {
    let mut seat = Seat::new(&format!(
        "consent = {:?}\nblock = {{ trials = {{ disks = 1 }} }}",
        long_text()
    ));
    seat.open("run s.toml --participant P1")
        .click(FIRST_BUTTON)
        .settle()
        .click(FIRST_BUTTON)
        .look();
    assert!(
        !seat.lab.path("data").exists(),
        "the first click scrolls, and the second is its echo"
    );
    seat.click(FIRST_BUTTON).await_event("consent", 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn no_stroke_of_a_prompt_stays_on_the_next_page() {
    // Both letters overhang their boxes.
    let prompts = [
        "Short".to_owned(),
        format!("j{}", "f".repeat(150)),
        "Short".to_owned(),
    ];
    let fields = ["a", "b", "c"].iter().zip(prompts);
    let fields = fields.map(|(name, prompt)| {
        format!("[[field]]\nname = '{name}'\ntype = 'rating'\nprompt = '{prompt}'\n")
    });
    let mut seat = Seat::new(&(String::from_iter(fields) + "[[block]]\ntrials = { disks = 1 }"));
    let above_the_scale = |seat: &mut Seat| seat.desktop.pixels((0, 80), (1024, 195));
    let clean = above_the_scale(seat.open("run s.toml --participant P1"));
    assert!(above_the_scale(seat.keys("1 enter")) != clean);
    assert!(above_the_scale(seat.keys("1 enter")) == clean);
}
