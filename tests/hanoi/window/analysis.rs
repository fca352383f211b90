//! Tests of the reports and exports of sessions that were played in the window.

use super::driver::{App, by_tab, colours, desk, places, wait_until};
use crate::support::traces_of;

const ONE_TRIAL: &str = "block = { instructions = '', trials = { disks = 1 } }";

#[test]
#[ignore = "needs Xvfb"]
fn the_methods_give_the_size_at_which_a_disk_was_drawn() {
    let mut app = App::new(ONE_TRIAL);
    app.open_session();
    app.wait_for_board("A");
    // The goal's picture has a disk of this colour too, further up.
    let pixels = app.picture(places::THE_BOARD);
    let rows = pixels.chunks(places::SCREEN_WIDTH as usize);
    let in_row = |row: &[_]| row.iter().filter(|&&own| own == colours::DISKS[0]).count();
    let widths: Vec<usize> = rows.map(in_row).filter(|&width| width > 0).collect();
    let drawn_px = [*widths.iter().max().unwrap(), widths.len()];
    app.keys("1 2");
    app.keys("enter");
    app.close();

    app.lab.hanoi("report data --out report.html").ok();
    let page = app.lab.read("report.html");
    assert!(page.contains("The task was shown in 1024 × 600 pixels"));
    let (_, sizes) = page.split_once("The pieces were ").unwrap();
    let (width, rest) = sizes.split_once(" pixels wide and ").unwrap();
    let (height, _) = rest.split_once(" pixels high").unwrap();
    for (stated, drawn) in [width, height].into_iter().zip(drawn_px) {
        // The count of pixels misses the disk's outline, which has another colour.
        let error = stated.parse::<usize>().unwrap().abs_diff(drawn);
        assert!(error <= 4, "{stated} for {drawn} pixels");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_start_screen_exports_without_ids_and_keeps_the_key_apart() {
    let mut app = App::new(ONE_TRIAL);
    app.open("run s.toml --participant Quixote");
    app.keys("1 2");
    app.keys("enter");
    app.close();

    app.open_start_screen();
    app.click_and_look(desk::RESULTS_TAB);
    app.keys(by_tab::DEIDENTIFY);
    app.keys(by_tab::BACK_TO_EXPORT_WIDE);
    let table = "data/s.results/de-identified/wide/wide.csv";
    assert_eq!(app.wait_for_rows(table, "problems_solved_v1"), ["1"]);
    let results = app.lab.path("data/s.results");
    let traces = traces_of("Quixote", &results);
    assert_eq!(traces.len(), 1);
    assert!(traces[0].ends_with("private-key.csv"));
}

#[test]
#[ignore = "needs Xvfb"]
fn only_a_seed_from_the_command_line_can_give_the_codes_away() {
    let mut app = App::new(
        "seed = 42
         block = { fixation_ms = [1, 999], repeat = 4, trials.disks = 1 }",
    );
    let export = "export data --out open --deidentify key.csv";
    app.open("run s.toml --participant P1");
    app.end_by_signal();
    app.lab.hanoi(export).ok();

    app.open("run s.toml --participant P2 --seed 42");
    app.end_by_signal();
    app.lab.hanoi(export).fails(2, "could be traced");

    app.open_start_screen();
    app.click_and_look(desk::RESULTS_TAB);
    app.keys(by_tab::DEIDENTIFY);
    app.keys("tab enter"); // Confirms that the IDs are anonymous.
    app.keys("shift+tab");
    app.keys(by_tab::BACK_TO_EXPORT_WIDE);
    let table = "data/s.results/de-identified/wide/wide.csv";
    assert_eq!(app.wait_for_rows(table, "participant_id").len(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_start_screen_shows_the_main_results_and_a_sheet_that_can_be_printed() {
    let mut app = App::new(ONE_TRIAL);
    app.open("run s.toml --participant P1");
    app.keys("1 2");
    app.keys("enter");
    app.close();

    app.open_start_screen();
    assert!(!app.shows(colours::RESULT_BAR, desk::IN_A_TAB));
    app.click_and_look(desk::RESULTS_TAB);
    wait_until("the main results", || {
        app.shows(colours::RESULT_BAR, desk::IN_A_TAB)
    });

    app.click_and_look(desk::SESSIONS_TAB);
    app.keys("down");
    let sheet = "data/s.results/sheets/P1_v1.html";
    // The button does nothing until the sheet is showing.
    wait_until("the sheet's page", || {
        app.click_and_look(desk::PRINT_SHEET);
        app.lab.path(sheet).exists()
    });
    assert!(app.lab.read(sheet).contains("1 of 1 (100%)"));
}
