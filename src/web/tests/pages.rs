//! What the page shows and logs, apart from what the player's own tests cover.

use serde_json::json;

use super::SHORT;
use super::player::Player;
use super::site::Site;
use super::tab::{Tab, browser};
use crate::data::Stored;
use crate::engine::measure::DataTable;
use crate::study::templates;

const ONE_DISK: &str = "block = { instructions = [], trials.disks = 1 }";

fn flags(site: &Site) -> String {
    let stored = Stored::open_one(&site.only_session()).unwrap();
    stored.scores.quality_flags().join("; ")
}

#[test]
fn an_input_has_the_time_of_its_own_stamp_and_a_trial_that_of_its_first_frame() {
    let site = Site::new(ONE_DISK);
    let mut tab = Tab::open(&browser(1), "id=P1");
    tab.exchange(&site);
    tab.wait(600.0);
    tab.key("Enter");
    tab.exchange(&site);
    tab.browser.borrow_mut().now += 30.0;
    tab.wait(1000.0);
    tab.tell_after(80.0, json!({ "kind": "key", "key": "1" }));
    tab.wait(500.0);
    tab.tell_after(7.5, json!({ "kind": "key", "key": "2" }));
    tab.exchange(&site);
    assert_eq!(site.rows(DataTable::Trials, "onset_ms"), ["30.000"]);
    assert_eq!(
        site.rows(DataTable::Moves, "pickup_ms drop_ms"),
        ["920.000,1492.500"]
    );
    assert!(tab.rows().contains(",keys,browser,"));
}

#[test]
fn a_move_that_was_made_in_time_counts_although_it_arrives_after_the_deadline() {
    let site = Site::new("block = { instructions = [], time_limit_s = 2, trials.disks = 1 }");
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.key("1");
    tab.wait(1510.0);
    tab.tell_after(15.0, json!({ "kind": "key", "key": "2" }));
    tab.exchange(&site);
    assert_eq!(
        site.rows(DataTable::Trials, "outcome duration_ms"),
        ["solved,1995.000"]
    );
}

#[test]
fn hiding_the_tab_removes_the_board_and_is_measured() {
    let site = Site::new(ONE_DISK);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.set_visible(false);
    assert!(tab.stage.is_empty() && !tab.sees("Goal") && tab.announced.is_empty());
    tab.wait(3000.0);
    tab.set_visible(true);
    assert!(tab.stage.is_empty(), "the board waits for the participant");
    tab.press("Go on", &site);
    tab.key("1");
    tab.key("2");
    tab.exchange(&site);
    assert_eq!(
        site.rows(DataTable::Trials, "hidden_ms paused_ms"),
        ["3000.000,3600.000"]
    );
    assert!(flags(&site).contains("the tab was hidden during a trial 1 time"));
    let summary = site.rows(DataTable::Summary, "delivery browser device clock_step_ms");
    assert_eq!(summary, ["serve,Firefox 140,computer,0.020"]);
}

#[test]
fn a_sleep_pauses_the_trial_whether_or_not_the_clock_ran_on() {
    for counted in [0.0, 600_000.0] {
        let site = Site::new("block = { instructions = [], time_limit_s = 60, trials.disks = 1 }");
        let mut tab = Tab::start(&browser(1), "id=P1", &site);
        let now = tab.browser.borrow().now + 1000.0;
        let news = json!({ "kind": "tick" });
        tab.tell_exactly(&json!({ "now": now + counted, "date": now + 600_000.0, "news": news }));
        assert!(tab.sees("Paused"), "{counted}");
        assert!(tab.rows().contains(",wake,") && !tab.rows().contains(",trial_end,"));
    }
}

#[test]
fn a_participant_cannot_open_the_experimenters_page() {
    let site = Site::new(SHORT);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    let chord =
        json!({ "kind": "key", "key": "E", "code": "KeyE", "shift": true, "control_key": true });
    assert_eq!(tab.tell(chord)["is_used"], false);
    assert!(!tab.sees("experimenter") && !tab.stage.is_empty());
}

