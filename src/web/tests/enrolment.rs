//! The server enrols with the real roster, beside sessions that are run in the lab.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::SHORT;
use super::player::Player;
use super::site::Site;
use super::tab::{Tab, browser};
use crate::data::{self, AmendmentRequest, Enrolment, Recorder, Roster, wall_time};
use crate::engine::session::Session;
use crate::engine::session::event::Origin;
use crate::web::protocol::{Arrival, Refusal};
use crate::web::server::Notice;

const SQUARES: &str = "block_order = 'latin'
    group = [{ name = 'a' }, { name = 'b' }]
    block = [{ name = 'x', trials.disks = 1 }, { name = 'y', trials.disks = 1 }]";

fn roster(site: &Site) -> Roster {
    Roster::read(site.data.path(), "test").unwrap()
}

/// Starts a session as the program's window does, and leaves it running.
fn run_in_lab(site: &Site, id: &str, group: Option<&str>) -> Recorder {
    let enrolment = Enrolment {
        group: group.map(String::from),
        ..Enrolment::new(id.into(), Origin::Participant)
    };
    let (plan, header) = roster(site)
        .assign(site.service.protocol(), &enrolment)
        .unwrap();
    let session = Session::start(plan, header, wall_time());
    Recorder::create(site.data.path(), &session, None).unwrap()
}

fn cells(site: &Site) -> Vec<usize> {
    let mut cells = BTreeMap::<_, usize>::new();
    for entry in roster(site).entries {
        *cells
            .entry((entry.header.group, entry.header.latin_row))
            .or_default() += 1;
    }
    cells.into_values().collect()
}

#[test]
fn people_who_come_at_once_are_balanced_with_those_in_the_lab() {
    let site = Site::new(SQUARES);
    site.admit("id=first", 0);
    for id in ["L1", "L2", "L3"] {
        run_in_lab(&site, id, Some("a"));
    }
    std::thread::scope(|threads| {
        for browser in 1..=12 {
            let site = &site;
            threads.spawn(move || site.admit(&format!("id=P{browser}"), browser));
        }
    });
    assert_eq!(cells(&site), [4; 4]);
    assert!(matches!(
        site.enrol("id=L1", 1),
        Arrival::Refused(Refusal::Unavailable)
    ));
}

#[test]
fn people_who_are_playing_in_a_browser_do_not_count_as_dropouts() {
    let text = format!("balance = 'completed'\n{SQUARES}");
    let mut site = Site::new(&text);
    for browser in 1..=16 {
        site.admit(&format!("id=P{browser}"), browser);
        site.restart(&text);
        let counts = roster(&site).group_counts(site.service.protocol());
        let [a, b] = ["a", "b"].map(|group| counts.members(Origin::Participant, group));
        assert_eq!(
            (a + b, a.abs_diff(b)),
            (browser as usize, browser as usize % 2)
        );
    }
}

#[test]
fn an_enrolment_that_is_repeated_gives_the_same_session() {
    let site = Site::new(SHORT);
    assert_eq!(site.admit("id=P1", 1).header, site.admit("id=p1", 1).header);
    assert_eq!(site.sessions().len(), 1);
}

#[test]
fn a_corrected_id_counts_at_once() {
    let site = Site::new(SHORT);
    let session = site.admit("id=P10", 1).header.session_id;
    let correction = vec![AmendmentRequest::Participant("P01".into())];
    data::amend(&site.only_session(), correction).unwrap();
    assert_eq!(site.admit("id=P01", 1).header.session_id, session);
    assert_ne!(site.admit("id=P10", 2).header.session_id, session);
}

#[test]
fn a_link_from_before_a_correction_continues_the_session_unless_its_id_is_typed_anew() {
    let site = Site::new(SHORT);
    let session = site.admit("id=P10", 1).header.session_id;
    let correction = vec![AmendmentRequest::Participant("P01".into())];
    data::amend(&site.only_session(), correction).unwrap();
    assert_eq!(site.admit("id=P10", 1).header.session_id, session);
    assert_eq!(site.sessions().len(), 1);

    let mut tab = Tab::open(&browser(1), "");
    tab.exchange(&site);
    tab.tell(json!({ "kind": "type", "text": "P10" }));
    tab.press("Start", &site);
    assert_eq!(site.sessions().len(), 2);
    assert_ne!(site.admit("id=P10", 1).header.session_id, session);
}

#[test]
fn a_link_from_before_a_correction_does_not_run_somebody_again_who_has_finished() {
    let site = Site::new(SHORT);
    Player::new(1).finish(&mut Tab::open(&browser(1), "id=P10"), &site);
    let correction = vec![AmendmentRequest::Participant("P01".into())];
    data::amend(&site.only_session(), correction).unwrap();
    assert!(matches!(site.enrol("id=P10", 1), Arrival::Ended(_)));
    assert_eq!(site.sessions().len(), 1);
}

#[test]
fn a_second_question_mark_separates_parameters() {
    let site = Site::new(&format!("online.record = 'SITE'\n{SHORT}"));
    let header = site.admit("id=P1?SITE=4", 1).header;
    assert_eq!([&header.participant_id, &header.link["SITE"]], ["P1", "4"]);
}

#[test]
fn a_second_visit_keeps_the_group_and_has_fresh_problems() {
    let site = Site::new(
        "visits = 2
         group = [{ name = 'a' }, { name = 'b' }]
         block.generate = { count = 3, disks = 2, minimum_moves = [1, 3], per_participant = true, fresh = true }",
    );
    let first = site.admit("id=P1", 1).plan;
    Player::new(1).finish(&mut Tab::open(&browser(1), "id=P1"), &site);
    let second = site.admit("id=P1&visit=2", 1).plan;
    assert_eq!(
        BTreeSet::from_iter(first.problems().chain(second.problems())).len(),
        6
    );
    assert_eq!(cells(&site), [2]);
}

#[test]
fn a_full_study_turns_away_only_newcomers() {
    let site = Site::new(&format!("online.max_participants = 2\n{SHORT}"));
    run_in_lab(&site, "L1", None);
    site.admit("id=P1", 1);
    assert!(matches!(
        site.enrol("id=P2", 2),
        Arrival::Refused(Refusal::Full)
    ));
    site.admit("id=P1", 1);
    assert_eq!(*site.notices.lock().unwrap(), [Notice::Began, Notice::Full]);
}

#[test]
fn a_made_up_id_belongs_to_its_browser() {
    let site = Site::new(&format!("online.ask_id = false\n{SHORT}"));
    let [one, again, other] = [1, 1, 2].map(|browser| site.admit("", browser).id);
    assert!(one == again && one != other && one.len() == 13);
    assert_eq!(site.admit("id=P1", 3).id, "P1");
}

#[test]
fn a_link_names_a_group_only_if_the_experimenter_assigns_the_groups() {
    let named = Site::new(&format!("assign = 'experimenter'\n{SQUARES}"));
    for link in ["id=P0", "id=P0&group=c"] {
        assert!(matches!(named.enrol(link, 0), Arrival::Refused(_)));
    }
    let balanced = Site::new(SQUARES);
    let groups = |site: &Site| {
        for browser in 1..=2 {
            site.admit(&format!("id=P{browser}&group=b"), browser);
        }
        BTreeSet::from_iter(
            roster(site)
                .entries
                .into_iter()
                .map(|entry| entry.header.group),
        )
    };
    assert_eq!(groups(&named), BTreeSet::from(["b".to_owned()]));
    assert_eq!(groups(&balanced).len(), 2);
}
