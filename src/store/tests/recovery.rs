//! Logs that are written, cut, damaged and resumed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::device::Moment;
use crate::digest::sha256;
use crate::drive::{LiveSession, PreparedStudy, simulate};
use crate::puzzle::Peg;
use crate::session::event::{Origin, Outcome, Record, Status};
use crate::session::{Input, Screen};
use crate::store::{EVENTS, Enrolment, MANIFEST, Recorder, SEAL, Stored, file, verify};
use crate::testing::{Script, any_input, damaged, for_all, noon, protocol, start};
use crate::time::Micros;

const STUDY: &str =
    "field = { name = 'word' }\n[[block]]\ntrials = [{ disks = 1, name = 'größe' }, { disks = 2 }]";

/// A completed session's folder, unsealed so that its log can be tampered with.
fn finished() -> (TempDir, PathBuf, Vec<Record>) {
    let (data, mut script) = (tempdir().unwrap(), Script::file(STUDY));
    script
        .after(1, Input::Answer("a \"b\",\r\n被".into()))
        .go_on()
        .moves("AB")
        .go_on()
        .moves("AC AC AB CB")
        .go_on();
    let folder = Recorder::create(data.path(), &script.session, None)
        .unwrap()
        .folder()
        .to_owned();
    file::set_read_only(&folder.join(EVENTS), false).unwrap();
    fs::remove_file(folder.join(SEAL)).unwrap();
    (data, folder, script.session.records().to_vec())
}

pub fn sitting(data: &Path) -> LiveSession {
    let mut booking = PreparedStudy::new(
        protocol("[[block]]\ntrials = [{ disks = 2 }]").unwrap(),
        data.to_owned(),
    )
    .unwrap();
    let mut sitting = booking
        .start(&Enrolment::new("P1".into(), Origin::Participant), false)
        .unwrap();
    give(
        &mut sitting,
        [
            Input::Continue,
            Input::Shown,
            Input::PegKey(Peg::A),
            Input::PegKey(Peg::C),
        ],
    );
    sitting
}

pub fn give(sitting: &mut LiveSession, inputs: impl IntoIterator<Item = Input>) {
    inputs
        .into_iter()
        .for_each(|input| sitting.handle(Moment::in_window(Instant::now()), input));
}

pub fn assert_verifies(folder: &Path) {
    assert_eq!(verify::session(folder), verify::Findings::default());
}

#[test]
fn random_input_keeps_the_board_legal_and_the_live_tables_equal_to_the_rebuilt_ones() {
    let study = protocol(
        "[[block]]\nrepeat = 2\nhints = true\ngive_up = true\ntries = 2\ndemo_after_failure = true\nblock_time_limit_s = 25\nrest_s = 1
         questions = { name = 'q', type = 'text' }\ntrials = [{ disks = 2, time_limit_s = 4, preview_s = 0.5 }, { choose_disks = 2, input = 'drag', move_limit = 4 }]
         [[block]]\nrepeat = 'ask'\nlockout_ms = 150\nadvance_s = 0.2\ntrials = [{ disks = 1, mode = 'follow' }, { disks = 3, input = ['click', 'keys'] }]",
    )
    .unwrap();
    for_all(
        40,
        prop::collection::vec((-30..400i64, any_input()), 1..400),
        |inputs| {
            let (data, mut session, mut now) = (tempdir().unwrap(), start(&study, "P1"), 0);
            let mut recorder =
                Recorder::create(data.path(), &session, Some(&study.source)).unwrap();
            for (wait, input) in inputs.into_iter().chain([(1, Input::End)]) {
                let (before, lets_go) = (
                    session.trial().cloned(),
                    matches!(input, Input::Focus(false) | Input::Pause),
                );
                now += wait;
                session.handle(Micros::ms(now), input);
                recorder.save(&session).unwrap();
                let (Some(before), Some(after)) = (before, session.trial()) else {
                    continue;
                };
                let is_reachable = before.state == after.state
                    || before
                        .state
                        .neighbours()
                        .any(|(_, next)| next == after.state);
                assert!(is_reachable || before.shown.number != after.shown.number);
                assert!(
                    after.held.is_none()
                        || (*session.screen() == Screen::Board && !session.is_paused() && !lets_go)
                );
            }
            assert_eq!(
                Stored::open_one(recorder.folder()).unwrap().records,
                session.records()
            );
            assert_verifies(recorder.folder());
        },
    );
}

