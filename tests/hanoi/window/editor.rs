//! Tests that the editor never loses work, and that its preview stores nothing.

use std::fs;

use super::driver::{App, by_tab, colours, desk, wait_until};
use crate::support::traces_of;

const STUDY: &str = "study = 'old' # a comment\n\n[[block]]\ntrials = [{ disks = 2 }]\n";

/// Opens the editor on `STUDY`. The field for the study's name has the focus, and its text is
/// selected.
fn editing() -> App {
    let mut app = App::new(STUDY);
    app.open("edit s.toml");
    app
}

fn wait_for_name(app: &App, name: &str) {
    let wanted = STUDY.replace("'old'", &format!("\"{name}\""));
    wait_until("the file to be saved", || app.lab.read("s.toml") == wanted);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_preview_plays_what_is_not_saved_and_stores_nothing() {
    let app = editing();
    app.click_and_look(desk::in_outline(desk::BLOCK));
    app.click_and_look(desk::in_outline(desk::TRIAL));
    app.click_and_look(desk::ADD_A_DISK);
    app.click(desk::PREVIEW);
    app.wait_for_board("AAA");
    app.look();
    app.keys("1 3");
    app.wait_for_board("CAA");
    app.keys("escape");

    assert_eq!(app.board(1), None);
    assert_eq!(app.lab.read("s.toml"), STUDY);
    assert!(!app.has_data_folder());
    assert!(app.lab.sessions("").is_empty());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_overview_warns_of_a_floor_until_the_block_is_made_practice() {
    let hard = "[[block]]\npuzzle = 'london'\ntrials = [{ start = 'RG/B/0', goal = 'B/R/G' }]\n";
    // No ball is red, so that anything red is the warning.
    let mut app = App::new(&format!(
        "appearance.ball_colours = ['blue', 'green', 'black']\n{hard}"
    ));
    app.open("edit s.toml");
    let shows_warning = || {
        let is_red = |&[red, green, _]: &[u8; 3]| red.saturating_sub(green) > 80;
        app.picture(desk::IN_A_TAB).iter().any(is_red)
    };
    assert!(!shows_warning());
    app.click(desk::OVERVIEW);
    wait_until("the warning", shows_warning);

    app.click_and_look(desk::FORM);
    app.click_and_look(desk::in_outline(desk::BLOCK));
    app.click_and_look(desk::PRACTICE);
    app.click_and_look(desk::OVERVIEW);
    assert!(!shows_warning());
}

#[test]
#[ignore = "needs Xvfb"]
fn unsaved_work_comes_back_after_a_kill_and_closing_asks_first() {
    let mut app = editing();
    app.type_text("precious");
    wait_until("a copy of the work", || {
        !traces_of("precious", &app.lab.path("config")).is_empty()
    });
    app.kill();
    assert_eq!(app.lab.read("s.toml"), STUDY);

    app.open("edit s.toml");
    app.ask_window_to_close();
    app.look();
    app.keys_without_looking("enter"); // Press Save.
    assert_eq!(app.wait_for_exit(), Some(0));
    wait_for_name(&app, "precious");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_outside_edit_is_kept_beside_the_version_that_is_saved() {
    let app = editing();
    app.type_text("mine");
    let theirs = STUDY.replace("old", "theirs");
    app.lab.write("s.toml", &theirs);
    app.keys("ctrl+s");
    assert_eq!(app.lab.read("s.toml"), theirs);

    app.keys(by_tab::KEEP_MINE);
    wait_for_name(&app, "mine");
    assert_eq!(app.lab.read("s.toml.aside-1"), theirs);
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_asks_first_if_the_study_has_data() {
    let mut app = App::new(STUDY);
    app.open_session();
    app.open("edit s.toml");
    let written = || {
        fs::metadata(app.lab.path("s.toml"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = written();
    app.keys("ctrl+s");
    assert_eq!(written(), before, "there was nothing to save");

    app.type_text("new");
    app.keys("ctrl+s");
    assert_eq!(app.lab.read("s.toml"), STUDY);
    app.keys("enter");
    wait_for_name(&app, "new");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_group_that_is_renamed_in_mid_study_keeps_its_participant() {
    let mut app = App::new(&format!("{STUDY}[[group]]\nname = 'control'\n"));
    app.open_session();
    app.open("edit s.toml");
    // The notice that the study has data is shown above the outline, and pushes the outline's rows
    // down.
    app.click_and_look(desk::in_outline(desk::GROUPS + 2));
    app.type_text("baseline");
    app.keys("ctrl+s");
    app.keys("enter");
    wait_until("the file to be saved", || {
        app.lab.read("s.toml").contains("baseline")
    });
    app.lab
        .hanoi("check s.toml")
        .ok()
        .says("Group baseline, formerly control");

    app.lab
        .write("s.toml", format!("{STUDY}[[group]]\nname = 'baseline'\n"));
    app.run_to_end("run s.toml --participant P2")
        .fails(2, "1 participant in the group `control`");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_live_preview_follows_a_page_as_it_is_typed() {
    let app = editing();
    app.click_and_look(desk::add_to(desk::CONSENT));
    for words in ["may we", " record all of your moves and their times"] {
        let before = app.picture(desk::LIVE_PREVIEW);
        app.type_text(words);
        app.keys("enter enter a");
        wait_until("the picture to change", || {
            app.picture(desk::LIVE_PREVIEW) != before
        });
    }
    assert_eq!(app.lab.read("s.toml"), STUDY);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_live_previews_balls_do_not_stay_where_the_last_board_had_them() {
    // The blocks have names, because the blinking cursor of an empty box would bring further frames.
    let mut app = App::new(
        "settings.puzzle = 'london'
         block = [{ name = 'a', trials = { start = 'RG/B/0', goal = 'RGB/0/0' } },
                  { name = 'b', trials = { start = 'B/G/R', goal = 'RGB/0/0' } }]",
    );
    app.open("edit s.toml");
    for (row, red_ball) in [
        (desk::BLOCK + 1, desk::FOOT_OF_THE_PREVIEWS_PEG_C),
        (desk::BLOCK, desk::FOOT_OF_THE_PREVIEWS_PEG_A),
    ] {
        app.click_and_look(desk::in_outline(row));
        wait_until("the red ball", || app.shows(colours::RED_BALL, red_ball));
    }
}
