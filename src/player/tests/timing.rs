//! The times that the player gives a session: onsets, deadlines, stalls and the computer's sleep.

use std::time::Duration;

use crate::base::time::Micros;
use crate::engine::measure::DataTable::{Moves, Probes, Trials};
use crate::engine::session::event::Event;
use crate::engine::session::{Input, Screen};
use crate::player::host::{Clock, Sleep};
use crate::player::input::{Named, Signal};
use crate::player::testing::Participant;
use crate::player::time::HostTime;

/// The time of each event that has this name, in milliseconds.
fn times_of(participant: &Participant, name: &str) -> Vec<f64> {
    let records = participant.session().records().iter();
    let named = records.filter(|record| record.event.name() == name);
    named.map(|record| record.time.as_ms()).collect()
}

/// How late each time that has been marked as late may be, in milliseconds.
fn lateness(participant: &Participant) -> Vec<f64> {
    let records = participant.session().records().iter();
    let late = records.filter_map(|record| match record.event {
        Event::LateTime { by_ms } => Some(by_ms.as_ms()),
        _ => None,
    });
    late.collect()
}

/// Leaves the instructions of a trial, whose first frame then has to be shown by hand.
fn before_first_frame(settings: &str) -> Participant {
    let mut participant =
        Participant::starting(&format!("[[block]]\ntrials = {{ disks = 2 }}\n{settings}"));
    participant.shows_frames = false;
    participant.enter();
    participant
}

#[test]
fn a_trial_starts_when_its_first_frame_is_shown_and_takes_no_key_before_that() {
    let mut participant = before_first_frame("");
    assert!(participant.sees("Goal"), "the board is drawn first");
    participant.stall(20).type_keys("1 3");
    assert!(matches!(participant.screen(), Screen::Onset(_)));

    participant
        .stall(10)
        .show_frame()
        .wait(400)
        .type_keys("1 2");
    assert_eq!(times_of(&participant, "trial_start"), [30.0]);
    assert_eq!(participant.rows(Moves, "to_peg latency_ms"), ["B,400"]);
}

#[test]
fn a_pause_before_the_first_frame_starts_no_trial_behind_the_pause_page() {
    let mut participant = before_first_frame("");
    participant.press(Named::Escape).wait(700).show_frame();
    assert_eq!(participant.count_events("trial_start"), 0);
    participant.press(Named::Escape).stall(16).show_frame();
    assert_eq!(times_of(&participant, "trial_start"), [716.0]);
}

#[test]
fn a_time_limit_waits_for_input_that_is_still_on_its_way() {
    let mut participant = Participant::playing("", "time_limit_s = 1", 1);
    participant.type_keys("1").stall(1020);
    let settled = HostTime(Duration::from_millis(980));
    participant.sense(&Signal::Frame { settled });
    assert_eq!(*participant.screen(), Screen::Board);

    // The key went down at 990 ms, and reaches the player only now.
    participant.host.state().input_delay = Duration::from_millis(30);
    participant.type_keys("2");
    assert_eq!(
        participant.rows(Trials, "outcome duration_ms"),
        ["solved,990"]
    );
}

#[test]
fn a_time_limit_passes_in_a_hidden_window_that_draws_no_frame() {
    let mut participant = Participant::playing("", "time_limit_s = 1", 1);
    let settled = participant.stall(1030).host.now();
    participant.sense(&Signal::Overdue { settled });
    assert_eq!(
        participant.rows(Trials, "outcome duration_ms"),
        ["time_limit,1000"]
    );
    assert_eq!(lateness(&participant), [0.0; 0]);
}

#[test]
fn a_deadline_that_passes_during_a_stall_is_marked_as_late() {
    let mut participant = Participant::playing("", "time_limit_s = 1", 1);
    participant.stall(1400).type_keys("1");
    assert_eq!(
        participant.rows(Trials, "outcome duration_ms"),
        ["time_limit,1000"]
    );
    assert_eq!(lateness(&participant), [400.0, 400.0]);
}

#[test]
fn a_page_whose_first_frame_comes_after_a_stall_is_marked_as_late() {
    for (delay, late_by) in [(50, vec![]), (300, vec![300.0])] {
        let mut participant = Participant::starting("block = { instructions = ['one', 'two'] }");
        participant.shows_frames = false;
        participant.enter().stall(delay).show_frame();
        assert_eq!(lateness(&participant), late_by);
    }
}

#[test]
fn a_probe_begins_with_its_own_frame() {
    let probe = "probe = { signal = 'flash', every_s = 1, window_ms = 500 }";
    let mut participant = Participant::playing("", probe, 2);
    participant.shows_frames = false;
    participant.wait(1000);
    assert_eq!(participant.player.view().overlay.flash, Some(true));
    participant
        .stall(12)
        .show_frame()
        .wait(300)
        .press(Named::Space);
    assert_eq!(times_of(&participant, "probe"), [1012.0]);
    assert_eq!(participant.rows(Probes, "outcome latency_ms"), ["hit,300"]);
}

#[test]
fn a_sleep_pauses_the_session_and_is_left_out_whether_or_not_the_clock_counts_it() {
    for counted in [0, 600_000] {
        let mut participant = Participant::playing("", "", 1);
        participant.wait(2000).stall(counted);
        participant.host.state().sleep = Some(Sleep {
            length: Micros::ms(600_000),
            counted: Duration::from_millis(counted),
        });
        assert!(participant.type_keys("1").sees("Paused"));
        assert_eq!(times_of(&participant, "wake"), [2000.0]);

        participant.give(Input::Unpause).wait(500).type_keys("1 2");
        assert_eq!(participant.rows(Trials, "duration_ms"), ["2500"]);
    }
}

#[test]
fn the_time_that_a_trial_has_run_is_stored_each_second_but_not_in_a_pause() {
    let mut participant = Participant::playing("", "", 2);
    let running_until = |participant: &Participant| participant.host.state().running_until;
    assert_eq!(
        running_until(participant.wait(3500)),
        Some(Micros::ms(3000))
    );
    participant.press(Named::Escape).wait(5000);
    assert_eq!(running_until(&participant), Some(Micros::ms(3000)));
}

#[test]
fn the_window_and_the_pieces_are_described_once_while_they_stay_the_same() {
    let mut participant = Participant::playing("", "", 2);
    participant.type_keys("1 3 1 2 3 2");
    assert_eq!(participant.count_events("window"), 1);
    assert_eq!(participant.count_events("piece_sizes"), 1);
}
