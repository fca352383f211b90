//! Tests of groups that the experimenter names, and of what is asked at the first visit only.

use std::path::Path;

use tempfile::tempdir;

use super::support::assert_refused;
use crate::data::{
    AmendmentRequest, Enrolment, Error, KnownRoster, Recorder, Roster, amend, import, wall_time,
};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Header, Origin};
use crate::engine::session::{Agreement, Session};
use crate::files::table::Meaning;
use crate::testing::protocol;

const STUDY: &str = "
    visits = 2
    assign = 'experimenter'
    consent = 'May we?'
    consent_once = true
    field = [{ name = 'mood' }, { name = 'age', once = true, asked_of = 'experimenter' }]
    group = [{ name = 'patient' }, { name = 'control' }, { name = 'slow', lockout_ms = 500 }]
    block.trials.disks = 1";

fn assign(data: &Path, id: &str, group: Option<&str>, visit: u32) -> Result<(Plan, Header), Error> {
    let enrolment = Enrolment {
        group: group.map(String::from),
        visit: Some(visit),
        ..Enrolment::new(id.into(), Origin::Participant)
    };
    Roster::read(data, "test")?.assign(&protocol(STUDY).unwrap(), &enrolment)
}

/// Stores a session in which consent is given if it is asked for, and the age if there is one.
fn run(data: &Path, id: &str, group: Option<&str>, visit: u32, age: Option<&str>) {
    let (plan, header) = assign(data, id, group, visit).unwrap();
    let agreement = Agreement::simulated(&plan);
    let mut session = Session::start_after(agreement, plan, header, wall_time());
    let answer = age.map(|age| ("age".to_owned(), vec![age.to_owned()]));
    session.take_answers(answer.into_iter().collect());
    Recorder::create(data, &session, None).unwrap();
}

fn asked(data: &Path, id: &str, visit: u32) -> String {
    let (plan, _) = assign(data, id, Some("patient"), visit).unwrap();
    let consent = plan.consent.map(|_| "consent".to_owned());
    Vec::from_iter(
        consent
            .into_iter()
            .chain(plan.fields.into_iter().map(|field| field.name)),
    )
    .join(" ")
}

fn groups(data: &Path) -> Vec<String> {
    let entries = Roster::read(data, "test").unwrap().entries;
    entries
        .into_iter()
        .map(|entry| entry.header.group)
        .collect()
}

#[test]
fn a_group_is_named_once_and_then_kept() {
    let data = tempdir().unwrap();
    let data = data.path();
    assert_refused(
        assign(data, "P1", None, 1),
        "must be named: it is patient, control or slow",
    );
    run(data, "P1", Some("Control"), 1, None);
    assert_eq!(assign(data, "p1", None, 2).unwrap().1.group, "control");
    assert_refused(
        assign(data, "P1", Some("patient"), 2),
        "in the group `control` already",
    );
}

#[test]
fn what_is_asked_once_is_left_out_only_for_somebody_who_has_given_it() {
    let data = tempdir().unwrap();
    let data = data.path();
    run(data, "whole", Some("patient"), 1, Some("70"));
    run(data, "cut", Some("patient"), 1, None);
    assert_eq!(asked(data, "whole", 2), "mood");
    assert_eq!(asked(data, "cut", 2), "age mood");
    assert_eq!(asked(data, "stranger", 2), "consent age mood");
    let whole = Roster::read(data, "test").unwrap().entries.remove(0);
    amend(&whole.folder, vec![AmendmentRequest::Exclude("ill".into())]).unwrap();
    assert_eq!(asked(data, "whole", 2), "consent age mood");
}

#[test]
fn a_group_is_corrected_at_every_visit_but_only_to_one_with_the_same_session() {
    let data = tempdir().unwrap();
    let data = data.path();
    run(data, "P1", Some("patient"), 1, None);
    run(data, "P1", None, 2, None);
    let mut known = KnownRoster::default();
    let folder = known.current(data, "test").unwrap().entries[0]
        .folder
        .clone();
    let correct = |group: &str| amend(&folder, vec![AmendmentRequest::Group(group.into())]);
    assert_refused(correct("slow"), "get the same session");
    assert_eq!(groups(data), ["patient", "patient"]);
    correct("CONTROL").unwrap();
    assert_eq!(groups(data), ["control", "control"]);
    assert_eq!(
        known.current(data, "test").unwrap().entries[1].header.group,
        "control"
    );
    correct("patient").unwrap();
    assert_eq!(groups(data), ["patient", "patient"]);
}

#[test]
fn a_remembered_roster_notices_a_session_from_another_program() {
    let data = tempdir().unwrap();
    let mut known = KnownRoster::default();
    for (count, id) in (1..).zip(["P1", "P2", "P3"]) {
        run(data.path(), id, Some("patient"), 1, None);
        assert_eq!(
            known.current(data.path(), "test").unwrap().entries.len(),
            count
        );
    }
}

#[test]
fn somebody_whose_imported_visit_has_no_age_is_asked_for_it() {
    let data = tempdir().unwrap();
    let table = data.path().join("t.csv");
    std::fs::write(
        &table,
        "participant_id,age,trial,start,goal,from_peg,to_peg\nknown,70,1,A,B,A,B\nblank,,1,A,B,A,B",
    )
    .unwrap();
    let request = import::Request {
        tables: vec![table],
        from: None,
        meanings: vec![("age".into(), Meaning::Kept)],
        capacities: None,
        time_limit: None,
        visit: 1,
        drop_bad_times: false,
        study: "test".into(),
        data: data.path().to_owned(),
    };
    import::run(&request).unwrap();
    assert_eq!(asked(data.path(), "known", 2), "consent mood");
    assert_eq!(asked(data.path(), "blank", 2), "consent age mood");
}
