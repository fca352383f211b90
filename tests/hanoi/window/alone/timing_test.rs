//! Tests of `hanoi timing`, the command that measures whether a computer can time a study.

use crate::window::driver::{App, places};

#[test]
#[ignore = "needs Xvfb"]
fn timing_gives_a_verdict_and_a_missing_font_is_said_before_the_start() {
    let app = App::new(
        r#"[[block]]
           instructions = "\U00050000"
           trials = [{ disks = 1 }]"#,
    );
    app.run_to_end("timing")
        .ok()
        .says("fit to time a study")
        .says("Disk sync time")
        .says("Error of an injected key's time")
        .says("timed by a thread of their own");
    app.run_to_end("run s.toml --participant P1")
        .fails(1, "no font for some of the session's text");
    assert!(!app.has_data_folder());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_timing_test_drags_its_disk_wherever_the_pointer_is() {
    let mut app = App::without_study();
    app.open_without_looking("timing");
    app.wait_for_passing_board("A");
    app.point_at(places::PEG_A);
    app.wait_for_passing_board("C");
}
