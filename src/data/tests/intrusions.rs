//! Tests in which another program changes a session's files, or holds them open.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use super::support::{
    HasFolder, assert_refused, assert_verifies, give, resume, session_after_one_move, solve,
};
use crate::data::file_names::{EVENTS, LOCK, MANIFEST};
use crate::data::{Recorder, Stored, Warning, simulate};
use crate::engine::session::Input;
use crate::files::{self, set_read_only};
use crate::testing::Script;

/// What another program does to a file.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Intrusion {
    QuoteByRename,
    QuoteInPlace,
    Empty,
    EditKeepingLengthAndDate,
    Remove,
}

impl Intrusion {
    const ALL: [Intrusion; 5] = [
        Intrusion::QuoteByRename,
        Intrusion::QuoteInPlace,
        Intrusion::Empty,
        Intrusion::EditKeepingLengthAndDate,
        Intrusion::Remove,
    ];

    /// Lists the intrusions that this system allows. Windows lets no program replace or remove a
    /// file of a running session.
    fn possible() -> impl Iterator<Item = Intrusion> {
        let is_refused = |intrusion: &Intrusion| {
            cfg!(windows) && matches!(intrusion, Intrusion::QuoteByRename | Intrusion::Remove)
        };
        Intrusion::ALL
            .into_iter()
            .filter(move |any| !is_refused(any))
    }

    fn apply(self, path: &Path) {
        match self {
            Intrusion::QuoteByRename => files::replace(path, &quoted(path)).unwrap(),
            Intrusion::QuoteInPlace => fs::write(path, quoted(path)).unwrap(),
            Intrusion::Empty => fs::write(path, "").unwrap(),
            Intrusion::EditKeepingLengthAndDate => {
                let date = fs::metadata(path).unwrap().modified().unwrap();
                let text = fs::read_to_string(path).unwrap();
                fs::write(path, text.replacen("trial", "TRIAL", 1)).unwrap();
                let edited = File::options().write(true).open(path).unwrap();
                edited.set_modified(date).unwrap();
            }
            Intrusion::Remove => fs::remove_file(path).unwrap(),
        }
    }
}

/// Returns a CSV file with every cell in quotation marks, as a spreadsheet may save it.
fn quoted(path: &Path) -> Vec<u8> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(path)
        .unwrap();
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::new());
    for row in reader.records() {
        writer.write_record(&row.unwrap()).unwrap();
    }
    writer.into_inner().unwrap()
}

/// Lists everything in a folder, with the contents of each file.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut contents = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let bytes = path.is_file().then(|| fs::read(&path).unwrap());
        contents.insert(path, bytes);
    }
    contents
}

#[test]
fn a_changed_log_or_table_is_restored_before_the_result_is_shown() {
    for name in [EVENTS, "moves.csv", "trials.csv"] {
        for intrusion in Intrusion::possible() {
            let case = format!("{intrusion:?} on {name}");
            let data = tempdir().unwrap();
            let mut live = session_after_one_move(data.path());
            let path = live.folder().join(name);
            intrusion.apply(&path);

            solve(&mut live);
            let stored = Stored::open_one(data.path()).unwrap();
            assert_eq!(stored.records, live.session().records(), "{case}");
            let is_kept_aside = path.with_added_extension("aside-1").exists();
            assert_eq!(is_kept_aside, intrusion != Intrusion::Remove, "{case}");

            give(&mut live, [Input::Continue]);
            let faults = Stored::open_one(data.path()).unwrap().scores.faults;
            assert_eq!(faults.len(), 1, "{case}: {faults:?}");
            assert!(faults[0].starts_with(name), "{case}: {faults:?}");
            assert_verifies(live.folder());
        }
    }
}

