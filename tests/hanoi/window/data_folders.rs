//! Tests that a study stays with one data folder, so that a returning participant is recognised.

use std::fs;

use super::driver::App;
use crate::support::run;

const STUDY: &str = "block = { instructions = '', trials.disks = 1 }";

#[test]
#[ignore = "needs Xvfb"]
fn a_folder_that_is_named_by_a_flag_lasts_for_one_run_but_its_people_are_not_forgotten() {
    let mut app = App::new(STUDY);
    app.open("run s.toml --participant P1 --station room-2");
    app.end_by_signal();
    assert_eq!(app.rows("summary.csv", "station"), ["room-2"]);
    app.open("run s.toml --participant P2 --data scratch");
    app.end_by_signal();

    app.open_start_screen();
    app.keys("p 3 enter");
    app.wait_for_sessions(2);
    app.end_by_signal();
    assert_eq!(app.lab.sessions("scratch").len(), 1);
    app.run_to_end("run s.toml --participant P2")
        .fails(2, "P2 has been run in")
        .says("scratch");

    app.open("--data scratch");
    app.keys("p 4 enter");
    app.end_by_signal();
    app.open_start_screen();
    app.keys("p 5 enter");
    app.wait_for_sessions(3);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_run_from_another_working_folder_stops_and_names_both_places() {
    let mut app = App::new(STUDY);
    app.open_session();
    app.end_by_signal();
    fs::create_dir(app.lab.path("other")).unwrap();
    for id in ["P1", "P2"] {
        let mut command = app
            .lab
            .hanoi_command(&format!("run ../s.toml --participant {id}"));
        run(command.current_dir(app.lab.path("other")))
            .fails(2, app.lab.path("data/s").to_str().unwrap())
            .says(app.lab.path("other/data/s").to_str().unwrap());
    }
    assert_eq!(app.lab.sessions("").len(), 1);

    // Another project whose study has the same name is not stopped by that check.
    app.lab.write("other/s.toml", STUDY);
    let mut command = app.lab.hanoi_command("run s.toml --participant P1");
    run(command.current_dir(app.lab.path("other"))).fails(1, "needs a display");
}
