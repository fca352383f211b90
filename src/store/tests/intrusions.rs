//! Files that another program changes or holds.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use super::recovery::{assert_verifies, give, sitting};
use crate::device::Outputs;
use crate::drive::LiveSession;
use crate::protocol::Markers;
use crate::puzzle::Peg::{A, B, C};
use crate::session::Input;
use crate::store::{EVENTS, LOCK, MANIFEST, Stored, file};

/// What another program does to a file.
type Intrusion = fn(&Path);

const INTRUSIONS: [(&str, Intrusion); 5] = [
    ("quoted, by rename", |path| {
        file::replace(path, &quoted(path)).unwrap()
    }),
    ("quoted, in place", |path| {
        fs::write(path, quoted(path)).unwrap()
    }),
    ("emptied", |path| fs::write(path, "").unwrap()),
    ("edited, with its length and date kept", |path| {
        let date = fs::metadata(path).unwrap().modified().unwrap();
        fs::write(
            path,
            fs::read_to_string(path)
                .unwrap()
                .replacen("trial", "TRIAL", 1),
        )
        .unwrap();
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(date)
            .unwrap();
    }),
    ("removed", |path| fs::remove_file(path).unwrap()),
];

/// With every cell in quotation marks, as a spreadsheet may save it.
fn quoted(path: &Path) -> Vec<u8> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(path)
        .unwrap();
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::new());
    reader
        .records()
        .for_each(|row| writer.write_record(&row.unwrap()).unwrap());
    writer.into_inner().unwrap()
}

fn solve(sitting: &mut LiveSession) {
    give(sitting, [A, B, C, B].map(Input::PegKey));
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.clone(), fs::read(path).ok()))
        .collect()
}

#[test]
fn a_changed_log_or_table_is_restored_before_the_result_is_shown() {
    for name in [EVENTS, "moves.csv", "trials.csv"] {
        for (how, intrude) in INTRUSIONS {
            let data = tempdir().unwrap();
            let mut sitting = sitting(data.path());
            let path = sitting.folder().join(name);
            intrude(&path);
            solve(&mut sitting);
            let stored = Stored::open_one(data.path()).unwrap();
            assert_eq!(stored.records, sitting.session().records(), "{name} {how}");
            assert_eq!(
                path.with_added_extension("aside-1").exists(),
                how != "removed",
                "{name} {how}"
            );

            give(&mut sitting, [Input::Continue]);
            let faults = Stored::open_one(data.path()).unwrap().scores.faults;
            assert!(
                matches!(&faults[..], [fault] if fault.starts_with(name)),
                "{name} {how}: {faults:?}"
            );
            assert_verifies(sitting.folder());
        }
    }
}

#[test]
fn a_change_on_the_last_screen_is_kept_aside_whole_and_is_not_sealed() {
    for (how, intrude) in INTRUSIONS {
        let data = tempdir().unwrap();
        let mut sitting = sitting(data.path());
        solve(&mut sitting);
        let log = sitting.folder().join(EVENTS);
        intrude(&log);
        let strangers = fs::read(&log).unwrap_or_default();
        fs::write(sitting.folder().join(MANIFEST), "{}").unwrap();
        give(&mut sitting, [Input::Continue]);
        let aside = fs::read(log.with_added_extension("aside-1")).unwrap_or_default();
        assert!(aside.starts_with(&strangers), "{how}");
        assert_verifies(sitting.folder());
    }
}

#[test]
fn a_log_that_is_replaced_by_its_twin_goes_on_growing() {
    let data = tempdir().unwrap();
    let mut sitting = sitting(data.path());
    let log = sitting.folder().join(EVENTS);
    file::replace(&log, &fs::read(&log).unwrap()).unwrap();
    give(&mut sitting, [Input::PegKey(A)]);
    assert_eq!(
        Stored::open_one(data.path()).unwrap().records,
        sitting.session().records()
    );
}

#[test]
fn a_sealed_log_that_was_only_quoted_is_still_read() {
    let data = tempdir().unwrap();
    let mut sitting = sitting(data.path());
    solve(&mut sitting);
    give(&mut sitting, [Input::Continue]);
    let log = sitting.folder().join(EVENTS);
    file::set_read_only(&log, false).unwrap();
    fs::write(&log, quoted(&log)).unwrap();
    let stored = Stored::open_one(data.path()).unwrap();
    assert_eq!(stored.records, sitting.session().records());
    assert_eq!(
        stored.warnings,
        ["the log was saved again, but its text is unchanged"]
    );
}

#[test]
fn a_resume_that_is_refused_changes_nothing() {
    for name in [
        "moves.csv",
        "trials.csv",
        "summary.csv",
        "codebook.csv",
        MANIFEST,
    ] {
        let data = tempdir().unwrap();
        let folder = sitting(data.path()).folder().to_owned();
        fs::remove_file(folder.join(LOCK)).unwrap();
        // Nobody can open a folder as a file, whatever their rights.
        fs::remove_file(folder.join(name)).unwrap();
        fs::create_dir(folder.join(name)).unwrap();
        let before = contents(&folder);
        let refusal =
            LiveSession::resume(&folder, Outputs::open(&Markers::default()).unwrap()).map(drop);
        assert!(refusal.unwrap_err().to_string().contains(name));
        assert_eq!(contents(&folder), before, "{name}");
    }
}
