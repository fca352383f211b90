//! Amendments and withdrawals that were made on two computers.

use super::{collect, lab_with_sessions_there};
use crate::support::{Lab, copy, rows};

fn amendments(lab: &Lab, folder: &str) -> Vec<String> {
    rows(
        lab.sessions(folder)[0].join("amendments.csv"),
        "what from to",
    )
}

#[test]
fn amendments_merge_in_both_directions() {
    let lab = lab_with_sessions_there(1);
    lab.hanoi("amend there --note first").ok();
    collect(&lab, "there").ok();
    lab.hanoi("amend data --exclude asleep").ok();
    lab.hanoi("amend there --participant P7").ok();
    lab.hanoi("amend data --note last").ok();
    assert_eq!(
        collect(&lab, "there")
            .ok()
            .says("1 session given new amendments")
            .stderr,
        ""
    );
    lab.hanoi("export . --out csv --include-excluded").ok();
    collect(&lab, "data --data there")
        .ok()
        .says("given new amendments");
    let all = [
        "note,,first",
        "excluded,,asleep",
        "participant_id,SIM001,P7",
        "note,,last",
    ];
    assert_eq!(
        [amendments(&lab, "data"), amendments(&lab, "there")],
        [all; 2]
    );
    collect(&lab, "there").ok().says("1 session already there");
}

#[test]
fn of_two_different_corrections_the_later_counts_and_that_is_pointed_out() {
    let lab = lab_with_sessions_there(1);
    collect(&lab, "there").ok();
    lab.hanoi("amend there --participant P7").ok();
    lab.hanoi("amend data --participant P8").ok();
    collect(&lab, "there")
        .ok()
        .says("the later amendment counts: the ID was corrected from P7 to P8");
    assert_eq!(
        amendments(&lab, "data"),
        ["participant_id,SIM001,P7", "participant_id,P7,P8"]
    );
    lab.hanoi("verify data").ok();
}

#[test]
fn somebody_who_was_corrected_and_then_withdrawn_stays_out_and_their_namesake_is_asked_about() {
    let lab = lab_with_sessions_there(1);
    lab.hanoi("simulate s.toml --participants 1 --seed 2 --data namesake")
        .ok();
    collect(&lab, "there").ok();
    lab.hanoi("amend data --participant P7").ok();
    lab.hanoi("withdraw data --participant P7 --yes").ok();
    collect(&lab, "there namesake").fails(1, "somebody who has withdrawn: SIM001");
    collect(&lab, "there namesake --not-withdrawn sim001")
        .ok()
        .says("added 1 session")
        .says("1 session left out");
    assert_eq!(
        lab.sessions("data")[0].file_name(),
        lab.sessions("namesake")[0].file_name()
    );
}

#[test]
fn a_later_visit_under_the_id_from_before_a_correction_is_withdrawn_too() {
    let lab = Lab::new();
    lab.write("s.toml", "visits = 2\n[[block]]\ntrials = { disks = 1 }");
    lab.hanoi("simulate s.toml --participants 1 --data there")
        .ok();
    copy(&lab.sessions("there")[0], &lab.path("first"));
    collect(&lab, "first").ok();
    lab.hanoi("amend data --participant P7").ok();
    lab.hanoi("withdraw data --participant P7 --yes").ok();
    for data in ["data", "fresh"] {
        collect(&lab, &format!("there --data {data}"))
            .ok()
            .says("2 sessions left out");
    }
}

#[test]
fn somebody_who_was_withdrawn_on_two_computers_is_counted_once() {
    let (here, there) = (lab_with_sessions_there(2), Lab::new());
    collect(&here, "there").ok();
    copy(&here.path("there"), &there.path("data"));
    here.hanoi("withdraw data --participant SIM001 --yes").ok();
    for (id, count) in [("SIM001", 1), ("SIM002", 2)] {
        there
            .hanoi(&format!("withdraw data --participant {id} --yes"))
            .ok();
        copy(&there.path("data"), &here.path("stick"));
        collect(&here, "stick").ok();
        assert_eq!(here.rows("data/s/withdrawals.csv", "sessions").len(), count);
    }
}

#[test]
fn a_withdrawal_elsewhere_that_may_be_a_namesakes_is_pointed_out_and_deletes_nothing() {
    for (is_collected_first, warning) in [
        (false, "the ID SIM001 fits a withdrawal on another computer"),
        (true, "Its ID has other sessions too, so delete that folder"),
    ] {
        let (here, there) = (Lab::new(), lab_with_sessions_there(1));
        here.write("s.toml", std::fs::read(there.path("s.toml")).unwrap());
        here.hanoi("simulate s.toml --participants 1 --seed 2 --data data")
            .ok();
        let namesake = rows(here.sessions("data")[0].join("summary.csv"), "session_id");
        copy(&there.path("there"), &here.path("earlier"));
        there
            .hanoi("withdraw there --participant SIM001 --yes")
            .ok();
        copy(&there.path("there"), &here.path("later"));
        if is_collected_first {
            collect(&here, "earlier").ok();
        }
        let stored = here.sessions("data");

        collect(&here, "later").ok().says(warning);
        assert_eq!(here.sessions("data"), stored);
        here.hanoi("export data --out csv").ok();
        assert_eq!(here.rows("csv/summary.csv", "session_id"), namesake);
    }
}
