//! Tests of markers as an EEG amplifier's trigger box receives them, of the photodiode patch, and
//! of a scanner's pulses.

use std::ffi::CString;
use std::fs::File;
use std::io::Read;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use super::driver::{App, KeyCode, by_tab};
use crate::support::Lab;

/// The keys for the three moves that solve two disks, with a violation after the first move.
pub const TRIAL_KEYS: &str = "1 3 1 3 1 2 3 2";
/// The marker codes that a trial played with `TRIAL_KEYS` sends, from its start to its end.
pub const TRIAL_CODES: [u8; 10] = [1, 4, 8, 4, 16, 4, 8, 4, 8, 2];

/// A pseudo-terminal that stands in for a serial trigger box. Dropping it unplugs the box.
struct TriggerBox {
    /// The path of the serial port that the program opens.
    port: CString,
    /// The other end of the pseudo-terminal, where the bytes that the program writes come out.
    receiver: File,
}

impl TriggerBox {
    fn plug_in() -> TriggerBox {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = openpt(flags).unwrap();
        grantpt(&terminal).unwrap();
        unlockpt(&terminal).unwrap();
        TriggerBox {
            port: ptsname(&terminal, Vec::new()).unwrap(),
            receiver: File::from(terminal),
        }
    }

    /// Asserts that the box receives these codes. The program also sends a zero when it opens the
    /// port, and a zero after each code.
    #[track_caller]
    fn assert_receives(&mut self, codes: &[u8]) {
        let mut expected = vec![0];
        expected.extend(codes.iter().flat_map(|&code| [code, 0]));
        let mut received = vec![0; expected.len()];
        self.receiver.read_exact(&mut received).unwrap();
        assert_eq!(received, expected);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_trigger_box_gets_each_code_and_its_loss_stops_nothing() {
    let mut trigger_box = TriggerBox::plug_in();
    let mut app = App::new(&format!(
        "markers = {{ serial = {:?} }}

         [[block]]
         trials = [{{ disks = 2 }}, {{ disks = 1 }}]",
        trigger_box.port
    ));
    app.open_session();
    app.keys("enter");
    app.keys(TRIAL_KEYS);
    app.wait_for_event("trial_end");
    trigger_box.assert_receives(&TRIAL_CODES);

    drop(trigger_box);
    app.keys("enter");
    app.keys("1 3");
    app.keys("escape");
    app.keys(by_tab::END_SESSION);
    app.close();

    // Trying again does not bring the box back, so the researcher goes on without it.
    app.open("resume data");
    app.keys("enter");
    app.keys(by_tab::GO_ON_WITHOUT_MARKERS);
    app.keys("enter");
    app.keys("3 2");
    app.keys("enter");
    app.close();
    assert_eq!(
        app.rows("summary.csv", "status problems_solved faults"),
        ["completed,2,2"]
    );
    assert!(app.event_details().contains("was lost"));
}

#[test]
#[ignore = "needs Xvfb"]
fn each_manipulation_sends_the_code_that_it_is_given() {
    let mut trigger_box = TriggerBox::plug_in();
    let mut app = App::new(&format!(
        "keys.log = 'x'
         markers.serial = {:?}

         [markers.codes]
         pickup = 0
         legal = 0
         feedback = 31
         points = 32
         subgoal_reached = 33
         reset = 34
         goal_shown = 35
         goal_hidden = 36
         interruption_warning = 37
         interruption_start = 38
         interruption_end = 39
         probe = 40
         probe_response = 41
         probe_miss = 42
         count = 43
         key = 44

         [[block]]
         instructions = ''
         advance_s = 0
         give_up = true

         [[block.trials]]
         disks = 2
         move_feedback = 'on_request'
         show_goal = 'on_request'
         subgoal = 'CA'
         points.subgoal = 1
         reset = true
         interrupt = {{ after_move = 2, warning_ms = 100, duration_s = 0.2 }}

         [[block.trials]]
         disks = 1
         mode = 'count'

         [[block.trials]]
         disks = 1
         probe = {{ every_s = 3, signal = 'flash', window_ms = 100 }}",
        trigger_box.port
    ));
    app.open_session();
    app.keys("x v v 1 3 f r 1 3");
    app.wait_for_event("interruption_end");
    app.look();
    app.keys("g");
    app.keys_without_looking("1 enter");
    app.wait_for_event("probe_miss");
    app.keys("space g");
    trigger_box.assert_receives(&[
        1, 44, 35, 36, 33, 32, 31, 34, 37, 38, 39, 2, 1, 43, 2, 1, 40, 42, 41, 2,
    ]);
}

#[test]
fn test_markers_reach_the_box_and_a_study_without_any_is_told_so() {
    let mut trigger_box = TriggerBox::plug_in();
    let lab = Lab::new();
    let trials = "block = { trials = { disks = 1 } }";
    let codes = "codes = { pickup = 0, violation = 0, trial_end = 99 }";
    let port = &trigger_box.port;
    lab.write(
        "s.toml",
        format!("markers = {{ serial = {port:?}, {codes} }}\n{trials}"),
    );
    lab.hanoi("markers s.toml")
        .ok()
        .says("Sent 1 (trial_start), 8 (legal), 99 (trial_end) to the trigger box");
    trigger_box.assert_receives(&[1, 8, 99]);

    lab.write("s.toml", format!("markers.serial = 'unplugged'\n{trials}"));
    lab.hanoi("markers s.toml")
        .fails(1, "cannot open the trigger box unplugged");
    lab.write("s.toml", trials);
    lab.hanoi("markers s.toml").fails(2, "sends no markers");
}

#[test]
#[ignore = "needs Xvfb and setxkbmap"]
fn a_button_box_keeps_its_middle_peg_under_a_german_layout() {
    let mut app = App::new(
        "keys = { pegs = ['b', 'y', 'r'], continue = 't' }
         block = { instructions = '', trials = { disks = 1 } }",
    );
    app.set_layout("de");
    app.open_session();
    app.wait_for_board("A");
    app.keys("b z"); // Z is the key that an American keyboard calls Y.
    app.wait_for_scored_trial();
    assert_eq!(app.rows("moves.csv", "from_peg to_peg"), ["A,B"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_block_waits_for_the_scanner_and_the_patch_flips_with_the_board() {
    let mut app = App::new(
        "markers = { photodiode = true }

         [[block]]
         wait_for_scanner = true
         trials = [{ disks = 1, mode = 'demo' }]",
    );
    app.open_session();
    app.keys("enter");
    app.keys("enter 1"); // Neither key is the scanner's key, which is 5.
    assert!(!app.is_photodiode_lit());

    app.keys("5");
    app.keys("5 5");
    app.wait_for_board("A");
    assert!(app.is_photodiode_lit());

    app.keys("1");
    app.wait_for_board("B");
    assert!(!app.is_photodiode_lit());
    app.assert_events_end_with(
        "pulse block_start onset trial_start piece_sizes pulse pulse attempt trial_end",
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_scanners_key_can_be_typed_until_the_scanner_runs() {
    let mut app = App::new(
        "field = { name = 'age', type = 'number' }

         [[block]]
         wait_for_scanner = true
         trials = { disks = 1 }
         questions = { name = 'n', type = 'number' }",
    );
    app.open_session();
    app.keys("2 5 enter"); // This 5 is a digit. Every later 5 is a scanner pulse.
    app.keys("enter");
    // The first pulse changes the screen. The second comes straight after it, and must still be
    // counted.
    app.keys("5 5");
    app.keys("1 2 5");
    app.keys("enter");
    app.keys("1 5 0 enter");
    assert_eq!(app.rows("summary.csv", "age block1_n"), ["25,10"]);
    assert_eq!(app.count_events("pulse"), 4);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_scanner_key_that_needs_shift_starts_the_block() {
    let mut app = App::new(
        "markers.scanner_key = '^'
         block = { wait_for_scanner = true, trials = { disks = 1 } }",
    );
    app.open_session();
    app.keys("enter");
    app.keys("6");
    assert_eq!(app.count_events("pulse"), 0);

    app.hold_key(KeyCode::SHIFT);
    app.keys("6");
    app.assert_events_end_with("pulse block_start onset trial_start");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pulse_before_the_first_run_does_not_answer_a_rating() {
    let mut app = App::new(
        "block = [
             { questions = { name = 'alert', scale = [1, 7] } },
             { wait_for_scanner = true, instructions = '', trials.disks = 1 },
         ]",
    );
    app.open_session();
    app.keys("5");
    app.keys("enter");
    assert_eq!(
        [app.count_events("pulse"), app.count_events("answer")],
        [1, 0]
    );
    app.keys("4 right enter");
    assert_eq!(app.rows("answers.csv", "value"), ["5"]);
}
