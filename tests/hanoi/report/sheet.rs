//! Tests of one person's sheet.

use super::{assert_says, simulated_and_exported, table_in};
use crate::support::{Lab, run, traces_of};

const STUDY: &str = "
    visits = 2
    group = [{ name = 'placebo' }, { name = 'verum' }]
    block = [
        { name = 'warm', practice = true, trials.disks = 1 },
        { name = 'test', trials = [{ disks = 2 }, { disks = 3 }, { disks = 4 }] },
    ]";

fn sheet(lab: &Lab, arguments: &str) -> String {
    lab.hanoi(&format!("report data --out sheet.html {arguments}"))
        .ok();
    lab.read("sheet.html")
}

#[test]
fn a_sheet_has_the_latest_visit_beside_the_earlier_one_and_names_nobody_else() {
    let lab = simulated_and_exported(STUDY, 12);
    let page = sheet(&lab, "--participant sim003");
    assert_says(
        &page,
        &[
            "<h1>SIM003, visit 2",
            "Among 11 others",
            "not a norm sample",
        ],
    );
    assert_eq!(page.matches("<svg").count(), 3);
    assert_eq!(page.matches("SIM").count(), page.matches("SIM003").count());
    assert!(!page.contains("placebo") && !page.contains("verum"));

    let of_person = lab.rows("out/summary.csv", "participant_id moves");
    let moves = of_person
        .iter()
        .filter_map(|row| row.strip_prefix("SIM003,"));
    let totals = table_in(&page, "totals");
    let shown = totals.iter().find(|row| row[0] == "Moves").unwrap();
    assert_eq!(shown[1..], Vec::from_iter(moves));

    let first = sheet(&lab, "--participant SIM003 --visit 1");
    assert!(first.contains("<h1>SIM003, visit 1") && !first.contains("Visit 2"));
}

#[test]
fn a_place_needs_ten_others_who_are_not_excluded() {
    let lab = simulated_and_exported(STUDY, 11);
    assert_says(&sheet(&lab, "--participant SIM002"), &["Among 10 others"]);
    run(lab
        .hanoi_command("amend --exclude asleep")
        .arg(&lab.sessions("data")[1]))
    .ok();
    let page = sheet(&lab, "--participant SIM002 --include-excluded");
    assert_says(
        &page,
        &[
            "makes no comparison with other participants",
            "this study has 9 such participants",
        ],
    );

    let excluded = "report data --out sheet.html --participant SIM001 --visit 2";
    lab.hanoi(excluded).fails(2, "--include-excluded adds them");
    let page = sheet(&lab, "--participant SIM001 --include-excluded");
    assert!(page.contains("is excluded") && !page.contains("asleep"));
}

#[test]
fn an_unknown_or_ambiguous_id_is_refused() {
    let lab = simulated_and_exported(STUDY, 1);
    let command = "report data --out sheet.html --participant";
    lab.hanoi(&format!("{command} P9"))
        .fails(2, "no session to use for the participant `P9`");
    lab.write("other.toml", STUDY);
    lab.hanoi("simulate other.toml --participants 1").ok();
    lab.hanoi(&format!("{command} SIM001"))
        .fails(2, "several people have the ID SIM001");
    assert!(!lab.path("sheet.html").exists());
}

#[test]
fn a_deidentified_sheet_has_no_id_and_no_date() {
    let lab = simulated_and_exported(STUDY, 2);
    let date = lab.rows("out/summary.csv", "timestamp")[0][..10].to_owned();
    assert_says(&sheet(&lab, "--participant SIM001"), &[&date]);
    let page = sheet(&lab, "--participant SIM001 --deidentify key.csv");
    assert!(!page.contains("SIM001") && !page.contains(&date));
}

#[test]
fn a_withdrawal_deletes_a_sheet_in_the_results_folder() {
    let lab = simulated_and_exported(STUDY, 2);
    lab.hanoi("report data --participant SIM001 --out data/s.results/sheets/SIM001_v2.html")
        .ok();
    lab.hanoi("withdraw data/s --participant SIM001 --yes").ok();
    for folder in ["data", "config"] {
        let traces = traces_of("SIM001", &lab.path(folder));
        assert!(traces.is_empty(), "{traces:?}");
    }
}