#[test]
fn a_log_cut_at_any_byte_is_a_valid_prefix() {
    let (_data, folder, records) = finished();
    let log = fs::read(folder.join(EVENTS)).unwrap();
    for (cut, zeros) in (0..=log.len()).flat_map(|cut| [(cut, 0), (cut, 7)]) {
        fs::write(folder.join(EVENTS), [&log[..cut], &vec![0; zeros]].concat()).unwrap();
        let whole_rows = log[..cut]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count()
            .saturating_sub(1);
        let stored = Stored::open(&folder).unwrap();
        assert_eq!(
            stored.as_ref().map_or(&[][..], |stored| &stored.records),
            &records[..whole_rows],
            "cut at {cut}"
        );
        let Some(stored) = stored else { continue };
        assert_eq!(
            stored.warnings.concat().contains("torn"),
            zeros > 0 || log[cut - 1] != b'\n'
        );
        assert!(stored.scores.trials.iter().all(|score| matches!(
            score.trial.outcome,
            Some(Outcome::Solved | Outcome::Interrupted)
        )));
    }
}

#[test]
fn a_session_cut_in_any_row_resumes_to_its_end_and_keeps_the_torn_tail() {
    let rows = finished().2.len();
    for kept in 1..rows {
        let (_data, folder, records) = finished();
        let log = fs::read(folder.join(EVENTS)).unwrap();
        let whole: usize = log
            .split_inclusive(|&byte| byte == b'\n')
            .take(kept + 1)
            .map(<[u8]>::len)
            .sum();
        fs::write(folder.join(EVENTS), &log[..whole + 9]).unwrap();
        assert_eq!(verify::session(&folder).faults, [""; 0], "{kept} rows");
        let (mut recorder, mut session) = Recorder::resume(&folder, noon()).unwrap();
        recorder.save(&session).unwrap();
        simulate::play(&mut session);
        recorder.save(&session).unwrap();
        let stored = Stored::open_one(&folder).unwrap();
        assert!(stored.records.starts_with(&records[..kept]));
        assert_eq!(
            (stored.scores.scored().count(), stored.scores.status()),
            (2, Status::Completed)
        );
        assert_eq!(
            fs::read(folder.join("events.csv.aside-1")).unwrap(),
            &log[whole..whole + 9]
        );
        assert_verifies(&folder);
    }
}

#[test]
fn damage_in_the_middle_is_reported_with_its_line() {
    let (_data, folder, _) = finished();
    let log = fs::read_to_string(folder.join(EVENTS)).unwrap();
    let lines: Vec<&str> = log.split_inclusive('\n').collect();
    let edits = [
        (
            [&lines[..5], &lines[6..]].concat().concat(),
            "line 6: `seq` is 6, and should be 5",
        ),
        (
            log.replace("1,A,B,legal,,keys,,B,", "1,A,B,legal,,keys,,C,"),
            "line 7: by the rules",
        ),
        (
            log.replacen("501.000", "1.000", 1),
            "line 7: this `attempt` is out of order",
        ),
        (
            log.replacen("pickup", "\0\0\0\0\0\0", 1),
            "line 6: the event",
        ),
        (
            log.replace("\"\"format\"\":2", "\"\"format\"\":3"),
            "from a newer Hanoi Lab",
        ),
    ];
    for (edited, cause) in edits {
        fs::write(folder.join(EVENTS), edited).unwrap();
        let refusal = Stored::open(&folder).map(drop).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{cause} in {refusal}");
    }
}

