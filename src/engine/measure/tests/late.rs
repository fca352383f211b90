//! Tests of which rows are flagged after the program has stalled.

use crate::base::time::Micros;
use crate::engine::measure::DataTable::{Answers, Moves, Pages, Probes, Summary, Trials};
use crate::engine::plan::{Binding, NamedKey};
use crate::engine::session::Input::{self, PegKey};
use crate::engine::session::Stamp;
use crate::engine::session::event::{Computer, DisplayServer, Monitor, StampSource};
use crate::engine::tower::Peg::{A, B, C};
use crate::testing::{Script, answer};

fn computer(refresh_hz: f64) -> Input {
    Input::Computer(Box::new(Computer {
        browser: None,
        system: Some("Windows 11".into()),
        display_server: Some(DisplayServer::Windows),
        monitor: Monitor {
            refresh_hz: Some(refresh_hz),
            monitor_width_mm: Some(527),
            monitor_height_mm: None,
            ..Monitor::default()
        },
    }))
}

/// Starts a session of one block that has these TOML keys, in a window that watches for stalls.
fn watched(keys: &str) -> Script {
    let mut script = Script::starting(&format!("[[block]]\n{keys}"));
    script.after(0, computer(59.95));
    script
}

/// Sends an input that was timed at the end of a stall of 400 ms.
fn after_stall(script: &mut Script, input: Input) {
    script.now += 400;
    let stamp = Stamp {
        time: Micros::ms(script.now),
        source: Some(StampSource::Window),
        late_by: Some(Micros::ms(400)),
    };
    script.session.handle(stamp, input);
}

#[test]
fn every_row_whose_times_count_from_a_late_one_is_flagged_and_no_other() {
    let mut script = watched("trials = [{ disks = 2 }, { disks = 1 }]");
    script.go_on().moves("AB").after(200, PegKey(B));
    after_stall(&mut script, PegKey(C));
    // The violation's latency counts from the late drop, and so does the legal latency of the move
    // after it.
    script.moves("AC AB CB").go_on().moves("AB");
    let flags = ["0,0", "1,400", "1,400", "1,400", "0,0", "0,0"];
    assert_eq!(script.rows(Moves, "maybe_late late_ms"), flags);
    assert_eq!(script.rows(Trials, "maybe_late"), ["1", "0"]);
    assert_eq!(script.rows(Summary, "late_times"), ["1"]);
    let flag = "times may be up to 400 ms late in trial 1 (attempts 2, 3, 4)".to_owned();
    assert!(script.scores().quality_flags().contains(&flag));
}

#[test]
fn a_time_out_is_flagged_if_a_move_may_have_come_before_it() {
    let mut script = watched("time_limit_s = 1\ntrials = { disks = 1 }");
    script.go_on().after(700, PegKey(A));
    after_stall(&mut script, PegKey(B));
    let columns = "outcome duration_ms maybe_late";
    assert_eq!(script.rows(Trials, columns), ["time_limit,1000,1"]);
}

#[test]
fn a_late_pulse_flags_each_trial_that_counts_from_it() {
    let mut script = watched("instructions = ''\nwait_for_scanner = true\ntrials = { disks = 1 }");
    after_stall(&mut script, Input::Pulse);
    script.after(20, Input::Shown).moves("AB");
    assert_eq!(script.rows(Trials, "scan_onset_ms maybe_late"), ["20,1"]);
    assert_eq!(script.rows(Moves, "maybe_late"), ["0"]);
}

#[test]
fn a_late_press_flags_the_page_that_it_ends_and_the_one_that_it_begins() {
    let mut script = watched(
        "instructions = ['One', 'Two']
         questions = [{ name = 'q' }, { name = 'r' }]",
    );
    script.after(900, Input::Continue);
    after_stall(&mut script, Input::Continue);
    script.after(900, answer("3")).after(900, answer("4"));
    assert_eq!(script.rows(Pages, "maybe_late"), ["0", "1"]);
    assert_eq!(script.rows(Answers, "maybe_late"), ["1", "0"]);
}

#[test]
fn a_pause_does_not_hide_that_a_page_or_a_question_began_late() {
    let mut script = watched("instructions = ['One', 'Two']\nquestions = { name = 'q' }");
    for input in [Input::Continue, Input::Continue] {
        after_stall(&mut script, input);
        script.after(100, Input::Pause).after(9000, Input::Unpause);
    }
    script.after(900, answer("3"));
    assert_eq!(script.rows(Answers, "maybe_late"), ["1"]);
}

