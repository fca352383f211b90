//! IDs, folders and groups.

use std::path::Path;

use crate::drive::PreparedStudy;
use crate::protocol::Protocol;
use crate::session::event::{Header, Origin};
use crate::store::{Enrolment, Roster, name};
use crate::testing::protocol;

fn three_groups() -> Protocol {
    protocol("block_order = 'latin'\ngroup = [{ name = 'x' }, { name = 'y' }, { name = 'z' }]\nblock = [{ trials = { disks = 1 } }, { trials = { disks = 2 } }]").unwrap()
}

fn enrol(data: &Path, request: Enrolment) -> Header {
    PreparedStudy::new(three_groups(), data.to_owned())
        .unwrap()
        .start(&request, false)
        .unwrap()
        .session()
        .header()
        .clone()
}

fn sizes(data: &Path) -> [usize; 3] {
    ["x", "y", "z"].map(|group| {
        Roster::read(data, "test")
            .unwrap()
            .members(Origin::Participant, group)
    })
}

#[test]
fn twelve_participants_fill_three_groups_evenly_with_pilots_between() {
    let data = tempfile::tempdir().unwrap();
    let mut headers = Vec::new();
    for number in 1..=12 {
        headers.push(enrol(
            data.path(),
            Enrolment::new(format!("P{number:02}"), Origin::Participant),
        ));
        enrol(
            data.path(),
            Enrolment {
                group: Some("x".into()),
                ..Enrolment::new(format!("T{number}"), Origin::Pilot)
            },
        );
    }
    assert_eq!(sizes(data.path()), [4, 4, 4]);
    assert_eq!(
        headers
            .iter()
            .filter(|header| header.group == "y" && header.latin_row == Some(1))
            .count(),
        2
    );
    for first in &headers[..4] {
        let again = Enrolment {
            visit: Some(2),
            ..Enrolment::new(first.participant_id.to_lowercase(), Origin::Participant)
        };
        let second = enrol(data.path(), again);
        assert_eq!(
            (&second.participant_id, &second.group),
            (&first.participant_id, &first.group)
        );
    }
    assert_eq!(sizes(data.path()), [4, 4, 4]);
    assert_eq!(
        Roster::read(data.path(), "test")
            .unwrap()
            .next_free_id(Origin::Participant, "P001"),
        "P13"
    );
}

#[test]
fn programs_that_enrol_at_once_do_not_skew_the_groups() {
    let data = tempfile::tempdir().unwrap();
    let data = data.path();
    std::thread::scope(|scope| {
        (0..12).for_each(|number| {
            _ = scope.spawn(move || {
                enrol(
                    data,
                    Enrolment::new(format!("P{number}"), Origin::Participant),
                )
            })
        })
    });
    assert_eq!(sizes(data), [4, 4, 4]);
}

#[test]
fn a_repeated_visit_must_be_confirmed_and_gets_a_folder_of_its_own() {
    let data = tempfile::tempdir().unwrap();
    enrol(
        data.path(),
        Enrolment::new("P1".into(), Origin::Participant),
    );
    let (mut booking, again) = (
        PreparedStudy::new(three_groups(), data.path().into()).unwrap(),
        Enrolment::new("p1".into(), Origin::Participant),
    );
    assert!(booking.start(&again, false).is_err());
    assert!(booking.start(&again, true).is_ok());
    assert_eq!(booking.roster().unwrap().0.len(), 2);
}

#[test]
fn an_id_is_trimmed_text() {
    assert_eq!(
        [" 007\u{a0}", "被试1", "Jose\u{301}"].map(|id| name::participant_id(id).unwrap()),
        ["007", "被试1", "José"]
    );
    assert!(
        ["", " ", "=1+1", "../x", "a\nb", &"x".repeat(65)]
            .iter()
            .all(|id| name::participant_id(id).is_err())
    );
    assert!(name::id_hint("007").unwrap().contains("P007"));
    assert_eq!(name::id_hint("P007"), None);
}

#[test]
fn no_name_leaves_the_data_folder_or_offends_windows() {
    let names = [
        "..",
        "a/../../b",
        "C:\\x",
        "con",
        "LPT1",
        "nul.txt",
        "a?*<>|\". ",
        "",
        "被试",
    ]
    .map(name::safe);
    assert_eq!(
        names,
        [
            "__",
            "a_______b",
            "C__x",
            "con_",
            "LPT1_",
            "nul_txt",
            "a________",
            "_",
            "被试"
        ]
    );
    assert!(name::safe(&"被".repeat(64)).len() <= 64);
}

#[test]
fn a_damaged_log_and_a_later_visit_both_keep_an_id_taken() {
    let (data, new) = (
        tempfile::tempdir().unwrap(),
        Enrolment::new("P1".into(), Origin::Participant),
    );
    let header = enrol(
        data.path(),
        Enrolment {
            visit: Some(2),
            ..new.clone()
        },
    );
    std::fs::write(
        Roster::read(data.path(), "test").unwrap().0[0]
            .folder
            .join("events.csv"),
        "seq;time_ms\n",
    )
    .unwrap();
    assert_eq!(
        Roster::read(data.path(), "test")
            .unwrap()
            .repeat_of(&new)
            .unwrap()
            .header,
        header
    );
}
