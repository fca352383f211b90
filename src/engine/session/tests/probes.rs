//! Tests of the second task's probes, and of keys that are only logged.

use crate::base::time::Micros;
use crate::engine::measure::DataTable::{Moves, Probes, Summary, Trials};
use crate::engine::plan::{Binding, NamedKey};
use crate::engine::session::Input;
use crate::engine::session::event::{RESUMED_WITHOUT_SOUND, SOUND_LOST, SOUND_RESTORED};
use crate::engine::tower::Peg::{A, B, C};
use crate::testing::{Script, drag_to, press};

const RESPONSE: Input = Input::Key(Binding::Named(NamedKey::Space));

/// Starts a trial with a flash every two seconds, each with a response window of one second.
fn with_probes(settings: &str) -> Script {
    Script::block(&format!(
        "probe = {{ every_s = 2, signal = 'flash', window_ms = 1000 }}
         trials = {{ disks = 2 }}
         {settings}"
    ))
}

/// Waits until the next signal is due, and shows it 10 ms later.
fn signal(script: &mut Script) -> &mut Script {
    while script.session.awaited().is_none() {
        let due = script.session.deadline().unwrap().as_ms() as i64;
        script.after(due - script.now, Input::Tick);
    }
    script.after(10, Input::Shown)
}

#[test]
fn a_press_within_the_window_of_the_frame_is_a_hit_and_any_other_a_false_alarm() {
    let mut script = with_probes("");
    script.after(2005, RESPONSE).after(5, Input::Shown);
    script.after(999, RESPONSE).after(0, RESPONSE);
    signal(&mut script).after(1000, RESPONSE);
    script.moves("AC");
    signal(&mut script).after(301, RESPONSE);
    script.moves("AB CB");
    assert_eq!(
        script.rows(
            Probes,
            "probe onset_ms outcome latency_ms response_ms state move_number"
        ),
        [
            ",,false_alarm,,2005,AA,0",
            "1,2010,hit,999,3009,AA,0",
            ",,false_alarm,,3009,AA,0",
            "2,4020,miss,,,AA,0",
            ",,false_alarm,,5020,AA,0",
            "3,6030,hit,301,6331,CA,1",
        ]
    );
    let counts = "probe_hits probe_misses probe_false_alarms";
    assert_eq!(script.rows(Trials, counts), ["2,1,3"]);
    assert_eq!(script.rows(Summary, counts), ["2,1,3"]);
    assert_eq!(
        script.rows(Summary, "probe_hit_rate mean_probe_latency_ms"),
        ["0.666667,650"]
    );
}

#[test]
fn neither_a_signal_nor_its_response_nor_its_miss_disturbs_a_disk_in_hand() {
    let mut script = with_probes("");
    script.after(100, press(A, None));
    signal(&mut script).after(300, RESPONSE);
    // The release is also the first input after the next signal has been missed.
    signal(&mut script).after(1500, drag_to(Some(C)));
    // This press is the first input after another signal has become due.
    script
        .after(600, press(A, None))
        .after(100, drag_to(Some(B)));
    assert_eq!(
        script.rows(Moves, "outcome pickup_ms drop_ms"),
        ["legal,100,5520", "legal,6120,6220"]
    );
    assert_eq!(
        script.rows(Probes, "outcome disk_in_hand"),
        ["hit,1", "miss,1"]
    );
}

#[test]
fn a_probe_that_the_trials_end_cuts_short_is_no_miss_and_its_late_response_is_kept() {
    let mut script = with_probes("");
    script.moves("AC AB");
    signal(&mut script).moves("CB");
    assert_eq!(
        script.session.probe_key(Micros::ms(3009)),
        Some(Binding::Named(NamedKey::Space))
    );
    assert_eq!(script.session.probe_key(Micros::ms(3010)), None);
    script.after(100, RESPONSE);
    assert!(script.events_of_trial().ends_with("trial_end key"));
    assert_eq!(script.rows(Probes, "probe outcome latency_ms"), ["1,,"]);
    assert_eq!(
        script.rows(Summary, "probe_hits probe_misses probe_hit_rate"),
        ["0,0,"]
    );
}