#[test]
fn a_small_window_holds_the_start_back_and_pauses_a_trial() {
    let site = Site::new(&format!("online.least_window = [800, 500]\n{SHORT}"));
    let resize = |tab: &mut Tab, width| {
        tab.tell(json!({ "kind": "resized", "width": width, "height": 600, "scale": 1 }));
    };
    let mut tab = Tab::open(&browser(1), "id=P1");
    tab.exchange(&site);
    resize(&mut tab, 799);
    tab.wait(600.0);
    tab.key("Enter");
    assert!(tab.sees("larger") && tab.requests.is_empty());
    resize(&mut tab, 800);
    tab.press("Start", &site);
    resize(&mut tab, 700);
    assert!(tab.sees("larger") && tab.stage.is_empty() && tab.rows().contains(",pause,"));
}

#[test]
fn a_device_that_the_study_does_not_take_is_told_which_to_use() {
    let site = Site::new(&format!("online.devices = ['tablet', 'phone']\n{SHORT}"));
    let mut tab = Tab::open(&browser(1), "id=P1");
    tab.exchange(&site);
    assert!(tab.sees("Please use: a tablet / a phone.") && tab.controls().is_empty());
}

#[test]
fn a_press_that_changes_nothing_does_not_scroll_back_to_the_answer() {
    let site = Site::new("block.questions = { name = 'q', scale = [0, 20] }");
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.wait(600.0);
    assert_eq!(tab.key("3")["reveal"], true);
    for phase in ["down", "up"] {
        let press = json!({
            "kind": "pointer", "phase": phase, "finger": 1, "x": 5, "y": 5, "is_on_control": false,
        });
        assert_eq!(tab.tell(press)["reveal"], false);
    }
    let arrow = tab.control_with("button main arrow").unwrap();
    for _ in 0..3 {
        let click = json!({ "kind": "click", "control": arrow });
        assert_eq!(tab.tell(click)["reveal"], false);
    }
}

#[test]
fn a_drag_during_which_the_phone_is_turned_is_no_move() {
    let site = Site::new(ONE_DISK);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    let finger = |phase, x| json!({ "kind": "pointer", "phase": phase, "finger": 1, "x": x, "y": 160, "is_on_control": false });
    tab.wait(600.0);
    tab.tell(finger("down", 170));
    tab.tell(finger("move", 512));
    tab.tell(json!({ "kind": "resized", "width": 600, "height": 1024, "scale": 1 }));
    tab.tell(finger("up", 512));
    tab.exchange(&site);
    assert_eq!(site.rows(DataTable::Moves, "outcome"), ["cancelled"]);
}

#[test]
fn a_sound_that_the_browser_holds_back_pauses_the_session_and_is_not_scored() {
    let site = Site::new("block = { instructions = [], probe.every_s = 1, trials.disks = 1 }");
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.tell(json!({ "kind": "sound", "is_running": false }));
    tab.wait(5000.0);
    assert!(tab.sees("The sound cannot be played"));
    tab.exchange(&site);
    assert_eq!(site.rows(DataTable::Probes, "outcome"), [""]);
    tab.tell(json!({ "kind": "sound", "is_running": true }));
    tab.press("Go on", &site);
    tab.press("Go on", &site);
    tab.wait(4000.0);
    assert!(tab.sounds_played > 0);
}

#[test]
fn a_typed_id_goes_into_the_link_and_an_unfit_one_can_be_typed_again() {
    let site = Site::new(&format!("id_pattern = 'P###'\n{SHORT}"));
    let mut tab = Tab::open(&browser(1), "id=%7B%7B%25PROLIFIC_PID%25%7D%7D&x=1");
    tab.exchange(&site);
    for id in ["P1", "p001"] {
        assert!(tab.sees("not an ID of this study"));
        tab.tell(json!({ "kind": "type", "text": id }));
        tab.press("Start", &site);
    }
    assert_eq!(tab.link, "x=1&id=P001");
    assert!(!tab.stage.is_empty());
}

