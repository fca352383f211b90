//! Markers, sounds, the photodiode's patch and the scanner's key.

use std::time::Duration;

use crate::engine::session::Screen;
use crate::player::host::Clock;
use crate::player::input::{Named, Shortcut, Signal};
use crate::player::testing::Participant;
use crate::player::time::HostTime;

const SCANNER: &str = "markers = { scanner_key = '5' }";

fn is_reserved(participant: &Participant) -> bool {
    let reserved = participant.player.needs().reserved_key;
    reserved.is_some_and(|key| key.at(participant.host.now()).is_some())
}

#[test]
fn a_marker_has_the_time_of_its_event_and_a_failed_output_is_logged() {
    let mut participant = Participant::playing("", "time_limit_s = 1", 2);
    participant.host.state().marker_faults = vec!["the port was lost".into()];
    participant.stall(1030).type_keys("1");
    let at_the_limit = ("trial_end", HostTime(Duration::from_secs(1)));
    assert!(participant.host.state().markers.contains(&at_the_limit));
    assert_eq!(participant.answer("faults"), "1");
}

#[test]
fn speech_stops_with_its_page_and_starts_again_after_a_pause() {
    let mut participant = Participant::starting(
        "block = { instructions = [{ text = 'one', audio = 'children/hooray.ogg' }, 'two'] }",
    );
    participant.press(Named::Escape).press(Named::Escape);
    participant.click("Listen again").click("Continue");
    assert_eq!(
        participant.host.state().sounds,
        ["shown", "stop", "unpause", "replay", "stop"]
    );
}

#[test]
fn the_photodiodes_patch_is_lit_only_while_a_trial_is_in_view() {
    let mut participant = Participant::playing("markers = { photodiode = true }", "", 1);
    let is_lit = |participant: &Participant| {
        let overlay = participant.player.view().overlay;
        assert!(overlay.patch.is_some());
        overlay.is_patch_lit
    };
    assert!(is_lit(&participant));
    assert!(!is_lit(participant.press(Named::Escape)));
    assert!(is_lit(participant.press(Named::Escape)));
    assert!(!is_lit(participant.type_keys("1 2")));
}

#[test]
fn the_scanners_key_starts_a_block_and_never_chooses_an_answer() {
    let settings = "wait_for_scanner = true\nquestions = { name = 'q', scale = [1, 7] }";
    let mut participant = Participant::playing(SCANNER, settings, 1);
    assert_eq!(*participant.type_keys("5").screen(), Screen::Board);
    participant.type_keys("1 2").enter().wait(60_000);
    assert!(
        participant
            .type_keys("5")
            .enter()
            .sees("Please give an answer.")
    );
    assert_eq!(participant.count_events("pulse"), 2);
}

#[test]
fn the_scanners_key_can_be_typed_only_once_the_scanner_has_stopped() {
    let settings = "wait_for_scanner = true\nquestions = { name = 'q', type = 'number' }";
    let mut participant = Participant::playing(SCANNER, settings, 1);
    participant.type_keys("5 1 2").enter();
    assert!(is_reserved(participant.wait(7499)));
    assert!(!is_reserved(participant.wait(1)));
    assert_eq!(participant.type_keys("5").count_events("pulse"), 1);
}

#[test]
fn the_experimenter_can_type_the_scanners_key_in_a_note_while_nothing_is_scanned() {
    let mut participant = Participant::playing(SCANNER, "", 2);
    assert!(is_reserved(&participant));
    participant.sense(&Signal::Shortcut(Shortcut::Experimenter));
    assert!(!is_reserved(&participant));
}