#[test]
fn a_window_that_ends_with_the_time_limit_is_whole_and_a_signal_never_shown_has_no_row() {
    let mut missed = with_probes("time_limit_s = 3.01");
    signal(&mut missed).after(5000, Input::Tick);
    assert_eq!(missed.events_of_trial(), "probe probe_miss trial_end");

    let mut unseen = with_probes("time_limit_s = 2.005");
    unseen.after(2000, Input::Tick).after(10, Input::Shown);
    assert_eq!(unseen.events_of_trial(), "trial_end");
}

#[test]
fn the_wait_begins_with_play_and_anew_after_a_pause_or_an_interruption() {
    let mut script = with_probes(
        "preview_s = 1
         interrupt = { after_move = 1, warning_ms = 3000, duration_s = 1 }",
    );
    signal(&mut script).after(90, Input::Pause);
    script.after(400, RESPONSE).after(500, Input::Unpause);
    signal(&mut script).moves("AC");
    script.after(4000, Input::Tick).go_on();
    signal(&mut script).resume_after(1000);
    assert_eq!(
        script.rows(Probes, "trial_ms outcome"),
        ["3010,", "6010,miss", "12520,"]
    );
}

#[test]
fn a_quick_hit_in_a_window_that_is_cut_short_enters_no_rate_and_no_mean() {
    let mut script = with_probes("");
    signal(&mut script).after(900, RESPONSE);
    assert_eq!(script.scores().settled_rows(Probes), 0);
    script.moves("AC AB");
    assert_eq!(script.scores().settled_rows(Probes), 1);
    signal(&mut script);
    signal(&mut script).after(200, RESPONSE).moves("CB");
    assert_eq!(
        script.rows(Probes, "outcome whole_window"),
        ["hit,1", "miss,1", "hit,0"]
    );
    let columns = "probe_hits probe_hit_rate mean_probe_latency_ms";
    assert_eq!(script.rows(Summary, columns), ["2,0.5,900"]);
}

#[test]
fn each_wait_is_drawn_anew_and_a_tone_is_asked_for_before_its_onset() {
    let mut script = Script::block("probe.every_s = [1, 3]\n trials = { disks = 2 }");
    for _ in 0..3 {
        signal(&mut script);
    }
    assert!(
        script
            .events_of_trial()
            .starts_with("sound probe probe_miss sound probe")
    );
    // A seed must give the same draws in every release.
    assert_eq!(
        script.rows(Probes, "signal wait_ms onset_ms"),
        ["tone,1076,1086", "tone,1143,2239", "tone,2372,4621"]
    );
}

#[test]
fn a_logged_key_changes_nothing() {
    let mut script = with_probes("");
    script.after(100, Input::PegKey(A));
    script.after(100, Input::Key(Binding::Character('x')));
    script.after(100, Input::PegKey(C));
    assert_eq!(script.events_of_trial(), "pickup key attempt");
}

#[test]
fn a_tone_is_not_scored_while_there_is_no_output_for_it() {
    let fault = |message: &str| Input::Fault(format!("{message}: the cause"));
    let mut script =
        Script::block("probe = { every_s = 2, window_ms = 1000 }\n trials = { disks = 2 }");
    signal(&mut script).after(1000, Input::Tick);
    signal(&mut script)
        .after(0, fault(SOUND_LOST))
        .after(1000, Input::Tick);
    signal(&mut script).after(300, RESPONSE);
    script.after(0, fault(SOUND_RESTORED));
    signal(&mut script)
        .after(300, RESPONSE)
        .after(700, Input::Pause);
    script
        .resume_after(1000)
        .after(0, fault(RESUMED_WITHOUT_SOUND))
        .go_on();
    signal(&mut script).after(1000, Input::Tick);
    script.moves("AC AB CB");
    assert_eq!(
        script.rows(Probes, "outcome whole_window latency_ms")[..5],
        ["miss,1,", ",0,", ",0,", "hit,1,300", ",0,"]
    );
    assert_eq!(
        script.rows(Summary, "probe_hits probe_misses probe_hit_rate"),
        ["1,1,0.5"]
    );
}
