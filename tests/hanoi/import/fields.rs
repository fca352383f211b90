//! Tests of columns that describe the participant, and of columns with the researcher's own titles.

use super::{import_all, lab_with};

const TABLE: &str = "Who;Age;Sex;Post code;trial;start;goal;from_peg;to_peg\n\
                     P1;71,5;f;007;1;A;B;A;C\n\
                     P1;;;;1;;;C;B\n\
                     P2;NA;m;=1;1;A;B;A;B";
const FLAGS: &str = "t.csv --column Who=participant_id --field age --field Sex --field post_code";

#[test]
fn fields_reach_the_export_and_only_age_and_sex_outlast_deidentifying() {
    let lab = lab_with(TABLE);
    import_all(&lab, FLAGS);
    let columns = "age sex post_code";
    assert_eq!(
        lab.rows("out/summary.csv", columns),
        ["71.5,f,007", ",m,'=1"]
    );
    lab.hanoi("export data --out open --deidentify key.csv")
        .ok();
    let mut open = lab.rows("open/summary.csv", columns);
    open.sort();
    assert_eq!(open, [",m,", "71.5,f,"]);
}

#[test]
fn a_field_that_changes_within_a_visit_is_refused_with_its_row() {
    let lab = lab_with(TABLE.replace("P1;;", "P1;17;"));
    let refused = lab.hanoi(&format!("import {FLAGS}"));
    refused.fails(2, "changes from 71.5 to 17").says("row 3");
    assert!(!lab.path("data").exists());
}

#[test]
fn a_field_that_no_table_has_is_pointed_out() {
    let lab = lab_with(TABLE);
    lab.hanoi(&format!("import {FLAGS} --field height"))
        .ok()
        .says("there is no column `height`");
}

#[test]
fn a_sheet_has_the_age_the_sex_and_the_times_but_no_other_field() {
    let lab = lab_with(
        "participant_id,age,sex,illness,trial,start,goal,from_peg,to_peg,drop_s\nP1,71,f,epilepsy,1,A,B,A,B,23.4",
    );
    import_all(&lab, "t.csv --field age --field sex --field illness");
    lab.hanoi("report data --participant P1 --out sheet.html")
        .ok();
    let sheet = lab.read("sheet.html");
    assert!(sheet.contains("Tower of Hanoi · age 71 · sex f") && sheet.contains("<td>23.4</td>"));
    assert!(!sheet.contains("epilepsy") && !sheet.contains("Planning"));
}
