//! Tests of participant IDs, folder names, the balancing of groups, and withdrawal.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::thread;

use tempfile::tempdir;

use super::support::{HasFolder, assert_refused, give, resume, session_after_one_move, solve};
use crate::data::simulate::{self, Effects};
use crate::data::{
    AmendmentRequest, Enrolment, Person, PersonQuery, Roster, Standing, WithdrawalError, amend,
    name, rescue_folders,
};
use crate::desktop::PreparedStudy;
use crate::engine::blueprint::{Balance, participant_id};
use crate::engine::session::event::{Header, Origin};
use crate::engine::session::{Input, Screen};
use crate::player::host::OtherFolder;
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
    let live = study(data)
        .start(&enrolment, false, None, Default::default())
        .unwrap();
    live.session().header().clone()
}

fn roster(data: &Path) -> Roster {
    Roster::read(data, "test").unwrap()
}

fn find(folder: &Path, id: &str, origin: Option<Origin>) -> Result<Person, WithdrawalError> {
    Person::find(&PersonQuery {
        folder: folder.to_owned(),
        id: id.to_owned(),
        origin,
    })
}

fn group_sizes(data: &Path) -> [usize; 3] {
    let counts = roster(data).group_counts(&protocol(THREE_GROUPS).unwrap());
    ["x", "y", "z"].map(|group| counts.members(Origin::Participant, group))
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
        assert!(enrol(data, pilot).was_group_named);
    }
    assert_eq!(group_sizes(data), [4, 4, 4]);
    assert!(headers.iter().all(|header| !header.was_group_named));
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
    let next_id = roster(data)
        .next_participant_id(&protocol(THREE_GROUPS).unwrap())
        .unwrap();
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
    assert!(
        study
            .start(&again, false, None, Default::default())
            .is_err(),
        "unconfirmed"
    );
    assert!(
        study.start(&again, true, None, Default::default()).is_ok(),
        "confirmed"
    );
    assert_eq!(study.roster().unwrap().entries.len(), 2);
}

#[test]
fn an_id_is_trimmed_text() {
    let accepted = [
        (" 007\u{a0}", "007"),
        ("被试1", "被试1"),
        ("Jose\u{301}", "José"),
    ];
    for (typed, id) in accepted {
        assert_eq!(participant_id(typed).unwrap(), id);
    }
    for refused in ["", " ", "=1+1", "../x", "a\nb", &"x".repeat(65)] {
        assert!(participant_id(refused).is_err(), "{refused:?}");
    }
    assert!(name::id_hint("007").unwrap().contains("P007"));
    assert_eq!(name::id_hint("P007"), None);
}

#[test]
fn no_name_leaves_the_data_folder_or_is_invalid_on_windows() {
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
    let Roster { entries, .. } = roster(data.path());
    fs::write(entries[0].folder.join("events.csv"), "seq;time_ms\n").unwrap();

    let after_damage = roster(data.path());
    let earlier = after_damage.repeat_of(&participant("P1")).unwrap();
    assert_eq!(earlier.header, header);
}

#[test]
fn the_next_id_follows_the_commonest_form() {
    let next_after = |ids: &str, pattern: &str| {
        let data = tempdir().unwrap();
        for id in ids.split_whitespace() {
            enrol(data.path(), participant(id));
        }
        let study = protocol(&format!("{pattern}\n{THREE_GROUPS}")).unwrap();
        roster(data.path()).next_participant_id(&study)
    };
    for (ids, pattern, next) in [
        ("", "", Some("P001")),
        ("P001 P0O2", "", Some("P002")),
        ("test1 S01 S02 S0003", "", Some("S03")),
        ("P8 P9 P10", "", Some("P11")),
        ("test1 test2", "id_pattern = 'K-##'", Some("K-01")),
        ("AB07", "id_pattern = '??##'", Some("AB08")),
        ("K9", "id_pattern = 'K#'", None),
        ("", "id_pattern = '##?'", None),
    ] {
        assert_eq!(next_after(ids, pattern).as_deref(), next, "{ids}");
    }
}

