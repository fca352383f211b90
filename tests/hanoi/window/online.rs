//! Serves a study from the window, in a network namespace that nothing else can reach.

use std::fs;

use super::driver::{App, by_tab, colours, desk, wait_until};

/// How Linux writes the address of a socket that listens on port 8080.
const ON_LOOPBACK: &str = "0100007F:1F90";
const ON_EVERY_NETWORK: &str = "00000000:1F90";

fn listening(app: &App) -> Vec<String> {
    let sockets = fs::read_to_string(format!("/proc/{}/net/tcp", app.process_id())).unwrap();
    let rows = sockets.lines().skip(1);
    let addresses = rows.filter_map(|row| row.split_whitespace().nth(1));
    addresses.map(String::from).collect()
}

#[test]
#[ignore = "needs Xvfb, and the right to make a network namespace"]
fn a_study_is_served_to_this_computer_first_and_stays_online_during_a_lab_session() {
    let mut app = App::without_study();
    app.open_in_namespace("--net", "ip link set lo up", "");
    app.click_and_look(desk::RUN_ONLINE);
    wait_until("the server", || listening(&app) == [ON_LOOPBACK]);
    app.look();
    assert!(!app.shows(colours::BLACK, desk::THROUGH_THE_QR_CODE));

    app.keys("enter");
    wait_until("sharing", || listening(&app) == [ON_EVERY_NETWORK]);
    wait_until("the QR code", || {
        app.shows(colours::BLACK, desk::THROUGH_THE_QR_CODE)
    });

    app.click_and_look(desk::RUN_TAB);
    app.click_and_look(desk::PILOT);
    app.wait_for_sessions(1);
    assert_eq!(listening(&app), [ON_EVERY_NETWORK]);
    app.keys("escape");
    app.keys(by_tab::END_SESSION);
    app.wait_for_event("session_end");
    app.keys(by_tab::EXPERIMENTER);

    // The first request to close is only answered with a warning.
    app.ask_window_to_close();
    app.click_and_look(desk::ONLINE_TAB);
    assert_eq!(listening(&app), [ON_EVERY_NETWORK]);
    app.click_and_look(desk::STOP_SERVING);
    wait_until("the server to stop", || listening(&app).is_empty());
}
