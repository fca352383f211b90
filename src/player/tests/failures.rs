//! What the player does when a session cannot be saved, or loses its sound.

use std::time::Duration;

use crate::base::time::Micros;
use crate::engine::measure::DataTable::{Moves, Probes, Trials};
use crate::engine::session::Input;
use crate::player::Reply;
use crate::player::host::{HostWindow, OtherFolder};
use crate::player::input::{Named, Shortcut, Signal};
use crate::player::testing::Participant;

const RESCUED: &str = "A copy of all the data is safe in the rescue folder.";

/// A session whose disk filled up just before its second move was finished.
fn unsaved() -> Participant {
    let mut participant = Participant::playing("", "", 2);
    participant.type_keys("1 3 1");
    participant.host.state().is_disk_full = true;
    participant.type_keys("2");
    participant
}

fn is_all_saved(participant: &Participant) -> bool {
    participant.host.state().records_saved == participant.session().records().len()
}

#[test]
fn each_input_is_saved_before_the_next() {
    let mut participant = Participant::playing("", "", 2);
    for key in ["1", "3", "1", "3"] {
        assert!(is_all_saved(participant.type_keys(key)));
    }
}

#[test]
fn a_failure_to_save_pauses_keeps_the_move_and_shows_the_participant_no_path() {
    let mut participant = unsaved();
    assert!(
        participant
            .events()
            .ends_with(&["attempt", "pause", "fault"])
    );
    assert!(participant.sees("The disk is full") && participant.sees(RESCUED));
    assert!(!participant.texts().concat().contains("secret-study"));
    assert!(participant.player.field().is_none());

    participant
        .press(Named::Escape)
        .type_keys("3 2")
        .click("Try again");
    assert!(participant.session().is_paused() && participant.sees(RESCUED));
    let in_copy = participant.host.state().records_in_rescue_copy;
    assert_eq!(in_copy, participant.session().records().len());

    participant.host.state().is_disk_full = false;
    assert!(participant.click("Try again").sees("Paused"));
    assert!(is_all_saved(&participant));
    assert_eq!(participant.rows(Moves, "to_peg"), ["C", "B"]);
    assert_eq!(participant.count_events("fault"), 1);
}

#[test]
fn the_wait_for_a_folder_that_hangs_counts_as_a_pause_and_not_towards_the_time_limit() {
    let mut participant = Participant::playing("", "time_limit_s = 5", 1);
    participant.wait(3500);
    participant.host.state().is_disk_full = true;
    participant.host.state().failure_delay = Duration::from_secs(2);
    participant.type_keys("1");
    participant.click("Use the rescue folder").click("Go on");
    participant.type_keys("1 2");
    assert_eq!(participant.rows(Trials, "outcome"), ["solved"]);
    let records = participant.session().records();
    let time_of = |name| {
        let record = records.iter().find(|record| record.event.name() == name);
        record.unwrap().time
    };
    assert_eq!(time_of("pause"), time_of("pickup"));
    assert_eq!(time_of("fault") - time_of("pause"), Micros::ms(2000));
}

#[test]
fn the_researcher_can_go_on_in_the_rescue_folder_or_in_a_typed_one() {
    let mut participant = unsaved();
    assert!(participant.click("Use the rescue folder").sees("Paused"));
    assert_eq!(participant.host.state().moved_to, Some(OtherFolder::Rescue));

    let mut participant = unsaved();
    participant.sense(&Signal::Shortcut(Shortcut::Experimenter));
    assert!(participant.texts().concat().contains("events.csv"));
    assert!(participant.click("Use that folder").sees("Paused"));
    let typed = OtherFolder::Typed("the rescue folder".into());
    assert_eq!(participant.host.state().moved_to, Some(typed));
    assert!(is_all_saved(&participant));
}

#[test]
fn an_unsaved_session_cannot_be_closed_but_is_rescued_if_the_program_must_end() {
    let mut participant = Participant::playing("", "", 1);
    participant.type_keys("1 2");
    participant.host.state().is_disk_full = true;
    participant.enter().sense(&Signal::CloseRequested);
    assert!(participant.session().is_over());
    assert_eq!(participant.exit, None);

    let host = participant.host.clone();
    assert_eq!(participant.player.close(host.moment(), &host), Ok(()));
    assert_eq!(host.state().moved_to, Some(OtherFolder::AnyRescue));
    assert!(is_all_saved(&participant));
    assert_eq!(
        participant.sense(&Signal::CloseRequested).exit,
        Some(Reply::Quit)
    );
}

#[test]
fn a_session_that_is_dropped_is_ended_and_saved() {
    let participant = Participant::playing("", "", 2);
    let host = participant.host.clone();
    drop(participant);
    let state = host.state();
    assert_eq!(state.markers.last().unwrap().0, "session_end");
    assert!(state.records_saved > state.markers.len());
}

#[test]
fn a_lost_sound_output_keeps_the_session_paused_until_it_is_back_or_done_without() {
    for remedy in ["Try again", "Go on without sound"] {
        let mut participant = Participant::starting("block = { instructions = ['one', 'two'] }");
        participant.host.state().sound_loss = Some("unplugged".into());
        participant.enter().give(Input::Unpause).click("Try again");
        assert!(participant.sees("Still no speaker"));

        participant.host.state().can_reopen_sound = true;
        participant.click(remedy).click("Go on");
        assert!(participant.sees("one"), "the unheard page was not left");
    }
}

#[test]
fn a_move_that_is_made_as_the_sound_goes_is_kept() {
    let mut participant = Participant::playing("", "", 2);
    participant.type_keys("1");
    participant.host.state().sound_loss = Some("unplugged".into());
    participant.type_keys("3");
    assert!(
        participant
            .events()
            .ends_with(&["fault", "attempt", "pause"])
    );
    assert_eq!(participant.rows(Moves, "outcome"), ["legal"]);
}

#[test]
fn a_tone_that_nobody_could_hear_is_not_a_miss() {
    let probe = "probe = { signal = 'tone', every_s = 1, window_ms = 500 }";
    for (is_lost, misses) in [(false, 1), (true, 0)] {
        let mut participant = Participant::playing("", probe, 2);
        participant.wait(1100);
        participant.host.state().sound_loss = is_lost.then(|| "unplugged".into());
        participant.wait(600);
        let outcomes = participant.rows(Probes, "outcome");
        assert_eq!(outcomes.iter().filter(|row| *row == "miss").count(), misses);
    }
}
