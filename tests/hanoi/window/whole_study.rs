//! Takes one study from its design to a participant's withdrawal, using the window and no text
//! editor.

use std::path::PathBuf;

use super::driver::{App, by_tab, desk, wait_until};
use crate::support::{rows, traces_of};

const STUDY: &str = "mine/data/mine";
const EXPORTED_SUMMARY: &str = "mine/data/mine.results/csv/summary.csv";

// These IDs hold letters that are not hexadecimal digits, so no checksum or UUID can contain one by
// chance.
const MISTYPED: &str = "pq0o1";
const MEANT: &str = "pq001";
const WITHDRAWN: &str = "pq002";

#[test]
#[ignore = "needs Xvfb"]
fn a_study_is_designed_piloted_run_corrected_and_withdrawn_from() {
    let mut app = App::without_study();
    app.open_start_screen();
    design(&app);

    app.click_and_look(desk::PILOT);
    take_part(&app, "pilot1");
    for id in [MISTYPED, WITHDRAWN] {
        app.type_text(id);
        app.keys("enter");
        take_part(&app, id);
    }
    let mut groups: Vec<String> = [MISTYPED, WITHDRAWN]
        .iter()
        .flat_map(|id| rows(session_of(&app, id).join("summary.csv"), "group"))
        .collect();
    groups.sort();
    assert_eq!(groups, ["left", "right"]);

    select_session(&app, MISTYPED);
    app.click_and_look(desk::CORRECT);
    app.type_text(MEANT);
    app.keys("enter");
    assert_eq!(exported_ids(&app), [MEANT, WITHDRAWN]);
    app.click_and_look(desk::RESULTS_TAB);
    app.keys(by_tab::EXPORT_WORKBOOK);
    // The report is made by the command, because the window would also open it in a browser.
    app.lab
        .hanoi(&format!("report {STUDY} --out {STUDY}.results/report.html"))
        .ok();
    for ending in ["csv", "html", "xlsx"] {
        wait_until(ending, || {
            let traces = traces_of(WITHDRAWN, &app.lab.path(format!("{STUDY}.results")));
            traces
                .iter()
                .any(|path| path.extension().is_some_and(|own| own == ending))
        });
    }

    select_session(&app, WITHDRAWN);
    app.click_and_look(desk::WITHDRAW);
    app.keys(by_tab::DELETE_THEIR_DATA);
    let record = app.wait_for_rows(&format!("{STUDY}/withdrawals.csv"), "origin sessions");
    assert_eq!(record, ["participant,1"]);
    app.look();
    // The lab's folder holds the data folder, and everything else that the program has written on
    // this computer.
    assert_eq!(
        traces_of(WITHDRAWN, &app.lab.path("")),
        Vec::<PathBuf>::new()
    );
    assert_eq!(exported_ids(&app), [MEANT]);
    app.lab.hanoi(&format!("verify {STUDY}")).ok();
}

/// Creates a study in the editor. This begins and ends on the start screen.
fn design(app: &App) {
    app.click_and_look(desk::NEW_STUDY);
    app.type_text("mine");
    app.keys("enter");

    // Of the three blocks that a new study has, only the first is kept, and made the test.
    for _ in 0..2 {
        app.click_and_look(desk::in_outline(desk::BLOCK + 1));
        app.click_and_look(desk::DELETE);
    }
    app.click_and_look(desk::in_outline(desk::BLOCK));
    app.type_text("block1");
    app.click_and_look(desk::PRACTICE);
    app.click_and_look(desk::in_outline(desk::TRIAL));
    app.click_and_look(desk::ADD_A_DISK);
    app.drag(desk::LARGEST_OF_THE_START, desk::PEG_B_OF_THE_START);
    app.look();
    app.drag(desk::SMALLEST_OF_THE_GOAL, desk::PEG_C_OF_THE_GOAL);
    app.look();

    // The parts are added from the bottom of the outline upwards, so that adding one does not move
    // the rows of those still to be added.
    let parts = [
        (desk::QUESTIONS_AFTER_IT, "mood"),
        (desk::STATEMENTS, "calm"),
        (desk::STATEMENTS, "alert"),
        (desk::GROUPS, "left"),
        (desk::GROUPS, "right"),
        (desk::CONSENT, "may we record your moves"),
    ];
    for (list, text) in parts {
        app.click_and_look(desk::add_to(list));
        app.type_text(text);
    }
    app.keys("ctrl+s");
    app.click_and_look(desk::BACK);
}

/// Plays a session from its first page until the start screen is back, and checks what was stored.
fn take_part(app: &App, id: &str) {
    app.keys("enter"); // Give consent.
    app.keys("enter"); // Leave the instructions.
    app.keys("1 3 1 2");
    app.keys("enter"); // Leave the trial's result.
    app.keys("3 enter");
    app.keys("5 enter");
    app.keys(by_tab::EXPERIMENTER); // Leave the last screen.

    let session = session_of(app, id);
    assert!(rows(session.join("events.csv"), "event").contains(&"consent".to_owned()));
    assert_eq!(
        rows(session.join("trials.csv"), "start goal outcome moves"),
        ["AAB,CBB,solved,2"]
    );
    assert_eq!(
        rows(
            session.join("summary.csv"),
            "block1_mood_calm block1_mood_alert status"
        ),
        ["3,5,completed"]
    );
}

fn session_of(app: &App, id: &str) -> PathBuf {
    let mut sessions = app.lab.sessions(STUDY).into_iter();
    let session =
        sessions.find(|folder| rows(folder.join("summary.csv"), "participant_id") == [id]);
    session.expect(id)
}

fn select_session(app: &App, id: &str) {
    app.click_and_look(desk::SESSIONS_TAB);
    app.type_text(id); // This replaces the text of the previous search.
    app.keys("down");
}

fn exported_ids(app: &App) -> Vec<String> {
    app.click_and_look(desk::RESULTS_TAB);
    app.keys(by_tab::EXPORT_CSV);
    app.wait_for_rows(EXPORTED_SUMMARY, "participant_id")
}
