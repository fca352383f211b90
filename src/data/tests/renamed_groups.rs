//! Tests that a group which is renamed during a study keeps its participants.

use std::path::Path;

use tempfile::tempdir;

use crate::base::time::Micros;
use crate::data::{DataSet, Enrolment, Error, Include, Recorder, Roster, Selection};
use crate::engine::session::Session;
use crate::engine::session::event::Origin;
use crate::testing::{noon, protocol};

/// Starts a session in a study whose second group has these keys, and returns the session's group.
fn enrol(data: &Path, keys: &str, id: &str, visit: u32) -> Result<String, Error> {
    let text = format!("group = [{{ name = 'hint' }}, {{ {keys} }}]\nblock.trials.disks = 1");
    let study = protocol(&text).unwrap();
    let enrolment = Enrolment {
        visit: Some(visit),
        ..Enrolment::new(id.into(), Origin::Participant)
    };
    let roster = Roster::read(data, &study.study)?;
    let (plan, header) = roster.assign(&study, &enrolment)?;
    let group = header.group.clone();
    let later = Micros::ms(1000 * roster.entries.len() as i64).after(noon());
    Recorder::create(data, &Session::start(plan, header, later.unwrap()), None)?;
    Ok(group)
}

fn selection_of(data: &Path) -> Selection {
    Selection {
        folder: data.to_owned(),
        include: Include::default(),
        deidentify: None,
    }
}

fn exported_groups(data: &Path) -> Vec<String> {
    let selection = selection_of(data);
    let members = DataSet::gather(&selection).unwrap().members.into_iter();
    let mut groups = Vec::from_iter(members.map(|member| member.group));
    groups.sort();
    groups.dedup();
    groups
}

#[test]
fn a_renamed_group_is_refused_until_it_names_its_old_name_and_then_stays_balanced() {
    let data = tempdir().unwrap();
    let data = data.path();
    let ids = ["P1", "P2", "P3", "P4", "P5", "P6"];
    let groups = ids.map(|id| enrol(data, "name = 'control'", id, 1).unwrap());
    let in_control = ids[groups.iter().position(|own| own == "control").unwrap()];

    let refusal = enrol(data, "name = 'baseline'", "P7", 1)
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("3 participants in the group `control`"),
        "{refusal}"
    );
    assert!(refusal.contains("`formerly`"), "{refusal}");

    let renamed = "name = 'baseline', formerly = 'Control'";
    let mut next = ["P7", "P8"].map(|id| enrol(data, renamed, id, 1).unwrap());
    next.sort();
    assert_eq!(next, ["baseline", "hint"]);
    assert_eq!(enrol(data, renamed, in_control, 2).unwrap(), "baseline");
    assert_eq!(exported_groups(data), ["baseline", "hint"]);

    let again = "name = 'plain', formerly = ['control', 'baseline']";
    enrol(data, again, "P9", 1).unwrap();
    assert_eq!(exported_groups(data), ["hint", "plain"]);
    enrol(
        data,
        "name = 'control', formerly = ['baseline', 'plain']",
        "P10",
        1,
    )
    .unwrap();
    assert_eq!(exported_groups(data), ["control", "hint"]);
}

#[test]
fn an_old_name_that_is_given_to_a_new_group_takes_none_of_the_old_groups_people() {
    let data = tempdir().unwrap();
    let data = data.path();
    for id in ["P1", "P2"] {
        enrol(data, "name = 'control'", id, 1).unwrap();
    }
    enrol(data, "name = 'baseline', formerly = 'control'", "P3", 1).unwrap();
    enrol(data, "name = 'baseline' }, { name = 'control'", "P4", 1).unwrap();
    let selection = selection_of(data);
    let members = DataSet::gather(&selection).unwrap().members;
    assert!(members[..3].iter().all(|member| member.group != "control"));
}
