//! Tests of `hanoi package`: what it refuses, what it tells, and what it writes.

use std::fs::{self, File};

use serde_json::Value;

use crate::support::{Lab, copy, files, project_path};

const TRIALS: &str = "[[block]]\ntrials = { disks = 2 }\n";

fn lab_with(keys: &str) -> Lab {
    let lab = Lab::new();
    lab.write("s.toml", format!("{keys}\n{TRIALS}"));
    lab
}

#[test]
fn what_a_browser_package_cannot_do_is_refused_with_its_reason_and_nothing_is_written() {
    for (keys, reason) in [
        ("visits = 2", "2 visits, and a package has no roster"),
        (
            "balance = 'completed'\ngroup = [{ name = 'a' }, { name = 'b' }]",
            "who has dropped out",
        ),
        (
            "online.max_participants = 20",
            "cannot count who has taken part",
        ),
        ("markers.lsl = 'x'", "markers in an LSL stream"),
    ] {
        let lab = lab_with(keys);
        for target in ["jatos", "page"] {
            lab.hanoi(&format!("package s.toml --for {target} --out out"))
                .fails(2, reason);
        }
        assert_eq!(files(&lab.path("")).len(), 1);
        lab.hanoi("check s.toml")
            .says("It can be packaged for stations.");
        lab.hanoi("package s.toml --for station --stations 2 --out out")
            .ok();
    }
}

#[test]
fn wrong_calls_are_refused_and_no_other_file_is_replaced() {
    let lab = lab_with("");
    lab.hanoi("package s.toml --for station --out out")
        .fails(2, "--stations");
    lab.hanoi("package s.toml --for station --stations 0 --out out")
        .fails(2, "1 to 23 stations");
    lab.hanoi("package s.toml --for page --stations 2 --out out")
        .fails(2, "only with --for station");
    lab.hanoi("package s.toml --for page --out s.toml")
        .fails(2, "left as it is");
    lab.hanoi("package s.toml --for page --out .")
        .ok()
        .says("s.html");
    lab.hanoi("package s.toml --for page --out s.html").ok();

    lab.hanoi("package s.toml --for station --stations 2 --out out")
        .ok();
    lab.hanoi("package out/station-A/s.toml --for page --out a.html")
        .fails(2, "a station's copy");
    lab.write("other.toml", TRIALS);
    lab.hanoi("package other.toml --for station --stations 2 --out out")
        .fails(2, "not a package of this study");
    lab.write("out/station-B/hanoi-station.json", "{");
    lab.hanoi("check out/station-B/s.toml")
        .fails(2, "hanoi-station.json is damaged");
    lab_with("id_pattern = 'P##'")
        .hanoi("package s.toml --for station --stations 2 --out out")
        .fails(2, "three digits");
}

#[test]
fn the_researcher_is_told_what_a_participant_could_read() {
    let plain = lab_with("")
        .hanoi("package s.toml --for page --out out")
        .ok();
    assert!(
        !plain.stderr.contains("group") && !plain.stderr.contains("debrief"),
        "{plain:?}"
    );
    let lab = lab_with(
        "debrief = 'It was a trick.'\ngroup = [{ name = 'a' }, { name = 'b' }]\nonline.completion_code = 'C'",
    );
    let told = lab.hanoi("package s.toml --for page --out out").ok();
    told.says("the other groups' pages")
        .says("the debrief")
        .says("the completion code")
        .says("drawn at random");
}

#[test]
fn packaging_again_names_the_same_study_to_jatos_and_another_researchers_does_not() {
    let description = |lab: &Lab| {
        lab.hanoi("package s.toml --for jatos --out s.jzip").ok();
        let mut archive = zip::ZipArchive::new(File::open(lab.path("s.jzip")).unwrap()).unwrap();
        serde_json::from_reader::<_, Value>(archive.by_index(0).unwrap()).unwrap()
    };
    let lab = lab_with("");
    let first = description(&lab);
    lab.write("s.toml", TRIALS.replace('2', "3"));
    assert_eq!(description(&lab), first);
    assert_ne!(
        description(&lab_with(""))["data"]["uuid"],
        first["data"]["uuid"]
    );
}

#[test]
fn a_station_has_every_file_of_the_study_and_runs_wherever_its_folder_is_copied() {
    let lab = Lab::new();
    copy(&project_path("config/children"), &lab.path("pictures"));
    fs::create_dir_all(lab.path("project/lists")).unwrap();
    lab.write("project/lists/trials.csv", "disks\n2\n");
    let block = "data_dir = '../data'\n[[block]]\ninstructions = '![](../pictures/frogs.svg)'\ntrials_file = 'lists\\trials.csv'";
    lab.write("project/s.toml", block);
    lab.hanoi("package project/s.toml --for station --stations 2 --out out")
        .ok()
        .says("for IDs from B001");

    let other = Lab::new();
    copy(&lab.path("out/station-B"), &other.path("desk"));
    other
        .hanoi("check desk/s.toml")
        .ok()
        .says("one of 2 stations");
    other.hanoi("simulate desk/s.toml --participants 1").ok();
    other
        .hanoi("run desk/s.toml --participant A001")
        .fails(2, "its own IDs begin with B");
    copy(&other.path("desk"), &lab.path("stick"));
    lab.hanoi("simulate project/s.toml --participants 1").ok();
    lab.hanoi("collect stick --into project/s.toml")
        .ok()
        .says("added 1 session");
    lab.hanoi("verify data").ok();
    lab.hanoi("export data --out csv").ok();
    assert_eq!(
        lab.rows("csv/summary.csv", "participant_id"),
        ["BSIM001", "SIM001"]
    );
    let versions = lab.rows("csv/summary.csv", "session_file_sha256");
    assert_eq!(versions[0], versions[1]);
}
