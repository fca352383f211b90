//! Tests that a running session is stored even if its folder fails or vanishes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tempfile::tempdir;

use super::support::{
    HasFolder, assert_refused, assert_verifies, give, resumable, resume, session_after_one_move,
    solve,
};
use crate::data::file_names::{CONTINUATION_NOTE, EVENTS};
use crate::data::{Enrolment, Recorder, Stored};
use crate::desktop::PreparedStudy;
use crate::engine::session::Input;
use crate::engine::session::event::{Origin, Status};
use crate::engine::tower::{Peg, Search};
use crate::testing::{Script, noon, protocol};

/// This test does not run on Windows, which lets no program remove the folder of a running session.
#[test]
#[cfg(not(windows))]
fn a_removed_folder_pauses_the_session_and_a_retry_writes_everything_again() {
    let data = tempdir().unwrap();
    let elsewhere = tempdir().unwrap();
    for other_folder in [None, Some(elsewhere.path())] {
        let mut live = session_after_one_move(data.path());
        std::fs::remove_dir_all(data.path().join("test")).unwrap();
        give(
            &mut live,
            [Input::PegKey(Peg::A), Input::Unpause, Input::PegKey(Peg::B)],
        );
        assert!(live.save_error().unwrap().to_string().contains(EVENTS));
        assert!(live.session().is_paused());

        match other_folder {
            Some(folder) => live.save_to(&crate::player::host::OtherFolder::Picked(folder.into())),
            None => live.save(),
        }
        give(&mut live, [Input::Unpause]);
        solve(&mut live);
        give(&mut live, [Input::Continue]);
        let stored = Stored::open_one(other_folder.unwrap_or(data.path())).unwrap();
        assert_eq!(stored.records, live.session().records());
        assert_eq!(stored.scores.faults.len(), 1);
        assert_eq!(stored.scores.trials[0].trial.optimal(), Some(true));
        assert_verifies(&stored.folder);
        std::fs::remove_dir_all(stored.folder).unwrap();
    }
}

#[test]
#[cfg(not(windows))]
fn a_rescue_copy_is_kept_from_the_first_failure_until_the_session_is_safe_again() {
    use crate::data::{Roster, find_sessions, rescue_folders};

    let data = tempdir().unwrap();
    let rescued = || find_sessions(&rescue_folders()[0]).unwrap();
    let mut live = session_after_one_move(data.path());
    std::fs::remove_dir_all(data.path().join("test")).unwrap();
    // The rescue copy is written even though no key has been pressed since the folder vanished.
    live.check(live.now());
    assert_eq!(
        Stored::open_one(&rescued()[0]).unwrap().records,
        live.session().records()
    );

    give(
        &mut live,
        [Input::PegKey(Peg::A), Input::Note("later".into())],
    );
    assert_eq!(
        Stored::open_one(&rescued()[0]).unwrap().records,
        live.session().records()
    );
    let roster = Roster::read(data.path(), "test").unwrap();
    assert_eq!(
        roster.entries.len(),
        1,
        "the study still knows of the session"
    );

    live.save();
    assert!(live.save_error().is_none());
    assert!(rescued().is_empty());
}

#[test]
fn a_running_session_cannot_be_resumed_and_a_panic_ends_it_with_a_valid_log() {
    let data = tempdir().unwrap();
    let live = session_after_one_move(data.path());
    let folder = live.folder().to_owned();
    assert_refused(resume(&folder), "running in another window");

    let crash = AssertUnwindSafe(move || {
        let _dropped_by_the_panic = live;
        panic!("a fault in the window");
    });
    assert!(catch_unwind(crash).is_err());
    let stored = Stored::open_one(&folder).unwrap();
    assert_eq!(stored.scores.ending, Some(Status::Interrupted));
    assert_verifies(&folder);
    assert!(resume(&folder).is_ok());
}

#[test]
fn a_folder_that_was_left_cannot_be_resumed_and_a_failed_move_changes_nothing() {
    let data = tempdir().unwrap();
    let elsewhere = tempdir().unwrap();
    let mut script = Script::block("trials = { disks = 2 }");
    let recorder = Recorder::create(data.path(), &script.session, None).unwrap();
    let mut recorder = crate::data::ThreadedRecorder::new(recorder);
    let first_folder = recorder.folder().to_owned();
    script.moves("AC");

    let not_a_folder = first_folder.join(EVENTS);
    assert!(
        recorder
            .move_to(&not_a_folder, script.session.records())
            .is_err()
    );
    assert_eq!(recorder.folder(), first_folder);

    recorder
        .move_to(elsewhere.path(), script.session.records())
        .unwrap();
    assert_refused(resume(&first_folder), "continued in");
    // The note is removed, as if the first folder's drive had been unplugged before it could be
    // written.
    std::fs::remove_file(first_folder.join(CONTINUATION_NOTE)).unwrap();
    assert_refused(resume(&first_folder), "continued in");
    let stored = Stored::open_one(elsewhere.path()).unwrap();
    assert_eq!(stored.records, script.session.records());
}

#[test]
fn a_resume_keeps_what_another_window_logged_after_the_log_was_read() {
    let data = tempdir().unwrap();
    let mut live = session_after_one_move(data.path());
    let read_early = resumable(live.folder()).unwrap();
    give(&mut live, [Peg::A, Peg::B].map(Input::PegKey));
    live.close().unwrap();

    let (_, resumed) = Recorder::resume(read_early, noon()).unwrap();
    assert!(resumed.records().starts_with(live.session().records()));
}

#[test]
fn a_session_that_was_completed_after_its_log_was_read_is_not_resumed() {
    let data = tempdir().unwrap();
    let mut live = session_after_one_move(data.path());
    let read_early = resumable(live.folder()).unwrap();
    solve(&mut live);
    live.close().unwrap();

    assert_refused(Recorder::resume(read_early, noon()), "is complete");
}

#[test]
fn a_running_session_makes_no_search_even_if_the_cache_of_searches_is_full() {
    let data = tempdir().unwrap();
    let study = "[[block]]
        instructions = ''
        hints = true
        subgoal = true
        move_feedback = 'always'
        trials = [
            { pegs = 5, start = 'ABCDE', goal = 'EBCDE' },
            { puzzle = 'london', capacities = [1, 3, 1, 2], start = 'R/GB/0/0', goal = '0/GB/0/R' },
        ]";
    let mut study = PreparedStudy::new(protocol(study).unwrap(), data.path().into()).unwrap();
    let enrolment = Enrolment::new("P1".into(), Origin::Participant);
    let mut live = study
        .start(&enrolment, false, None, Default::default())
        .unwrap();
    Search::crowd_out();

    let searches = Search::made_on_this_thread();
    for goal in [Peg::E, Peg::D] {
        give(&mut live, [Input::Shown, Input::Hint]);
        give(&mut live, [Peg::A, Peg::C, Peg::C, goal].map(Input::PegKey));
        give(&mut live, [Input::Continue]);
    }
    assert!(live.session().is_over());
    assert_eq!(Search::made_on_this_thread(), searches);
}
