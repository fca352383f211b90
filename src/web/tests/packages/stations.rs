//! Lab computers that share no drive.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::{BALANCED, Project, assert_says, collect_into, sessions_in};
use crate::data::{self, Enrolment, Person, PersonQuery, Recorder, Roster, VisitWarning, simulate};
use crate::engine::session::Session;
use crate::engine::session::event::{Header, Origin};
use crate::web::package::Target;

fn stations_of(project: &Project, names: [&str; 3]) -> [PathBuf; 3] {
    project.package(Target::Station, "out");
    names.map(|name| project.path(&format!("out/station-{name}")))
}

fn next_id(folder: &Path) -> String {
    let protocol = data::load_protocol(&folder.join("s.toml")).unwrap();
    let roster = Roster::read(&folder.join("data"), "s").unwrap();
    roster.next_participant_id(&protocol).unwrap()
}

/// Runs a participant at a station.
fn run(station: &Path, id: &str, visit: u32) -> Result<Header, data::Error> {
    let protocol = data::load_protocol(&station.join("s.toml")).unwrap();
    let data = protocol.data_folder(None);
    let mut enrolment = Enrolment::new(String::new(), Origin::Participant);
    enrolment.set_id(id, &protocol).unwrap();
    enrolment.visit = Some(visit);
    let (plan, header) = Roster::read(&data, "s")?.assign(&protocol, &enrolment)?;
    let mut session = Session::start(plan, header.clone(), data::wall_time());
    simulate::play(&mut session);
    Recorder::create(&data, &session, Some(&protocol.source))?;
    Ok(header)
}

/// Collects from every station, and then back into each.
fn exchange(project: &Project, stations: &[PathBuf]) {
    assert_eq!(project.collect("out").refusals, [""; 0]);
    for station in stations {
        let outcome = collect_into(station, &project.path("data"), &[]);
        assert_eq!(outcome.refusals, [""; 0]);
    }
}

fn sizes<Key: Ord>(headers: &[Header], key: fn(&Header) -> Key) -> Vec<usize> {
    let mut counts = BTreeMap::<Key, usize>::new();
    for header in headers {
        *counts.entry(key(header)).or_default() += 1;
    }
    let mut sizes = Vec::from_iter(counts.into_values());
    sizes.sort();
    sizes
}

#[test]
fn three_stations_run_two_visits_with_balanced_groups_and_anybody_can_return_anywhere() {
    let project = Project::new(&format!("visits = 2\ndata_dir = 'data'\n{BALANCED}"));
    let stations = stations_of(&project, ["A", "B", "C"]);
    let mut first_visits = Vec::new();
    for round in 1..=8 {
        for station in &stations {
            first_visits.push(run(station, &next_id(station), 1).unwrap());
        }
        let people: usize = 3 * round;
        assert_eq!(
            sizes(&first_visits, |header| header.group.clone()),
            [people / 2, people.div_ceil(2)]
        );
        // An exchange while the groups are unequal must not make every station fill the gap.
        if round == 3 {
            exchange(&project, &stations);
        }
    }
    assert_eq!(
        sizes(&first_visits, |header| (
            header.group.clone(),
            header.latin_row
        )),
        [6; 4]
    );
    let ids = BTreeSet::from_iter(first_visits.iter().map(|header| &*header.participant_id));
    assert!(ids.len() == 24 && ids.contains("A001") && ids.contains("C008"));

    let too_early = run(&stations[0], "B008", 2).unwrap_err();
    assert_says(
        &[too_early.to_string()],
        "first collect that computer's sessions here",
    );
    exchange(&project, &stations);
    let at_home = run(project.0.path(), "B009", 1).unwrap_err();
    assert_says(&[at_home.to_string()], "given out by the station B");
    for (place, first) in first_visits.iter().enumerate() {
        let second = run(&stations[place / 8], &first.participant_id, 2).unwrap();
        assert_eq!(second.group, first.group);
    }
    exchange(&project, &stations);
    for folder in stations
        .iter()
        .map(PathBuf::as_path)
        .chain([project.0.path()])
    {
        let headers = Vec::from_iter(sessions_in(folder).into_iter().map(|entry| entry.header));
        assert_eq!(
            sizes(&headers, |header| (header.visit, header.group.clone())),
            [12; 4]
        );
        assert_eq!(sizes(&headers, |header| header.station.clone()), [16; 3]);
        assert_eq!(
            sizes(&headers, |header| header.session_file_sha256.clone()),
            [48]
        );
    }
    assert_eq!(
        [next_id(&stations[1]), next_id(project.0.path())],
        ["B009", "P001"]
    );
}

