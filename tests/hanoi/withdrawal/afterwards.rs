//! Tests that a withdrawn person's data does not come back, either from a backup or through the
//! reuse of their ID.

use std::fs;

use super::{NOWHERE, beside, lab_with_results};
use crate::support::{Lab, copy, edit, run, traces_of};

const HEADER: &str = "participant_id,trial,start,goal,from_peg,to_peg";

fn import(lab: &Lab, id: &str) {
    lab.write("m.csv", format!("{HEADER}\n{id},1,A,B,A,B"));
    lab.hanoi("import m.csv").ok();
}

#[test]
fn a_copy_beside_the_studys_folder_is_deleted_and_another_session_with_the_id_is_only_listed() {
    let lab = lab_with_results();
    copy(&lab.path("data/s"), &lab.path("data/backup/s"));
    lab.hanoi("simulate s.toml --participants 1 --data data/other-site --seed 1")
        .ok();
    lab.hanoi("withdraw data/s --participant SIM001 --yes")
        .ok()
        .says("Deleted 4 session folders")
        .says("sessions of SIM001 in other folders")
        .says("other-site");
    assert_eq!(traces_of("SIM001", &lab.path("data/backup")), NOWHERE);
    assert_eq!(lab.sessions("data/backup").len(), 2);
    assert_eq!(lab.sessions("data/other-site").len(), 2);
}

#[test]
fn a_backup_that_is_put_back_later_is_named_and_left_out() {
    let lab = lab_with_results();
    let drive = Lab::new();
    copy(&lab.path("data/s"), &drive.path("s"));
    lab.hanoi("withdraw data/s --participant SIM001 --yes").ok();
    copy(&drive.path("s"), &lab.path("data/backup"));
    for source in ["data", "data/backup"] {
        lab.hanoi(&format!("export {source} --out out/csv"))
            .ok()
            .says("a session that has been withdrawn");
        lab.hanoi(&format!("report {source} --out out/r.html")).ok();
        assert_eq!(traces_of("SIM001", &lab.path("out")), NOWHERE);
    }
}

#[test]
fn a_folder_in_which_a_session_was_continued_is_listed_if_it_cannot_be_found() {
    let lab = lab_with_results();
    let sessions = lab.sessions("data");
    let unplugged = beside(lab.path("stick/s"), &sessions[0]);
    let note = |index: usize| sessions[index].join("went-on-elsewhere.txt");
    fs::write(note(0), unplugged.to_str().unwrap()).unwrap();
    // On a full disk, the file that says where the session went on can be created but stay empty.
    fs::write(note(1), "").unwrap();
    let listing = lab.hanoi("withdraw data --participant SIM001").ok().stdout;
    let (_, left) = listing.split_once("which cannot be found").unwrap();
    assert!(
        left.contains("stick") && left.contains("SIM001_v2"),
        "{left}"
    );
}

#[test]
fn somebody_new_under_a_withdrawn_id_gets_a_code_of_their_own() {
    let lab = Lab::new();
    let codes = || {
        lab.hanoi("export data --out open --deidentify key.csv")
            .ok();
        lab.rows("open/summary.csv", "participant_id")
    };
    import(&lab, "P001");
    let stays = codes().remove(0);
    let mut seen = vec![];
    for is_by_correction in [false, false, true] {
        if is_by_correction {
            import(&lab, "typo");
            let typo = lab.sessions("data").pop().unwrap();
            run(lab.hanoi_command("amend --participant P003").arg(typo)).ok();
        } else {
            import(&lab, "P003");
        }
        let mut new = codes();
        new.retain(|code| *code != stays);
        assert!(
            new.len() == 1 && !seen.contains(&new[0]),
            "{new:?}, {seen:?}"
        );
        seen.append(&mut new);
        lab.hanoi("withdraw data --participant P003 --yes").ok();
        assert_eq!(traces_of("P003", &lab.path("data")), NOWHERE);
    }
}

#[test]
fn somebody_new_from_a_computer_that_knew_of_no_withdrawal_gets_a_code_of_their_own_for_good() {
    let lab = Lab::new();
    let code = || {
        lab.hanoi("export data --out open --deidentify key.csv")
            .ok();
        lab.rows("open/summary.csv", "participant_id").remove(0)
    };
    import(&lab, "P003");
    let first_holder = code();
    lab.hanoi("withdraw data --participant P003 --yes").ok();
    let other_computer = Lab::new();
    import(&other_computer, "P003");
    copy(&other_computer.path("data"), &lab.path("data"));
    let second_holder = code();
    assert_ne!(second_holder, first_holder);

    edit(&lab.path("key.csv"), |key| {
        let lines = key.split_inclusive('\n');
        lines.filter(|line| !line.contains(&first_holder)).collect()
    });
    lab.hanoi("amend data --visit 2").ok();
    assert_eq!(code(), second_holder);
}

#[test]
fn a_copy_among_other_files_is_named_and_does_not_hold_the_withdrawal_up() {
    let lab = lab_with_results();
    copy(&lab.sessions("data")[0], &lab.path("data/analysis"));
    lab.write("data/analysis/model.R", "lm()");
    lab.hanoi("withdraw data/s --participant SIM001 --yes")
        .ok()
        .says("lie among other files")
        .says("analysis");
    assert_eq!(traces_of("SIM001", &lab.path("data/s")), NOWHERE);
    assert!(lab.path("data/analysis/model.R").exists());
}