#[test]
fn no_damage_to_a_sealed_log_passes_unnoticed() {
    let (_data, folder, records) = finished();
    let log = fs::read(folder.join(EVENTS)).unwrap();
    fs::write(folder.join(SEAL), sha256(&log)).unwrap();
    for_all(600, damaged(log.clone()), |bytes| {
        fs::write(folder.join(EVENTS), &bytes).unwrap();
        assert_eq!(verify::session(&folder).faults.is_empty(), bytes == log);
        match Stored::open(&folder) {
            Ok(Some(stored)) if stored.records != records => {
                assert!(stored.warnings.concat().contains("look for a whole copy"))
            }
            Ok(_) => {}
            Err(cause) => assert!(
                ["line ", SEAL]
                    .iter()
                    .any(|place| cause.to_string().contains(place))
            ),
        }
    });
}

#[test]
fn a_damaged_manifest_is_read_or_refused() {
    let (_data, folder, _) = finished();
    let log = fs::read(folder.join(EVENTS)).unwrap();
    fs::write(folder.join(EVENTS), &log[..log.len() - 700]).unwrap();
    for_all(
        300,
        damaged(fs::read(folder.join(MANIFEST)).unwrap()),
        |bytes| {
            fs::write(folder.join(MANIFEST), bytes).unwrap();
            match Recorder::resume(&folder, noon()) {
                Ok((_, mut session)) => simulate::play(&mut session),
                Err(cause) => assert!(cause.to_string().contains(MANIFEST), "{cause}"),
            }
        },
    );
}

#[test]
fn a_removed_folder_pauses_the_session_and_a_retry_writes_everything_again() {
    let (data, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    for refuge in [None, Some(elsewhere.path())] {
        let mut sitting = sitting(data.path());
        fs::remove_dir_all(data.path().join("test")).unwrap();
        give(
            &mut sitting,
            [Input::PegKey(Peg::A), Input::Unpause, Input::PegKey(Peg::B)],
        );
        assert!(
            sitting.trouble().unwrap().to_string().contains(EVENTS)
                && sitting.session().is_paused()
        );
        sitting.retry(refuge);
        give(
            &mut sitting,
            [Input::Unpause]
                .into_iter()
                .chain([Peg::A, Peg::B, Peg::C, Peg::B].map(Input::PegKey))
                .chain([Input::Continue]),
        );
        let stored = Stored::open_one(refuge.unwrap_or(data.path())).unwrap();
        assert_eq!(
            (&stored.records[..], stored.scores.faults.len()),
            (sitting.session().records(), 1)
        );
        assert_eq!(stored.scores.trials[0].optimal(), Some(true));
        assert_verifies(&stored.folder);
        fs::remove_dir_all(stored.folder).unwrap();
    }
}

#[test]
fn a_running_session_cannot_be_resumed_and_a_panic_ends_it_whole() {
    let data = tempdir().unwrap();
    let sitting = sitting(data.path());
    let folder = sitting.folder().to_owned();
    assert!(
        Recorder::resume(&folder, noon())
            .map(drop)
            .unwrap_err()
            .to_string()
            .contains("running in another window")
    );
    let crash = std::panic::AssertUnwindSafe(move || {
        let _held = sitting;
        panic!("a fault in the window");
    });
    assert!(std::panic::catch_unwind(crash).is_err());
    assert_eq!(
        Stored::open_one(&folder).unwrap().scores.ending,
        Some(Status::Interrupted)
    );
    assert_verifies(&folder);
    assert!(Recorder::resume(&folder, noon()).is_ok());
}

#[test]
fn a_folder_that_was_left_cannot_be_resumed_and_a_failed_move_changes_nothing() {
    let (data, elsewhere, mut script) = (
        tempdir().unwrap(),
        tempdir().unwrap(),
        Script::block("trials = { disks = 2 }"),
    );
    let mut recorder = Recorder::create(data.path(), &script.session, None).unwrap();
    let first = recorder.folder().to_owned();
    assert!(
        recorder
            .move_to(&first.join(EVENTS), &script.moves("AC").session)
            .is_err()
    );
    assert_eq!(recorder.folder(), first);
    recorder.move_to(elsewhere.path(), &script.session).unwrap();
    assert!(
        Recorder::resume(&first, noon())
            .map(drop)
            .unwrap_err()
            .to_string()
            .contains("went on in")
    );
    assert_eq!(
        Stored::open_one(elsewhere.path()).unwrap().records,
        script.session.records()
    );
}
