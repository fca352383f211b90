//! Checks pointer.csv, regions.csv and the measures of a drag.

use crate::base::time::Micros;
use crate::engine::measure::DataTable::{Moves, Pointer, Regions, Summary};
use crate::engine::measure::{CsvStyle, Layout};
use crate::engine::session::event::{Delivery, Header, Position, Region};
use crate::engine::session::{Input, Observation, PointerState, Session, Spot};
use crate::engine::tower::Peg;
use crate::testing::{Script, answer, drag_to, noon, press};

const PATH: &str = "path_length_px path_deviation_px direction_changes";

fn traced(keys: &str) -> Script {
    Script::block(&format!(
        "record_pointer = true\n trials = {{ disks = 2 }}\n {keys}"
    ))
}

/// Moves the pointer to each place in turn, 10 ms apart.
fn point(script: &mut Script, is_pressed: bool, places: &[(i16, i16)]) {
    for &(x, y) in places {
        script.now += 10;
        let at = Position { x, y };
        observe(
            script,
            Observation::Pointer(PointerState { at, is_pressed }),
        );
    }
}

fn observe(script: &mut Script, observation: Observation) {
    script.session.observe(Micros::ms(script.now), observation);
}

#[test]
fn a_drag_is_measured_from_its_press_to_its_release() {
    let mut script = traced("");
    point(&mut script, false, &[(900, 0), (900, 0), (10, 100)]);
    point(&mut script, true, &[(10, 100)]);
    script.after(0, press(Peg::A, None));
    point(
        &mut script,
        true,
        &[(50, 70), (50, 60), (20, 100), (110, 100)],
    );
    point(&mut script, false, &[(110, 100), (0, 0)]);
    // The release is handled after the pointer has moved on.
    script
        .after(-10, drag_to(Some(Peg::B)))
        .after(50, Input::End);
    assert_eq!(script.rows(Moves, PATH), ["200,40,2"]);
    assert_eq!(script.rows(Moves, "pickup_ms drop_ms"), ["40,90"]);
    let rows = script
        .rows(Pointer, "trial attempt time_ms x y pressed")
        .join(" ");
    let expected = "1,1,10,900,0,0 1,1,30,10,100,0 1,1,40,10,100,1 1,1,50,50,70,1 1,1,60,50,60,1 \
                    1,1,70,20,100,1 1,1,80,110,100,1 1,1,90,110,100,0 1,2,100,0,0,0";
    assert_eq!(rows, expected);
}

#[test]
fn a_move_by_taps_or_keys_and_a_drag_that_is_cut_short_have_no_path() {
    let mut script = traced("");
    let touch = |peg| Input::Press {
        spot: Spot::of_peg(peg),
        touch: true,
    };
    let lift = Input::Release {
        peg: Some(Peg::A),
        dragged: false,
    };
    for (is_pressed, x, input) in [
        (true, 10, touch(Peg::A)),
        (false, 10, lift),
        (true, 99, touch(Peg::C)),
    ] {
        point(&mut script, is_pressed, &[(x, 0)]);
        script.after(0, input);
    }
    script.moves("CA").after(10, press(Peg::A, None));
    point(&mut script, true, &[(50, 0)]);
    script.after(10, Input::DragBegan);
    script.after(10, Input::Pause);
    assert_eq!(script.rows(Moves, "input"), ["touch", "keys", "drag"]);
    assert_eq!(script.rows(Moves, PATH), [",,"; 3]);
}

#[test]
fn positions_are_kept_only_while_a_traced_board_shows_and_each_showing_begins_with_one() {
    let mut script = Script::starting(
        "[[block]]
         interrupt = { after_move = 1, warning_ms = 0, questions = { name = 'q', type = 'text' } }
         trials = [{ disks = 2, record_pointer = true }, { disks = 1 }]",
    );
    point(&mut script, false, &[(1, 0), (2, 0)]);
    script.go_on().after(10, Input::Pause);
    point(&mut script, false, &[(3, 0), (4, 0)]);
    script
        .after(10, Input::Unpause)
        .moves("AC")
        .after(0, Input::Tick);
    point(&mut script, false, &[(5, 0), (6, 0)]);
    script.after(10, answer("secret")).go_on().moves("AB CB");
    point(&mut script, false, &[(7, 0)]);
    script.go_on();
    point(&mut script, false, &[(8, 0)]);
    script.moves("AB");
    assert_eq!(
        script.rows(Pointer, "trial time_ms x"),
        ["1,0,2", "1,40,4", "1,570,6"]
    );
}

#[test]
fn a_region_has_a_row_for_each_stay_and_a_resume_begins_a_new_one() {
    let mut script = traced("");
    let show = |script: &mut Script, disk_x| {
        let regions = [
            (Region::GOAL, [1, 2, 3, 4]),
            (Region::of_piece(1), [disk_x, 6, 7, 8]),
        ];
        observe(script, Observation::Regions(regions.into()));
    };
    show(&mut script, 5);
    script.moves("AC");
    show(&mut script, 50);
    script.moves("AB").resume_after(9000);
    show(&mut script, 50);
    script.go_on().moves("CB");
    let rows = script
        .rows(Regions, "region from_ms to_ms x y width height")
        .join(" ");
    let expected = "disk_1,0,500,5,6,7,8 goal,0,1000,1,2,3,4 disk_1,500,1000,50,6,7,8 \
                    goal,1000,1500,1,2,3,4 disk_1,1000,1500,50,6,7,8";
    assert_eq!(rows, expected);
}

#[test]
fn a_full_log_says_so_once_and_still_takes_every_move() {
    let started = traced("").session;
    let header = Header {
        delivery: Some(Delivery::Page),
        ..started.header().clone()
    };
    let session = Session::start(started.plan().clone(), header, noon());
    let mut script = Script { session, now: 0 };
    script.go_on();
    for _ in 0..120 {
        point(
            &mut script,
            false,
            &[(-30_000, -30_000), (30_000, 30_000)].repeat(1000),
        );
        script.session.log_trace(Micros::ms(script.now));
    }
    script.moves("AC AB CB");
    let scores = script.scores();
    assert_eq!(scores.faults.len(), 1);
    assert!((220_000..240_000).contains(&scores.settled_rows(Pointer)));
    assert_eq!(script.rows(Summary, "moves"), ["3"]);
}

#[test]
fn the_quick_way_of_writing_positions_quotes_and_marks_decimals_as_any_table_does() {
    let mut script = traced("");
    point(&mut script, false, &[(1, -2), (3, 4), (5, 6)]);
    script.after(0, Input::End);
    let semicolons = CsvStyle {
        delimiter: b';',
        has_decimal_comma: true,
    };
    for (id, start) in [
        ("P1", "P1;1;;1;1;20,000;3;4;0;0;"),
        ("=1", r#""'=1";"1";"";"1";"1";"20,000";"3";"#),
        ("a;b", r#""a;b";1;;1;1;20,000;3;4;0;0;"#),
    ] {
        let mut scores = script.scores();
        scores.header.participant_id = id.into();
        let mut lines = Vec::new();
        let layout = Layout::of(&scores.header);
        scores
            .write_lines(Pointer, 1..2, &layout, semicolons, &mut lines)
            .unwrap();
        let lines = String::from_utf8(lines).unwrap();
        assert!(
            lines.starts_with(start) && lines.lines().count() == 1,
            "{lines}"
        );
    }
}