#[test]
fn nothing_is_stored_of_somebody_who_declines() {
    let online = "online = { record = ['S'], declined_url = 'https://example.org/no/{S}' }";
    let site = Site::new(&format!("consent = 'Agree?'\n{online}\n{SHORT}"));
    let mut tab = Tab::open(&browser(1), "id=P1&s=a/b");
    tab.exchange(&site);
    tab.press("I do not agree", &site);
    tab.press("Return to the study's site", &site);
    assert_eq!(
        tab.left_for.as_deref(),
        Some("https://example.org/no/a%2Fb")
    );
    assert!(site.files().is_empty() && tab.browser.borrow().storage.is_empty());
    tab.press("Back", &site);
    assert!(tab.wants_reload);
    let mut tab = Tab::open(&tab.browser, "id=P1&s=a/b");
    tab.exchange(&site);
    tab.press("I agree", &site);
    assert_eq!(site.rows(DataTable::Summary, "link_S"), ["a/b"]);
}

#[test]
fn typed_text_stays_text_in_the_page() {
    let site = Site::new(&format!("consent = 'You are {{participant}}.'\n{SHORT}"));
    let mut tab = Tab::open(&browser(1), "id=a%3Cimg%20src=x%3E![](board:A)");
    tab.exchange(&site);
    assert!(
        tab.sees("You are a&lt;img src=x&gt;![](board:A)."),
        "{}",
        tab.html
    );
}

#[test]
fn a_trial_has_no_first_position_if_the_mouse_has_left_the_window() {
    for (phase, has_position) in [("move", true), ("leave", false)] {
        let site =
            Site::new("block = { instructions = [], record_pointer = true, trials.disks = 1 }");
        let mut tab = Tab::open(&browser(1), "id=P1");
        tab.exchange(&site);
        for phase in ["move", phase] {
            tab.tell(json!({ "kind": "pointer", "phase": phase, "x": 11, "y": 5, "is_on_control": false }));
        }
        tab.press("Start", &site);
        Player::new(1).finish(&mut tab, &site);
        let table = std::fs::read_to_string(site.only_session().join("pointer.csv")).unwrap();
        assert_eq!(table.contains(",12,6,0,"), has_position, "{table}");
    }
}

#[test]
fn the_demo_is_asked_for_by_its_whole_name_in_any_letter_case() {
    let free_play = Site::new(templates::DEFAULT.text);
    for (link, is_demo) in [("demo", true), ("Demo=2", true), ("demographics=1", false)] {
        let mut tab = Tab::open(&browser(1), link);
        tab.exchange(&free_play);
        tab.wait(600.0);
        assert_eq!(!tab.stage.is_empty(), is_demo, "{link}");
    }
}

#[test]
fn only_free_play_has_the_demo_and_needs_no_id() {
    let study = Site::new(SHORT);
    let mut tab = Tab::open(&browser(1), "demo=2");
    tab.exchange(&study);
    assert!(tab.sees("Participant ID") && tab.stage.is_empty());

    let free_play = Site::new(templates::DEFAULT.text);
    let mut tab = Tab::open(&browser(1), "demo=2");
    tab.exchange(&free_play);
    tab.wait(600.0);
    for _ in 0..3 {
        tab.key("x");
    }
    assert!(tab.sees("Solved in 3 moves.") && free_play.sessions().is_empty());

    let mut tab = Tab::open(&browser(1), "");
    Player::new(1).finish(&mut tab, &free_play);
    assert!(tab.sees("Problems solved: 1 of 1"));
    tab.press("Play again", &free_play);
    assert_eq!(tab.left_for.as_deref(), Some("?visit=2"));
    assert_eq!(free_play.admit("visit=2", 1).header.visit, 2);
}

#[test]
fn a_log_that_runs_faster_than_the_servers_clock_is_flagged() {
    let site = Site::new(SHORT);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    assert!(!flags(&site).contains("clock"));
    tab.wait(600_000.0);
    tab.key("1");
    tab.exchange(&site);
    assert!(
        flags(&site).contains("ahead of the server's"),
        "{}",
        flags(&site)
    );
}
