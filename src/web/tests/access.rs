//! Who may read and continue a session.

use std::fs;

use serde_json::json;

use super::SHORT;
use super::faults::resumed_after_a_refusal;
use super::player::Player;
use super::site::{Site, visitor};
use super::tab::{Tab, browser};
use crate::data::receive::release;
use crate::data::{Person, PersonQuery, Recorder, Resumable, Stored, wall_time};
use crate::engine::measure::DataTable;
use crate::engine::session::Input;
use crate::web::protocol::{Arrival, Refusal};

const TWO_VISITS: &str = "visits = 2
    block = { instructions = [], trials.disks = 1 }";

fn released(site: &Site) -> String {
    format!("release={}", release(&site.sessions()[0]).unwrap().code)
}

#[track_caller]
fn assert_unavailable(site: &Site, link: &str, browser: u32) {
    let before = site.files();
    let greeted = site.service.greet(&visitor(link, browser)).unwrap().arrival;
    for arrival in [greeted, site.enrol(link, browser)] {
        assert!(
            matches!(arrival, Arrival::Refused(Refusal::Unavailable)),
            "{link}: {arrival:?}"
        );
    }
    assert!(site.files() == before);
}

#[test]
fn somebody_who_types_anothers_id_gets_one_answer_and_changes_nothing() {
    let site = Site::new(TWO_VISITS);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    let links = [
        "id=P1",
        "id=p1",
        "id=P1&visit=2",
        "id=P2&visit=2",
        "id=P1&visit=9",
    ];
    for link in links {
        assert_unavailable(&site, link, 2);
    }
    Player::new(1).finish(&mut tab, &site);
    let guessed = format!("{:.17}0000000000000000", released(&site));
    for link in links.into_iter().chain([&*guessed, "release=0"]) {
        assert_unavailable(&site, link, 2);
    }
}

#[test]
fn a_later_visit_needs_its_own_link_and_the_visit_before_it() {
    let site = Site::new(TWO_VISITS);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    assert_unavailable(&site, "id=P1&visit=2", 1);
    Player::new(1).finish(&mut tab, &site);
    assert!(matches!(site.enrol("id=P1", 1), Arrival::Ended(_)));
    assert_eq!(site.admit("id=P1&visit=2", 1).header.visit, 2);
}

#[test]
fn a_release_moves_a_session_to_one_other_browser() {
    let site = Site::new(SHORT);
    let mut old = Tab::start(&browser(1), "id=P1", &site);
    let link = released(&site);
    old.key("1");
    old.key("3");
    old.exchange(&site);

    let mut new = Tab::open(&browser(2), &link);
    // The player of this test finds its way by the rows that its browser has logged.
    new.browser.borrow_mut().rows = old.browser.borrow().rows.clone();
    new.exchange(&site);
    new.press("Go on", &site);
    assert!(new.announced.contains("C, from the bottom up: 1."));
    assert_unavailable(&site, &link, 3);
    assert_unavailable(&site, "id=P1", 1);
    old.key("1");
    old.exchange(&site);
    assert!(old.sees("another device"));

    let mut reloaded = Tab::open(&new.browser, &link);
    Player::new(1).finish(&mut reloaded, &site);
    site.verify();
    assert_eq!(
        site.rows(DataTable::Summary, "status resumes"),
        ["completed,2"]
    );
}

#[test]
fn rows_that_were_waiting_when_a_session_moved_are_kept_beside_its_log_and_flagged() {
    let site = Site::new(SHORT);
    let mut old = Tab::start(&browser(1), "id=P1", &site);
    let arrived = old.rows().len();
    old.key("1");
    old.key("3");
    let mut new = Tab::open(&browser(2), &released(&site));
    new.exchange(&site);
    new.press("Go on", &site);
    let folder = site.only_session();
    let log = fs::read(folder.join("events.csv")).unwrap();

    old.exchange(&site);
    let stray = fs::read_to_string(folder.join("stray.csv")).unwrap();
    assert_eq!(stray.split_once('\n').unwrap().1, &old.rows()[arrived..]);
    assert_eq!(fs::read(folder.join("events.csv")).unwrap(), log);
    let flags = Stored::open_one(&folder).unwrap().scores.quality_flags();
    assert!(
        flags.join("; ").contains("stray.csv has 3 rows"),
        "{flags:?}"
    );
    site.verify();
}