#[test]
fn a_change_on_the_last_screen_is_kept_aside_whole_and_is_not_sealed() {
    for intrusion in Intrusion::possible() {
        let data = tempdir().unwrap();
        let mut live = session_after_one_move(data.path());
        solve(&mut live);
        let log = live.folder().join(EVENTS);
        intrusion.apply(&log);
        // A log that was removed is treated as empty, and so is its missing side file.
        let changed = fs::read(&log).unwrap_or_default();
        fs::write(live.folder().join(MANIFEST), "{}").unwrap();

        give(&mut live, [Input::Continue]);
        let aside = fs::read(log.with_added_extension("aside-1")).unwrap_or_default();
        assert!(aside.starts_with(&changed), "{intrusion:?}");
        assert_verifies(live.folder());
    }
}

#[test]
#[cfg(windows)]
fn windows_lets_nobody_replace_or_remove_a_running_log() {
    let data = tempdir().unwrap();
    let mut live = session_after_one_move(data.path());
    let log = live.folder().join(EVENTS);
    assert!(files::replace(&log, b"other").is_err());
    assert!(fs::remove_file(&log).is_err());
    solve(&mut live);
    give(&mut live, [Input::Continue]);
    assert_verifies(live.folder());
}

#[test]
#[cfg(windows)]
fn a_table_that_excel_holds_is_named_with_what_to_do() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;

    let data = tempdir().unwrap();
    let folder = session_after_one_move(data.path()).folder().to_owned();
    let table = folder.join("moves.csv");
    let mut as_excel_does = File::options();
    as_excel_does.read(true).share_mode(SHARE_READ);
    let _held = as_excel_does.open(&table).unwrap();

    let advice = "moves.csv: another program, such as Excel, has it open. Close it there";
    let resumed = resume(&folder);
    assert_refused(resumed, advice);
    let refusal = files::replace(&table, b"new").unwrap_err().to_string();
    assert!(refusal.ends_with(advice), "{refusal}");
}

#[test]
#[cfg(not(windows))]
fn a_log_that_is_replaced_by_an_exact_copy_goes_on_growing() {
    let data = tempdir().unwrap();
    let mut live = session_after_one_move(data.path());
    let log = live.folder().join(EVENTS);
    files::replace(&log, &fs::read(&log).unwrap()).unwrap();
    give(&mut live, [Input::PegKey(crate::engine::tower::Peg::A)]);
    let stored = Stored::open_one(data.path()).unwrap();
    assert_eq!(stored.records, live.session().records());
}

#[test]
fn a_sealed_log_that_was_only_quoted_is_still_read() {
    let data = tempdir().unwrap();
    let mut live = session_after_one_move(data.path());
    solve(&mut live);
    give(&mut live, [Input::Continue]);
    let log = live.folder().join(EVENTS);
    set_read_only(&log, false).unwrap();
    Intrusion::QuoteInPlace.apply(&log);

    let stored = Stored::open_one(data.path()).unwrap();
    assert_eq!(stored.records, live.session().records());
    assert_eq!(stored.warnings, [Warning::Resaved]);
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
        let live = session_after_one_move(data.path());
        let folder = live.folder().to_owned();
        drop(live);
        fs::remove_file(folder.join(LOCK)).unwrap();
        // A folder takes the file's place, because not even an administrator can open a folder as a
        // file.
        fs::remove_file(folder.join(name)).unwrap();
        fs::create_dir(folder.join(name)).unwrap();

        let before = contents(&folder);
        let resumed = resume(&folder);
        assert_refused(resumed, name);
        assert_eq!(contents(&folder), before, "{name}");
    }
}

#[test]
fn a_table_of_positions_that_is_changed_or_removed_is_written_again() {
    for intrusion in Intrusion::possible().filter(|&any| any != Intrusion::EditKeepingLengthAndDate)
    {
        let data = tempdir().unwrap();
        let mut script = Script::block("record_pointer = true\n trials = { disks = 2 }");
        let mut recorder = Recorder::create(data.path(), &script.session, None).unwrap();
        intrusion.apply(&recorder.folder().join("pointer.csv"));
        simulate::play(&mut script.session);
        recorder.save(script.session.records()).unwrap();
        assert_eq!(recorder.repair().len(), 1);
        let is_kept = recorder.folder().join("pointer.csv.aside-1").exists();
        assert_eq!(is_kept, intrusion != Intrusion::Remove);
        assert_verifies(recorder.folder());
    }
}
