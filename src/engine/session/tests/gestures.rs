//! Tests of the effects of presses, releases and keys.

use crate::base::time::Micros;
use crate::engine::measure::DataTable::{Moves, Trials};
use crate::engine::session::event::Method;
use crate::engine::session::{Input, Spot};
use crate::engine::tower::Peg::{self, A, B, C};
use crate::testing::{Script, drag_to, press};

const ATTEMPT_COLUMNS: &str = "disk from_peg to_peg outcome reason input state_after";

// The heights of disks in a tower of three, from 0 at the bottom.
const BOTTOM: Option<usize> = Some(0);
const MIDDLE: Option<usize> = Some(1);
const TOP: Option<usize> = Some(2);

fn three_disks(settings: &str) -> Script {
    Script::block(&format!("trials = [{{ disks = 3 }}]\n{settings}"))
}

fn click(script: &mut Script, peg: Peg) {
    let release = Input::Release {
        peg: Some(peg),
        dragged: false,
    };
    script.after(100, press(peg, None));
    script.after(50, release);
}

fn drag(script: &mut Script, press: Input, to: Peg) {
    script.after(100, press);
    script.after(100, drag_to(Some(to)));
}

fn touch(peg: Peg) -> Input {
    let spot = Spot::of_peg(peg);
    Input::Press { spot, touch: true }
}

#[test]
fn drag_click_keys_and_touch_each_move_a_disk() {
    let mut script = three_disks("");
    drag(&mut script, press(A, TOP), B);
    click(&mut script, A);
    click(&mut script, C);
    script.moves("BC");
    drag(&mut script, touch(A), B);
    assert_eq!(
        script.rows(Moves, ATTEMPT_COLUMNS),
        [
            "1,A,B,legal,,drag,BAA",
            "2,A,C,legal,,click,BCA",
            "1,B,C,legal,,keys,CCA",
            "3,A,B,legal,,touch,CCB"
        ]
    );
}

#[test]
fn both_violations_leave_the_board_and_the_counter_alone() {
    let mut script = three_disks("");
    drag(&mut script, press(A, BOTTOM), B);
    script.moves("AB AB");
    assert_eq!(
        script.rows(Moves, ATTEMPT_COLUMNS),
        [
            "3,A,,violation,covered_disk,click,AAA",
            "1,A,B,legal,,keys,BAA",
            "2,A,B,violation,larger_on_smaller,keys,BAA",
        ]
    );
    assert_eq!(script.session.trial().unwrap().counter(), 1);
}

#[test]
fn a_press_beside_a_covered_disk_or_with_pick_by_peg_takes_the_top_one() {
    let beside_the_middle_disk = Input::Press {
        spot: Spot {
            peg: A,
            level: MIDDLE,
            reaches: std::array::from_fn(|index| index + 1 >= 3),
        },
        touch: false,
    };
    let cases = [
        ("", beside_the_middle_disk),
        ("pick = 'peg'", press(A, BOTTOM)),
    ];
    for (settings, press) in cases {
        let mut script = three_disks(settings);
        drag(&mut script, press, C);
        assert_eq!(
            script.rows(Moves, ATTEMPT_COLUMNS),
            ["1,A,C,legal,,drag,CAA"]
        );
    }
}

#[test]
fn whatever_cuts_a_drag_short_puts_the_disk_back() {
    let cases = [
        (drag_to(None), "off_peg"),
        (drag_to(Some(A)), "same_peg"),
        (Input::Focus(false), "interrupted"),
        (Input::PointerLost, "interrupted"),
        (Input::Pause, "interrupted"),
        (Input::End, "interrupted"),
    ];
    for (interruption, reason) in cases {
        let mut script = three_disks("");
        script.after(100, press(A, None));
        script.after(100, interruption);
        script.after(100, drag_to(Some(B)));
        assert_eq!(
            script.rows(Moves, "outcome reason state_after"),
            [format!("cancelled,{reason},AAA")]
        );
        assert!(script.session.trial().unwrap().held.is_none());
    }
}

#[test]
fn a_press_that_is_cut_short_is_a_drag_if_the_mouse_had_moved_and_drags_are_allowed() {
    let cases = [
        ("", Input::DragBegan, "drag"),
        ("", Input::Tick, "click"),
        ("input = ['click']", Input::DragBegan, "click"),
    ];
    let cuts = [
        (100, Input::Focus(false)),
        (100, Input::PointerLost),
        (100, Input::Pause),
        (100, Input::End),
        (9000, Input::Tick),
    ];
    for (settings, movement, method) in cases {
        for (wait, cut) in cuts.clone() {
            let mut script = three_disks(&format!("time_limit_s = 5\n{settings}"));
            script.after(100, press(A, None));
            script.after(100, movement.clone());
            script.after(wait, cut);
            assert_eq!(
                script.rows(Moves, "reason input"),
                [format!("interrupted,{method}")]
            );
        }
    }
}

#[test]
fn a_key_during_a_drag_does_nothing() {
    let mut script = three_disks("");
    script.after(100, press(A, None));
    script.after(100, Input::PegKey(C));
    script.after(100, drag_to(Some(B)));
    assert_eq!(
        script.rows(Moves, ATTEMPT_COLUMNS),
        ["1,A,B,legal,,drag,BAA"]
    );
}

#[test]
fn only_the_allowed_input_moves_disks() {
    let attempts_with = |allowed: &str| {
        let mut script = three_disks(&format!("input = '{allowed}'"));
        drag(&mut script, press(A, None), B);
        click(&mut script, C);
        script.moves("AC");
        script.rows(Moves, "outcome input")
    };
    assert_eq!(attempts_with("keys"), ["legal,keys"]);
    assert_eq!(attempts_with("drag"), ["legal,drag", "cancelled,drag"]);
    assert_eq!(attempts_with("click"), ["legal,click"]);
}

#[test]
fn input_stamped_before_the_onset_is_ignored() {
    let mut script = Script::block("trials = [{ disks = 1 }, { disks = 1 }]");
    script.moves("AB");
    script.after(1000, Input::Continue);
    script.after(20, Input::Shown);
    let before_the_onset = Micros::ms(script.now - 1);
    script.session.handle(before_the_onset, Input::PegKey(A));
    assert!(script.session.trial().unwrap().held.is_none());
}

#[test]
fn a_stamp_just_before_the_last_move_is_still_a_move() {
    let mut script = three_disks("");
    script.moves("AB");
    script.after(-1, Input::PegKey(A));
    script.after(101, Input::PegKey(C));
    assert_eq!(
        script.rows(Moves, "outcome think_ms movement_ms"),
        ["legal,300,200", "legal,0,100"]
    );
}

#[test]
fn follow_mode_takes_only_the_cued_move() {
    let mut script = Script::block(
        "mode = 'follow'
         trials = [{ disks = 2 }]",
    );
    script.moves("AB AC AB CB");
    assert_eq!(
        script.rows(Moves, "outcome reason"),
        ["cancelled,not_cued", "legal,", "legal,", "legal,"]
    );
    assert_eq!(
        script.rows(Trials, "outcome solved optimal excess_moves"),
        ["solved,,,"]
    );
}

#[test]
fn a_demo_logs_each_step_and_stops_at_the_goal() {
    let mut script = Script::block(
        "mode = 'demo'
         trials = [{ disks = 2 }]",
    );
    for _ in 0..5 {
        script.after(100, Input::Step(Method::Click));
    }
    assert_eq!(script.rows(Moves, "from_peg to_peg"), ["A,C", "A,B", "C,B"]);
}