#[test]
fn a_late_pulse_is_flagged_though_a_deadline_fell_in_the_same_stall() {
    let mut script = watched(
        "instructions = ''
         rest_s = 0.2
         trials = { disks = 1 }

         [[block]]
         instructions = ''
         wait_for_scanner = true
         trials = { disks = 1 }",
    );
    script.go_on().moves("AB").go_on();
    after_stall(&mut script, Input::Pulse);
    script.after(20, Input::Shown).moves("AB");
    assert_eq!(
        script.rows(Trials, "scan_onset_ms maybe_late"),
        [",0", "20,1"]
    );
}

#[test]
fn maybe_late_is_empty_where_no_window_watched_for_stalls() {
    let mut script = Script::block("trials = { disks = 1 }");
    script.moves("AB");
    assert_eq!(script.rows(Moves, "maybe_late late_ms"), [","]);
    assert_eq!(script.rows(Summary, "late_times display_server"), [","]);
}

#[test]
fn the_summary_has_the_last_computer_and_the_report_tells_of_a_change() {
    let flag = "resumed with a different operating system or monitor".to_owned();
    let mut script = watched("trials = { disks = 2 }");
    script.go_on().resume_after(1000).after(0, computer(59.95));
    // A window that fills neither of two monitors could be on either.
    let Input::Computer(mut unsure) = computer(59.95) else {
        unreachable!();
    };
    unsure.monitor = Monitor::default();
    script.after(0, Input::Computer(unsure));
    script.after(0, computer(59.95));
    assert!(!script.scores().quality_flags().contains(&flag));
    script.resume_after(1000).after(0, computer(144.0));
    assert!(script.scores().quality_flags().contains(&flag));
    let columns = "operating_system display_server refresh_hz monitor_width_mm monitor_height_mm";
    assert_eq!(
        script.rows(Summary, columns),
        ["Windows 11,windows,144,527,"]
    );
}

#[test]
fn a_time_that_may_be_wrong_by_more_than_a_tenth_is_in_no_score() {
    // The stall of 400 ms is a tenth of the first planning time, and a little more of the second.
    for (think_ms, planning, latency) in [(3600, "4000", "4200"), (3300, "", "")] {
        let mut script = watched("trials = { disks = 2 }");
        script.go_on().after(think_ms, Input::Tick);
        after_stall(&mut script, PegKey(A));
        script.after(200, PegKey(C)).moves("AB CB");
        assert_eq!(
            script.rows(Moves, "free_latency_ms"),
            [latency, "500", "500"]
        );
        assert_eq!(script.rows(Trials, "free_first_move_ms"), [planning]);
        assert_eq!(script.rows(Summary, "mean_first_move_ms"), [planning]);
        assert_eq!(
            script.rows(Trials, "first_move_ms"),
            [(think_ms + 400).to_string()]
        );
    }
}

#[test]
fn a_late_onset_or_drop_costs_only_the_times_that_count_from_it() {
    let mut script = watched("trials = { disks = 3 }");
    script.after(0, Input::Continue);
    after_stall(&mut script, Input::Shown);
    script.moves("AB AC").after(300, PegKey(B));
    after_stall(&mut script, PegKey(C));
    script.moves("AB CA CB AB");
    assert_eq!(
        script.rows(Moves, "free_latency_ms free_think_ms"),
        [",", "500,300", ",300", ",", "500,300", "500,300", "500,300"]
    );
    assert_eq!(
        script.rows(Summary, "time_per_move_ms mean_free_first_move_ms"),
        ["500,"]
    );
}

#[test]
fn a_late_count_or_response_stays_in_its_row_and_out_of_the_means() {
    let mut script = watched("trials = { disks = 1, mode = 'count' }");
    after_stall(script.go_on(), Input::Count(1));
    assert_eq!(script.rows(Trials, "count_ms"), ["400"]);
    assert_eq!(script.rows(Summary, "count_accuracy mean_count_ms"), ["1,"]);

    let mut script = watched(
        "probe = { every_s = 2, signal = 'flash', window_ms = 900 }\n trials = { disks = 1 }",
    );
    script
        .go_on()
        .after(2000, Input::Tick)
        .after(0, Input::Shown);
    after_stall(&mut script, Input::Key(Binding::Named(NamedKey::Space)));
    script.after(500, Input::Tick).moves("AB");
    assert_eq!(script.rows(Probes, "outcome latency_ms"), ["hit,400"]);
    assert_eq!(
        script.rows(Summary, "probe_hit_rate mean_probe_latency_ms"),
        ["1,"]
    );
}
