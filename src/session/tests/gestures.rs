//! What presses, releases and keys come to.

use crate::measure::DataTable::{Moves, Trials};
use crate::puzzle::Peg::{A, B, C};
use crate::session::{Input, Spot};
use crate::testing::{Script, drag_to, press};
use crate::time::Micros;

const ATTEMPT: &str = "disk from_peg to_peg outcome reason input state_after";

fn three_disks(settings: &str) -> Script {
    Script::block(&format!("trials = [{{ disks = 3 }}]\n{settings}"))
}

fn click(script: &mut Script, peg: crate::puzzle::Peg) {
    script.after(100, press(peg, None)).after(
        50,
        Input::Release {
            peg: Some(peg),
            dragged: false,
        },
    );
}

#[test]
fn drag_click_keys_and_touch_each_move_a_disk() {
    let mut script = three_disks("");
    script
        .after(100, press(A, Some(2)))
        .after(100, drag_to(Some(B)));
    [A, C].into_iter().for_each(|peg| click(&mut script, peg));
    script
        .moves("BC")
        .after(
            100,
            Input::Press {
                spot: Spot {
                    peg: A,
                    level: None,
                    reach: 1,
                },
                touch: true,
            },
        )
        .after(100, drag_to(Some(B)));
    assert_eq!(
        script.rows(Moves, ATTEMPT),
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
    script
        .after(100, press(A, Some(0)))
        .after(100, drag_to(Some(B)))
        .moves("AB AB");
    let expected = [
        "3,A,,violation,covered_disk,click,AAA",
        "1,A,B,legal,,keys,BAA",
        "2,A,B,violation,larger_on_smaller,keys,BAA",
    ];
    assert_eq!(script.rows(Moves, ATTEMPT), expected);
    assert_eq!(script.session.trial().unwrap().counter(), 1);
}

#[test]
fn a_press_beside_a_covered_disk_or_with_pick_by_peg_takes_the_top_one() {
    let beside = Input::Press {
        spot: Spot {
            peg: A,
            level: Some(1),
            reach: 3,
        },
        touch: false,
    };
    for (settings, press) in [("", beside), ("pick = 'peg'", press(A, Some(0)))] {
        assert_eq!(
            three_disks(settings)
                .after(100, press)
                .after(100, drag_to(Some(C)))
                .rows(Moves, ATTEMPT),
            ["1,A,C,legal,,drag,CAA"]
        );
    }
}

#[test]
fn whatever_cuts_a_drag_short_puts_the_disk_back() {
    let cuts = [
        (drag_to(None), "off_peg"),
        (drag_to(Some(A)), "same_peg"),
        (Input::Focus(false), "interrupted"),
        (Input::PointerLost, "interrupted"),
        (Input::Pause, "interrupted"),
        (Input::End, "interrupted"),
    ];
    for (cut, reason) in cuts {
        let mut script = three_disks("");
        script
            .after(100, press(A, None))
            .after(100, cut)
            .after(100, drag_to(Some(B)));
        assert_eq!(
            script.rows(Moves, "outcome reason state_after"),
            [format!("cancelled,{reason},AAA")]
        );
        assert!(script.session.trial().unwrap().held.is_none());
    }
}

#[test]
fn a_key_during_a_drag_does_nothing() {
    let mut script = three_disks("");
    script
        .after(100, press(A, None))
        .after(100, Input::PegKey(C))
        .after(100, drag_to(Some(B)));
    assert_eq!(script.rows(Moves, ATTEMPT), ["1,A,B,legal,,drag,BAA"]);
}

#[test]
fn only_the_allowed_input_moves_disks() {
    let tried = |input: &str| {
        let mut script = three_disks(&format!("input = '{input}'"));
        script
            .after(100, press(A, None))
            .after(100, drag_to(Some(B)));
        click(&mut script, C);
        script.moves("AC").rows(Moves, "outcome input")
    };
    assert_eq!(tried("keys"), ["legal,keys"]);
    assert_eq!(tried("drag"), ["legal,drag", "cancelled,drag"]);
    assert_eq!(tried("click"), ["legal,click"]);
}

#[test]
fn input_stamped_before_the_onset_is_ignored() {
    let mut script = Script::block("trials = [{ disks = 1 }, { disks = 1 }]");
    script
        .moves("AB")
        .after(1000, Input::Continue)
        .after(20, Input::Shown);
    script
        .session
        .handle(Micros::ms(script.now - 1), Input::PegKey(A));
    assert!(script.session.trial().unwrap().held.is_none());
}

#[test]
fn a_stamp_just_before_the_last_move_is_still_a_move() {
    let mut script = three_disks("");
    script
        .moves("AB")
        .after(-1, Input::PegKey(A))
        .after(101, Input::PegKey(C));
    assert_eq!(
        script.rows(Moves, "outcome think_ms movement_ms"),
        ["legal,300,200", "legal,0,100"]
    );
}

#[test]
fn follow_mode_takes_only_the_cued_move() {
    let mut script = Script::block("mode = 'follow'\ntrials = [{ disks = 2 }]");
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
    let mut script = Script::block("mode = 'demo'\ntrials = [{ disks = 2 }]");
    (0..5).for_each(|_| _ = script.after(100, Input::Step(crate::session::event::Method::Click)));
    assert_eq!(script.rows(Moves, "from_peg to_peg"), ["A,C", "A,B", "C,B"]);
}
