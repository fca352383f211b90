//! IDs, folders and groups.

use std::fs;
use std::path::Path;
use std::thread;

use tempfile::tempdir;

use crate::drive::PreparedStudy;
use crate::session::event::{Header, Origin};
use crate::store::{Enrolment, Roster, name};
use crate::testing::protocol;

const THREE_GROUPS: &str = "
    block_order = 'latin'
    group = [{ name = 'x' }, { name = 'y' }, { name = 'z' }]
    block = [{ trials = { disks = 1 } }, { trials = { disks = 2 } }]";

fn study(data: &Path) -> PreparedStudy {
    PreparedStudy::new(protocol(THREE_GROUPS).unwrap(), data.to_owned()).unwrap()
}

fn participant(id: &str) -> Enrolment {
    Enrolment::new(id.into(), Origin::Participant)
}

fn second_visit(id: &str) -> Enrolment {
    Enrolment {
        visit: Some(2),
        ..participant(id)
    }
}

/// Starts a session, and leaves it at once.
fn enrol(data: &Path, enrolment: Enrolment) -> Header {
    let live = study(data).start(&enrolment, false, None).unwrap();
    live.session().header().clone()
}

fn roster(data: &Path) -> Roster {
    Roster::read(data, "test").unwrap()
}

fn group_sizes(data: &Path) -> [usize; 3] {
    let roster = roster(data);
    ["x", "y", "z"].map(|group| roster.members(Origin::Participant, group))
}

#[test]
fn twelve_participants_fill_three_groups_evenly_with_pilots_between() {
    let data = tempdir().unwrap();
    let data = data.path();
    let mut headers = Vec::new();
    for number in 1..=12 {
        headers.push(enrol(data, participant(&format!("P{number:02}"))));
        let pilot = Enrolment {
            group: Some("x".into()),
            ..Enrolment::new(format!("T{number}"), Origin::Pilot)
        };
        enrol(data, pilot);
    }
    assert_eq!(group_sizes(data), [4, 4, 4]);
    let in_one_order = headers
        .iter()
        .filter(|header| header.group == "y" && header.latin_row == Some(1));
    assert_eq!(in_one_order.count(), 2);

    for first in &headers[..4] {
        let second = enrol(data, second_visit(&first.participant_id.to_lowercase()));
        assert_eq!(second.participant_id, first.participant_id);
        assert_eq!(second.group, first.group);
    }
    assert_eq!(group_sizes(data), [4, 4, 4]);
    let next_id = roster(data).next_free_id(Origin::Participant, "P001");
    assert_eq!(next_id, "P13");
}

#[test]
fn programs_that_enrol_at_once_do_not_skew_the_groups() {
    let data = tempdir().unwrap();
    let data = data.path();
    thread::scope(|scope| {
        for number in 0..12 {
            scope.spawn(move || enrol(data, participant(&format!("P{number}"))));
        }
    });
    assert_eq!(group_sizes(data), [4, 4, 4]);
}

#[test]
fn a_repeated_visit_must_be_confirmed_and_gets_a_folder_of_its_own() {
    let data = tempdir().unwrap();
    enrol(data.path(), participant("P1"));
    let mut study = study(data.path());
    let again = participant("p1");
    assert!(study.start(&again, false, None).is_err(), "unconfirmed");
    assert!(study.start(&again, true, None).is_ok(), "confirmed");
    let Roster { entries } = study.roster().unwrap();
    assert_eq!(entries.len(), 2);
}

#[test]
fn an_id_is_trimmed_text() {
    let accepted = [
        (" 007\u{a0}", "007"),
        ("被试1", "被试1"),
        ("Jose\u{301}", "José"),
    ];
    for (typed, id) in accepted {
        assert_eq!(name::participant_id(typed).unwrap(), id);
    }
    for refused in ["", " ", "=1+1", "../x", "a\nb", &"x".repeat(65)] {
        assert!(name::participant_id(refused).is_err(), "{refused:?}");
    }
    assert!(name::id_hint("007").unwrap().contains("P007"));
    assert_eq!(name::id_hint("P007"), None);
}

#[test]
fn no_name_leaves_the_data_folder_or_offends_windows() {
    let cases = [
        ("..", "__"),
        ("a/../../b", "a_______b"),
        ("C:\\x", "C__x"),
        ("con", "con_"),
        ("LPT1", "LPT1_"),
        ("nul.txt", "nul_txt"),
        ("a?*<>|\". ", "a________"),
        ("", "_"),
        ("被试", "被试"),
    ];
    for (given, safe) in cases {
        assert_eq!(name::safe(given), safe);
    }
    assert!(name::safe(&"被".repeat(64)).len() <= 64);
}

#[test]
fn a_damaged_log_and_a_later_visit_both_keep_an_id_taken() {
    let data = tempdir().unwrap();
    let header = enrol(data.path(), second_visit("P1"));
    let Roster { entries } = roster(data.path());
    fs::write(entries[0].folder.join("events.csv"), "seq;time_ms\n").unwrap();

    let after_damage = roster(data.path());
    let earlier = after_damage.repeat_of(&participant("P1")).unwrap();
    assert_eq!(earlier.header, header);
}
