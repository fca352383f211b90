//! A single page, and the files that it saves.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use super::{BALANCED, NoServer, Project, assert_says, collect_into, hand_in};
use crate::data::{Include, Person, PersonQuery, Selection, Stored};
use crate::engine::session::event::Delivery;
use crate::results::report;
use crate::study::templates;
use crate::web::package::{Target, obstacles};
use crate::web::tests::SHORT;
use crate::web::tests::player::Player;
use crate::web::tests::tab::{Tab, browser};

fn zipped(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_str(), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_class_of_thirty_goes_from_one_page_to_a_report() {
    let project = Project::new(BALANCED);
    let packaging = project.packaging(Target::Page);
    let mut files = Vec::new();
    for student in 1..=30 {
        let text = hand_in(&packaging, &format!("S{student:02}"), student);
        let as_utf16 = || {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        };
        let (name, bytes) = match student % 5 {
            0 => (
                "homework.zip",
                zipped(&[("my/results.txt".into(), text.into())]),
            ),
            1 => ("Tower (1).txt.txt", text.replace('\n', "\r\n").into()),
            2 => ("saved by Notepad", as_utf16()),
            3 => ("twice over.txt", text.repeat(2).into()),
            _ => ("results.txt", text.into()),
        };
        files.push((
            format!("Student {student}_assignsubmission_file/{name}"),
            bytes,
        ));
    }
    files.push(("__MACOSX/._results.txt".into(), vec![0; 100]));
    files.push((
        "Student 31/essay.docx".into(),
        zipped(&[("word/document.xml".into(), vec![])]),
    ));
    project.write("downloads/course.zip", zipped(&files));

    let outcome = project.collect("downloads");
    assert_says(&outcome.summary(), "added 30 sessions");
    assert_says(&outcome.summary(), "1 file skipped");
    assert_eq!([outcome.refusals.len(), outcome.warnings().len()], [0, 0]);
    let sessions = project.sessions();
    for header in sessions.iter().map(|entry| &entry.header) {
        assert!(header.assigned_at_random && header.delivery == Some(Delivery::Page));
    }
    let in_first_group = sessions
        .iter()
        .filter(|entry| entry.header.group == "drug")
        .count();
    assert!((8..=22).contains(&in_first_group), "{in_first_group}");
    assert_says(
        &project.collect("downloads").summary(),
        "30 sessions already there",
    );

    let selection = Selection {
        folder: project.path("data"),
        include: Include::default(),
        deidentify: None,
    };
    report::run(&selection, &project.path("report.html"), &|_, _| {}).unwrap();
    let report = fs::read_to_string(project.path("report.html")).unwrap();
    for words in [
        "The sample had 30 participants",
        "group was drawn at random, without balancing",
        "In 30 sessions, the order of blocks was drawn at random",
    ] {
        assert!(report.contains(words), "{words}");
    }
}

#[test]
fn every_design_that_can_be_a_page_is_played_and_collected() {
    for (number, design) in (1..).zip(templates::ALL) {
        let project = Project::new("");
        fs::rename(
            design.write(project.0.path()).unwrap(),
            project.path("s.toml"),
        )
        .unwrap();
        let text = fs::read_to_string(project.path("s.toml")).unwrap();
        project.write("s.toml", text.replace("\nstudy =", "\n# study ="));
        if !obstacles(&project.protocol(), Target::Page).is_empty() {
            assert!(
                project.protocol().visits > Some(1) || design.text.contains("[markers]"),
                "{}",
                design.name
            );
            continue;
        }
        project.write(
            "file",
            hand_in(&project.packaging(Target::Page), "P001", number),
        );
        assert_eq!(project.collect("file").refusals, [""; 0], "{}", design.name);
        assert_eq!(project.sessions().len(), 1, "{}", design.name);
    }
}

#[test]
fn a_page_resumes_after_a_reload_and_a_new_version_and_offers_its_file_again() {
    let project = Project::new(BALANCED);
    let browser = browser(1);
    let mut player = Player::new(1);
    let mut tab = Tab::open_package(&browser, "id=P1&SITE=x", &project.packaging(Target::Page));
    while !tab.rows().contains(",attempt,") {
        player.step(&mut tab);
        tab.exchange(&NoServer);
    }
    project.write("s.toml", BALANCED.replace("count = 1", "count = 2"));
    let packaging = project.packaging(Target::Page);
    let mut tab = Tab::open_package(&browser, "id=p1", &packaging);
    player.finish(&mut tab, &NoServer);
    assert!(tab.rows().contains(",resume,") && tab.sees("AB12"));
    let [(name, text)] = tab.downloads.clone().try_into().unwrap();
    assert!(
        name.starts_with("P1-")
            && tab.sees(&name)
            && !text.contains("drug")
            && !text.contains("placebo")
    );

    let mut again = Tab::open_package(&browser, "id=P1", &packaging);
    again.exchange(&NoServer);
    again.press("Save the file", &NoServer);
    project.write("again.txt", &again.downloads[0].1);
    assert_says(&project.collect("again.txt").summary(), "added 1 session");
    project.assert_has_rows_of(&tab);
    assert_eq!(project.sessions()[0].header.link["SITE"], "x");
}

#[test]
fn a_pages_positions_are_handed_in_with_its_moves() {
    let project =
        Project::new("block = { instructions = [], record_pointer = true, trials.disks = 2 }");
    let mut tab = Tab::open_package(&browser(1), "id=P1", &project.packaging(Target::Page));
    tab.exchange(&NoServer);
    tab.press("Start", &NoServer);
    for x in [11, 22, 33] {
        tab.wait(700.0);
        tab.tell(
            json!({ "kind": "pointer", "phase": "move", "x": x, "y": 5, "is_on_control": false }),
        );
    }
    Player::new(1).finish(&mut tab, &NoServer);
    project.write("file", &tab.downloads[0].1);
    project.collect("file");
    project.assert_has_rows_of(&tab);
    let folder = &project.sessions()[0].folder;
    let table = fs::read_to_string(folder.join("pointer.csv")).unwrap();
    // The tab is zoomed, so the monitor has more pixels than the page.
    assert!(
        [",12,6,0,", ",24,6,0,", ",36,6,0,"]
            .iter()
            .all(|row| table.contains(row)),
        "{table}"
    );
}

#[test]
fn a_page_whose_storage_fills_up_still_saves_every_row() {
    let project = Project::new(SHORT);
    let mut tab = Tab::open_package(&browser(1), "id=P1", &project.packaging(Target::Page));
    let mut player = Player::new(1);
    tab.exchange(&NoServer);
    tab.press("Start", &NoServer);
    tab.browser.borrow_mut().is_storage_full = true;
    for _ in 0..4 {
        player.step(&mut tab);
        tab.exchange(&NoServer);
        tab.see_storage();
    }
    player.finish(&mut tab, &NoServer);
    project.write("file", &tab.downloads[0].1);
    project.collect("file");
    project.assert_has_rows_of(&tab);
}

#[test]
fn two_studies_in_one_browser_keep_their_sessions_apart() {
    let browser = browser(1);
    let mut tab = Tab::open_package(
        &browser,
        "id=P1",
        &Project::new(SHORT).packaging(Target::Page),
    );
    Player::new(1).finish(&mut tab, &NoServer);
    let mut other = Tab::open_package(
        &browser,
        "id=P1",
        &Project::new(SHORT).packaging(Target::Page),
    );
    other.exchange(&NoServer);
    assert!(other.sees(">Start<"));
}

#[test]
fn two_people_under_one_id_are_both_kept_and_pointed_out() {
    let project = Project::new(SHORT);
    let packaging = project.packaging(Target::Page);
    project.write("in/a", hand_in(&packaging, "Sam", 1));
    project.write("in/b", hand_in(&packaging, "Sam", 2));
    assert_says(
        &project.collect("in").warnings(),
        "2 sessions share the ID Sam",
    );
    assert_says(
        &project.collect("in").warnings(),
        &format!("came from {}", project.path("in").join("b").display()),
    );
    assert_eq!(project.sessions().len(), 2);
    project.write("in/c", hand_in(&packaging, "sam", 3));
    assert_says(
        &project.collect("in").warnings(),
        "Sam and sam differ only in letter case",
    );
}

#[test]
fn a_file_that_was_pasted_elsewhere_is_collected_or_else_refused_and_never_skipped() {
    let project = Project::new(SHORT);
    let text = hand_in(&project.packaging(Target::Page), "P1", 1);
    project.write("box.html", text.replace('"', "&quot;"));
    assert_says(
        &project.collect("box.html").refusals,
        "Ask for the file itself",
    );
    project.write("essay.txt", "My essay. ".repeat(5000) + &text);
    assert_says(&project.collect("essay.txt").summary(), "added 1 session");
}

#[test]
fn somebody_who_has_withdrawn_is_not_brought_back_even_by_another_session() {
    let project = Project::new(SHORT);
    let packaging = project.packaging(Target::Page);
    project.write("in/first", hand_in(&packaging, "P1", 1));
    project.collect("in");
    let query = PersonQuery {
        folder: project.path("data"),
        id: "P1".into(),
        origin: None,
    };
    let person = Person::find(&query).unwrap();
    assert_says(
        &Vec::from_iter(person.sources()),
        "the file that they handed in",
    );
    person.mark_as_withdrawn().unwrap();
    person.delete().unwrap();

    project.write("in/second", hand_in(&packaging, "p1", 2));
    assert_says(
        &project.collect("in").summary(),
        "1 session left out, of people who have withdrawn",
    );
    assert!(project.collect("in/second").in_doubt.contains("p1"));
    assert_eq!(project.sessions().len(), 0);

    collect_into(project.0.path(), &project.path("in"), &["P1".into()]);
    let [other_person] = project.sessions().try_into().unwrap();
    assert_eq!(
        (
            &*other_person.header.participant_id,
            other_person.header.withdrawn_before
        ),
        ("p1", 1)
    );
    assert!(project.collect("in").in_doubt.is_empty());
}

#[test]
fn a_page_draws_the_sample_and_the_matched_form_that_the_lab_would() {
    let project = Project::new(
        "settings = { puzzle = 'london', move_limit_factor = 1 }
        [[block]]
        name = 'bank'
        sample = 2
        generate = { count = 20, minimum_moves = [2, 3] }
        [[block]]
        name = 'own'
        generate = { count = 3, predicted_optimal = [0.5, 0.9], per_participant = true, fresh = true }",
    );
    let packaging = project.packaging(Target::Page);
    for number in 1..=4 {
        let text = hand_in(&packaging, &format!("S{number}"), number);
        project.write(&format!("handed in/{number}.txt"), text);
    }
    assert_eq!(project.collect("handed in").refusals, [""; 0]);

    let study = project.protocol();
    let mut given = BTreeSet::new();
    for entry in project.sessions() {
        let seed = entry.header.session_seed();
        let plan = study.plan(&study.groups[0], seed, 0, &BTreeSet::new());
        let blocks = plan.unwrap().blocks;
        let in_the_lab = Vec::from_iter(blocks.iter().flat_map(|block| block.problems()));
        let trials = Stored::open_one(&entry.folder).unwrap().scores.trials;
        let played = Vec::from_iter(trials.iter().map(|score| score.problem()));
        assert_eq!((played.len(), &played), (5, &in_the_lab));
        given.insert(played);
    }
    assert_eq!(given.len(), 4);
}
