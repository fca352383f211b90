//! Tests of the report's tables of who took part.

use super::{report_table, simulated_and_exported, table_in};
use crate::support::{edit, first_lines, run, unseal};

#[test]
fn every_session_is_accounted_for_with_its_reason() {
    let lab = simulated_and_exported("visits = 2\nblock.trials.disks = 2", 3);
    let sessions = lab.sessions("data");
    run(lab
        .hanoi_command("amend --exclude asleep")
        .arg(&sessions[0]))
    .ok();
    unseal(&sessions[3]);
    edit(&sessions[3].join("events.csv"), |log| first_lines(&log, 6));

    let joined = |class| Vec::from_iter(report_table(&lab, class).iter().map(|row| row.join("|")));
    assert_eq!(
        joined("enrolment"),
        ["all|1|3|3|2|0|1|0", "all|2|3|3|2|1|0|0"]
    );
    assert_eq!(
        joined("losses"),
        [
            "all|1|excluded: asleep|1|SIM001",
            "all|2|not completed: it was cut off, or is still running|1|SIM002"
        ]
    );

    edit(&sessions[4].join("events.csv"), |log| {
        log.replacen("pickup", "pick", 1)
    });
    lab.hanoi("report data --out report.html")
        .fails(1, "SIM003");
    assert_eq!(
        table_in(&lab.read("report.html"), "enrolment")[0].join("|"),
        "all|1|3|3|1|0|1|1"
    );
}
