//! No row is lost or doubled, whatever fails and whenever it does.

use std::fs::{self, File};
use std::io::Write;

use serde_json::json;

use super::player::Player;
use super::site::{Answers, Site};
use super::tab::{Tab, browser};
use super::{EVERYTHING, SHORT};
use crate::data::Manifest;
use crate::engine::measure::DataTable;

/// Asserts that the server's log has exactly the rows that the browser logged, apart from the first,
/// in which only the server names the group.
#[track_caller]
fn assert_all_stored(site: &Site, tab: &Tab) {
    let stored = fs::read_to_string(site.only_session().join("events.csv")).unwrap();
    let logged = tab.rows();
    assert_eq!(
        Vec::from_iter(stored.lines().skip(2)),
        Vec::from_iter(logged.lines().skip(1))
    );
    site.verify();
}

/// Answers the oldest request, or loses it or its answer.
fn carry(tab: &mut Tab, site: &Site, player: &mut Player) {
    let Some((id, path, body)) = tab.requests.pop_front() else {
        return;
    };
    let answer = (!player.one_in(5))
        .then(|| site.answer(&path, &body))
        .flatten();
    let answer = answer.filter(|_| !player.one_in(5));
    // A proxy answers with a page of its own while the server is away.
    tab.reply(
        id,
        answer.or(player.one_in(2).then(|| "<h1>502</h1>".into())),
    );
}

/// Restarts the server. A power cut may have left half a row that was never acknowledged.
fn kill(site: &mut Site, text: &str, player: &mut Player) {
    for session in site.sessions().into_iter().filter(|_| player.one_in(2)) {
        if !session.join("summary.csv").exists() {
            let log = File::options()
                .append(true)
                .open(session.join("events.csv"));
            log.unwrap().write_all(b"99,1234.5").unwrap();
        }
    }
    site.restart(text);
}

/// Opens a second tab, which takes the session over while the first is still being played in.
fn take_over(old: &mut Tab, site: &Site, player: &mut Player) -> Tab {
    let mut new = Tab::open(&old.browser, &old.link);
    new.exchange(site);
    player.step(old);
    if let Some(control) = new.control_with(">Go on<") {
        new.tell(json!({ "kind": "click", "control": control }));
        new.exchange(site);
    }
    old.key("1");
    old.see_storage();
    new.see_storage();
    new
}

fn play_through_faults(text: &str, seed: u64) {
    let mut site = Site::new(text);
    let mut player = Player::new(seed);
    let mut tab = Tab::open(&browser(1), "id=P1");
    let mut outage = 0;
    for _ in 0..3000 {
        if tab.sees("The session is complete") {
            let storage = tab.browser.borrow().storage.clone();
            assert_eq!(Vec::from_iter(storage.keys()), ["hanoi:key"], "seed {seed}");
            return assert_all_stored(&site, &tab);
        }
        player.step(&mut tab);
        match player.0.below(60) {
            0 => kill(&mut site, text, &mut player),
            1 => outage = 12,
            // A page that is reloaded is hidden first, and one that crashes is not.
            2 | 3 => {
                tab.set_visible(player.one_in(2));
                carry(&mut tab, &site, &mut player);
                tab = Tab::open(&tab.browser, &tab.link);
            }
            4 => tab = take_over(&mut tab, &site, &mut player),
            _ => {}
        }
        if outage > 0 {
            outage -= 1;
            tab.fail_requests();
        } else {
            carry(&mut tab, &site, &mut player);
        }
    }
    panic!("seed {seed} is stuck at {}", tab.html);
}

#[test]
fn no_row_is_lost_or_doubled_through_kills_outages_lost_replies_reloads_and_second_tabs() {
    let consenting = format!("consent = 'Do you agree?'\n{SHORT}");
    for seed in 0..25 {
        play_through_faults(&consenting, seed);
    }
    play_through_faults(EVERYTHING, 0);
}

#[test]
fn the_code_and_the_return_link_wait_for_the_last_row() {
    let online = "online = { completion_code = 'AB12', completed_url = 'https://example.org/?p={participant}' }";
    let site = Site::new(&format!(
        "{online}\nblock = {{ instructions = [], trials.disks = 1 }}"
    ));
    let mut tab = Tab::start(&browser(1), "id=a%26b", &site);
    tab.key("1");
    tab.key("2");
    tab.wait(600.0);
    tab.key("Enter");
    for _ in 0..3 {
        tab.fail_requests();
        tab.wait(2000.0);
    }
    assert!(tab.sees("being sent") && tab.sees("cannot be reached"));
    let known = tab.browser.borrow().transcript.concat();
    assert!(!known.contains("AB12") && !known.contains("example.org"));

    tab.exchange(&site);
    tab.exchange(&site);
    assert!(tab.sees("AB12"));
    tab.press("Return to the study's site", &site);
    assert_eq!(
        tab.left_for.as_deref(),
        Some("https://example.org/?p=a%26b")
    );
    assert_all_stored(&site, &tab);
}

#[test]
fn a_crash_gives_no_free_time_and_no_fresh_board() {
    let site = Site::new("block = { instructions = [], time_limit_s = 20, trials.disks = 3 }");
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.key("1");
    tab.key("3");
    tab.wait(15_000.0);
    let mut tab = Tab::open(&tab.browser, &tab.link);
    tab.exchange(&site);
    assert!(tab.stage.is_empty());
    tab.press("Go on", &site);
    assert!(tab.announced.contains("C, from the bottom up: 1."));
    tab.wait(6500.0);
    tab.exchange(&site);
    let trial = site.rows(DataTable::Trials, "outcome moves resumes duration_ms");
    assert_eq!(trial, ["time_limit,1,1,20000.000"]);
}

