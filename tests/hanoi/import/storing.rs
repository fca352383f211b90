//! Tests that an import stores all its sessions or none, at whatever point it is killed.

use std::process::Stdio;

use super::{import_all, imported, lab_with};
use crate::support::{Lab, copy};

fn table_of(people: usize) -> String {
    let rows = (1..=people).map(|person| format!("P{person},1,A,B,B\n"));
    format!(
        "participant_id,trial,start,goal,state_after\n{}",
        String::from_iter(rows)
    )
}

#[test]
fn a_kill_while_sessions_are_written_stores_none_and_a_second_try_stores_all() {
    const PEOPLE: usize = 300;
    let lab = lab_with(table_of(PEOPLE));
    let mut import = lab.hanoi_command("import t.csv");
    let mut import = import.stdout(Stdio::null()).spawn().unwrap();
    while lab.sessions("data").len() < 5 {
        assert!(import.try_wait().unwrap().is_none(), "it ended too soon");
    }
    import.kill().unwrap();
    import.wait().unwrap();

    lab.hanoi("export data --out out")
        .fails(2, "there are no sessions");
    let mut sessions = lab.sessions("data").into_iter();
    let written = sessions
        .find(|own| own.join("events.sha256").exists())
        .unwrap();
    let name = written.file_name().unwrap().to_str().unwrap();
    let (id, _) = name.split_once('_').unwrap();
    lab.hanoi(&format!("withdraw data --participant {id} --yes"))
        .ok();
    assert!(!written.exists());
    import_all(&lab, "t.csv");
    assert_eq!(lab.rows("out/summary.csv", "status").len(), PEOPLE);
    assert_eq!(lab.sessions("data").len(), PEOPLE);
}

#[test]
fn a_kill_while_they_are_moved_into_place_does_the_same() {
    let lab = imported("participant_id,trial,start,goal,state_after\nearlier,1,A,B,B");
    lab.write("u.csv", table_of(3));
    let elsewhere: Lab = imported(table_of(3));
    let mut names = Vec::new();
    for (place, session) in elsewhere.sessions("data").iter().enumerate() {
        let name = session.file_name().unwrap().to_str().unwrap().to_owned();
        if place < 2 {
            copy(session, &lab.path("data/imported").join(&name));
        }
        names.push(name);
    }
    lab.write("data/imported/unfinished-import.txt", names.join("\n"));

    lab.hanoi("export data --out out")
        .ok()
        .says("wrote 1 session");
    lab.hanoi("withdraw data --participant P1 --yes").ok();
    assert_eq!(lab.sessions("data").len(), 2);
    import_all(&lab, "u.csv");
    assert_eq!(
        lab.rows("out/summary.csv", "participant_id"),
        ["P1", "P2", "P3", "earlier"]
    );
    assert_eq!(lab.sessions("data").len(), 4);
}
