//! Helpers that the tests of session folders share: a running session, and assertions.

use std::path::Path;

use crate::data::{Enrolment, Error, Recorder, Resumable, Stored, verify};
use crate::desktop::PreparedStudy;
use crate::engine::session::event::Origin;
use crate::engine::session::{Input, Session};
use crate::engine::tower::Peg::{A, B, C};
use crate::player::LiveSession;
use crate::player::time::Moment;
use crate::testing::{noon, protocol};

/// Starts a session that is stored under `data`. The session has one trial with two disks, and its
/// first move has been made.
pub fn session_after_one_move(data: &Path) -> LiveSession {
    let protocol = protocol("[[block]]\ntrials = [{ disks = 2 }]").unwrap();
    let mut study = PreparedStudy::new(protocol, data.to_owned()).unwrap();
    let enrolment = Enrolment::new("P1".into(), Origin::Participant);
    let mut live = study
        .start(&enrolment, true, None, Default::default())
        .unwrap();
    give(&mut live, [Input::Continue, Input::Shown]);
    give(&mut live, [A, C].map(Input::PegKey));
    live
}

/// Makes the two moves that solve the trial of `session_after_one_move`.
pub fn solve(live: &mut LiveSession) {
    give(live, [A, B, C, B].map(Input::PegKey));
}

/// Gives the folder of a session that is known to be stored in one.
pub trait HasFolder {
    fn folder(&self) -> &Path;
}

impl HasFolder for LiveSession {
    fn folder(&self) -> &Path {
        self.log().session_folder().unwrap()
    }
}

pub fn give(live: &mut LiveSession, inputs: impl IntoIterator<Item = Input>) {
    for input in inputs {
        live.handle(Moment::in_window(live.now()), input);
    }
}

pub fn resumable(folder: &Path) -> Result<Resumable, Error> {
    Resumable::read(Stored::open_unfinished(folder)?)
}

pub fn resume(folder: &Path) -> Result<(Recorder, Session), Error> {
    Recorder::resume(resumable(folder)?, noon())
}

#[track_caller]
pub fn assert_verifies(folder: &Path) {
    let verified = verify::session(folder);
    assert!(verified.faults.is_empty(), "{verified:?}");
    assert!(verified.notes.is_empty(), "{verified:?}");
}

/// Asserts that `result` is an error whose message contains `words`.
#[track_caller]
pub fn assert_refused<T>(result: Result<T, impl ToString>, words: &str) {
    let Err(cause) = result else {
        panic!("expected a refusal with `{words}`");
    };
    let message = cause.to_string();
    assert!(message.contains(words), "`{words}` is not in: {message}");
}