#[test]
fn a_tab_that_has_lost_its_session_stops_and_stores_nothing_more() {
    let site = Site::new(SHORT);
    let mut first = Tab::start(&browser(1), "id=P1", &site);
    let mut second = Tab::open(&first.browser, "id=P1");
    second.exchange(&site);
    first.see_storage();
    assert!(!first.stage.is_empty(), "opening a tab changes nothing");

    second.press("Go on", &site);
    let rows = second.rows();
    first.see_storage();
    first.key("1");
    assert!(first.sees("another tab") && first.stage.is_empty());
    assert_eq!(first.rows(), rows);
}

#[test]
fn rows_that_a_restored_backup_lacks_are_sent_again() {
    let mut site = Site::new(SHORT);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    let log = site.only_session().join("events.csv");
    let backup = fs::read(&log).unwrap();
    tab.key("1");
    tab.key("3");
    tab.exchange(&site);
    fs::write(&log, backup).unwrap();
    site.restart(SHORT);
    Player::new(1).finish(&mut tab, &site);
    assert_all_stored(&site, &tab);
}

#[test]
fn a_server_with_the_wrong_data_folder_is_only_an_outage() {
    let site = Site::new(SHORT);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.key("1");
    tab.key("3");
    tab.exchange(&Site::new(SHORT));
    assert!(!tab.stage.is_empty());
    Player::new(1).finish(&mut tab, &site);
    assert_all_stored(&site, &tab);
}

#[test]
fn the_next_person_on_a_shared_device_delivers_what_the_last_could_not() {
    let site = Site::new(SHORT);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.key("1");
    tab.key("3");
    Tab::open(&tab.browser, "").exchange(&site);
    assert_all_stored(&site, &tab);
}

#[test]
fn without_storage_play_stops_while_the_server_is_away() {
    let site = Site::new(SHORT);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.browser.borrow_mut().is_storage_full = true;
    tab.key("1");
    for _ in 0..2 {
        tab.fail_requests();
        tab.wait(1000.0);
    }
    assert!(tab.sees("cannot be reached") && tab.stage.is_empty());
    Player::new(1).finish(&mut tab, &site);
    assert_all_stored(&site, &tab);
    assert_eq!(site.rows(DataTable::Summary, "faults"), ["1"]);
}

#[test]
fn storage_that_is_full_from_the_start_is_logged_once() {
    let site = Site::new(SHORT);
    let browser = browser(1);
    browser.borrow_mut().is_storage_full = true;
    let mut tab = Tab::start(&browser, "id=P1", &site);
    Player::new(1).finish(&mut tab, &site);
    assert_eq!(site.rows(DataTable::Summary, "faults"), ["1"]);
}

/// Has the rows of a pickup refused, and then resumes the session in the reloaded page.
pub fn resumed_after_a_refusal(site: &Site) -> Tab {
    let mut tab = Tab::start(&browser(1), "id=P1", site);
    tab.key("1");
    let (id, ..) = tab.requests.pop_front().unwrap();
    tab.reply(id, Some(json!({ "refused": "a reason" }).to_string()));
    // Other rows will take the numbers of those that were refused.
    tab.browser.borrow_mut().rows.clear();
    let mut tab = Tab::open(&tab.browser, &tab.link);
    tab.exchange(site);
    tab.press("Go on", site);
    tab
}

#[test]
fn rows_that_are_refused_during_play_are_logged_as_a_fault_after_the_reload() {
    let site = Site::new(SHORT);
    let mut tab = resumed_after_a_refusal(&site);
    assert!(tab.rows().contains("the server refused"), "{}", tab.rows());
    Player::new(1).finish(&mut tab, &site);
    assert_eq!(site.rows(DataTable::Summary, "faults"), ["1"]);
}

#[test]
fn the_stored_window_is_that_of_the_first_trial_even_if_a_resize_comes_in_the_same_batch() {
    let site = Site::new("block = { instructions = 'Read this.', trials.disks = 2 }");
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.tell(json!({ "kind": "end_shown" }));
    tab.wait(600.0);
    tab.key("Enter");
    tab.wait(600.0);
    tab.tell(json!({ "kind": "resized", "width": 900, "height": 600, "scale": 1.1 }));
    tab.wait(600.0);
    tab.key("1");
    assert!(!tab.latest_trial().is_empty() && tab.rows().contains("900"));
    tab.fail_requests();
    tab.wait(5000.0);
    tab.exchange(&site);
    let window = Manifest::read(&site.only_session()).unwrap().window;
    assert_eq!(window.map(|window| window.width), Some(1024.0));
}

#[test]
fn a_server_that_was_killed_before_the_seal_writes_it_when_the_rows_come_again() {
    let mut site = Site::new("block = { instructions = [], advance_s = 0, trials.disks = 1 }");
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.key("1");
    tab.exchange(&site);
    tab.key("2");
    tab.wait(100.0);
    while let Some((id, path, body)) = tab.requests.pop_front() {
        let answer = site.answer(&path, &body);
        tab.reply(id, answer.filter(|_| !body.contains("session_end")));
    }
    let session = site.only_session();
    crate::files::set_read_only(&session.join("events.csv"), false).unwrap();
    for name in ["events.sha256", "summary.csv"] {
        fs::remove_file(session.join(name)).unwrap();
    }
    site.restart(SHORT);
    Player::new(1).finish(&mut tab, &site);
    assert!(session.join("events.sha256").exists());
    assert_all_stored(&site, &tab);
}