#[test]
fn a_stations_ids_fit_the_studys_pattern_and_no_other_new_id_starts_there() {
    let project = Project::new(&format!("id_pattern = 'P###'\n{BALANCED}"));
    let [_, second, _] = stations_of(&project, ["P1", "P2", "P3"]);
    assert_eq!(next_id(&second), "P201");
    assert_says(
        &[run(&second, "P101", 1).unwrap_err().to_string()],
        "begin with P2",
    );
    run(&second, "p201", 1).unwrap();
    project.package(Target::Station, "out");
    assert_eq!(next_id(&second), "P202");
}

#[test]
fn without_a_pattern_each_new_id_can_start_on_only_one_computer() {
    let project = Project::new(&format!("data_dir = 'data'\n{BALANCED}"));
    let [station, ..] = stations_of(&project, ["A", "B", "C"]);
    for id in ["A001", "a7", "Anna", "A1b", "A-12", "A"] {
        let starts = [&station, project.0.path()].map(|computer| run(computer, id, 1).is_ok());
        assert!(starts[0] != starts[1], "{id}: {starts:?}");
    }
}

#[test]
fn no_id_is_given_out_both_at_a_station_and_on_the_computer_that_packaged_it() {
    let project = Project::new(&format!(
        "id_pattern = 'P###'\ndata_dir = 'data'\n{BALANCED}"
    ));
    let home = project.0.path();
    run(home, "P199", 1).unwrap();
    let stations = stations_of(&project, ["P2", "P3", "P4"]);
    assert_eq!(next_id(&stations[0]), "P201");
    assert!(!project.path("out/station-P1").exists());

    let before_collecting = run(home, "P201", 1).unwrap_err();
    assert_says(
        &[before_collecting.to_string()],
        "given out by the station P2",
    );
    let roster = Roster::read(&home.join("data"), "s").unwrap();
    assert_eq!(roster.next_participant_id(&project.protocol()), None);

    run(&stations[0], "P201", 1).unwrap();
    exchange(&project, &stations);
    project.package(Target::Station, "out");
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 3);
    assert_eq!(next_id(&stations[0]), "P202");
}

#[test]
fn a_withdrawal_reaches_every_computer_and_covers_a_visit_that_it_did_not_know_of() {
    let project = Project::new(&format!("visits = 2\n{BALANCED}"));
    let stations = stations_of(&project, ["A", "B", "C"]);
    run(&stations[0], "A001", 1).unwrap();
    run(&stations[0], "A002", 1).unwrap();
    exchange(&project, &stations);
    run(&stations[1], "A001", 2).unwrap();
    let withdraw = |folder: &Path| {
        let query = PersonQuery {
            folder: folder.join("data"),
            id: "A001".into(),
            origin: None,
        };
        let person = Person::find(&query).unwrap();
        person.mark_as_withdrawn().unwrap();
        person.delete().unwrap();
    };
    // The other computers are out of reach meanwhile, so no copy is deleted there.
    fs::rename(project.path("out"), project.path("away")).unwrap();
    withdraw(project.0.path());
    fs::rename(project.path("away"), project.path("out")).unwrap();

    assert_says(
        &project.collect("out").summary(),
        "2 sessions left out, of people who have withdrawn",
    );
    for station in &stations {
        let outcome = collect_into(station, &project.path("data"), &[]);
        assert_says(&outcome.warnings(), "A001 has withdrawn");
        assert_eq!(sessions_in(station).len(), 1);
    }
    withdraw(&stations[0]);
    let again = Enrolment::new("A001".into(), Origin::Participant);
    let roster = Roster::read(&stations[0].join("data"), "s").unwrap();
    assert_eq!(
        roster.visit_warning(&project.protocol(), &again),
        Some(VisitWarning::MayHaveWithdrawn)
    );
    exchange(&project, &stations);
    assert_eq!(project.sessions().len(), 1);
    let record = fs::read_to_string(project.path("data/s/withdrawals.csv")).unwrap();
    assert_eq!(record.lines().count(), 2);
}