#[test]
fn a_correction_moves_a_session_in_the_roster_and_an_exclusion_frees_its_place() {
    let data = tempdir().unwrap();
    let data = data.path();
    simulate::run(
        &protocol(THREE_GROUPS).unwrap(),
        data,
        1,
        Some(1),
        &Effects::default(),
        || {},
    )
    .unwrap();
    let recorded = roster(data).entries.remove(0);
    let changes = vec![
        AmendmentRequest::Participant("S7".into()),
        AmendmentRequest::Visit(2),
    ];
    amend(&recorded.folder, changes).unwrap();
    let visits_of = |id: &str| {
        let enrolment = Enrolment::new(id.into(), Origin::Simulated);
        let roster = roster(data);
        let visits = roster.visits(&enrolment).map(|entry| entry.header.visit);
        visits.collect::<Vec<_>>()
    };
    assert_eq!([visits_of("SIM001"), visits_of("s7")], [vec![], vec![2]]);

    let group = &recorded.header.group;
    let holders = |balance| {
        let mut study = protocol(THREE_GROUPS).unwrap();
        study.blueprint.balance = balance;
        roster(data)
            .group_counts(&study)
            .members(Origin::Simulated, group)
    };
    assert_eq!(holders(Balance::Completed), 1);
    amend(
        &recorded.folder,
        vec![AmendmentRequest::Exclude("asleep".into())],
    )
    .unwrap();
    assert_eq!([Balance::Started, Balance::Completed].map(holders), [1, 0]);
}

#[test]
fn a_running_session_is_neither_amended_nor_deleted_and_a_rescued_one_keeps_its_amendments() {
    let data = tempdir().unwrap();
    let live = session_after_one_move(data.path());
    let folder = live.folder().to_owned();
    let correction = || vec![AmendmentRequest::Participant("P2".into())];
    assert_refused(amend(&folder, correction()), "is running");
    assert_refused(find(data.path(), "P1", None), "is running");
    drop(live);

    amend(&folder, correction()).unwrap();
    let (recorder, session) = resume(&folder).unwrap();
    let mut recorder = crate::data::ThreadedRecorder::new(recorder);
    let elsewhere = tempdir().unwrap();
    recorder
        .move_to(elsewhere.path(), session.records())
        .unwrap();
    drop(recorder);
    assert_eq!(
        roster(elsewhere.path()).entries[0].header.participant_id,
        "P2"
    );

    find(data.path(), "P2", None).unwrap().delete().unwrap();
    for data in [data, elsewhere] {
        assert_eq!(roster(data.path()).entries, []);
    }
}

#[test]
fn a_withdrawn_id_is_not_offered_again() {
    let data = tempdir().unwrap();
    let data = data.path();
    let next_id = || {
        roster(data)
            .next_participant_id(&protocol(THREE_GROUPS).unwrap())
            .unwrap()
    };
    let withdraw = |id| {
        let person = find(data, id, None).unwrap();
        person.mark_as_withdrawn().unwrap();
        person.delete().unwrap();
    };
    enrol(data, participant("P001"));
    withdraw("P001");
    assert_eq!(next_id(), "P002");
    enrol(data, participant("P002"));
    enrol(data, participant("P003"));
    withdraw("P003");
    enrol(data, second_visit("P002"));
    assert_eq!(next_id(), "P004");
    enrol(data, participant("P004"));
    assert_eq!(next_id(), "P005");

    // An ID that was used out of turn and then withdrawn is skipped too.
    enrol(data, participant("P006"));
    withdraw("P006");
    enrol(data, participant("P005"));
    assert_eq!(next_id(), "P007");
}

#[test]
fn a_copied_folder_is_one_session_with_its_latest_amendments() {
    let data = tempdir().unwrap();
    enrol(data.path(), participant("P1"));
    let original = roster(data.path()).entries.remove(0).folder;
    let copy = original.with_file_name("P1 copy");
    fs::create_dir(&copy).unwrap();
    fs::copy(original.join("events.csv"), copy.join("events.csv")).unwrap();
    let listed = || -> Vec<_> {
        let entries = roster(data.path()).entries.into_iter();
        entries
            .map(|entry| (entry.header.participant_id, entry.folder))
            .collect()
    };
    assert_eq!(listed(), [("P1".to_owned(), original.clone())]);
    amend(&copy, vec![AmendmentRequest::Participant("P2".into())]).unwrap();
    assert_eq!(listed(), [("P2".to_owned(), copy)]);
}

#[test]
fn a_resumed_session_quotes_the_corrected_id() {
    let data = tempdir().unwrap();
    let protocol = protocol("block = { instructions = 'Hello {participant}' }").unwrap();
    let mut study = PreparedStudy::new(protocol, data.path().to_owned()).unwrap();
    let folder = study
        .start(&participant("P1"), false, None, Default::default())
        .unwrap()
        .folder()
        .to_owned();
    amend(&folder, vec![AmendmentRequest::Participant("P2".into())]).unwrap();
    let (_, session) = resume(&folder).unwrap();
    assert!(matches!(session.screen(), Screen::Page(shown) if shown.page.text == "Hello P2"));
}

