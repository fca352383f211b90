//! Markers, sounds, the photodiode's patch and the scanner's key.

use std::time::Duration;

use crate::engine::measure::DataTable::{Moves, Probes, Trials};
use crate::engine::session::Screen;
use crate::engine::session::event::Event;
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

#[test]
fn a_tones_latency_window_and_marker_count_from_when_the_output_plays_it() {
    let settings = "probe = { every_s = 2, window_ms = 500 }";
    let mut participant = Participant::playing("", settings, 2);
    participant.host.state().sound_delay = Duration::from_millis(180);
    // The first press comes before the tone can be heard, and the second near its window's end.
    participant.wait(2100).press(Named::Space);
    participant.wait(570).press(Named::Space).wait(100);
    assert_eq!(
        participant.rows(Probes, "outcome onset_ms latency_ms onset_source"),
        ["false_alarm,,,", "hit,2180,490,sound_output"]
    );
    let at_onset = ("probe", HostTime(Duration::from_millis(2180)));
    assert!(participant.host.state().markers.contains(&at_onset));
    assert_eq!(participant.count_events("late_time"), 0);
}

#[test]
fn a_tone_that_the_output_never_begins_pauses_the_session_and_is_no_miss() {
    let mut participant = Participant::playing("", "probe = 1", 2);
    participant.host.state().is_sound_frozen = true;
    assert!(participant.wait(5000).sees("Go on without sound"));
    assert_eq!(participant.rows(Probes, "outcome onset_source"), [","]);
}

#[test]
fn a_response_to_a_tone_that_comes_just_after_the_last_move_leaves_the_result_showing() {
    let mut participant = Participant::playing("", "probe = 1", 1);
    participant.host.state().sound_delay = Duration::from_millis(30);
    participant.wait(1010).type_keys("1 2");
    participant.wait(400).press(Named::Space);
    assert_eq!(*participant.screen(), Screen::Result { until: None });
    assert_eq!(participant.count_events("key"), 1);
}

#[test]
fn each_sounds_onset_is_logged_and_delays_no_move() {
    let mut participant = Participant::playing("", "sounds.legal = true", 2);
    participant.host.state().sound_delay = Duration::from_millis(200);
    participant
        .wait(1000)
        .type_keys("1 3")
        .wait(50)
        .type_keys("1 2");
    assert_eq!(participant.rows(Moves, "drop_ms"), ["1000", "1050"]);
    let records = participant.wait(1500).session().records();
    let onsets = records.iter().filter_map(|record| match record.event {
        Event::SoundOnset(own) => {
            let asked_by = &records[own.sound_seq as usize - 1];
            Some((asked_by.event.name(), own.onset_ms.as_ms()))
        }
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(onsets),
        [("sound", 1200.0), ("sound", 1250.0)]
    );
}

#[test]
fn a_trial_a_flash_and_a_return_each_say_what_timed_their_onset() {
    let settings = "probe = { every_s = 1, signal = 'flash' }
                    interrupt = { after_move = 1, duration_s = 1 }";
    let mut participant = Participant::playing("", settings, 2);
    participant
        .wait(1100)
        .type_keys("1 3")
        .wait(1100)
        .type_keys("1 2 3 2");
    assert_eq!(participant.rows(Trials, "onset_source"), ["window"]);
    assert_eq!(participant.rows(Probes, "onset_source"), ["window"]);
    assert_eq!(
        participant.rows(Moves, "resumption_source"),
        ["", "window", ""]
    );
}