#[test]
fn a_release_lets_the_next_visit_be_made_on_another_device_once() {
    let site = Site::new(TWO_VISITS);
    Player::new(1).finish(&mut Tab::open(&browser(1), "id=P1"), &site);
    let link = format!("{}&visit=2", released(&site));
    assert_eq!(site.admit(&link, 2).id, "P1");
    assert_unavailable(&site, &link, 3);
}

#[test]
fn somebody_who_has_ended_their_session_gets_no_code_and_returns_only_by_a_release() {
    let site = Site::new(&format!("online.completion_code = 'AB12'\n{SHORT}"));
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    tab.key("Escape");
    tab.press("End the session", &site);
    assert!(tab.sees("The session has ended") && !tab.sees("AB12"));
    assert!(matches!(site.enrol("id=P1", 1), Arrival::Ended(_)));

    let mut tab = Tab::open(&tab.browser, &released(&site));
    Player::new(1).finish(&mut tab, &site);
    assert!(tab.sees("AB12"));
    site.verify();
}

#[test]
fn a_browser_is_told_no_groups_name_and_only_its_own_groups_files() {
    let site = Site::new(
        "study = 'secret-study'
         [[group]]
         name = 'placebo'
         block = { name = 'b', instructions = 'Alpha ![](children/sad.svg)', trials.disks = 1 }
         [[group]]
         name = 'caffeine'
         block = { name = 'b', instructions = 'Omega ![](children/happy.svg)', trials.disks = 1 }",
    );
    let tab = Tab::start(&browser(1), "id=P1", &site);
    let mut reloaded = Tab::open(&tab.browser, "id=P1");
    Player::new(1).finish(&mut reloaded, &site);
    let told = tab.browser.borrow().transcript.concat();
    assert!(
        ["placebo", "caffeine", "secret-study"]
            .iter()
            .all(|name| !told.contains(name))
    );
    let assets = &site.service.protocol().source.assets;
    let is_told = |name| told.contains(&assets.get(name).unwrap().sha256);
    let is_placebo = site.rows(DataTable::Summary, "group") == ["placebo"];
    assert_eq!(
        [told.contains("Alpha"), is_told("children/sad.svg")],
        [is_placebo; 2]
    );
    assert_eq!(
        [told.contains("Omega"), is_told("children/happy.svg")],
        [!is_placebo; 2]
    );
}

#[test]
fn a_session_goes_on_with_its_own_files_after_the_study_has_changed() {
    let study = |picture| {
        format!("block = {{ instructions = '![](children/{picture}.svg)', trials.disks = 1 }}")
    };
    let mut site = Site::new(&study("sad"));
    let before = site.admit("id=P1", 1).media;
    site.restart(&study("happy"));
    assert_eq!(site.admit("id=P1", 1).media, before);
}

#[test]
fn a_withdrawal_during_play_stops_the_page_and_leaves_nothing_anywhere() {
    let site = Site::new(SHORT);
    let mut tab = resumed_after_a_refusal(&site);
    let query = PersonQuery {
        folder: site.data.path().into(),
        id: "P1".into(),
        origin: None,
    };
    let person = Person::find(&query).unwrap();
    person.mark_as_withdrawn().unwrap();
    person.delete().unwrap();
    tab.key("1");
    tab.exchange(&site);
    assert!(tab.sees("The session has ended") && site.sessions().is_empty());
    assert_eq!(
        Vec::from_iter(tab.browser.borrow().storage.keys()),
        ["hanoi:key"]
    );
}

#[test]
fn a_session_that_the_window_has_resumed_keeps_its_browsers_rows_out_of_the_log() {
    let site = Site::new(SHORT);
    let mut tab = Tab::start(&browser(1), "id=P1", &site);
    let stored = Stored::open_unfinished(&site.only_session()).unwrap();
    let (mut recorder, mut session) =
        Recorder::resume(Resumable::read(stored).unwrap(), wall_time()).unwrap();
    session.handle(session.time(), Input::Computer(Box::default()));
    recorder.save(session.records()).unwrap();
    let before = site.files();
    tab.tell(json!({ "kind": "key", "key": "1" }));
    tab.exchange(&site);
    let mut after = site.files();
    let stray = after
        .remove(&site.only_session().join("stray.csv"))
        .unwrap();
    assert!(String::from_utf8(stray).unwrap().contains(",pickup,"));
    assert!(tab.stage.is_empty() && after == before);
    drop(recorder);
    site.verify();
}
