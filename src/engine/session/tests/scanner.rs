//! Tests of blocks that start on a scanner's pulse.

use super::COMPLETED;
use crate::base::time::Micros;
use crate::engine::measure::DataTable::Trials;
use crate::engine::session::{Input, Screen};
use crate::testing::{Script, answer};

/// Whether the scanner's key, pressed this many milliseconds later, would be typed and not taken
/// for a pulse.
fn is_typed_after(script: &Script, milliseconds: i64) -> bool {
    let time = Micros::ms(script.now + milliseconds);
    script.session.may_type_scanner_key() && !script.session.is_scanning(time)
}

#[test]
fn a_scanner_block_waits_runs_for_its_time_and_rests() {
    let mut script = Script::block(
        "wait_for_scanner = true
         block_time_limit_s = 2
         rest_s = 5
         advance_s = 0.5
         repeat = 9
         trials = [{ disks = 1 }]",
    );
    script.moves("AB");
    assert_eq!(script.session.screen(), &Screen::Scanner);

    // A pulse during a pause starts nothing.
    script.after(0, Input::Pause);
    script.after(0, Input::Pulse);
    script.after(0, Input::Unpause);

    script.after(500, Input::Pulse).go_on();
    script.moves("AB");
    script.after(500, Input::Tick).go_on();
    script.after(100, Input::Pulse);
    script.after(5899, Input::Tick);
    assert!(matches!(script.session.screen(), Screen::Rest { .. }));
    script.after(1, Input::Tick);
    assert_eq!(script.session.screen(), COMPLETED);

    assert_eq!(
        script.rows(Trials, "outcome solved duration_ms"),
        ["solved,1,500", "unfinished,,1000"]
    );
    assert_eq!(
        script.rows(Trials, "onset_ms scan_onset_ms"),
        ["1000,0", "2000,1000"]
    );
}

#[test]
fn the_scanners_key_is_typed_into_an_answer_unless_the_scanner_is_running() {
    let mut script = Script::file(
        "field = { name = 'age', type = 'number' }

         [block]
         wait_for_scanner = true
         trials = { disks = 1 }
         questions = [{ name = 'n', type = 'number' }, { name = 'r' }]",
    );
    assert!(is_typed_after(&script, 0));

    script.after(0, answer("25")).go_on();
    assert!(
        !is_typed_after(&script, 0),
        "the block is waiting for a pulse"
    );

    script.after(0, Input::Pulse).go_on();
    script.moves("AB").go_on();
    script.after(2500, Input::Pulse);
    assert!(!is_typed_after(&script, 3000));
    assert!(!is_typed_after(&script, 6000));
    assert!(is_typed_after(&script, 9000));

    script.after(60_000, answer("5"));
    assert!(
        !is_typed_after(&script, 0),
        "the next run may begin during a rating"
    );
}

#[test]
fn a_pulse_is_no_answer_to_a_question_just_before_the_first_run() {
    for question in [
        "scale = [1, 7]",
        "choices = ['a', 'b']",
        "step = 5",
        "type = 'number'",
    ] {
        let script = Script::file(&format!(
            "block = [
                 {{ questions = {{ name = 'q', {question} }} }},
                 {{ wait_for_scanner = true, trials = {{ disks = 1 }} }},
             ]"
        ));
        assert_eq!(script.question(), "block1_q");
        assert!(!is_typed_after(&script, 0), "{question}");
    }
}
