//! Tests of correcting, excluding and annotating stored sessions.

use std::fs;
use std::path::Path;

use crate::support::{Lab, Output, copy, edit, files, project_path, rows, run, traces_of};

fn lab_of_three() -> Lab {
    let lab = Lab::new();
    lab.write("s.toml", "block = { trials = { disks = 2 } }");
    lab.hanoi("simulate s.toml --participants 3 --seed 1").ok();
    lab
}

fn amend(lab: &Lab, session: &Path, flags: &[&str]) -> Output {
    run(lab.hanoi_command("amend").arg(session).args(flags))
}

fn exported(lab: &Lab, flags: &str, columns: &str) -> Vec<String> {
    lab.hanoi(&format!("export data --out tidy {flags}")).ok();
    lab.rows("tidy/summary.csv", columns)
}

#[test]
fn exports_report_and_verify_follow_amendments_and_nothing_recorded_changes() {
    let lab = lab_of_three();
    let sessions = lab.sessions("data");
    let before = files(&sessions[0]);
    let note = "=left, \"late\"\nand ill";
    amend(
        &lab,
        &sessions[0],
        &["--participant", "Z9", "--visit", "2", "--note", note],
    )
    .ok()
    .says("the ID was corrected from SIM001 to Z9");
    amend(&lab, &sessions[1], &["--exclude", "fell asleep"]).ok();

    let mut after = files(&sessions[0]);
    after.remove(Path::new("amendments.csv")).unwrap();
    assert_eq!(after, before);
    assert_eq!(
        rows(sessions[0].join("amendments.csv"), "what from to"),
        [
            "participant_id,SIM001,Z9",
            "visit,1,2",
            "note,,'=left, \"late\" and ill"
        ]
    );

    assert_eq!(
        exported(&lab, "", "participant_id visit notes"),
        ["SIM003,1,", "Z9,2,'=left, \"late\" and ill"]
    );
    assert_eq!(
        lab.rows("tidy/trials.csv", "participant_id"),
        ["SIM003", "Z9"]
    );
    assert_eq!(
        exported(&lab, "--include-excluded", "excluded exclusion_reason"),
        ["1,fell asleep", "0,", "0,"]
    );
    for format in ["csv", "bids", "psych-ds"] {
        lab.hanoi(&format!("export data --out {format} --format {format}"))
            .ok()
            .says("left out 1 excluded session");
        let is_in_export = |id| !traces_of(id, &lab.path(format)).is_empty();
        assert_eq!(
            ["Z9", "SIM001", "SIM002"].map(is_in_export),
            [true, false, false]
        );
    }
    lab.hanoi("report data --out r.html").ok();
    let report = lab.read("r.html");
    assert!(report.contains("Z9, visit 2") && report.contains("and ill"));
    assert!(!report.contains("SIM001"));
    assert_eq!(
        report.matches("SIM002").count(),
        1,
        "only where it is listed as excluded"
    );
    lab.hanoi("verify data")
        .ok()
        .says("it was excluded: fell asleep");

    amend(&lab, &sessions[1], &["--include"]).ok();
    amend(&lab, &sessions[1], &["--include"])
        .ok()
        .says("nothing was changed");
    assert_eq!(exported(&lab, "", "excluded"), ["0", "0", "0"]);
}

#[test]
fn a_wrong_call_changes_nothing_and_a_suspicious_correction_is_pointed_out() {
    let lab = lab_of_three();
    let session = &lab.sessions("data")[0];
    let before = files(&lab.path("data"));
    amend(&lab, session, &[]).fails(2, "required");
    amend(&lab, session, &["--exclude", " "]).fails(2, "1 to 1000 characters");
    amend(&lab, session, &["--note", "a", "--visit", "0"]).fails(2, "--visit");
    lab.hanoi("amend data --note a")
        .fails(2, "holds 3 sessions");
    assert_eq!(files(&lab.path("data")), before);

    amend(&lab, session, &["--participant", "sim002"])
        .ok()
        .says("as two different people");
    amend(&lab, session, &["--participant", "SIM002"])
        .ok()
        .says("another session for visit 1");
}

#[test]
fn a_backup_that_lacks_amendments_does_not_undo_them() {
    for backup in ["data/a-backup", "data/z-backup"] {
        let lab = lab_of_three();
        let sessions = lab.sessions("data");
        copy(&lab.path("data/s"), &lab.path(backup));
        amend(&lab, &sessions[0], &["--participant", "Z9"]).ok();
        amend(&lab, &sessions[1], &["--exclude", "why"]).ok();
        assert_eq!(exported(&lab, "", "participant_id"), ["SIM003", "Z9"]);

        edit(&sessions[0].join("amendments.csv"), |text| {
            text.replace("SIM001", "SIM")
        });
        lab.hanoi("export data --out tidy")
            .fails(1, "`from` is `SIM`");
        assert_eq!(lab.rows("tidy/summary.csv", "participant_id"), ["SIM003"]);
        lab.hanoi("verify data").fails(1, "amendments.csv: row 2");

        edit(&sessions[0].join("amendments.csv"), |text| {
            text.replace("SIM", "SIM001")
        });
        amend(&lab, &lab.sessions(backup)[0], &["--participant", "Y8"]).ok();
        lab.hanoi("export data --out tidy")
            .fails(1, "amendments that differ");
    }
}

#[test]
fn amendments_that_a_spreadsheet_has_saved_mean_the_same() {
    let lab = lab_of_three();
    let session = &lab.sessions("data")[0];
    amend(&lab, session, &["--participant", "Zoé"]).ok();
    let file = session.join("amendments.csv");
    let resaved = fs::read_to_string(&file).unwrap().replace(',', ";");
    let resaved = resaved.replace('é', "e\u{301}");
    fs::write(&file, resaved.trim_start_matches('\u{feff}').trim_end()).unwrap();
    amend(&lab, session, &["--visit", "3"]).ok();
    assert_eq!(exported(&lab, "", "participant_id visit")[2], "Zoé,3");
}

#[test]
fn a_session_of_the_first_format_can_be_amended() {
    let lab = Lab::new();
    copy(
        &project_path("tests/formats/1/completed"),
        &lab.path("data"),
    );
    lab.hanoi("amend data --participant Z9").ok();
    lab.hanoi("verify data").ok();
    assert_eq!(exported(&lab, "--include-pilots", "participant_id"), ["Z9"]);
}

#[test]
fn an_id_of_another_form_is_refused_before_anything_starts() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "id_pattern = 'P###'\nblock = { trials = { disks = 2 } }",
    );
    lab.hanoi("check s.toml")
        .ok()
        .says("An ID has the form P###");
    lab.hanoi("run s.toml --participant P0O2")
        .fails(2, "looks like P001, and `P0O2` does not");
}

#[test]
fn a_correction_that_puts_somebody_in_two_groups_is_pointed_out_by_every_export() {
    let lab = Lab::new();
    lab.hanoi("init lockout").ok();
    lab.hanoi("simulate lockout.toml --participants 2 --seed 1")
        .ok();
    amend(
        &lab,
        &lab.sessions("data")[1],
        &["--participant", "SIM001", "--visit", "2"],
    )
    .ok()
    .says("in another group");
    lab.hanoi("export data --out tidy")
        .ok()
        .says("SIM001 has sessions in more than one group");
}
