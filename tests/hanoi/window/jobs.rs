//! Three jobs that a new user does from the start screen, with no terminal and no text editor.

use super::driver::{App, Place, by_tab, colours, desk, wait_until};
use crate::support::rows;

fn create_study(app: &App, purpose: Place, name: &str) {
    app.click_and_look(desk::NEW_STUDY);
    app.click_and_look(purpose);
    app.type_text(name);
    app.keys("enter");
}

/// Gives the generated block in this row of the outline one problem.
fn shorten_block(app: &App, row: i16) {
    app.click_and_look(desk::in_outline(row));
    app.click_and_look(desk::SEARCH);
    app.type_text("number of problems");
    app.click_and_look(desk::FIRST_BOX);
    app.keys("ctrl+a 1");
}

fn save_and_leave(app: &App) {
    app.keys("ctrl+s");
    app.click_and_look(desk::BACK);
}

/// Leaves every page and solves every problem, and then goes back to the start screen.
fn play_to_the_end(app: &App) {
    while app.count_events("session_end") == 0 {
        let started = app.count_events("trial_start");
        if started > app.count_events("trial_end") {
            app.solve_trial(started);
            app.look();
        } else {
            app.keys("enter");
        }
    }
    app.keys(by_tab::EXPERIMENTER);
}

#[test]
#[ignore = "needs Xvfb"]
fn patients_and_controls_are_run_at_two_visits_and_a_wrong_group_is_corrected() {
    const TEST_BLOCK: i16 = 12;
    let mut app = App::without_study();
    app.open_start_screen();
    create_study(&app, desk::FOR_PATIENTS, "stroke");
    shorten_block(&app, TEST_BLOCK);
    save_and_leave(&app);

    let first_visit = |id: &str, age: &str| {
        let sessions = app.lab.sessions("").len();
        app.type_text(id);
        app.keys("enter"); // Nothing starts until a group has been chosen.
        app.click_and_look(desk::GROUP_PATIENT);
        app.keys("enter");
        app.type_text(age);
        app.keys("enter");
        assert_eq!(
            app.lab.sessions("").len(),
            sessions,
            "nothing is stored before consent"
        );
        app.keys("enter");
        app.keys("2 enter");
        play_to_the_end(&app);
    };
    let second_visit = |id: &str| {
        app.type_text(id);
        app.keys("enter");
        app.keys("enter"); // Confirm that this is the same person, at their second visit.
        wait_until("the second visit", || {
            app.session().display().to_string().contains("_v2_")
        });
        play_to_the_end(&app);
    };
    first_visit("p1", "71");
    second_visit("p1");
    first_visit("p2", "68");
    app.click_and_look(desk::SESSIONS_TAB);
    app.type_text("p2");
    app.keys("down");
    app.click_and_look(desk::CORRECT);
    app.keys(by_tab::CORRECT_TO_FIRST_GROUP);
    app.click_and_look(desk::RUN_TAB);
    second_visit("p2");

    app.click_and_look(desk::RESULTS_TAB);
    app.keys(by_tab::EXPORT_CSV);
    let summary = "stroke/data/stroke.results/csv/summary.csv";
    assert_eq!(
        app.wait_for_rows(
            summary,
            "participant_id visit group age hand problems_solved"
        ),
        [
            "p1,1,patient,71,Right,1",
            "p1,2,patient,,,1",
            "p2,1,control,68,Right,1",
            "p2,2,control,,,1"
        ]
    );
    let has_consent = |session| {
        rows(app.lab.path(session).join("events.csv"), "event").contains(&"consent".to_owned())
    };
    let consents = Vec::from_iter(
        app.lab
            .sessions("stroke/data/stroke")
            .into_iter()
            .map(has_consent),
    );
    assert_eq!(consents, [true, false, true, false]);
    app.lab.hanoi("verify stroke/data/stroke").ok();
}

/// tests/browser plays served studies in a browser. Here a student sits at the lecturer's computer.
#[test]
#[ignore = "needs Xvfb, and the right to make a network namespace"]
fn a_class_practical_goes_from_the_gallery_to_its_report() {
    const CONDITIONS: [i16; 2] = [9, 8];
    let mut app = App::without_study();
    app.open_in_namespace("--net", "ip link set lo up", "");
    create_study(&app, desk::FOR_TEACHING, "week3");
    for row in CONDITIONS {
        shorten_block(&app, row);
    }
    save_and_leave(&app);

    app.click_and_look(desk::RUN_ONLINE);
    app.keys("enter"); // Share on the local network.
    wait_until("the QR code", || {
        app.shows(colours::BLACK, desk::THROUGH_THE_QR_CODE)
    });
    app.click_and_look(desk::RUN_TAB);
    app.type_text("s1");
    app.keys("enter");
    play_to_the_end(&app);

    app.click_and_look(desk::RESULTS_TAB);
    wait_until("the main results", || {
        app.shows(colours::RESULT_BAR, desk::IN_A_TAB)
    });
    app.keys("enter"); // Make the report.
    let report = "week3/data/week3.results/report.html";
    wait_until("the report", || app.lab.path(report).exists());
    let report = app.lab.read(report);
    assert!(report.contains("solved 100.0% of their problems in the fewest moves"));
    assert!(report.contains("block “easier”") && report.contains("block “misleading”"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_wooden_towers_table_is_imported_and_one_persons_sheet_is_printed() {
    let mut app = App::without_study();
    let table = "Who;Age;Problem;Start;Goal;From;To;Time\n\
         W1;71;1;A;B;A;B;2\n\
         W2;66;1;AA;BB;A;C;2\n\
         W2;;1;;;A;C;3\n\
         W2;;1;;;A;B;4\n\
         W2;;1;;;C;B;23,4\n";
    app.lab.write("wood.csv", table.replace("C;B;23", "C;V;23"));
    app.open_start_screen();
    app.click_and_look(desk::IMPORT);
    app.type_text("wood.csv");
    for (column, meaning) in [(0, desk::MEANS_PARTICIPANT), (7, desk::MEANS_SECONDS)] {
        app.click_and_look(desk::imported_column(column));
        app.click_and_look(meaning);
    }
    // The slip is mended, and the columns keep what has been said of them.
    app.lab.write("wood.csv", table);
    app.click_and_look(desk::READ_AGAIN);
    assert!(
        app.lab.sessions("").is_empty(),
        "the preview stores nothing"
    );
    app.click_and_look(desk::IMPORT_NOW);
    wait_until("the sessions", || app.lab.sessions("").len() == 2);

    app.look();
    app.keys("enter"); // Close the dialog, behind which the Sessions tab is showing.
    app.type_text("w2");
    app.keys("down");
    let sheet = "wood/data/wood.results/sheets/W2_v1.html";
    // The button does nothing until the sheet is showing.
    wait_until("the sheet's page", || {
        app.click_and_look(desk::PRINT_SHEET);
        app.lab.path(sheet).exists()
    });
    let sheet = app.lab.read(sheet);
    assert!(sheet.contains("age 66") && !sheet.contains("W1"));
    // These are the moves, the minimum, the time and the violations.
    assert!(sheet.contains("<td>3</td><td>3</td><td>23.4</td><td>1</td>"));
}
