//! Tests that read and resume logs which are damaged or break off.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};

use super::support::{assert_refused, assert_verifies, resume};
use crate::base::digest::sha256;
use crate::data::file_names::{EVENTS, MANIFEST, SEAL};
use crate::data::simulate;
use crate::data::{Recorder, Stored, Warning, verify};
use crate::engine::session::event::{DATA_FORMAT, Outcome, Record, Status};
use crate::files::{files_in, set_read_only};
use crate::testing::{Script, answer, damaged, for_all};

const STUDY: &str = "
    field = { name = 'word' }

    [[block]]
    trials = [{ disks = 1, name = 'größe' }, { disks = 2, trial_questions = { name = 'sure' } }]";

/// The folder of a completed session. Its seal is removed, so that a test can change its log.
struct Completed {
    /// The temporary data folder, which is deleted when this is dropped.
    _data: TempDir,
    folder: PathBuf,
    records: Vec<Record>,
    /// The log as it was written.
    log: Vec<u8>,
}

impl Completed {
    fn new() -> Completed {
        let mut script = Script::file(STUDY);
        let awkward_answer = answer("a \"b\",\r\n被");
        script.after(1, awkward_answer).go_on();
        script.moves("AB").go_on();
        script.moves("AC AC AB CB").go_on().after(1, answer("4"));

        let data = tempdir().unwrap();
        let recorder = Recorder::create(data.path(), &script.session, None).unwrap();
        let folder = recorder.folder().to_owned();
        drop(recorder);
        set_read_only(&folder.join(EVENTS), false).unwrap();
        fs::remove_file(folder.join(SEAL)).unwrap();
        Completed {
            _data: data,
            log: fs::read(folder.join(EVENTS)).unwrap(),
            folder,
            records: script.session.records().to_vec(),
        }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.folder.join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.join(name)).unwrap()
    }
}

#[test]
fn a_log_cut_at_any_byte_is_a_valid_prefix() {
    let completed = Completed::new();
    for cut in 0..=completed.log.len() {
        // After a power cut, a file may end in zeros.
        for zeros in [0, 7] {
            check_cut_log(&completed, cut, zeros);
        }
    }
}

fn check_cut_log(completed: &Completed, cut: usize, zeros: usize) {
    let kept = &completed.log[..cut];
    completed.write(EVENTS, [kept, &vec![0; zeros]].concat());
    let whole_lines = kept.iter().filter(|&&byte| byte == b'\n').count();
    let whole_rows = whole_lines.saturating_sub(1); // less the header

    let Some(stored) = Stored::open(&completed.folder).unwrap() else {
        assert_eq!(whole_rows, 0, "cut at {cut}");
        return;
    };
    let expected = &completed.records[..whole_rows];
    assert_eq!(stored.records, expected, "cut at {cut}");
    let is_torn = zeros > 0 || !kept.ends_with(b"\n");
    assert_eq!(
        stored
            .warnings
            .iter()
            .any(|warning| matches!(warning, Warning::IncompleteRow { .. })),
        is_torn
    );
    for score in &stored.scores.trials {
        assert!(matches!(
            score.trial.outcome,
            Some(Outcome::Solved | Outcome::Interrupted)
        ));
    }
}

#[test]
fn a_session_cut_in_any_row_resumes_to_its_end_and_keeps_the_torn_tail() {
    const TORN_BYTES: usize = 9;
    let row_count = Completed::new().records.len();
    for kept_rows in 1..row_count {
        let completed = Completed::new();
        let folder = &completed.folder;
        let lines = completed.log.split_inclusive(|&byte| byte == b'\n');
        let header_and_kept_rows = lines.take(1 + kept_rows);
        let whole_bytes: usize = header_and_kept_rows.map(|line| line.len()).sum();
        let cut_log = &completed.log[..whole_bytes + TORN_BYTES];
        completed.write(EVENTS, cut_log);
        let faults = verify::session(folder).faults;
        assert!(faults.is_empty(), "{kept_rows} rows: {faults:?}");

        let (mut recorder, mut session) = resume(folder).unwrap();
        recorder.save(session.records()).unwrap();
        simulate::play(&mut session);
        recorder.save(session.records()).unwrap();

        let stored = Stored::open_one(folder).unwrap();
        assert!(stored.records.starts_with(&completed.records[..kept_rows]));
        assert_eq!(stored.scores.scored().count(), 2);
        assert_eq!(stored.scores.answers.len(), 2);
        assert_eq!(stored.scores.status(), Status::Completed);
        let torn_tail = &cut_log[whole_bytes..];
        assert_eq!(completed.read("events.csv.aside-1"), torn_tail);
        assert_verifies(folder);
    }
}