#[test]
fn an_amended_short_copy_does_not_hide_the_finished_session() {
    let data = tempdir().unwrap();
    let data = data.path();
    let mut live = session_after_one_move(data);
    let backup = data.join("test/backup");
    fs::create_dir(&backup).unwrap();
    fs::copy(live.folder().join("events.csv"), backup.join("events.csv")).unwrap();
    solve(&mut live);
    give(&mut live, [Input::Continue]);
    let original = live.folder().to_owned();
    drop(live);

    amend(&backup, vec![AmendmentRequest::Participant("P2".into())]).unwrap();
    let entry = roster(data).entries.remove(0);
    assert_eq!(entry.standing(), Standing::Complete);
    assert_eq!(entry.folder, original);
    assert_eq!(entry.header.participant_id, "P2");

    amend(&original, vec![AmendmentRequest::Visit(2)]).unwrap();
    let header = roster(data).entries.remove(0).header;
    assert_eq!((header.participant_id.as_str(), header.visit), ("P2", 2));
}

#[test]
fn withdrawing_a_pilot_spares_the_participant_with_that_id_but_not_the_other_way_round() {
    let data = tempdir().unwrap();
    let data = data.path();
    let pilot = || enrol(data, Enrolment::new("P001".into(), Origin::Pilot));
    let origins = || Vec::from_iter(roster(data).entries.iter().map(|entry| entry.header.origin));
    enrol(data, participant("P001"));

    pilot();
    let by_row = find(data, "P001", Some(Origin::Pilot)).unwrap();
    let by_folder = find(&roster(data).entries[1].folder, "P001", None).unwrap();
    assert_eq!(by_row, by_folder);
    assert_eq!(by_row.namesakes, [roster(data).entries.remove(0).folder]);
    by_row.delete().unwrap();
    assert_eq!(origins(), [Origin::Participant]);

    pilot();
    find(data, "P001", None).unwrap().delete().unwrap();
    assert_eq!(origins(), []);
    let next_id = roster(data).next_participant_id(&protocol(THREE_GROUPS).unwrap());
    assert_eq!(next_id.unwrap(), "P002");
}

#[test]
fn the_files_seed_and_the_order_of_arrival_tell_nothing_of_a_sessions_draws() {
    let study = protocol(&format!("seed = 42\n{THREE_GROUPS}")).unwrap();
    let draw = |_| {
        Roster::default()
            .assign(&study, &participant("P001"))
            .unwrap()
            .1
    };
    let headers: Vec<Header> = (0..200).map(draw).collect();
    let seeds = BTreeSet::from_iter(headers.iter().map(|header| header.seed));
    assert_eq!(seeds.len(), 200);
    assert!(seeds.last() > Some(&(1 << 60)));
    let groups_and_rows = headers
        .iter()
        .map(|header| (&header.group, header.latin_row));
    assert_eq!(BTreeSet::from_iter(groups_and_rows).len(), 6);
}

#[test]
fn a_repeat_that_was_asked_for_is_recorded_and_is_no_shared_id() {
    let data = tempdir().unwrap();
    let run = |data: &Path| {
        let mut live = session_after_one_move(data);
        solve(&mut live);
        give(&mut live, [Input::Continue]);
        live.session().header().clone()
    };
    let [first, second, third] = [(); 3].map(|()| run(data.path()));
    assert_eq!(first.repeats, None);
    assert_eq!([second.repeats, third.repeats], [Some(first.session_id); 2]);
    assert_eq!(roster(data.path()).with_shared_ids().len(), 0);

    run(&data.path().join("test/laptop"));
    assert_eq!(roster(data.path()).with_shared_ids().len(), 4);
    assert_refused(find(data.path(), "P1", None), "may be different people");
}

#[test]
fn a_withdrawal_keeps_to_the_study_whose_session_went_on_in_a_shared_folder() {
    let [ours, theirs] = [(); 2].map(|()| tempdir().unwrap());
    let deep = ours.path().join("a/b/data");
    let rescue = rescue_folders().remove(0);
    let [moved, others] = [&deep, theirs.path()].map(|data| {
        let mut live = session_after_one_move(data);
        live.save_to(&OtherFolder::Picked(rescue.clone()));
        live.folder().to_owned()
    });
    let person = find(&deep, "P1", None).unwrap();
    assert_eq!(person.study_folder, deep.join("test"));
    assert!(person.elsewhere.contains(&others));
    person.delete().unwrap();
    assert!(!moved.exists() && others.exists());
}

#[test]
fn a_copy_of_a_withdrawn_session_is_not_counted_and_is_not_repeated_by_the_next_holder_of_its_id() {
    let data = tempdir().unwrap();
    enrol(data.path(), participant("P1"));
    find(data.path(), "P1", None)
        .unwrap()
        .mark_as_withdrawn()
        .unwrap();
    assert_eq!(group_sizes(data.path()), [0; 3]);
    let newcomer = enrol(data.path(), participant("P1"));
    assert_eq!((newcomer.repeats, newcomer.withdrawn_before), (None, 1));
}
