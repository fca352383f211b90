//! Tests the commands on a study that runs in browsers. tests/browser has the tests that play one.

use std::net::TcpListener;

use crate::support::{Lab, copy, edit, project_path, traces_of};

const SESSION: &str = "data/format-3/served";

/// A lab with one session from a browser, whose tab was hidden and then reloaded.
fn lab_with_served_session() -> Lab {
    let lab = Lab::new();
    copy(&project_path("tests/formats/3/served"), &lab.path(SESSION));
    lab
}

#[test]
fn a_study_that_needs_the_lab_is_named_by_check_and_refused_by_serve() {
    let lab = Lab::new();
    lab.write("s.toml", "block.trials.disks = 1");
    lab.hanoi("check s.toml")
        .ok()
        .says("can also run in a browser, on computers, tablets and phones.");
    for needs_keys in ["probe = 2", "input = 'keys'"] {
        lab.write(
            "s.toml",
            format!("block = {{ {needs_keys}, trials.disks = 1 }}"),
        );
        lab.hanoi("check s.toml")
            .ok()
            .says("in a browser, on computers.");
    }
    lab.write("s.toml", "markers.lsl = true\nblock.trials.disks = 1");
    let reason = "cannot run in a browser, because it uses markers in an LSL stream";
    lab.hanoi("check s.toml").ok().says(reason);
    lab.hanoi("serve s.toml --listen 127.0.0.1:0")
        .fails(2, reason);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let lab = Lab::new();
    lab.write("s.toml", "block.trials.disks = 1");
    lab.hanoi(&format!("serve s.toml --listen {address}"))
        .fails(1, &format!("cannot listen on {address}"));
}

#[test]
fn every_export_has_the_browser_and_a_deidentified_one_has_nothing_of_the_link() {
    let lab = lab_with_served_session();
    lab.hanoi("export data --out tidy").ok();
    assert_eq!(
        lab.rows(
            "tidy/summary.csv",
            "delivery browser device resumes link_SOURCE"
        ),
        ["serve,Chrome 156,computer,1,poster"]
    );
    assert_eq!(
        lab.rows("tidy/trials.csv", "hidden_ms"),
        ["849.225", "0.000"]
    );
    lab.hanoi("export data --out wide --format wide").ok();
    assert_eq!(
        lab.rows("wide/wide.csv", "device_v1 link_SOURCE_v1"),
        ["computer,poster"]
    );

    for format in ["csv", "csv2", "xlsx", "wide", "bids", "psych-ds"] {
        let flags = format!("--format {format} --deidentify key.csv");
        lab.hanoi(&format!("export data --out open/{format} {flags}"))
            .ok();
    }
    lab.hanoi("report data --out open/report.html --deidentify key.csv")
        .ok();
    assert!(!traces_of("poster", &lab.path("tidy")).is_empty());
    let traces = traces_of("poster", &lab.path("open"));
    assert!(traces.is_empty(), "{traces:?}");

    lab.hanoi("export data --out kept --deidentify key.csv --keep link_SOURCE")
        .ok();
    assert_eq!(lab.rows("kept/summary.csv", "link_SOURCE"), ["poster"]);
}

#[test]
fn the_report_gives_the_browser_in_the_methods_and_in_data_quality() {
    let lab = lab_with_served_session();
    lab.hanoi("report data --out report.html").ok();
    let page = lab.read("report.html");
    for words in [
        "The task ran in a web browser in 1 session, on computers, using Chrome.",
        "clock had steps of 0.005 ms.",
        "was 1366 CSS pixels wide and 680 high.",
        "The page was reloaded or opened again in 1 session.",
        "the tab was hidden during a trial",
        "1366 × 680",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn verify_notes_a_log_whose_clock_disagrees_with_the_receipts() {
    let lab = lab_with_served_session();
    assert!(!lab.hanoi("verify data").ok().stdout.contains("clock"));
    let receipts = lab.path(SESSION).join("receipts.csv");
    // A time that is said to be in a zone one minute further east is one minute earlier.
    edit(&receipts, |text| text.replace("+00:00", "+00:01"));
    lab.hanoi("verify data")
        .says("the log's clock ran 60 s ahead of the server's");
}

#[test]
fn a_withdrawal_leaves_nothing_of_a_session_from_a_browser() {
    let lab = lab_with_served_session();
    lab.hanoi(&format!("release {SESSION}"))
        .ok()
        .says("?release=");
    lab.hanoi("withdraw data --participant P04 --yes").ok();
    assert!(!lab.path(SESSION).exists());
    assert!(traces_of("poster", &lab.path("")).is_empty());
}