#[test]
fn a_log_that_has_no_consent_is_not_resumed() {
    let data = tempdir().unwrap();
    let script = Script::starting("consent = 'May we?'\nblock = { trials = { disks = 1 } }");
    let recorder = Recorder::create(data.path(), &script.session, None).unwrap();
    let folder = recorder.folder().to_owned();
    drop(recorder);
    assert_refused(
        resume(&folder),
        "before the participant's consent was stored",
    );
}

#[test]
fn damage_in_the_middle_is_reported_with_its_line() {
    let completed = Completed::new();
    let log = str::from_utf8(&completed.log).unwrap();
    let mut without_line_6: Vec<&str> = log.split_inclusive('\n').collect();
    without_line_6.remove(5);
    let cases = [
        (
            without_line_6.concat(),
            "line 6: `seq` is 6, and should be 5",
        ),
        (
            log.replace("1,A,B,legal,,keys,,B,", "1,A,B,legal,,keys,,C,"),
            "line 8: by the rules",
        ),
        (
            log.replacen("501.000", "1.000", 1),
            "line 8: this `attempt` is out of order",
        ),
        (
            log.replacen("pickup", "\0\0\0\0\0\0", 1),
            "line 7: the event",
        ),
        (
            log.replacen(r#"""format"":"#, r#"""format"":99"#, 1),
            "from a newer Hanoi Lab",
        ),
    ];
    for (damaged_log, cause) in cases {
        completed.write(EVENTS, damaged_log);
        assert_refused(Stored::open(&completed.folder), cause);
    }
}

#[test]
fn no_damage_to_a_sealed_log_passes_unnoticed() {
    let completed = Completed::new();
    completed.write(SEAL, sha256(&completed.log));
    for_all(600, damaged(completed.log.clone()), |bytes| {
        completed.write(EVENTS, &bytes);
        let verifies = verify::session(&completed.folder).faults.is_empty();
        assert_eq!(verifies, bytes == completed.log);
        match Stored::open(&completed.folder) {
            Ok(Some(stored)) if stored.records != completed.records => {
                assert!(stored.warnings.contains(&Warning::ShorterThanSealed));
            }
            Ok(_) => {}
            Err(cause) => {
                let message = cause.to_string();
                assert!(message.contains("line ") || message.contains(SEAL));
            }
        }
    });
}

#[test]
fn a_damaged_manifest_is_read_or_refused() {
    let completed = Completed::new();
    // Only an unfinished session can be resumed.
    let unfinished_log = &completed.log[..completed.log.len() - 700];
    completed.write(EVENTS, unfinished_log);
    for_all(300, damaged(completed.read(MANIFEST)), |bytes| {
        completed.write(MANIFEST, bytes);
        let verifies = verify::session(&completed.folder).faults.is_empty();
        match resume(&completed.folder) {
            Ok((_, mut session)) => simulate::play(&mut session),
            Err(cause) => assert!(!verifies && cause.to_string().contains(MANIFEST), "{cause}"),
        }
    });
}

#[test]
fn the_cut_session_of_every_format_goes_on_with_its_trial_to_the_end() {
    for format in 1..=DATA_FORMAT {
        let kept =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{format}/cut"));
        let folder = tempdir().unwrap();
        for file in files_in(&kept).unwrap() {
            let copy = folder.path().join(file.file_name().unwrap());
            fs::write(copy, fs::read(file).unwrap()).unwrap();
        }
        let before = Stored::open_one(folder.path()).unwrap();
        let (mut recorder, mut session) = resume(folder.path()).unwrap();
        simulate::play(&mut session);
        recorder.save(session.records()).unwrap();

        let after = Stored::open_one(folder.path()).unwrap();
        assert!(after.records.starts_with(&before.records));
        assert_eq!(after.scores.status(), Status::Completed);
        let place = before.scores.trials.len() - 1;
        let [cut, resumed] = [&before, &after].map(|stored| &stored.scores.trials[place].trial);
        assert_eq!(cut.outcome, Some(Outcome::Interrupted), "format {format}");
        assert!(resumed.has_run_its_course() && resumed.moves > cut.moves);
        assert!(verify::session(folder.path()).faults.is_empty());
    }
}
