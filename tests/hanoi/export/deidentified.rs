//! Tests that de-identified results do not reveal who took part, when, or who ran them.

use std::fs;
use std::path::PathBuf;

use crate::support::samples::{FORMATS, simulated_lockout_study};
use crate::support::{Lab, copy, edit, files, first_lines, rows, run, traces_of, unseal};

const STUDY: &str = "
    field = [{ name = 'age', min = 18, max = 90 }, { name = 'street' }]
    [[block]]
    trials = { disks = 2 }
    instructions = 'Hello {participant}'
    questions = { name = 'how', lines = 3 }
    trial_questions = { name = 'why', type = 'text' }
    interrupt = { after_move = 1, questions = { name = 'word', type = 'text' } }";

const PLANTED_DATE: &str = "2011-03-17";

/// Makes four sessions with identifying text planted in every place that can hold it. Returns the
/// lab and the planted texts.
fn planted_study() -> (Lab, Vec<String>) {
    let lab = Lab::new();
    lab.write("s.toml", STUDY);
    lab.hanoi("simulate s.toml --participants 4 --seed 987654321")
        .ok();
    let sessions = lab.sessions("data");
    let today = rows(sessions[0].join("summary.csv"), "timestamp")[0][..10].to_owned();
    let typed = rows(sessions[0].join("summary.csv"), "street").remove(0);
    let mut secrets = Vec::from([PLANTED_DATE, &today, &today.replace('-', "")].map(String::from));
    for session in &sessions {
        let id = rows(session.join("summary.csv"), "session_id").remove(0);
        secrets.push(id[..8].to_owned());
        unseal(session);
        edit(&session.join("events.csv"), |log| {
            let experimenter = r#"""experimenter"":""Dr Quistorp"",""origin"""#;
            let log = log
                .replace(&today, PLANTED_DATE)
                .replace("SIM00", "Zwingli");
            let log = log.replace(&format!(r#"value"":""{typed}"#), r#"value"":""Tannhauser"#);
            log.replacen(r#"""origin"""#, experimenter, 1)
        });
    }
    let amend = |index: usize, changes: &[&str]| {
        let mut command = lab.hanoi_command("amend");
        run(command.arg(&sessions[index]).args(changes)).ok();
    };
    amend(0, &["--note", "came with Wilhelmina"]);
    amend(1, &["--exclude", "is the brother of Ottokar"]);
    amend(2, &["--participant", "Zwingli1"]);
    // An interrupted session with a fault, a copied session and a damaged session each produce a
    // note that names a folder.
    edit(&sessions[3].join("events.csv"), |log| {
        let lines: Vec<&str> = log.lines().collect();
        let (_, after_seq) = lines[1].split_once(',').unwrap();
        let times = Vec::from_iter(after_seq.splitn(3, ',').take(2)).join(",");
        let empty_cells = ",".repeat(lines[0].matches(',').count() - 4);
        let detail = r#""{""message"":""cannot write //LABPC7/share""}""#;
        format!(
            "{}2,{times},fault,{empty_cells}{detail}\r\n",
            first_lines(&log, 2)
        )
    });
    copy(&sessions[0], &lab.path("data/Zwingli-copy"));
    let names = [
        "Zwingli",
        "SIM00",
        "Wilhelmina",
        "Ottokar",
        "Quistorp",
        "Tannhauser",
        "LABPC7",
        "987654321",
    ];
    secrets.extend(names.map(String::from));
    (lab, secrets)
}

fn write_everything(lab: &Lab, out: &str, flags: &str) {
    for format in FORMATS {
        lab.hanoi(&format!(
            "export data --format {format} --out {out}/{format} {flags}"
        ))
        .ok();
    }
    lab.hanoi(&format!("report data --out {out}/report.html {flags}"))
        .ok();
}

#[test]
fn no_id_name_or_date_is_in_any_byte_of_any_format() {
    let (lab, secrets) = planted_study();
    write_everything(&lab, "plain", "--include-excluded");
    write_everything(&lab, "open/all", "--include-excluded --deidentify key.csv");
    write_everything(&lab, "open/kept", "--deidentify key.csv");
    fs::create_dir(lab.path("data/Zwingli-damaged")).unwrap();
    lab.write("data/Zwingli-damaged/events.csv", "no log\n");
    lab.hanoi("report data --out open/damaged.html --deidentify key.csv")
        .fails(1, "Zwingli-damaged");

    // The secret at index 1 is today's date. It was replaced by the planted date, so the plain
    // export need not have it.
    for (index, secret) in secrets.iter().enumerate() {
        assert!(
            index == 1 || !traces_of(secret, &lab.path("plain")).is_empty(),
            "{secret} was not planted"
        );
        assert_eq!(
            traces_of(secret, &lab.path("open")),
            Vec::<PathBuf>::new(),
            "{secret}"
        );
    }
}

#[test]
fn all_other_data_is_kept_and_the_key_links_codes_to_ids() {
    let (lab, _) = planted_study();
    lab.hanoi("export data --out plain").ok();
    lab.hanoi("export data --out open --deidentify private/key.csv")
        .ok()
        .says("made the key")
        .says("kept: age. Typed answers that were emptied")
        .says("street, block1_how, answer_why");
    let key = lab.rows(
        "private/key.csv",
        "session_code participant_code session_id participant_id",
    );
    for (table, columns) in [
        ("moves", "attempt latency_ms state_after"),
        ("summary", "age moves"),
    ] {
        let sorted_rows = |folder: &str| {
            let mut rows = lab.rows(
                &format!("{folder}/{table}.csv"),
                &format!("session_id participant_id {columns}"),
            );
            for entry in &key {
                let cells: Vec<&str> = entry.split(',').collect();
                for row in &mut rows {
                    *row = row.replace(&cells[..2].join(","), &cells[2..].join(","));
                }
            }
            rows.sort();
            rows
        };
        assert_eq!(sorted_rows("open"), sorted_rows("plain"));
    }
    // The rows are sorted by code, so their order does not reveal the order of the IDs.
    assert!(lab.rows("open/summary.csv", "participant_id").is_sorted());
}

#[test]
fn a_key_gives_the_same_codes_as_the_study_grows_and_another_key_gives_others() {
    let lab = simulated_lockout_study(3);
    let codes = |key: &str| {
        lab.hanoi(&format!("export data --out open --deidentify {key}"))
            .ok();
        lab.rows("open/summary.csv", "participant_id session_id")
    };
    let first = codes("key.csv");
    // The key is changed as a spreadsheet might change it when saving.
    edit(&lab.path("key.csv"), |key| {
        key.replace(',', ";").replace("SIM00", "")
    });
    lab.hanoi("simulate lockout.toml --participants 2 --seed 1")
        .ok();
    let later = codes("key.csv");
    assert_eq!(later.len(), 5);
    assert!(first.iter().all(|row| later.contains(row)));
    assert!(codes("other.csv").iter().all(|row| !later.contains(row)));

    edit(&lab.path("key.csv"), |key| {
        key.replacen("secret", "secret,phone", 1)
    });
    assert_eq!(codes("key.csv"), later);
    lab.hanoi("simulate lockout.toml --participants 1 --seed 1")
        .ok();
    lab.hanoi("export data --out open --deidentify key.csv")
        .fails(2, "would lose a column");

    lab.hanoi("withdraw data --participant SIM001")
        .says("key files that may list SIM001's code")
        .says("key.csv");
}

#[test]
fn a_key_is_never_shared_or_overwritten_and_ids_never_lie_beside_codes() {
    let lab = simulated_lockout_study(2);
    lab.hanoi("export data --out plain --format bids").ok();
    lab.hanoi("export data --out open --deidentify key.csv")
        .ok();
    lab.write("mine.csv", "name,phone\nA,1");
    lab.write(
        "joined.csv",
        lab.read("key.csv")
            .replacen("\r\n", "\r\nAB,P9,s,1,ab,12,other\r\n", 1),
    );
    let before = files(&lab.path(""));
    for (command, cause) in [
        (
            "export data --out new --deidentify new/key.csv",
            "would be shared",
        ),
        (
            "export data --out . --deidentify key.csv",
            "would be shared",
        ),
        (
            "export data --out new --deidentify other/../new/key.csv",
            "would be shared",
        ),
        (
            "report data --out new.html --deidentify new.html",
            "would be shared",
        ),
        (
            "export data --out new --deidentify mine.csv",
            "mine.csv is not a key",
        ),
        (
            "export data --out new --deidentify joined.csv",
            "edited or merged",
        ),
        (
            "export data --out plain --deidentify key.csv",
            "plain holds IDs",
        ),
        (
            "export data --out open --format xlsx",
            "holds a de-identified export",
        ),
        (
            "report data --out open/report.html",
            "holds a de-identified export",
        ),
        ("export data --out open/raw", "holds a de-identified export"),
        (
            "report data --out open/more/report.html",
            "holds a de-identified export",
        ),
        (
            "report data --out new.html --deidentify open/key.csv",
            "would be shared",
        ),
        (
            "export data --out new --deidentify open/more/key.csv",
            "would be shared",
        ),
        (
            "report data --out open/report.html --deidentify open/key.csv",
            "would be shared",
        ),
    ] {
        lab.hanoi(command).fails(2, cause);
    }
    assert!(files(&lab.path("")) == before);
}

#[test]
fn a_folder_that_holds_ids_at_any_depth_takes_no_deidentified_export() {
    let lab = simulated_lockout_study(1);
    for (command, found) in [
        ("export data --out a/deep/raw", "raw"),
        ("report data --out b/deep/all.html", "all.html"),
        (
            "report data --out c/one.html --participant SIM001",
            "one.html",
        ),
        (
            "simulate lockout.toml --participants 1 --data d/deep",
            "SIM001",
        ),
        (
            "report data --out r.html --deidentify e/deep/old.csv",
            "old.csv",
        ),
    ] {
        lab.hanoi(command).ok();
        let (before, _) = command.split_once('/').unwrap();
        let folder = before.rsplit(' ').next().unwrap();
        let earlier = files(&lab.path(folder));
        lab.hanoi(&format!("export data --out {folder} --deidentify key.csv"))
            .fails(2, "holds IDs")
            .says(found);
        assert!(files(&lab.path(folder)) == earlier);
    }
}

#[test]
fn deidentified_results_of_every_kind_can_share_a_folder() {
    let lab = simulated_lockout_study(1);
    for command in [
        "report data --out open/report.html",
        "report data --out open/sheet.html --participant SIM001",
        "export data --out open/bids --format bids",
        "export data --out open/standard --format psych-ds",
        "export data --out open",
        "export data --out open --format xlsx",
    ] {
        lab.hanoi(&format!("{command} --deidentify key.csv")).ok();
    }
}

#[test]
fn whatever_else_lies_in_a_folder_to_be_shared_is_named() {
    let lab = simulated_lockout_study(1);
    let export = "export data --out open --format bids --deidentify key.csv";
    assert!(!lab.hanoi(export).ok().stderr.contains("what else"));
    lab.write("open/names.txt", "Ada");
    lab.hanoi(export).ok().says("what else it holds: names.txt");
}

#[cfg(unix)]
#[test]
fn a_key_that_grows_stays_where_its_link_leads_and_stays_private() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let lab = simulated_lockout_study(1);
    lab.hanoi("export data --out open --deidentify vault.csv")
        .ok();
    fs::set_permissions(lab.path("vault.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink(lab.path("vault.csv"), lab.path("key.csv")).unwrap();
    lab.hanoi("simulate lockout.toml --participants 1 --seed 1")
        .ok();
    lab.hanoi("export data --out open --deidentify key.csv")
        .ok();
    assert_eq!(lab.rows("vault.csv", "visit").len(), 2);
    let permissions = fs::metadata(lab.path("vault.csv")).unwrap().permissions();
    assert_eq!(permissions.mode() & 0o777, 0o600);
}
