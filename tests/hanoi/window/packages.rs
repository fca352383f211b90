//! Packages a study from the window, and collects sessions into it.

use super::driver::{App, desk, wait_until};

#[test]
#[ignore = "needs Xvfb"]
fn a_study_is_packaged_and_another_computers_sessions_are_collected() {
    let mut app = App::new("[[block]]\ntrials = { disks = 2 }");
    app.lab
        .hanoi("simulate s.toml --participants 3 --data stick")
        .ok();
    app.lab
        .hanoi("simulate s.toml --participants 1 --data first")
        .ok();
    // This puts the study on the start screen.
    app.lab.hanoi("collect first --into s.toml").ok();
    app.open_start_screen();
    app.click_and_look(desk::PACKAGE);
    app.keys("enter");
    wait_until("the archive", || app.lab.path("s.jzip").exists());
    app.look();
    app.keys("escape");

    app.click_and_look(desk::COLLECT);
    app.type_text("stick");
    app.keys("enter");
    app.wait_for_sessions(4);
}
